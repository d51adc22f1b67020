"""Make new levels: stretches of ground are joined at random, and the solver judges the result."""
