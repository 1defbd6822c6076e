"""Finding the passages of a source that may back a claim."""
