"""One module a command, each with a click command named `command`."""

_NAMES = """add check citations export find init mcp merge reanchor restore review rule source summary
    update verify withdraw"""
MODULES = {name: name for name in _NAMES.split()} | {"import": "import_", "rename-key": "rename_key"}
