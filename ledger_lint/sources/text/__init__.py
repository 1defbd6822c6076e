"""A source file as text: its pages, its layout and its sentences."""
