"""One project: its root, settings, ledgers, works and baseline."""
