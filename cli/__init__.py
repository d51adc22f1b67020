"""Words in, words and pages out."""
