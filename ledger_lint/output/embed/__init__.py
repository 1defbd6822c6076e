"""Puts each claim's evidence at its words in a rendered paper: HTML, PDF or Word."""
