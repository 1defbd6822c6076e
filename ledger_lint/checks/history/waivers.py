"""The settings and baseline entries that excuse more than those of an earlier commit did."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ledger_lint import checks
from ledger_lint.checks.history.rules import Waiver
from ledger_lint.errors import LedgerLintError
from ledger_lint.findings import Point
from ledger_lint.project import baseline
from ledger_lint.project.allowance import allowance_of, with_renames
from ledger_lint.project.model import Project
from ledger_lint.settings import config
from ledger_lint.text.decoding import decode
from ledger_lint.text.messages import count
from ledger_lint.text.positions import LineIndex

STRICTNESS = ("off", "warning", "error")


class _Text:
    """Tells where an entry of a settings or baseline file stands."""

    def __init__(self, project: Project, file: Path) -> None:
        data = project.tree.read_bytes(file) if project.tree.is_file(file) else b""
        self._file = file
        self._text = re.sub(r"(?m)^[ \t]*#.*", lambda comment: " " * len(comment[0]), decode(data).text)
        self._lines = LineIndex(self._text)

    def place(self, *words: str) -> Point:
        """The last of the words that is found, each after the one before."""
        start, length = 0, 0
        for word in words:
            whole_word = re.compile(rf"(?<![\w-]){re.escape(word)}(?![\w-])")
            if found := whole_word.search(self._text, start + length):
                start, length = found.start(), len(word)
        return Point(self._file, *self._lines.position(start), max(length, 1))


def project_at(project: Project, commit: str) -> Project | None:
    """None if its settings cannot be read; they then excused nothing."""
    try:
        return project.at(commit)
    except LedgerLintError:
        return None


def in_settings(project: Project, earlier: Project | None) -> Iterator[Waiver]:
    before, now = earlier.settings if earlier else config.Settings(), project.settings
    # Settings in a folder below the root have `private` patterns too.
    before = before._replace(private=earlier.candidates.private.patterns) if earlier else before
    now = now._replace(private=project.candidates.private.patterns)
    if before == now:
        return
    file = now.file or before.file or project.root / config.SETTINGS_FILE
    text = _Text(project, file)
    yield from _lowered_rules(before, now, file.name, text)
    yield from _changed_lists(before, now, file.name, text)
    for path, ledger in now.ledgers.items():
        known = before.for_ledger(path).ignore
        for subject, rules in ledger.ignore.items():
            for rule in (one for one in rules if one not in known.get(subject, ())):
                sentence = f"`{rule}` is ignored for {subject} in {path}"
                yield Waiver("ignore", path, subject, rule, sentence, text.place(path, subject, rule))


def _lowered_rules(before: config.Settings, now: config.Settings, file: str, text: _Text) -> Iterator[Waiver]:
    rules = checks.all_rules() if before.rules != now.rules else {}
    for name, rule in rules.items():
        old, new = (settings.rules.get(name, rule.default) for settings in (before, now))
        if STRICTNESS.index(new) < STRICTNESS.index(old):
            sentence = f"`{name}` was lowered from {old} to {new}"
            yield Waiver(
                f"rule lowered to {new}", file, "all files", name, sentence, text.place("rules", name)
            )
    if before.require_review and not now.require_review:
        sentence, place = "a review is no longer required", text.place("require-review")
        yield Waiver("require-review turned off", file, "all files", "review-failed", sentence, place)


def _changed_lists(before: config.Settings, now: config.Settings, file: str, text: _Text) -> Iterator[Waiver]:
    for entry in _only_in(now.exclude, before.exclude):
        if not entry.startswith("!"):
            yield Waiver(
                "exclude", file, entry, "all", f"`{entry}` is excluded", text.place("exclude", entry)
            )
    for entry in _only_in(before.exclude, now.exclude):
        if entry.startswith("!") and now.exclude:
            yield Waiver(
                "exclude", file, entry[1:], "all", f"`exclude` has lost `{entry}`", text.place("exclude")
            )
    for key, kind, old, new, rules in (
        ("include", "no longer in include", before.include, now.include, "all"),
        ("public", "no longer public", before.public, now.public, "public-quote"),
        ("private", "no longer private", before.private, now.private, "private-tracked"),
        ("sources", "no longer in sources", before.sources, now.sources, "quote-not-found"),
        ("require", "no longer required", before.require, now.require, "as named"),
    ):
        for entry in (one for one in _only_in(old, new) if not one.startswith("!")):
            yield Waiver(kind, file, entry, rules, f"`{key}` has lost `{entry}`", text.place(key))
        for entry in (one for one in _only_in(new, old) if old and one.startswith("!")):
            yield Waiver(
                kind, file, entry[1:], rules, f"`{key}` has gained `{entry}`", text.place(key, entry)
            )
    # An allowed phrase is source text by definition, so it is counted and not shown.
    if phrases := _only_in(now.allow_phrases, before.allow_phrases):
        sentence, place = (
            f"`allow-phrases` has gained {count(len(phrases), 'phrase')}",
            text.place("allow-phrases", phrases[0]),
        )
        yield Waiver("allow-phrases", file, f"{len(phrases):,} more", "copied-source-text", sentence, place)


def _only_in(entries: tuple[str, ...], others: tuple[str, ...]) -> list[str]:
    return [entry for entry in dict.fromkeys(entries) if entry not in others]


def baseline_growth(project: Project, earlier: Project | None) -> Counter[baseline.Key]:
    try:
        allowed = baseline.read(earlier.tree, project.root) if earlier else Counter()
    except LedgerLintError:
        allowed = Counter()
    return allowance_of(project) - with_renames(project, allowed)


def in_baseline(project: Project, growth: Counter[baseline.Key]) -> Iterator[Waiver]:
    text = _Text(project, project.root / baseline.FILE_NAME)
    for key, number in sorted(growth.items()):
        path, rule, subject = key
        kind = "baseline" if number == 1 else f"baseline, {number:,} more"
        where = f"for {subject} in {path}" if subject else f"in {path}"
        sentence = f"the baseline excuses {number:,} more `{rule}` {where}"
        yield Waiver(kind, path, subject, rule, sentence, text.place(*map(json.dumps, key)))
