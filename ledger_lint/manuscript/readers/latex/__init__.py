"""LaTeX, read by a scanner that knows the commands people use and expands their own macros."""
