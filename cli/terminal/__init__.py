"""The command line: arguments, help, the prompt, guided steps and completion."""
