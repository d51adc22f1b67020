"""Web pages, both those that are written to disk and those that are served."""
