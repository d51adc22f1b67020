"""The application: use cases, with data in and data out. It knows of no terminal and no HTTP."""
