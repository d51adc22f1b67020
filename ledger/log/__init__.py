"""The log: entries, their events and postings, and their places in play."""
