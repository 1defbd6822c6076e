"""YAML's parser events. libyaml is the fast path; where it objects, ruamel.yaml decides."""

import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from ledger_lint.document.syntax import Fault

Events = Iterator[Any]
Result = TypeVar("Result")

# YAML 1.2 reads these as ordinary characters, but both parsers break lines at them.
_OLD_LINE_BREAKS = "\x85\u2028\u2029"
_FORBIDDEN = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]"
_QUOTE_IT = 'If this is text, put it in double quotes (").'
_EXPLANATIONS = (
    ("mapping values are not allowed", "a colon stands in unquoted text, or is indented wrongly", _QUOTE_IT),
    (r"'\t'", "a tab is used for spacing", "Indent with spaces."),
    ("cannot start any token", "unquoted text starts with a reserved character", _QUOTE_IT),
    ("escape", "a backslash in double quotes starts no known escape", "Write a backslash as \\\\."),
    ("end of stream", "a quotation mark is never closed", "Close it, or restore the file's end."),
    ("could not find expected ':'", "a line is not of the form `key: value`", "Check its indentation."),
    ("expected ',' or", "a comma or closing bracket is missing", _QUOTE_IT),
    ("<block end>", "the indentation is off, or text follows a complete value", "Line it up with the rest."),
)


def stand_ins(text: str) -> dict[int, int]:
    """Private-use characters to parse in place of the old line breaks, so that offsets stay true."""
    present = [] if text.isascii() else [ord(char) for char in _OLD_LINE_BREAKS if char in text]
    unused = (code for code in range(0x10FF00, 0x10FFFD) if chr(code) not in text)
    return dict(zip(present, unused, strict=False))


def fast_events(text: str) -> Events:
    import yaml

    return iter(getattr(yaml, "CBaseLoader", yaml.BaseLoader)(text).get_event, None)


def deciding_events(text: str) -> Events:
    import warnings

    from ruamel.yaml import YAML

    warnings.filterwarnings("ignore", module="ruamel")
    events: Events = YAML(typ="safe", pure=True).parse(text)
    return events


def consume(text: str, build: Callable[[Events], Result]) -> Result:
    """Run `build` over the text's events. Raises `Fault` if the text is not YAML."""
    import yaml

    try:
        return build(fast_events(text))
    except yaml.YAMLError:
        pass
    if forbidden := re.search(_FORBIDDEN, text):
        message = f"Not valid YAML: the invisible control character U+{ord(forbidden[0]):04X} stands here."
        raise Fault("syntax", forbidden.start(), message, "Delete it; text copied from a PDF often has one.")
    from ruamel.yaml.error import YAMLError

    last = None

    def watched() -> Events:
        nonlocal last
        for last in deciding_events(text):  # noqa: UP028 (`last` is read below)
            yield last

    try:
        return build(watched())
    except (YAMLError, ValueError, AssertionError, OverflowError) as error:
        fault = _explain(error)
    if getattr(last, "style", None) in ("'", '"'):
        fault = _after_quoted(last, fault, text)
    # A no-break space does not end a key, and the parser only trips over that some lines on.
    if pasted := re.search(r"(?m)^[ -]*\w+:\xa0|^ *\xa0", text[: fault.offset + 1]):
        fault.offset = pasted.end() - 1
    raise fault


def _after_quoted(scalar: Any, fault: Fault, text: str) -> Fault:
    """A quotation mark too few or too many shows only where the parser takes the text to end."""
    start, end = scalar.start_mark.index, scalar.end_mark.index
    if fault.offset < end or text[end : fault.offset].strip(" ") or text[fault.offset :][:1] in ":,]}":
        return fault
    if re.search(r"\n[ -]*\w+:[^\n]*[ \[].\Z", text[start:end]):
        message = "Not valid YAML: a quotation mark is never closed."
        return Fault("syntax", start, message, "Close it at the end of this value.")
    inner = 'each inner " as \\"' if scalar.style == '"' else "each inner ' twice"
    help = f"Put the whole value in quotation marks, and write {inner}."
    return Fault("syntax", fault.offset, "Not valid YAML: text follows a closing quotation mark.", help)


def _explain(error: Exception) -> Fault:
    """The parser's own message repeats the file's text, so it only picks one of ours."""
    problem = str(getattr(error, "problem", ""))
    starts_earlier = "end of stream" in problem or "could not find" in problem
    mark = getattr(error, "context_mark" if starts_earlier else "problem_mark", None)
    known = (texts for fragment, *texts in _EXPLANATIONS if fragment in problem)
    cause, help = next(known, ("it cannot be read from here on", f"Check the indentation. {_QUOTE_IT}"))
    return Fault("syntax", mark.index if mark else 0, f"Not valid YAML: {cause}.", help)
