"""One module a group of tools, each with `register(tools: Toolbox)`."""
