"""Whatever the page or the link map holds, `relink` writes its copy or says what is wrong."""

import json
from unicodedata import normalize

import pytest
from hypothesis import given

from ledger_lint.output.summary.page import DATA_ID
from tests.document.samples import damaged
from tests.fuzzing import briefly, chances, mutant, with_odd_values
from tests.server.drop_in.test_pages import source
from tests.support import record

FIELDS = ("id", "key", "doi", "locator", "quote", "quote_hash")
DATA = {"level": "full", "records": [{field: record(key="müller")[field] for field in FIELDS}]}
ENTRY = {"file": "pdfs/a.pdf", "open": "zotero://open-pdf/library/items/AB?page=1"}


def page(data=DATA):
    script = f'<script id="{DATA_ID}" type="application/json">{json.dumps(data)}</script>'
    return f'<html><head><title>A</title></head><body><p data-record="R-0001">B</p>{script}</body></html>'


def link_map(key="müller", **changes):
    return {"link_map_version": "0.1.0", "sources": {key: ENTRY | changes}}


def relink(folder, html, mapped):
    """What the command says."""
    folder.write("pdfs/a.pdf", source())
    folder.write("page.html", html)
    folder.write("map.private.json", mapped)
    (copy := folder.path / "page.private.html").unlink(missing_ok=True)
    done = folder.run("relink", "page.html", "pdfs", "--link-map", "map.private.json")
    refusals = ("refused: page.html ", "refused: map.private.json ")
    assert copy.exists() if done.status == 0 else done.err.startswith(refusals)
    return done.out


def test_a_key_is_found_whichever_way_its_accents_are_stored(folder):
    assert "1 of 1" in relink(folder, page(), json.dumps(link_map(normalize("NFD", "müller"))))


def test_a_name_that_no_file_can_have_is_no_source(folder):
    assert "No PDF could be matched" in relink(folder, page(), json.dumps(link_map(file="a" * 5000)))


@pytest.mark.fuzz
@briefly
@given(chances)
def test_any_page(folder, chance):
    html = chance.choice([mutant(chance, [page()]), page(with_odd_values(chance, DATA))])
    relink(folder, html, json.dumps(link_map(chance.choice(["müller", "other"]))))


@pytest.mark.fuzz
@briefly
@given(chances)
def test_any_link_map(folder, chance):
    odd = json.dumps(with_odd_values(chance, link_map()))
    relink(folder, page(), chance.choice([odd, odd, damaged(chance, json.dumps(link_map()))]))
