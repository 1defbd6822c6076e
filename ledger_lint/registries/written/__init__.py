"""Citations that are written out in text, as against the entries of a bibliography."""
