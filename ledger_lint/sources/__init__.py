"""The cited works: finding their files, reading them, and finding passages in them."""
