"""A source as its reader sees it: pages of words, where a passage stands, and what a reader points at."""
