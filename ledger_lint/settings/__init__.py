"""The project's settings, and the user's own."""
