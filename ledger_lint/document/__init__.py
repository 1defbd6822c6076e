"""JSON, JSON Lines and YAML with positions, and edits that keep the rest of the text."""
