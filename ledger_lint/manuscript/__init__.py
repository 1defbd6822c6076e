"""Readers of manuscripts and bibliographies. They need no TeX, pandoc or network."""
