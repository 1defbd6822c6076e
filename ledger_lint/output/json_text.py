"""JSON for a console."""

import json
from typing import Any


def to_json(value: Any) -> str:
    """ASCII, so that any console can show it, and without the `##[` that CI runners obey anywhere."""
    return json.dumps(value, indent=2).replace("##[", "#\\u0023[") + "\n"
