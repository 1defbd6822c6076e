"""The files in the sources folders, and which of them belongs to a citation key."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from unicodedata import normalize

from ledger_lint import files

SUFFIXES = (".pdf", ".xml", ".html", ".htm", ".xhtml", ".epub", ".txt", ".md")

UNREAD_FORMAT = "is in a format that is not read; save it as PDF, EPUB, HTML or plain text"


def loose_name(name: str) -> str:
    """The form in which a key and a file's name are compared, whatever a file system does to names."""
    return re.sub(r'[:/\\*?"<>|_-]', "_", normalize("NFC", name).casefold())


def how_to_settle(key: str, file: Path) -> str:
    """What to do about a file that may or may not be a key's work, as a sentence."""
    name = loose_name(key) + file.suffix.lower()
    return f"If it is the cited text, copy it to `sources/{name}`; if not, save the right one there."


class SourceIndex:
    suffixes: Sequence[str] = SUFFIXES
    depth = 2
    """How many levels of subfolders are searched."""

    def __init__(self, folders: Sequence[Path], allowed: Sequence[Path]) -> None:
        """A link in one of `folders` is followed if it stays within `allowed`."""
        self._folders, self._allowed = folders, allowed

    def named(self, key: str) -> list[Path]:
        """The files called `<key>.pdf` and so on, PDFs first. Subfolders count if the top has none."""
        alike = self._top.get(loose := loose_name(key)) or self._all.get(loose, [])
        if len(alike) < 2:
            return alike
        exact = [file for file in alike if file.stem == key]
        return sorted(exact or alike, key=lambda file: SUFFIXES.index(file.suffix.lower()))

    def attached(self, written: str, bibliography: Path) -> Path | None:
        """The file that a bibliography's `file` field names, if it is in one of the folders."""
        for base in (bibliography.parent, *self._folders):
            file = files.confined(written, base, self._folders)
            if file and file.suffix.lower() in self.suffixes and os.path.isfile(file):
                return file
        # The path may be that of another computer, whose files were copied here.
        stem, suffix = os.path.splitext(re.split(r"[/\\]", written)[-1])
        alike = [
            file for file in self._all.get(loose_name(stem), []) if file.suffix.lower() == suffix.lower()
        ]
        return alike[0] if len(alike) == 1 else None

    def in_other_format(self, name: str) -> Path | None:
        """A file of this name that is of no kind which we read, such as `<name>.docx` or `<name>.fb2.zip`."""
        return self._others.get(loose_name(name))

    @cached_property
    def _others(self) -> dict[str, Path]:
        listed = (one for folder in self._folders for one in self._list(folder, self.depth, are_read=False))
        return {
            loose_name(name): file
            for stem, file in listed
            for name in (stem, re.sub(r"\.[a-z]\w{1,3}\Z", "", stem))
        }

    @cached_property
    def pdfs(self) -> list[Path]:
        return [file for alike in self._all.values() for file in alike if file.suffix.lower() == ".pdf"]

    @cached_property
    def version(self) -> str:
        """A digest that changes whenever any of `pdfs` does."""
        return sha256(json.dumps([*map(files.fingerprint, self.pdfs)]).encode()).hexdigest()

    @cached_property
    def _top(self) -> dict[str, list[Path]]:
        return self._by_name(0)

    @cached_property
    def _all(self) -> dict[str, list[Path]]:
        return self._by_name(self.depth)

    def _by_name(self, depth: int) -> dict[str, list[Path]]:
        found: dict[str, list[Path]] = {}
        for folder in self._folders:
            for stem, file in self._list(folder, depth):
                if file not in (alike := found.setdefault(loose_name(stem), [])):
                    alike.append(file)
        return found

    def _list(self, folder: Path, depth: int, are_read: bool = True) -> Iterator[tuple[str, Path]]:
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError:
            return
        for entry in entries:
            stem, suffix = os.path.splitext(entry.name)
            is_hidden = entry.name.startswith(".")
            if is_hidden or (entry.is_symlink() and not files.confined(entry.name, folder, self._allowed)):
                continue
            # The listing tells a plain file without a further call to the system.
            if (suffix.lower() in self.suffixes) == are_read and (
                entry.is_file(follow_symlinks=False) or os.path.isfile(entry)
            ):
                yield stem, folder / entry.name
            elif depth and self._may_enter(entry) and files.confined(entry.name, folder, self._allowed):
                yield from self._list(folder / entry.name, depth - 1, are_read)

    def _may_enter(self, entry: os.DirEntry[str]) -> bool:
        return os.path.isdir(entry)
