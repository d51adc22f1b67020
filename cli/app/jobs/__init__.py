"""Jobs: commands that act on a campaign as a whole."""
