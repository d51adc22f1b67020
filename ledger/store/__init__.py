"""Where a campaign is kept: its log, and the caches that can be made again from it."""
