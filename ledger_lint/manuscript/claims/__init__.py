"""A manuscript's sentences, and the records that are anchored in them."""
