"""The work list at a terminal, for `repair`, `add` and `reanchor`."""
