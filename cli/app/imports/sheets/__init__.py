"""Read spreadsheets as people save them, into rows of checked values."""
