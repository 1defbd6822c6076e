"""On a copy of a real library, held open and locked as Zotero holds it, with every change in its log."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from ledger_lint.sources.library.zotero_profile import find_library
from tests.server.client import connect
from tests.sources.support import FINDING, article, citing, entry
from tests.support import Folder, corpus, draft

ITEM, GROUP, KEY, TITLE = 6, 2, "shelah1970", "Finite diagrams stable in power"
PDF = article(title=TITLE)


class Zotero:
    def __init__(self, home, database):
        self.home, self.database = home, database

    def _item(self, type, library=1):
        key = f"K{self.database.total_changes:07}"
        sql = "INSERT INTO items (itemTypeID, libraryID, key) SELECT itemTypeID, ?, ? FROM itemTypes"
        return self.database.execute(f"{sql} WHERE typeName = ?", (library, key, type)).lastrowid, key

    def attach(self, path="storage:Shelah – Größe.pdf", content=PDF, item=ITEM):
        id, key = self._item("attachment")
        sql = "INSERT INTO itemAttachments (itemID, parentItemID, linkMode, path) VALUES (?, ?, ?, ?)"
        self.database.execute(sql, (id, item, 0 if path.startswith("storage:") else 2, path))
        if path.startswith("storage:"):
            self.home.write(f"Zotero/storage/{key}/{path.removeprefix('storage:')}", content)
        return id

    def set(self, field, value, item=ITEM):
        stored = self.database.execute("INSERT INTO itemDataValues (value) VALUES (?)", (value,)).lastrowid
        sql = "INSERT OR REPLACE INTO itemData SELECT ?, fieldID, ? FROM fields WHERE fieldName = ?"
        self.database.execute(sql, (item, stored, field))

    def add(self, type, library=1, **fields):
        """An item with a PDF of its own."""
        item = self._item(type, library)[0]
        for field, value in fields.items():
            self.set(field, value, item)
        self.attach(f"storage:{type}{library}.pdf", item=item)
        return item

    def highlight(self, attachment, text, page_index):
        id, position = self._item("annotation")[0], json.dumps({"pageIndex": page_index, "rects": []})
        sql = (
            "INSERT INTO itemAnnotations (itemID, parentItemID, type, text, sortIndex, position, isExternal)"
        )
        self.database.execute(f"{sql} VALUES (?, ?, 1, ?, '0', ?, 0)", (id, attachment, text, position))
        return id

    def trash(self, id):
        self.database.execute("INSERT INTO deletedItems (itemID) VALUES (?)", (id,))

    def on_disk(self):
        return {file: file.read_bytes() for file in (self.home.path / "Zotero").rglob("*") if file.is_file()}


@pytest.fixture
def zotero(folder, tmp_path, monkeypatch):
    home = Folder(tmp_path / "home")
    for name in ("HOME", "USERPROFILE", "APPDATA"):
        monkeypatch.setenv(name, str(home.path))
    file = home.write("Zotero/zotero.sqlite", corpus("zotero/zotero.sqlite").read_bytes())
    citing(folder, entry(KEY, title=TITLE, author="Shelah, Saharon"))
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        database.executescript("PRAGMA locking_mode=EXCLUSIVE; PRAGMA journal_mode=WAL; BEGIN EXCLUSIVE; END")
        yield Zotero(home, database)


def matched_by(folder):
    assert folder.run("source", "zotero").status == 0
    return folder.run("source", "list", "--format", "json").json["sources"][0].get("matched_by")


@pytest.mark.slow
def test_a_running_library_serves_a_search_and_a_lint_and_is_never_written(folder, zotero):
    zotero.attach()
    file, before = zotero.home.path / "Zotero/zotero.sqlite", zotero.on_disk()
    assert "Größe".encode() in before[file.with_name("zotero.sqlite-wal")]
    assert "Größe".encode() not in before[file]
    with closing(sqlite3.connect(file, timeout=0)) as other, pytest.raises(sqlite3.Error, match="locked"):
        other.execute("SELECT * FROM items")
    assert matched_by(folder) == "its citation key in Zotero"
    assert FINDING in folder.run("source", "search", KEY, "orchids flowered earlier").out
    new = draft(key=KEY, doi=None, locator=None, quote=FINDING, anchor={"exact": "brings the flowering"})
    assert folder.run("add", "--by", "Me", stdin=json.dumps(new)).status == 0
    assert folder.lint()["summary"]["quotes_found"] == 1
    assert zotero.on_disk() == before


@pytest.mark.slow
def test_it_is_off_until_this_user_asks_and_no_settings_file_can_ask(folder, zotero):
    zotero.attach()
    assert "run `ledger-lint source zotero`" in folder.run("init").out
    assert "0 of 1 cited work" in folder.run("source", "list").out
    folder.run("init", "--zotero")
    assert "1 of 1 cited work" in folder.run("source", "list").out
    folder.run("source", "zotero", "--off")
    assert "0 of 1 cited work" in folder.run("source", "list").out
    folder.write("ledger-lint.toml", "zotero = true\n")
    assert folder.run("source", "list").status == 2


@pytest.mark.slow
def test_without_the_key_the_doi_or_the_title_and_author_find_it(folder, zotero):
    zotero.attach()
    citing(folder, entry("mine", title=TITLE.upper(), author="Shelah, S."))
    assert matched_by(folder) == "its title in Zotero"
    citing(folder, entry("mine", title=TITLE, author="Okafor, Ada"))
    assert matched_by(folder) is None
    zotero.set("DOI", "https://doi.org/10.1234/ASH")
    assert matched_by(folder) == "its DOI in Zotero"


def test_a_key_is_not_trusted_against_another_doi(folder, zotero):
    zotero.attach()
    zotero.set("DOI", "10.9999/other")
    assert matched_by(folder) is None


@pytest.mark.slow
@pytest.mark.parametrize("other", ["Tax law for farmers", "A history of grazing, volume 2"])
def test_a_key_of_another_library_does_not_outrank_the_work_itself(folder, zotero, other):
    """Better BibTeX keeps keys unique only within one library."""
    citing(folder, entry("smith2020", title="A history of grazing, volume 1"))
    zotero.add("book", GROUP, title=other, extra="Citation Key: smith2020")
    zotero.add("book", title="A History of Grazing, Volume 1")
    assert matched_by(folder) == "its title in Zotero" and "book1.pdf" in folder.run("source", "list").out


@pytest.mark.parametrize(
    ("title", "is_found"),
    [
        ("Tax law for farmers", False),
        ("A history of bee-keeping", False),
        ("A history of grazing: sheep and the making of the fens", True),
        ("A histroy of <i>grazing</i>", True),
        ("", True),
    ],
)
def test_only_a_plainly_different_title_vetoes_a_key(folder, zotero, title, is_found):
    citing(folder, entry("smith2020", title="A history of grazing"))
    item = zotero.add("book", GROUP, title=title, extra="Citation Key: smith2020")
    assert bool(matched_by(folder)) == is_found
    zotero.set("DOI", "10.1234/ash", item)
    assert matched_by(folder) == "its citation key in Zotero"


@pytest.mark.parametrize(
    ("extra", "way"),
    [
        ("doi: 10.1234/ash", "DOI"),
        ("PMID: 1\ncitation-key: mine", "citation key"),
        ("citationKey:mine", "citation key"),
    ],
)
def test_names_in_extra_are_read_as_zotero_reads_them(folder, zotero, extra, way):
    citing(folder, entry("mine", title="Fens"))
    zotero.add("book", title="Fens", extra=extra)
    assert matched_by(folder) == f"its {way} in Zotero"


@pytest.mark.slow
@pytest.mark.parametrize(("type", "field"), [("case", "caseName"), ("statute", "nameOfAct")])
def test_cases_and_statutes_are_found_by_their_names(folder, zotero, type, field):
    citing(folder, entry("mine", title="Rylands against Fletcher"))
    zotero.add(type, **{field: "Rylands against Fletcher"})
    assert matched_by(folder) == "its title in Zotero"


def test_the_add_ons_keys_for_a_read_only_group_count(folder, zotero):
    citing(folder, entry("mine", title="Fens"))
    stored = {"itemID": zotero.add("book", GROUP, title="Fens"), "libraryID": GROUP, "citationKey": "mine"}
    zotero.home.write("Zotero/better-bibtex/read-only.json", "[7")
    assert matched_by(folder) is None
    zotero.home.write("Zotero/better-bibtex/read-only.json", json.dumps([stored]))
    assert matched_by(folder) == "its citation key in Zotero"


@pytest.mark.parametrize(
    ("base", "inside"),
    [
        (".zotero/zotero", ""),
        ("Library/Application Support/Zotero", "Profiles/"),
        ("Zotero/Zotero", "Profiles/"),
    ],
)
def test_the_default_profile_names_the_library(zotero, base, inside):
    listed = "[General]\nStartWithLastProfile=1\n"
    for number, name in enumerate(["a.old", "b.new"]):
        data = json.dumps(str(zotero.home.write(f"{name}/zotero.sqlite", "").parent))
        settings = (
            f'user_pref("extensions.zotero.{one});' for one in (f'dataDir", {data}', 'useDataDir", true')
        )
        zotero.home.write(f"{base}/{inside}{name}/prefs.js", "\n".join(settings))
        listed += f"\n[Profile{number}]\nName={name}\nIsRelative=1\nPath={inside}{name}\n"
    zotero.home.write(f"{base}/profiles.ini", f"{listed}Default=1\n")
    assert find_library() == zotero.home.path / "b.new"


def test_the_snaps_library_is_found(zotero):
    zotero.home.write("snap/zotero-snap/common/.zotero/zotero/a.default/prefs.js", "")
    assert find_library() == zotero.home.path / "Zotero"
    file = zotero.home.write("snap/zotero-snap/common/Zotero/zotero.sqlite", "")
    assert find_library() == file.parent


def test_keys_of_the_better_bibtex_add_on_count(folder, zotero):
    zotero.attach()
    zotero.database.execute("DELETE FROM itemData WHERE fieldID IN (SELECT fieldID FROM fields)")
    with closing(sqlite3.connect(zotero.home.path / "Zotero/better-bibtex.sqlite")) as keys:
        keys.executescript(f"CREATE TABLE citationkey AS SELECT {ITEM} AS itemID, '{KEY}' AS citationKey")
    assert matched_by(folder) == "its citation key in Zotero"


@pytest.mark.parametrize("stored", [None, "attachments:logic/a.pdf", "attachments:logic\\a.pdf"])
def test_linked_files_are_found(folder, zotero, stored):
    file = zotero.home.write("Papers/logic/a.pdf", PDF)
    base = json.dumps(str(file.parents[1]))
    preference = f'user_pref("extensions.zotero.baseAttachmentPath", {base});\n'
    zotero.home.write(".zotero/zotero/a.default/prefs.js", preference)
    zotero.attach(stored or str(file))
    assert matched_by(folder) == "its citation key in Zotero"


def test_the_trash_serves_nothing(folder, zotero):
    zotero.trash(zotero.attach())
    assert matched_by(folder) is None
    zotero.attach()
    assert matched_by(folder)
    zotero.trash(ITEM)
    assert matched_by(folder) is None


@pytest.mark.slow
def test_highlights_are_marked_and_favoured_until_they_are_deleted(folder, zotero):
    def first():
        return folder.run("source", "search", KEY, "the year", "--format", "json").json["passages"][0]

    attachment = zotero.attach()
    matched_by(folder)
    assert "highlighted" not in (plain := first())
    mark = zotero.highlight(attachment, "Voles were <i>rare</i> in\nthat", 1)
    assert (first()["highlighted"], first()["page"], plain["page"] != 32) == (True, 32, True)
    zotero.trash(mark)
    assert first() == plain


@pytest.mark.slow
def test_a_confined_server_does_not_reach_the_library(folder, zotero):
    zotero.attach()
    matched_by(folder)
    with connect(folder.path) as agent:
        assert "outside the allowed folder" in agent.refusal("search_source", path=".", key=KEY, query="a")


def test_a_damaged_library_is_named_and_stops_nothing(folder, zotero, tmp_path):
    copy = shutil.copytree(zotero.home.path / "Zotero", tmp_path / "copy")
    (copy / "zotero.sqlite").write_bytes(b"No database")
    assert folder.run("source", "zotero", copy).status == 0
    assert "the Zotero library is damaged" in folder.run("source", "list").out
    assert folder.run("source", "zotero", tmp_path / "none").status == 2


def test_an_attachment_in_another_format_is_named(folder, zotero):
    zotero.attach("storage:Shelah.djvu")
    assert matched_by(folder) is None
    assert "Shelah.djvu is in a format that is not read" in folder.run("source", "list").out
