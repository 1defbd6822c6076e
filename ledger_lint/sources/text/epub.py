"""An EPUB book as one page of HTML: its chapters in reading order. Nothing is unpacked to disk."""

import posixpath
import zlib
from pathlib import Path
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from ledger_lint import limits
from ledger_lint.sources.model import Unreadable, opening
from ledger_lint.text.decoding import decode, is_binary
from ledger_lint.text.html.parser import tokens

_ENCRYPTION = "META-INF/encryption.xml"
_DAMAGE = (BadZipFile, EOFError, LookupError, RuntimeError, ValueError, zlib.error)


def markup_of(file: Path) -> tuple[str, bool]:
    """With whether an encoding had to be guessed. Raises `Unreadable`, also if only one chapter is lost."""
    try:
        with opening():
            if file.stat().st_size > limits.FILE_WITH_PICTURES:
                raise Unreadable(f"{limits.exceeded(limits.FILE_WITH_PICTURES)}, which is too large to read")
        with opening(), ZipFile(file) as archive:
            book = _Book(archive)
            chapters = [decode(data) for data in map(book.read, book.chapters()) if not is_binary(data)]
    except _DAMAGE:
        raise Unreadable("is not an EPUB book, or is damaged") from None
    return "\n".join(text for text, _ in chapters), any(is_guessed for _, is_guessed in chapters)


class _Book:
    def __init__(self, archive: ZipFile) -> None:
        self._archive, self._bytes_left = archive, limits.SOURCE_TEXT

    def chapters(self) -> list[str]:
        package = self._attributes("META-INF/container.xml")["rootfile"][0]["full-path"]
        listed = self._attributes(package)
        files = {item["id"]: unquote(item["href"]) for item in listed["item"]}
        paths = (posixpath.join(posixpath.dirname(package), files[one["idref"]]) for one in listed["itemref"])
        chapters = list(dict.fromkeys(map(posixpath.normpath, paths)))
        if not self._encrypted().isdisjoint(chapters):
            raise Unreadable("is locked by copy protection (DRM)")
        return chapters

    def _encrypted(self) -> set[str]:
        """Books that are free to read may have their fonts among these."""
        if _ENCRYPTION not in self._archive.namelist():
            return set()
        return {unquote(one["uri"]) for one in self._attributes(_ENCRYPTION).get("cipherreference", ())}

    def read(self, name: str) -> bytes:
        member = self._archive.getinfo(name)
        # Python unpacks other compressions without a limit.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Unreadable("is compressed in a way that EPUB does not allow")
        self._bytes_left -= member.file_size
        if self._bytes_left < 0:
            raise Unreadable(
                f"has text that {limits.exceeded(limits.SOURCE_TEXT)}, which is too large to read"
            )
        with self._archive.open(member) as part:
            return part.read(member.file_size)

    def _attributes(self, name: str) -> dict[str, list[dict[str, str]]]:
        """Those of each element in an XML file, by its tag."""
        found: dict[str, list[dict[str, str]]] = {}
        for token in tokens(decode(self.read(name)).text):
            if token.kind == "start":
                found.setdefault(token.element.tag, []).append(token.element.attributes)
        return found
