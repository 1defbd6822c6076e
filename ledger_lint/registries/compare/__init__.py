"""Whether a citation's title, authors, year and venue are those of a registry's record."""
