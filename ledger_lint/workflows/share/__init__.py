"""Pages and copies that show the evidence to other people."""
