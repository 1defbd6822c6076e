"""The MCP door: parse arguments, call one function, return its result."""
