"""YAML and JSON around a manuscript: project files, front matter and reference lists."""

import json
from typing import Any

from ledger_lint.document.values import as_list

_MAX_DEPTH = 100


def load_yaml(text: str) -> Any:
    """Every scalar is left as text, and tags such as `!r` are ignored. Raises ValueError."""
    import yaml

    anchors: dict[str, Any] = {}
    stack: list[tuple[list[Any], str | None]] = [([], None)]
    try:
        for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            if isinstance(event, yaml.CollectionStartEvent):
                stack.append(([], event.anchor))
                if len(stack) > _MAX_DEPTH:
                    raise ValueError("it is nested too deeply")
                continue
            value: Any
            if isinstance(event, yaml.ScalarEvent):
                value, anchor = event.value, event.anchor
            elif isinstance(event, yaml.AliasEvent):
                value, anchor = anchors.get(event.anchor or ""), None
            elif isinstance(event, yaml.CollectionEndEvent):
                value, anchor = stack.pop()
                if isinstance(event, yaml.MappingEndEvent):
                    pairs = zip(value[::2], value[1::2], strict=True)
                    value = {key: item for key, item in pairs if isinstance(key, str)}
            else:
                continue
            if anchor:
                anchors[anchor] = value
            stack[-1][0].append(value)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise ValueError("it is not valid YAML" + (f" (line {mark.line + 1})" if mark else "")) from None
    return next(iter(stack[0][0]), None)


def load_json(text: str) -> Any:
    """Raises ValueError."""
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not valid JSON (line {error.lineno})") from None
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def strings(value: Any) -> list[str]:
    """A setting that may be one text or a list of them."""
    return [item for item in as_list(value) if isinstance(item, str) and item]


def as_text(value: Any) -> str:
    return str(value).strip() if isinstance(value, str | int) else ""
