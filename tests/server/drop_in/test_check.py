import json

import pytest

from tests.pdfs import column, document
from tests.registries.stand_in import Response
from tests.support import QUOTE, analysis, header, record


def check(agent, **arguments):
    return agent.call("check_ledger", path="a.jsonl", **arguments)


@pytest.mark.slow
def test_gaps_are_always_listed_and_nothing_else(agent, folder):
    records = [record(1), record(2, quote=None, locator=None), record(3, withdrawn="Cut."), analysis(4)]
    folder.ledger("a.jsonl", records, header(schema_version="0.5.2"))
    gaps = {"missing_evidence": {"R-0002": ["locator", "quote"]}, "claims_without_records": ["C-0003"]}
    assert check(agent) == {"records": 3, "claims": 3, "gaps": gaps}
    assert check(agent, include_withdrawn=True)["records"] == 4


@pytest.mark.parametrize(
    ("argument", "name", "text"),
    [
        ("bibliography", "refs.bib", "@article{orchids2020, title={Orchids}}"),
        ("bibliography", "refs.json", '[{"id": "orchids2020", "type": "book"}]'),
        ("work", "paper.html", '<div id="ref-orchids2020">Okafor 2020</div>'),
    ],
)
def test_keys_are_held_against_a_bibliography(agent, folder, argument, name, text):
    folder.ledger(
        "a.jsonl", [record(1), record(2, key="gone"), analysis(3, key="own")], header(schema_version="0.5.2")
    )
    folder.write(name, text)
    assert check(agent, **{argument: name})["gaps"]["keys_missing_from_bibliography"] == {"gone": ["R-0002"]}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("paper.html", "<p>It brings <em>flowering</em>\nforward.</p><script>// hidden words</script>"),
        ("paper.md", "It brings flowering forward."),
        ("model.py", "# It brings flowering forward."),
    ],
)
def test_anchors_are_looked_for_in_the_work(agent, folder, name, text):
    anchors = [{"exact": "brings flowering forward"}, {"exact": "hidden words"}, {"marker": "C-0003"}]
    folder.ledger("a.jsonl", [record(number, anchor=one) for number, one in enumerate(anchors, 1)])
    folder.write(name, text)
    assert check(agent, work=name)["anchors"] == {
        "checked": 2,
        "not_found": ["R-0002"],
        "marker_only": ["R-0003"],
    }


def test_revisions_are_compared(agent, folder):
    by = record()["provenance"]
    records = [record(number, provenance=by | {"manuscript_rev": f"v{number}"}) for number in (1, 2)]
    folder.ledger("a.jsonl", [*records, record(3)])
    assert check(agent, revision="v1")["revision"] == {"different": ["R-0002"], "unknown": ["R-0003"]}


def test_quotes_are_looked_for_in_given_texts_and_not_returned(agent, folder):
    quotes = [QUOTE, "Orchids never flowered", "the slope was 0.42", None]
    records = [record(number, quote=one) for number, one in enumerate(quotes, 1)]
    folder.ledger("a.jsonl", [*records, record(5, key="other")])
    done = check(agent, sources={"orchids2020": f"Before. {QUOTE.upper()}. There the slope was -0.42."})
    assert done["quotes"] == {
        "matched": ["R-0001"],
        "not_found": ["R-0002", "R-0003"],
        "no_source": ["R-0005"],
    }
    assert "flowered" not in json.dumps(done)


@pytest.mark.slow
def test_only_the_callers_addresses_are_fetched_and_nothing_is_kept(agent, folder, web):
    pdf = {"Content-Type": "application/pdf"}
    replies = {
        "html": Response(
            200, f"<p>{QUOTE.replace('eleven', '<b>eleven</b>')}</p>", {"Content-Type": "text/html"}
        ),
        "text": Response(200, QUOTE.encode("utf-16"), {"Content-Type": "text/plain; charset=utf-16"}),
        "pdf": Response(200, document([column(QUOTE, width=30)]), pdf),
        "moved": Response(302, "", {"Location": "/text"}),
        "gone": Response(404),
        "loop": Response(302, "", {"Location": "/loop"}),
        "large": Response(200, b"a" * 10_000_001),
        "scan": Response(200, document([""]), pdf),
        "broken": Response(200, b"%PDF-1.4 and no more", pdf),
    }
    web.intercept = lambda request: replies[request.path]
    records = [
        record(number, key=key, url="https://own.example/text") for number, key in enumerate(replies, 1)
    ]
    folder.ledger("a.jsonl", [*records, record(10, key="unasked", url="https://own.example/text")])
    quotes = check(agent, source_urls={key: f"https://open.example/{key}" for key in replies})["quotes"]
    assert (quotes["matched"], quotes["not_found"]) == (["R-0001", "R-0002", "R-0003", "R-0004"], [])
    assert len(quotes["no_source"]) == 6
    assert quotes["fetch_failed"] == {
        "gone": "HTTP 404",
        "loop": "too many redirects",
        "large": "too large",
        "scan": "no text in pdf",
        "broken": "unreadable pdf",
    }
    assert {request.host for request in web.requests} == {"open.example"}
    assert [request.path for request in web.requests].count("loop") == 6
    assert [file.name for file in folder.path.iterdir()] == ["a.jsonl"]


def test_a_fetched_pdf_that_stores_micro_as_m_matches_no_milli(agent, folder, web):
    web.intercept = lambda request: Response(200, document([column("The cells were given 10 `m|M of it.")]))
    folder.ledger("a.jsonl", [record(at, quote=f"given 10 {unit}M of it") for at, unit in enumerate("µm", 1)])
    quotes = check(agent, source_urls={"orchids2020": "https://open.example/paper"})["quotes"]
    assert quotes["matched"] == ["R-0001"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"sources": {"a": "Text"}, "source_urls": {"a": "https://open.example/a"}}, "not in both"),
        ({"work": "gone.html"}, "gone.html"),
        ({"bibliography": "gone.bib"}, "gone.bib"),
    ],
)
def test_a_check_is_refused(agent, folder, arguments, reason):
    folder.ledger("a.jsonl", [record()])
    assert reason in agent.refusal("check_ledger", path="a.jsonl", **arguments)
