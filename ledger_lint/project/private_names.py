"""Which names the `private` patterns cover. One that is missed would leave a ledger unguarded."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from unicodedata import normalize

from ledger_lint import git
from ledger_lint.errors import LedgerLintError
from ledger_lint.settings import config
from ledger_lint.text.decoding import decode
from ledger_lint.tree import Tree


class PrivateNames:
    """Accents match in either Unicode form, and letter case counts only if it does for git."""

    def __init__(self, root: Path, patterns: Iterable[str]) -> None:
        self._root = root
        self.patterns = tuple(normalize("NFC", pattern) for pattern in patterns)
        self._folded = tuple(pattern.lower() for pattern in self.patterns)

    def __bool__(self) -> bool:
        return bool(self.patterns)

    def __contains__(self, name: str) -> bool:
        name = normalize("NFC", name.encode("utf-8", "surrogateescape").decode("utf-8", "replace"))
        exactly, in_any_case = config.matches(self.patterns, name), config.matches(self._folded, name.lower())
        return in_any_case if exactly != in_any_case and self._git_ignores_case else exactly

    @cached_property
    def _git_ignores_case(self) -> bool:
        return git.answer(self._root, "config", "--type=bool", "core.ignorecase") == "true"

    def for_git(self) -> list[str]:
        """Git compares bytes, so it gets both forms."""
        forms = (dict.fromkeys((pattern, normalize("NFD", pattern))) for pattern in self.patterns)
        return [form for both in forms for form in both]


def patterns_in(tree: Tree, root: Path, folder: str) -> list[str]:
    """The `private` patterns of the settings in a folder of the project, as seen from its root."""
    if (file := config.settings_file(tree, root / folder)) is None:
        return []
    try:
        patterns = config.parse_settings(tree.read_bytes(file), file).private
    except LedgerLintError:
        if "private" in decode(tree.read_bytes(file)).text:
            raise
        return []
    return [_rebased(pattern, folder) for pattern in patterns] if folder else list(patterns)


def _rebased(pattern: str, folder: str) -> str:
    sign, rest = ("!", pattern[1:]) if pattern.startswith("!") else ("", pattern)
    is_anchored = "/" in rest.rstrip("/")
    return f"{sign}{config.pattern_for(folder)}/{rest.lstrip('/') if is_anchored else f'**/{rest}'}"
