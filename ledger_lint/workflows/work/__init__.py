"""The list of open work, and what settles each task. The terminal and the MCP server only show it."""
