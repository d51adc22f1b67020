"""The application, and its interfaces: the terminal, the web and Python."""
