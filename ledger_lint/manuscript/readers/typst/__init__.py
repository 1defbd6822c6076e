"""Typst, read without evaluating its code."""
