"""The queries behind the pages of `report`."""
