"""Ledgers at other levels, in other formats and of other versions."""
