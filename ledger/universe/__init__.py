"""What happens in Abe's Block Universe, a module a chapter."""
