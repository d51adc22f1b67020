"""Take a campaign out, in forms that other programs read."""
