"""Jobs of several steps that the commands, the Action and the MCP server share."""
