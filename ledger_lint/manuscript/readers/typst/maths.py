"""What a Typst formula prints, roughly."""

import re

from ledger_lint.text.tex_symbols import GREEK, SYMBOLS

_NAMES = {
    **SYMBOLS,
    **GREEK,
    "tilde": "~",
    "dot": "·",
    "infinity": "∞",
    "plus.minus": "±",
    "lt.eq": "≤",
    "gt.eq": "≥",
    "eq.not": "≠",
    "arrow": "→",
    "prop": "∝",
    "dash.en": "–",
    "dash.em": "—",
    "percent": "%",
    "<=": "≤",
    ">=": "≥",
    "!=": "≠",
    "->": "→",
    "thin": " ",
    "med": " ",
    "thick": " ",
}
_TOKEN = re.compile(r'"([^"]*)"|[_^]\(([^()]*)\)|\\(.)|([a-zA-Z]{2,}+(?:\.[a-z]+)*|[<>!]=|->)|[_^&]')
_CALL = re.compile(r"#[\w.-]++\[([^\[\]]*+)\]|(?:#[\w.-]++|bold|upright|italic|cal|bb|ce)\(([^()]*+)\)")


def symbol(name: str) -> str | None:
    return _NAMES.get(name) or _NAMES.get(name.partition(".")[0])


def printed(formula: str) -> str:
    """The text of a formula, with each call replaced by its argument."""
    return _TOKEN.sub(_piece, _CALL.sub(lambda call: call[1] or call[2] or "", formula))


def _piece(token: re.Match[str]) -> str:
    text, script, escaped, name = token.groups()
    if script:
        return printed(script)
    return (symbol(name) or name) if name else text or escaped or ""
