"""The DuckDB file: its tables, the loader, and the sandbox for users' queries."""
