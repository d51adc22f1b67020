"""Completion of commands, options and live names, at the prompt and in the shell."""
