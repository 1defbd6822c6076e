"""The entries of a PDF's reference list, for `verify`."""
