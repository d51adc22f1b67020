"""Reports, replies and users, as every interface needs them."""
