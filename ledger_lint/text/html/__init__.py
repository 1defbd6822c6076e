"""HTML, and XML that is made for reading, as every reader of ours takes it."""
