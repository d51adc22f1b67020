"""What it adds up to: the log loaded into DuckDB, its views, and the reports that read them."""
