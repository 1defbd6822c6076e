"""What the page may ask for. Each function reads a request, calls a workflow, and returns its answer."""
