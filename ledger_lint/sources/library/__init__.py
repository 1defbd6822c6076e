"""Which file holds which cited work."""
