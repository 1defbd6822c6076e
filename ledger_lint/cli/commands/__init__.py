"""One module a command, each with a click command named `command`."""

_NAMES = """add check citations embed export find hook init mcp merge open reanchor relink repair restore
    review rule source summary unsupported update upgrade verify withdraw"""
MODULES = {name: name for name in _NAMES.split()} | {"import": "import_", "rename-key": "rename_key"}
