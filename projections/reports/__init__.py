"""The reports, each a few queries on the views and the sentences around them."""
