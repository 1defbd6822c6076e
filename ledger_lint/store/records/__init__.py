"""Adding, changing, moving, finding and restoring records."""
