"""`resolve_links`, `relink` and `check_ledger` say what the lint says of the same files."""

import json

import pytest

from ledger_lint.workflows.share.links import resolve
from tests.server.client import connect
from tests.sources.support import FINDING, TITLE, article, citing, entry
from tests.support import header, record, symlink

LEDGER = "evidence.ledger.jsonl"
HEAD = header(work={"title": "Orchids", "type": "manuscript", "location": "paper.md"})
ANCHOR = {"exact": "brings the flowering of orchids forward"}
OTHER = {"doi": "10.1234/voles", "title": "The winter diet of water voles"}


def backing(number=1, **changes):
    usual = {"key": "ash", "doi": "10.1234/ash", "quote": FINDING, "anchor": ANCHOR, "locator": {"page": 32}}
    return record(number, **usual | changes)


def ids(entries, *rules):
    return [one["record"] for one in entries if one["rule"] in rules]


def links(folder, path=LEDGER):
    with connect() as agent:
        done = agent.call("resolve_links", path=path, link_file="links.private.json", folder="sources")
    return done, json.loads(folder.read("links.private.json"))["records"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "fields", "others"),
    [
        ("ash.pdf", {}, {}),
        ("ash.pdf", {}, {"old/ash.pdf": article(**OTHER, body="")}),
        ("deep/1.pdf", {}, {}),
        ("1.pdf", {"file": "sources/1.pdf"}, {"2.pdf": article()}),
        ("1.pdf", {"doi": None}, {"review.pdf": article(**OTHER, body=f"See {TITLE} for more.")}),
    ],
    ids=["name", "name twice", "DOI", "file field", "title that another mentions"],
)
def test_links_lead_to_the_file_in_which_the_lint_finds_the_quote(folder, name, fields, others):
    citing(folder, entry(**fields))
    folder.ledger(LEDGER, [backing(doi=fields.get("doi", "10.1234/ash"), url="https://example.org/a")], HEAD)
    file = folder.write(f"sources/{name}", article())
    for other, content in others.items():
        folder.write(f"sources/{other}", content)
    assert folder.lint()["summary"]["quotes_found"] == 1
    assert folder.run("source", "list", "--format", "json").json["sources"][0]["file"] == f"sources/{name}"
    assert links(folder)[1]["R-0001"] == {
        "status": "found",
        "file": str(file),
        "page": 2,
        "page_from": "passage",
    }
    folder.run("summary", "page.html", "--level", "locator")
    folder.run("relink", "page.html", "sources", "--bibliography", "refs.bib")
    assert f'href="sources/{name}#page=2"' in folder.read("page.private.html")


@pytest.mark.slow
def test_the_same_quotes_are_found(folder):
    citing(folder, entry())
    records = [
        backing(1),
        backing(2, quote="Voles were rare in that year", quote_hash=record()["quote_hash"][:-1] + "0"),
        backing(3, quote=FINDING.replace("eleven", "twelve")),
        backing(4, quote="Voles were never seen"),
    ]
    folder.ledger(LEDGER, records, HEAD)
    folder.write("sources/ash.pdf", article())
    text = folder.run("source", "read", "ash").out
    with connect() as agent:
        quotes = agent.call("check_ledger", path=LEDGER, sources={"ash": text})["quotes"]
    done, _ = links(folder)
    assert done["found"] == quotes["matched"] == ["R-0001", "R-0002"]
    assert (
        done["passage_not_found"] == quotes["not_found"] == ids(folder.lint()["findings"], "quote-not-found")
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("paper.md", "Grazing brings the *flowering*\nof orchids [@ash] forward."),
        ("paper.tex", "Grazing brings the \\emph{flowering} of orchids~\\cite{ash} forward."),
        (
            "paper.html",
            '<p>It brings the flowering of orchids <span data-cites="ash">Ash</span> forward.</p>',
        ),
    ],
)
def test_the_same_anchors_keys_and_fields_are_missing(folder, name, text):
    folder.write(name, text)
    folder.write("refs.bib", entry())
    folder.write("ledger-lint.toml", f'[ledgers."{LEDGER}"]\nwork = "{name}"\nbibliography = ["refs.bib"]\n')
    records = [backing(1), backing(2, anchor={"exact": "delays the voles"}), backing(3, key="elm")]
    folder.ledger(LEDGER, [*records, backing(4, justification=None)])
    found = folder.lint()["findings"]
    with connect() as agent:
        done = agent.call("check_ledger", path=LEDGER, work=name, bibliography="refs.bib")
    assert done["anchors"]["not_found"] == ids(found, "anchor-missing") == ["R-0002"]
    assert done["gaps"]["keys_missing_from_bibliography"]["elm"] == ids(found, "unknown-key") == ["R-0003"]
    assert list(done["gaps"]["missing_evidence"]) == ids(found, "missing-evidence") == ["R-0004"]


def test_only_links_guess_and_look_deeper_than_the_lint(folder):
    citing(folder, entry(doi=None, title="Orchids"))
    folder.ledger(LEDGER, [backing(doi=None, url="https://example.org/a")], HEAD)
    folder.write("sources/a/b/c/Okafor 2020.pdf", article(**OTHER).replace(b"Okafor", b"Okafur"))
    symlink(folder.path / "sources/a/b/up", "..")
    assert (folder.lint()["summary"]["quotes_found"], links(folder)[0]["found"]) == (0, ["R-0001"])


@pytest.mark.slow
def test_a_search_that_runs_out_of_time_says_so_and_the_next_goes_on(folder, monkeypatch):
    citing(folder, entry())
    folder.ledger(LEDGER, [backing(1), backing(2, key="elm", doi=None)], HEAD)
    folder.write("sources/1.pdf", article())
    named = folder.write("sources/elm.pdf", article(**OTHER))
    with monkeypatch.context() as patch:
        patch.setattr(resolve, "SECONDS", -1)
        done, written = links(folder)
    assert "run it again" in done["time_limit"] and written["R-0002"]["file"] == str(named)
    done, _ = links(folder)
    assert ("time_limit" in done, done["found"]) == (False, ["R-0001", "R-0002"])


@pytest.mark.slow
@pytest.mark.parametrize("level", ["masked", "locator"])
@pytest.mark.parametrize(("quote", "is_there"), [(FINDING, True), (FINDING.replace(" on ", " off "), False)])
def test_a_link_needs_the_whole_passage_and_not_only_its_visible_ends(folder, level, quote, is_there):
    folder.ledger(LEDGER, [backing(quote=quote)])
    folder.run("summary", "page.html", "--level", level)
    folder.write("mine/ash.pdf", article())
    assert f"{int(is_there)} of 1 passage found" in folder.run("relink", "page.html", "mine").out
    assert "ash.pdf#page=2" in folder.read("page.private.html")
