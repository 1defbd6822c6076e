"""The MCP server. A tool parses its arguments, calls one function and returns the result."""
