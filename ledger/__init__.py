"""What happened: entries, events, postings, the state they fold to, and the store."""
