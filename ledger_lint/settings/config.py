"""The project root and its settings."""

import os
import posixpath
import re
from collections.abc import Callable, Collection, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from ledger_lint import files, git
from ledger_lint.errors import LedgerLintError
from ledger_lint.text.decoding import decode, decode_exactly
from ledger_lint.text.messages import did_you_mean, listing
from ledger_lint.text.positions import line_end_of
from ledger_lint.tree import Tree

SETTINGS_FILE = "ledger-lint.toml"
SchemaVersion = Literal["0.4.0", "0.5.0", "0.5.1", "0.5.2"]
WRITABLE_VERSIONS: tuple[str, ...] = get_args(SchemaVersion)
_VERSION = 1
_LISTS = ("include", "exclude", "public", "private", "sources", "allow-phrases", "require")
_KEYS = (*_LISTS, "version", "require-review", "signing-keys", "schema-version", "rules", "ledgers")
_LEDGER_KEYS = ("work", "bibliography", "ignore", "export-of")
_PERSONAL = r"(?i)api.?key|^keys?$|contact|e-?mail|mailto|proxy|token|openalex|scholar|ncbi"


class LedgerSettings(NamedTuple):
    """Paths are relative to the project root."""

    work: str | None = None
    bibliography: tuple[str, ...] = ()
    ignore: Mapping[str, tuple[str, ...]] = {}
    export_of: str | None = None


class Settings(NamedTuple):
    file: Path | None = None
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    public: tuple[str, ...] = ()
    private: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    allow_phrases: tuple[str, ...] = ()
    require: tuple[str, ...] = ()
    require_review: bool = False
    signing_keys: str | None = None
    schema_version: str | None = None
    rules: Mapping[str, str] = {}
    ledgers: Mapping[str, LedgerSettings] = {}

    def for_ledger(self, name: str) -> LedgerSettings:
        return self.ledgers.get(name, LedgerSettings())

    def rule_names(self) -> set[str]:
        ignored = (rules for ledger in self.ledgers.values() for rules in ledger.ignore.values())
        return set(self.rules).union(self.require, *ignored)


def matches(patterns: tuple[str, ...], name: str) -> bool:
    """Whether gitignore-style patterns match a path relative to the project root."""
    return bool(patterns) and _matcher(patterns)(name)


def pattern_for(name: str) -> str:
    """The gitignore-style pattern for this file alone."""
    return "/" + re.sub(r"[\\*?\[\]]", r"\\\g<0>", name)


@cache
def _matcher(patterns: tuple[str, ...]) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(patterns, backend="simple").match_file
    except (ValueError, re.error):
        raise LedgerLintError(f"not all of these are gitignore-style patterns: {list(patterns)}") from None


def find_root(path: Path) -> Path:
    """The git top level, or else the nearest folder with settings, or else the path's own folder."""
    folder = files.resolved(path if os.path.isdir(path) else path.parent)
    with_settings = (candidate for candidate in (folder, *folder.parents) if settings_file(Tree(), candidate))
    return git.top_level(folder) or next(with_settings, folder)


def settings_file(tree: Tree, folder: Path) -> Path | None:
    if tree.is_file(own := folder / SETTINGS_FILE):
        return own
    shared = folder / "pyproject.toml"
    if tree.is_file(shared):
        text = decode_exactly(tree.read_bytes(shared), "replace")
        if re.search(r"""(?m)^\s*\[?\s*tool\s*\.\s*["']?ledger[-_]lint\b""", text):
            return shared
    return None


def load_settings(tree: Tree, root: Path, chosen: Path | None = None) -> Settings:
    """A file that was chosen by hand need not be one that git has."""
    file = files.absolute(chosen) if chosen else settings_file(tree, root)
    if file is None:
        return Settings()
    return parse_settings(tree.read_bytes(file) if tree.has(file) else files.read_bytes(file), file)


def parse_settings(data: bytes, file: Path) -> Settings:
    import tomllib

    # Settings are too short to guess an encoding from, so those that are not Unicode are Windows' "ANSI".
    text = decode(data, "cp1252").text
    text = text.replace(line_end_of(text), "\n")
    try:
        table = tomllib.loads(text)
        if file.name == "pyproject.toml" or "tool" in table:
            table = _tool_table(table, is_shared=file.name == "pyproject.toml")
        return _settings(table, file)
    except RecursionError:
        cause = "it is nested too deeply."
    except tomllib.TOMLDecodeError as error:
        hint = " Write paths with forward slashes." if "\\" in text else ""
        hint += ' Use straight quotation marks (").' if re.search("[“”‘’]", text) else ""
        hint += " Replace no-break spaces with ordinary ones." if "\xa0" in text else ""
        hint += " Delete the lines of backticks." if "```" in text else ""
        cause = f"it is not valid TOML: {error}.{hint}"
    except ValueError as error:
        cause = str(error)
    raise LedgerLintError(f"{files.display_name(file)}: {cause}")


def _tool_table(table: dict[str, Any], is_shared: bool) -> dict[str, Any]:
    tools = _table(table, "tool")
    if "ledger_lint" in tools:
        raise ValueError("unknown table `tool.ledger_lint`. Did you mean `tool.ledger-lint`?")
    if not is_shared and (outside := [key for key in table if key in _KEYS]):
        raise ValueError(
            f"`{outside[0]}` stands outside `[tool.ledger-lint]`, which holds the settings here."
        )
    return _table(tools, "ledger-lint")


def _settings(table: dict[str, Any], file: Path) -> Settings:
    if str(table.get("version", _VERSION)) != str(_VERSION):
        raise ValueError(f"this ledger-lint reads settings of `version = {_VERSION}`; upgrade it.")
    _refuse_unknown(table, _KEYS)
    rules, ledgers = _table(table, "rules"), _table(table, "ledgers")
    for name, level in rules.items():
        if level not in ("error", "warning", "off"):
            _refuse_personal(name)
            hint = did_you_mean(name, _KEYS) and " A general setting must stand above `[rules]`."
            raise ValueError(f'`rules.{name}` must be "error", "warning" or "off".{hint}')
    if not isinstance(require_review := table.get("require-review", False), bool):
        raise ValueError("`require-review` must be true or false.")
    if (schema_version := table.get("schema-version")) not in (None, *WRITABLE_VERSIONS):
        raise ValueError(f"`schema-version` must be {listing(WRITABLE_VERSIONS, 'or')}, in quotation marks.")
    return Settings(
        file=file,
        include=_patterns(table, "include"),
        exclude=_patterns(table, "exclude"),
        public=_patterns(table, "public"),
        private=_patterns(table, "private"),
        sources=tuple(map(_clean_path, _strings(table, "sources"))),
        allow_phrases=_strings(table, "allow-phrases"),
        require=_strings(table, "require"),
        require_review=require_review,
        signing_keys=_path(table, "signing-keys"),
        schema_version=schema_version,
        rules=rules,
        ledgers={_clean_path(name): _ledger_settings(_table(ledgers, name)) for name in ledgers},
    )


def _ledger_settings(table: dict[str, Any]) -> LedgerSettings:
    _refuse_unknown(table, _LEDGER_KEYS, ' A ledger\'s settings stand under `[ledgers."its/path.jsonl"]`.')
    ignore = _table(table, "ignore")
    return LedgerSettings(
        work=_path(table, "work"),
        bibliography=tuple(map(_clean_path, _strings(table, "bibliography"))),
        ignore={record: _strings(ignore, record) for record in ignore},
        export_of=_path(table, "export-of"),
    )


def _refuse_unknown(table: dict[str, Any], known: Collection[str], otherwise: str = "") -> None:
    for key in table:
        if key not in known:
            _refuse_personal(key)
            hint = did_you_mean(key, known) or f" The settings here are {', '.join(known)}.{otherwise}"
            raise ValueError(f"unknown setting `{key}`.{hint}")


def _refuse_personal(key: str) -> None:
    if re.search(_PERSONAL, key):
        raise ValueError(
            f"`{key}` must not stand in a project's settings, which others can read. Take it out, and "
            "replace a key that was committed. `ledger-lint verify --set NAME` keeps it in your own settings."
        )


def _table(parent: dict[str, Any], key: str) -> dict[str, Any]:
    if not isinstance(value := parent.get(key, {}), dict):
        raise ValueError(f"`{key}` must be a table.")
    return value


def _strings(table: dict[str, Any], key: str) -> tuple[str, ...]:
    value = table.get(key, [])
    entries = [value] if isinstance(value, str) else value
    if not (isinstance(entries, list) and all(isinstance(entry, str) for entry in entries)):
        raise ValueError(f'`{key}` must be a list of strings, such as ["a", "b"].')
    return tuple(entries)


def _patterns(table: dict[str, Any], key: str) -> tuple[str, ...]:
    # A pattern that silently matched nothing could leave a private ledger unguarded, so a
    # backslash that escapes nothing is a Windows separator, and ./ anchors at the root.
    forward = (re.sub(r"\\(?![\[\]#! ])", "/", _checked(pattern, key)) for pattern in _strings(table, key))
    return tuple(re.sub(r"^(!?)\./", r"\1/", pattern) for pattern in forward)


def _path(table: dict[str, Any], key: str) -> str | None:
    value = table.get(key)
    if not isinstance(value, str | None):
        raise ValueError(f"`{key}` must be a path in quotation marks.")
    return _clean_path(value) if value else None


def _clean_path(path: str) -> str:
    return posixpath.normpath(_checked(path, "a path").replace("\\", "/"))


def _checked(path: str, what: str) -> str:
    if re.search(r"[\x00-\x1f]", path):
        raise ValueError(f"{what} holds a control character such as \\t or \\n; use forward slashes.")
    return path
