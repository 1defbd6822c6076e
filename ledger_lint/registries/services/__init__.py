"""One module a service: how to ask it, and how to read its replies."""
