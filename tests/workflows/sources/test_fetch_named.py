"""`source fetch KEY --url URL`, against the stand-in on loopback."""

import json

import pytest

from tests.registries.full_text import FullText
from tests.registries.stand_in import Response, serving
from tests.server.client import connect
from tests.sources.support import FILLER, FINDING, TITLE, article, citing, entry
from tests.support import AGENT, draft

LEDGER = "evidence.ledger.jsonl"
CITED, ELSEWHERE = "trust.example/orchids", "copy.example/page"
OTHER = "Voles and the drainage of upland pastures"
INVENTED = "Nothing of the kind was ever written on this page by anybody at all."


@pytest.fixture
def web(repo):
    citing(repo, entry(doi=None, url=f"https://{CITED}"))
    with serving() as registries:
        yield FullText(registries)


def page(title=TITLE, body=f"{FINDING} {FILLER}", head=""):
    return f"<html><head><title>{title}</title>{head}</head><body><p>{body}</p></body></html>".encode()


def fetch(repo, address=CITED, *keys):
    return repo.run("source", "fetch", *(keys or ["ash"]), "--url", f"https://{address}")


def new(quote=FINDING):
    return draft(key="ash", doi=None, quote=quote, anchor={"exact": "brings the flowering"})


def add(repo, quote=FINDING):
    return repo.run("add", "--by", "Me", stdin=json.dumps(new(quote)))


def test_a_web_source_is_saved_out_of_git_and_confirms_and_refutes(repo, web):
    web.files[CITED] = page(f"{TITLE} | The Meadow Trust")
    repo.commit()
    assert "give it as `--url`" in repo.run("source", "fetch").out and not web.registries.requests
    assert fetch(repo).out == "Saved sources/ash.html, from trust.example.\n"
    assert repo.git("status", "--porcelain").stdout == ""
    assert add(repo, INVENTED).status == 1
    assert add(repo).status == 0
    assert repo.lint()["summary"]["citations_backed"] == 1


@pytest.mark.slow
def test_an_agent_settles_an_unconfirmed_quote(repo, web):
    web.files[CITED] = page()
    with connect(repo.path) as agent:
        agent.call("add_records", path=LEDGER, records=[new()], provenance=AGENT)
        assert "give it as `url`" in agent.call("fetch_sources", path=LEDGER)["sources"][0]["reasons"][0]
        assert "exactly one key" in agent.refusal("fetch_sources", path=LEDGER, url=f"https://{CITED}")
        saved = agent.call("fetch_sources", path=LEDGER, keys=["ash"], url=f"https://{CITED}")
        assert saved["sources"][0]["file"] == "sources/ash.html"
        assert agent.call("lint")["summary"]["citations_backed"] == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("address", "content", "name"),
    [
        (ELSEWHERE, page(f"Archive: {TITLE} - Copies"), "ash.html"),
        (
            ELSEWHERE,
            page("The Trust", f"<h1>{TITLE.replace('marsh', '<i>marsh</i>')}</h1>{FINDING}"),
            "ash.html",
        ),
        (ELSEWHERE, page("The Trust", head=f'<meta property="og:title" content="{TITLE}">'), "ash.html"),
        (ELSEWHERE, f"{TITLE}\n\n{FINDING}\n".encode(), "ash.txt"),
        (ELSEWHERE, article(None), "ash.pdf"),
        (CITED, page("When do marsh orchids flower under grazing?"), "ash.html"),
    ],
    ids=range(6),
)
def test_a_copy_that_is_not_surely_the_text_confirms_but_accuses_nobody(repo, web, address, content, name):
    web.files[address] = content
    assert fetch(repo, address).out.startswith(f"Saved sources/{name}")
    assert (add(repo).status, add(repo, INVENTED).status) == (0, 0)
    errors = [(one["record"], one["rule"]) for one in repo.lint()["findings"] if one["severity"] == "error"]
    assert errors == [("R-0002", "quote-unconfirmed")]


@pytest.mark.parametrize(
    ("address", "content"),
    [
        (CITED, page(OTHER)),
        (CITED, page("Just a moment...", "Checking your browser before you go on to the site. " * 3)),
        (CITED, page(body="Subscribe to read the rest of this article, and many others like it.")),
        (CITED, page(body='<div id="app"></div>')),
        (CITED, b"\x89PNG\r\n\x1a\n\0\0\0\0"),
        (CITED, b"%PDF-1.4 cut short"),
        (CITED, Response(403)),
        (ELSEWHERE, page(OTHER, f"As {TITLE} (https://{CITED}) says: {FINDING}")),
        (ELSEWHERE, page(f"Comment on: {TITLE}")),
        (ELSEWHERE, page(f"Why {TITLE} is wrong")),
        (ELSEWHERE, page(TITLE.replace("marsh", "fen"))),
        (ELSEWHERE, article(None, TITLE.replace("marsh", "harsh"))),
        (ELSEWHERE, article("10.1234/voles", OTHER)),
        (ELSEWHERE, article(None, OTHER, f"See {TITLE}. {FINDING}")),
    ],
    ids=range(14),
)
def test_what_is_not_the_work_is_not_saved(repo, web, address, content):
    web.files[address] = content
    result = fetch(repo, address)
    assert result.status == 1 and "Nothing was saved" in result.err and "orchids" not in result.err
    assert not (repo.path / "sources").exists()


def test_a_page_that_declares_a_doi_is_judged_by_it_and_never_refutes(repo, web):
    citing(repo, entry(url=f"https://{CITED}"))
    web.files[CITED] = page(head='<meta name="citation_doi" content="10.1234/other">')
    assert fetch(repo).status == 1
    web.files[CITED] = page("Abstract", FILLER, '<meta name="citation_doi" content="10.1234/ASH">')
    assert (fetch(repo).status, add(repo).status) == (0, 0)
    assert "quote-not-found" not in repo.rules()


def test_with_no_title_only_the_cited_address_itself_will_do(repo, web):
    citing(repo, entry(doi=None, title=None, url=f"http://www.{CITED}/"))
    web.files[ELSEWHERE] = page()
    web.files[CITED] = Response(302, "", {"Location": f"https://{ELSEWHERE}"})
    assert (fetch(repo, ELSEWHERE).status, fetch(repo).status) == (1, 1)
    web.files[CITED] = page()
    assert fetch(repo).status == 0


@pytest.mark.parametrize("name", ["ash.html", "ash.txt", "Ash.md"])
def test_a_file_of_the_key_is_neither_replaced_nor_joined(repo, web, name):
    web.files[CITED] = page()
    repo.write(f"sources/{name}", "Mine.")
    result = fetch(repo)
    assert result.status == 1 and name in result.err and not web.registries.requests
    assert [(one.name, one.read_text()) for one in (repo.path / "sources").iterdir()] == [(name, "Mine.")]


def test_the_note_of_origin_keeps_no_secret(repo, web):
    web.files[ELSEWHERE] = page()
    result = repo.run(
        "source", "fetch", "ash", "--format", "json", "--url", f"https://{ELSEWHERE}?id=7&sig=SECRET#SECRET"
    )
    assert web.registries.requests[0].query["sig"] == "SECRET"
    assert json.loads(repo.read("sources/fetched.jsonl"))["url"] == f"https://{ELSEWHERE}?id=7"
    assert "SECRET" not in result.out + result.err + repo.read("sources/fetched.jsonl")


@pytest.mark.parametrize("head", ["", '<meta charset="windows-1250">'])
def test_the_encoding_that_the_server_names_is_not_lost(repo, web, head):
    quote = "Orchids near Łódź and Plzeň flowered eleven days earlier on the grazed plots."
    body = page(body=quote, head=head).decode().encode("cp1250")
    web.files[CITED] = Response(200, body, {"Content-Type": "text/html; charset=windows-1250"})
    assert (fetch(repo).status, add(repo, quote).status) == (0, 0)
    assert repo.lint()["summary"]["quotes_found"] == 1


def test_bad_arguments_ask_nobody(repo, web):
    assert "exactly one key" in fetch(repo, CITED, "ash", "birch").err
    assert "neither cited nor" in fetch(repo, CITED, "birch").err
    assert "not a web address" in repo.run("source", "fetch", "ash", "--url", "refs.bib").err
    assert "carries a user name" in fetch(repo, f"me:word@{CITED}").err
    assert not web.registries.requests
