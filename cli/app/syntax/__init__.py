"""Read a typed line or a script as forms, and complete one."""
