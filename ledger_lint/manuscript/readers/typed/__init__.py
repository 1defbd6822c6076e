"""Citations that were typed as text, each tied to its entry in a typed reference list."""
