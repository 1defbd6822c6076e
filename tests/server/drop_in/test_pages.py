import json
import re

import pytest

from tests.pdfs import column, document
from tests.support import QUOTE, analysis, header, record

PAPER = "<html><title>A</title><body><p>Grazing brings flowering forward in wet years.</p></body></html>"
FILLER = column("The trial ran for four years on six wet meadows beside the river. " * 6)
ISBN, TITLE = "9780306406157", "Grazing and the flowering time of marsh orchids"


def source(front=""):
    return document([column(front, y=500) + FILLER, FILLER, column(f"So it went. {QUOTE}. And so on.")])


def link_map(folder, **sources):
    folder.write("map.private.json", json.dumps({"link_map_version": "0.1.0", "sources": sources}))
    return "map.private.json"


def resolve(agent, folder, /, path="a.jsonl", **arguments):
    done = agent.call("resolve_links", path=path, link_file="links.private.json", **arguments)
    return done, json.loads(folder.read("links.private.json"))["records"]


@pytest.mark.slow
def test_embedding_reports_what_it_placed(agent, folder):
    anchors = ["brings flowering forward", "forward in wet years", "not in the paper"]
    records = [record(number, anchor={"exact": one}) for number, one in enumerate(anchors, 1)]
    folder.ledger("a.jsonl", [*records, record(4, anchor={"marker": "C-0004"}), record(5, withdrawn="Cut.")])
    folder.write("paper.html", PAPER)
    assert agent.call("embed_ledger", path="a.jsonl", work="paper.html", out="copy.html", layout="panel") == {
        "path": str(folder.path / "copy.html"),
        "level": "full",
        "layout": "panel",
        "records": 4,
        "claims": 4,
        "located": 1,
        "not_located": ["C-0003", "C-0004"],
        "overlapping": {"C-0002": "C-0001"},
    }
    copy = folder.read("copy.html")
    assert re.search(
        r'<mark class="el-claim[^>]*data-claim="C-0001">brings flowering forward</mark><sup', copy
    )
    assert 'href="#el-C-0001"' in copy and '<section id="el-evidence"' in copy
    assert folder.read("paper.html") == PAPER


def test_with_nothing_located_the_layout_is_endnotes(agent, folder):
    folder.ledger("a.jsonl", [record()])
    folder.write("paper.html", "<p>Other words.</p>")
    done = agent.call("embed_ledger", path="a.jsonl", work="paper.html", out="copy.html", layout="panel")
    assert (done["layout"], done["located"]) == ("endnotes", 0)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"out": "paper.html"}, "never changed"),
        ({"out": "based.html"}, "already exists"),
        ({"out": "elsewhere/copy.html"}, "same folder"),
        ({"out": "copy.pdf"}, "copy.html"),
        ({"work": "based.html"}, "<base href>"),
        ({"work": "gone.html"}, "no such file"),
        ({"work": "empty.html"}, "has no text"),
        ({"layout": "margin"}, "`layout`"),
        ({"path": "leaky.jsonl", "level": "locator"}, "R-0001"),
    ],
)
def test_embedding_is_refused(agent, folder, arguments, reason):
    folder.ledger("a.jsonl", [record()])
    folder.ledger("leaky.jsonl", [record(note=QUOTE)])
    folder.write("paper.html", PAPER)
    folder.write("empty.html", "")
    folder.write("based.html", PAPER.replace("<title>", '<base href="/x/"><title>'))
    assert reason in agent.refusal(
        "embed_ledger", **{"path": "a.jsonl", "work": "paper.html", "out": "copy.html", **arguments}
    )


@pytest.mark.parametrize(
    ("name", "front"),
    [
        ("orchids2020.pdf", ""),
        ("deep/1.pdf", "https://doi.org/10.1234/orchids"),
        ("2.pdf", "ISBN 978-0-306-40615-7"),
        ("3.pdf", TITLE),
        ("Okafor et al 2020.pdf", ""),
    ],
)
def test_a_source_is_found_in_a_folder(agent, folder, name, front):
    folder.ledger("a.jsonl", [record(isbn=ISBN)])
    folder.write(
        "refs.bib", f"@book{{orchids2020, title={{{TITLE}}}, author={{Okafor, Ada}}, year={{2020}}}}"
    )
    file = folder.write(f"pdfs/{name}", source(front))
    folder.write("pdfs/other.pdf", source("Another work"))
    done, links = resolve(agent, folder, folder="pdfs", bibliography="refs.bib")
    assert links == {"R-0001": {"status": "found", "file": str(file), "page": 3, "page_from": "passage"}}
    assert (done["records"], done["found"], done["unreadable_files"]) == (1, ["R-0001"], [])


def test_each_record_gets_its_status(agent, folder):
    records = [
        record(1),
        record(2, quote="Words that are nowhere in the file", locator={"page": 2}),
        record(3, key="twice", doi="10.1234/twice"),
        record(4, quote=None),
        analysis(5),
    ]
    folder.ledger("a.jsonl", records, header(schema_version="0.5.2"))
    for name in ("orchids2020.pdf", "copy.pdf"):
        folder.write(f"pdfs/{name}", source("doi:10.1234/twice"))
    broken = folder.write("pdfs/broken.pdf", b"%PDF-1.4 and no more")
    done, links = resolve(agent, folder, folder="pdfs")
    statuses = ["found", "passage_not_found", "source_not_found", "not_searchable", "not_in_map"]
    assert [done[status] for status in statuses] == [["R-0001"], ["R-0002"], ["R-0003"], ["R-0004"], []]
    assert (links["R-0002"]["page"], links["R-0002"]["page_from"]) == (2, "page_number")
    assert done["unreadable_files"] == [str(broken)]
    done, links = resolve(agent, folder, link_map=link_map(folder, orchids2020={"file": "pdfs/copy.pdf"}))
    assert (done["found"], done["not_in_map"]) == (["R-0001"], ["R-0003"])
    assert folder.lint()["summary"]["ledgers"] == 1


@pytest.mark.parametrize("level", ["masked", "locator"])
def test_an_export_finds_its_passages_too(agent, folder, level):
    folder.ledger("a.jsonl", [record()])
    folder.write("pdfs/orchids2020.pdf", source())
    agent.call("export_ledger", path="a.jsonl", out="public.jsonl", level=level)
    assert resolve(agent, folder, "public.jsonl", folder="pdfs")[1]["R-0001"]["page"] == 3


@pytest.mark.parametrize(
    ("arguments", "entry", "reason"),
    [
        ({"link_map": None}, {}, "`folder`"),
        ({"link_file": "links.json"}, {}, ".private.json"),
        ({"link_map": "a.jsonl"}, {}, ".private.json"),
        ({"link_file": "map.private.json"}, {}, "left alone"),
        ({"folder": "gone"}, {}, "no folder"),
        ({}, {"open": "JavaScript:alert(1)"}, "`open`"),
        ({}, {"open": " data:text/html,a"}, "`open`"),
        ({}, {"pages": 3}, "unknown key `pages`"),
    ],
)
def test_resolving_is_refused(agent, folder, arguments, entry, reason):
    folder.ledger("a.jsonl", [record()])
    mapped = link_map(folder, orchids2020={"file": "a.pdf", **entry})
    usual = {"path": "a.jsonl", "link_file": "links.private.json", "link_map": mapped}
    assert reason in agent.refusal("resolve_links", **usual | arguments)


@pytest.mark.parametrize("level", ["full", "masked", "locator"])
@pytest.mark.parametrize(
    ("tool", "more"), [("summarize_ledger", {}), ("embed_ledger", {"work": "paper.html"})]
)
def test_a_page_is_linked_to_the_readers_pdfs(agent, folder, level, tool, more):
    folder.ledger("a.jsonl", [record()])
    folder.write("paper.html", PAPER)
    folder.write("my pdfs/#1.pdf", source())
    agent.call(tool, path="a.jsonl", out="page.html", level=level, **more)
    page = folder.read("page.html")
    data = json.loads(re.search(r'id="evidence-ledger-data"[^>]*>(.*?)</script>', page, re.DOTALL)[1])
    assert (data["level"], data["records"][0]["quote_hash"]) == (level, record()["quote_hash"])

    mapped = link_map(
        folder, orchids2020={"file": "my pdfs/#1.pdf", "open": "zotero://open-pdf/library/items/AB"}
    )
    for _ in range(2):
        done = agent.call("relink_html", html="page.html", link_map=mapped)
    assert (done["path"], done["found"]) == (str(folder.path / "page.private.html"), ["R-0001"])
    copy = folder.read("page.private.html")
    assert copy.count('href="my%20pdfs/%231.pdf#page=3"') == copy.count("items/AB?page=3") == 1
    assert "<title>Private: " in copy and "noindex" in copy
    assert folder.read("page.html") == page


@pytest.mark.slow
def test_relinking_is_refused(agent, folder):
    folder.ledger("a.jsonl", [record()])
    folder.write("paper.html", PAPER)
    assert "no list of records" in agent.refusal("relink_html", html="paper.html", folder=".")
    agent.call("summarize_ledger", path="a.jsonl", out="page.html")
    assert "`folder`" in agent.refusal("relink_html", html="page.html")
    folder.write("page.private.html", PAPER)
    assert "left alone" in agent.refusal("relink_html", html="page.html", folder=".")
