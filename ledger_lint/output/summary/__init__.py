"""The HTML summary: one self-contained page for a supervisor or an editor."""
