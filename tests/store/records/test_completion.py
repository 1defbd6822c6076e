"""What `add`, `--fix` and `citations` work out for the user, and the commands that need no LEDGER."""

import json

import pytest

from ledger_lint import quote_hash
from tests.checks.manuscript.papers import backing, head, paper
from tests.sources.support import FINDING, article, citing, entry
from tests.support import draft, record

LEDGER = "evidence.ledger.jsonl"
BARE = {
    "key": "ash",
    "doi": None,
    "locator": None,
    "quote": FINDING,
    "anchor": {"exact": "brings the flowering"},
}


@pytest.fixture
def cited(repo):
    citing(repo, entry())
    repo.write("sources/ash.pdf", article())
    return repo


def add(repo, **changes):
    return repo.run("add", "--by", "Me", stdin=json.dumps(draft(**(BARE | changes))))


@pytest.mark.parametrize(
    ("fields", "filled"),
    [
        ({}, {"doi": "10.1234/ash"}),
        ({"doi": None, "isbn": "978-0-306-40615-7"}, {"isbn": "978-0-306-40615-7"}),
        ({"doi": None, "url": "https://example.org/a"}, {"url": "https://example.org/a"}),
    ],
)
def test_add_fills_in_the_identifier_and_the_page(cited, fields, filled):
    citing(cited, entry(**fields))
    assert add(cited).status == 0
    assert (filled | {"locator": {"page": 32}}).items() <= cited.records(LEDGER)[0].items()


@pytest.mark.slow
def test_a_quote_that_a_doubtful_file_lacks_is_written_with_a_warning(repo):
    citing(repo, entry())
    repo.write("sources/download.pdf", article(doi=None))
    assert "not confirmed" not in add(repo).err
    done = add(repo, quote="Grazing never made any difference to the orchids", locator={"page": 32})
    assert done.status == 0
    assert "R-0002: Nobody has confirmed the quote: download.pdf does not confirm" in done.err


def test_a_given_identifier_stays_and_none_is_made_up(cited):
    assert add(cited, url="https://example.org/a").status == 0
    assert "doi" not in cited.records(LEDGER)[0]
    citing(cited, entry(doi=None))
    assert add(cited).status == 1


def test_fix_completes_a_record_that_was_written_by_hand(cited):
    (cited.path / LEDGER).unlink()
    written = record(**BARE, id=None, claim_id=None, quote_hash=None)
    cited.ledger(
        "a.ledger.yaml", [record(7, **BARE), written, {**written, "claim": "Another."}], head("paper.md")
    )
    cited.write("a.ledger.yaml", "# Mine\n" + cited.read("a.ledger.yaml"))
    assert cited.run("--fix").status == 0
    records = cited.records("a.ledger.yaml")
    assert [one["id"] + one["claim_id"] for one in records] == [
        "R-0007C-0007",
        "R-0008C-0007",
        "R-0009C-0008",
    ]
    expected = {"doi": "10.1234/ash", "locator": {"page": 32}, "quote_hash": quote_hash(FINDING)}
    assert all(expected.items() <= one.items() for one in records)
    assert cited.read("a.ledger.yaml").startswith("# Mine\n")


@pytest.mark.slow
def test_fix_gives_no_page_to_a_quote_that_is_not_there(cited):
    cited.ledger(LEDGER, [record(**(BARE | {"quote": FINDING.replace("eleven", "ten")}))], head("paper.md"))
    assert cited.run("--fix").status == 1
    assert "locator" not in cited.records(LEDGER)[0]


def test_only_a_closed_gap_leaves_the_baseline(repo):
    def excused():
        return json.loads(repo.read("ledger-lint.baseline.json"))["findings"]["paper.tex"][
            "uncovered-citation"
        ]

    old = "It rose \\cite{ash}. It fell \\cite{ash}. It sank \\cite{birch}."
    paper(repo, old)
    repo.run("--update-baseline")
    repo.commit()
    paper(repo, f"{old}\n\nIt is new \\cite{{ash}}.")
    listed = repo.run("citations", "--format", "json").json["citations"]
    assert [(one["line"], one["baselined"], one["has_source"]) for one in listed[:2]] == [
        (5, False, False),
        (3, True, False),
    ]
    add(repo, anchor={"exact": "It is new"}, locator={"page": 1})
    assert excused() == {"ash": 2, "birch": 1}
    add(repo, anchor={"exact": "It fell"}, locator={"page": 1})
    assert (excused(), repo.rules()) == ({"ash": 1, "birch": 1}, [])


def test_citations_can_be_narrowed_to_a_key_or_a_file(repo):
    def keys(*arguments):
        return [one["key"] for one in repo.run("citations", "--format", "json", *arguments).json["citations"]]

    paper(repo, "It rose \\cite{ash}. \\input{part}")
    repo.write("part.tex", "It fell \\cite{birch,cedar}.")
    assert (keys("--key", "birch"), keys("--file", "part.tex")) == (["birch"], ["birch", "cedar"])
    assert repo.run("citations", "--file", "refs.bib").status == 2


@pytest.mark.parametrize(
    "line",
    [
        "find grazing",
        "update R-0001 note=a.json",
        "withdraw R-0001 --reason Cut",
        "export out.json --level locator",
        "summary out.html",
        "reanchor --yes",
        "citations",
    ],
)
def test_the_ledger_may_be_left_out_where_there_is_one(repo, line):
    paper(repo, "It rose \\cite{ash}.", backing(1, "It rose"))
    assert repo.run("export", LEDGER, "public.jsonl", "--level", "locator").status == 0
    assert repo.run(*line.split()).status == 0
    repo.ledger("second.ledger.jsonl", [record(1)])
    result = repo.run(*line.split())
    assert (result.status, "second.ledger.jsonl" in result.err) == (2, True)
