"""What the hook and the Action do around a lint."""
