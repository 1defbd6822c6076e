"""Takes access tokens and local paths out of text that is given to other people."""

import re
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import quote, unquote

from ledger_lint.findings import KeyPath
from ledger_lint.ledger.model import QUOTE_FIELDS

ARTIFACT_PATHS = (("analysis", "report", "path"), ("analysis", "script", "path"), ("source_code", "path"))
PATH_FIELDS = (*ARTIFACT_PATHS, ("work", "location"))
# A hash fixes the quote, the manuscript fixes the anchor, and the bibliography the other two.
_FIXED = frozenset((*QUOTE_FIELDS, "anchor", "key", "doi"))

_SECRET_NAME = (
    r"x(?:amz|goog).*|.*(?:token|secret|password|signature|credentials?|(?:api|access|auth|private)key(?:id)?"
    r"|sess(?:ion)?id)|sig|hmac|jwt|pwd|passwd|authorization|keypairid|googleaccessid|rlkey|resourcekey"
    r"|subscriptionkey|viewonly|privatelink"
)
_SECRET_IF_LONG = ("key", "auth", "code", "ticket", "session", "policy")
"""These also name ordinary things, as in `?session=2019` or `?key=smith2020`."""
_RANDOM = r"(?=.*[0-9])(?=.*[A-Za-z]).{20,}"
_USER_INFO = r"(?<=://)(?!git@)[^/?#\s]*@"
_PARAMETER = r"(\?|&amp;|[&#;])([\w.%\[\]-]++)=((?:[^&#\"<>;?]|\?(?![\w.-]+=))*+)"

_FULL_PATH = r"(?i:file:)|[A-Za-z]:[\\/]|[/\\]|~[\w.-]*[/\\]"
_OWN_FOLDERS = (
    "home|Users|root|tmp|private|var/(?:folders|tmp)|mnt|media|Volumes|cygdrive|[a-z]/Users"
    "|scratch|work|workspaces?|srv|gpfs|lustre|nfs"
)
_WORD = r"""[^\s/\\:*?"<>|`{}$]"""
_SPACED = rf"(?:{_WORD}++(?<![.,;])(?<!\.\w\w\w) ){{0,5}}"
_TO_A_FILE = rf"(?:{_SPACED}{_WORD}++[/\\]++){{0,40}}{_SPACED}{_WORD}+\.[A-Za-z]\w{{0,7}}\b(?![/\\])"
_TO_A_SPACE = rf"(?:{_WORD}|[/\\])*(?<![.,;)\]'])"
_PERSONAL = rf"(?i:file:)/++(?:[A-Za-z]:[/\\])?|/(?:{_OWN_FOLDERS})/|~/(?!\.)|[A-Za-z]:[/\\]++Users[/\\]++"
# In a sentence, `/api/v1` and `X:\Omega\to` are no local paths, so more than a slash must speak for one.
_PATH_IN_PROSE = (
    r"(?i:https?)://\S+|(?<![\w/\\.~-])"
    rf"((?:{_PERSONAL}|[A-Za-z]:[/\\]++|[~\\]\\){_TO_A_FILE}|(?:{_PERSONAL}){_TO_A_SPACE})"
)

Shorten = Callable[[list[str]], str]
"""Gives what to write for a full path, from the names that it consists of."""


def file_name(names: list[str]) -> str:
    return names[-1] if names else "."


def cleaned(data: dict[str, Any], shorten: Shorten = file_name) -> Iterator[tuple[KeyPath, str]]:
    """Each field of a record or header that holds a token or a local path, with its text without them."""
    for key, value in data.items():
        if key not in _FIXED:
            for path, text in _with_a_slash(value, (key,)):
                if (new := _without_paths(without_tokens(text), path in PATH_FIELDS, shorten)) != text:
                    yield path, new


def complaint(text: str) -> str:
    """What is wrong with a text that `cleaned` changes."""
    what = (
        "a full path on somebody's computer" if without_tokens(text) == text else "a password or access token"
    )
    return f"holds {what}, which a public file may not."


def _with_a_slash(value: Any, path: KeyPath) -> list[tuple[KeyPath, str]]:
    if type(value) is str:
        return [(path, value)] if "/" in value or "\\" in value else []
    if type(value) is not dict:
        return []
    return [found for key, inner in value.items() for found in _with_a_slash(inner, (*path, key))]


def without_tokens(text: str) -> str:
    """The text with no user name, password or secret parameter in its web addresses."""
    if "=" not in text and "@" not in text:
        return text
    return re.sub(r"\S+", lambda word: _address(word[0]) if "/" in word[0] else word[0], text)


def _address(word: str) -> str:
    address = word.rstrip(".,:;!)]'`")
    kept = opener = ""
    before, *pieces = re.split(_PARAMETER, re.sub(_USER_INFO, "", address))
    for mark, name, value, after in zip(*[iter(pieces)] * 4, strict=True):
        if opener and mark in ("&", "&amp;"):
            mark = opener
        if _is_secret(name, value):
            opener = mark if mark in ("?", "#") else ""  # the next parameter takes it over
            kept += after
        else:
            opener = ""
            kept += f"{mark}{name}={_inner_address(value)}{after}"
    return before + kept + word[len(address) :]


def _is_secret(name: str, value: str) -> bool:
    name = re.sub(r"[\W_]", "", unquote(name).lower())
    if name in _SECRET_IF_LONG:
        return re.match(_RANDOM, value) is not None
    return bool(value and re.fullmatch(_SECRET_NAME, name))


def _inner_address(value: str) -> str:
    """A library's proxy takes the real address as a parameter."""
    if not re.match(r"(?i)https?%3A", value):
        return value
    plain = unquote(value)
    return value if (clean := without_tokens(plain)) == plain else quote(clean, safe="")


def _without_paths(text: str, is_a_path: bool, shorten: Shorten) -> str:
    if is_a_path:
        return shorten(_names_in(text.strip())) if re.match(_FULL_PATH, text.strip()) else text
    return re.sub(_PATH_IN_PROSE, lambda found: shorten(_names_in(found[1])) if found[1] else found[0], text)


def _names_in(path: str) -> list[str]:
    if path.lower().startswith("file:"):
        path = unquote(path[5:])
    return [name for name in re.split(r"[/\\]", path) if name.strip() and not re.fullmatch(r"\.|\w:|~", name)]
