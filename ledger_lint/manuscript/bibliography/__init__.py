"""Bibliography files, and the entries that a manuscript can cite."""
