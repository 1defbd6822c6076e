"""The readers, on the registries' recorded replies and on damaged ones."""

import json
import random
from contextlib import suppress
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger_lint.registries.compare import bylines, comparison, titles
from ledger_lint.registries.http.client import OddReply
from ledger_lint.registries.http.transport import Reply
from ledger_lint.registries.model import Cited, Work
from ledger_lint.registries.replies import json_in
from ledger_lint.registries.services import (
    arxiv,
    crossref,
    datacite,
    doi_org,
    europe_pmc,
    open_library,
    openalex,
    pubmed,
    semantic_scholar,
    trials,
)
from tests.fuzzing import briefly
from tests.registries import stand_in
from tests.support import corpus

READERS = {
    "arxiv/": arxiv.read_feed,
    "clinicaltrials/search": trials.read_list,
    "clinicaltrials/": partial(trials.read_one, "nct:nct99999999"),
    "content-negotiation/": doi_org.read_csl,
    "crossref/found": crossref.read_one,
    "crossref/not_found": crossref.read_one,
    "crossref/": crossref.read_list,
    "datacite/": datacite.read_one,
    "doi-handle/": doi_org.read_handle,
    "doi-ra/": doi_org.read_agency,
    "openalex/found": lambda reply: openalex.record(json_in(reply)),
    "openalex/": openalex.read_list,
    "pubmed/efetch": pubmed.read_articles,
    "pubmed/esearch": pubmed.read_search,
    "pubmed/": partial(pubmed.read_summary, "pmid:123455"),
}
UNRECORDED = (semantic_scholar.read_match, open_library.read_books, europe_pmc.read_works, openalex.read_one)
# Errors, redirects (which the client follows) and two forms that we never ask for.
NO_ANSWERS = ("error", "_301", "_302", "openalex/not_found", "crossref/agency", "esearch_found.xml")
EMPTY = ("not_found", "no_match", "search_empty")


def recorded():
    index = json.loads(corpus("replies/index.json").read_bytes())["files"]
    statuses = {one["file"]: one["status"] or (404 if "not_found" in one["file"] else 200) for one in index}
    return {name: Reply(status, corpus(f"replies/{name}").read_bytes()) for name, status in statuses.items()}


def read(name, reply):
    return next(reader for start, reader in READERS.items() if name.startswith(start))(reply)


def works_in(name):
    found = read(name, recorded()[name])
    return [found] if isinstance(found, Work) else found


def test_every_recorded_reply_is_read_as_what_it_is():
    replies = recorded()
    assert len(replies) == len(list(corpus("replies").glob("*/*")))
    for name, reply in replies.items():
        if any(part in name for part in NO_ANSWERS):
            with pytest.raises(OddReply):
                read(name, reply)
        else:
            assert bool(read(name, reply)) != any(part in name for part in EMPTY), name


def test_only_the_retracted_paper_is_retracted():
    names = [name for name in recorded() if "filter_" in name or "crossref/found" in name]
    retracted = [name for name in names if any(work.retracted for work in works_in(name))]
    assert retracted == ["crossref/filter_retracted.json", "openalex/filter_retracted.json"]


@pytest.mark.parametrize(
    ("name", "title", "author", "year"),
    [
        ("crossref/found_subtitle.json", "Vector quotient filters", "Pandey, P.", 2021),
        ("crossref/found_two_languages.json", "Penile injury caused by a Moulinette", "Lehsnau", 2007),
        ("crossref/filter_retracted.json", "Ileal-lymphoid-nodular hyperplasia, non-specific colitis, and "
         "pervasive developmental disorder in children", "Wakefield", 1998),
        ("crossref/found_title_double_escaped.json", "The atmospheric bridge communicated the δ13C decline "
         "during the last deglaciation to the global upper ocean", "Shao", 2020),
        ("datacite/found_arxiv.json", "High spin axion insulator", "Li, Shuai", 2024),
        ("pubmed/esummary_found_translated_title.json", "Diagnostico clinico y terapeutica", "Mendozo", 1975),
        ("pubmed/efetch_found.xml", "Flashy molecules decode a polymer’s lengthening chain", "", 2023),
        ("arxiv/found_title_is_0.xml", "0", "Nguyen", 2021),
    ],
)  # fmt: skip
def test_recorded_records_match_their_citations(name, title, author, year):
    (work,), cited = works_in(name), Cited((), title, (author,), year)
    assert (titles.likeness(cited, work), comparison.year_fits(cited, work)) == ("same", True)
    assert bylines.share_a_name(cited, work) == ("same" if author else "unknown")


def test_pubmed_books_abstracts_and_reference_lists():
    (book,) = works_in("pubmed/efetch_book.xml")
    assert book.identifiers == ("pmid:26468569", "doi:10.17226/21775") and book.titles
    assert works_in("pubmed/efetch_book_chapter.xml")[0].kind == "revised"
    (article,) = works_in("pubmed/efetch_structured_abstract.xml")
    assert len(article.identifiers) == 2 and article.abstract.partition(":")[0].isupper()


def test_semantic_scholar_s_real_records():
    lines = corpus("references/semantic-scholar.jsonl").read_bytes().splitlines()
    works = semantic_scholar.read_match(Reply(200, b'{"data": [%s]}' % b",".join(lines)))
    assert len(works) == len(lines) and all(work.titles and work.authors for work in works)
    assert works[0].identifiers == ("doi:10.1145/2939672.2939785", "arxiv:1603.02754")
    assert (works[0].kind, works[0].years, "KDD" in works[0].venues) == ("article", (2016,), True)


def test_a_search_hit_for_another_paper_is_no_match():
    cited = Cited((), "Attention is all you need", ("Vaswani", "Shazeer"))
    assert not comparison.could_be(cited, works_in("crossref/search_wrong_top_hit.json")[0])


def test_a_book_and_a_retraction_notice_at_pubmed():
    body = b"""<PubmedArticleSet><PubmedBookArticle><BookDocument><PMID>7</PMID><ArticleTitle>On
    <i>Orchis</i></ArticleTitle></BookDocument></PubmedBookArticle><PubmedArticle><MedlineCitation><PMID>8</PMID>
    <Article><PublicationTypeList><PublicationType>Retraction Notice</PublicationType></PublicationTypeList>
    </Article></MedlineCitation></PubmedArticle></PubmedArticleSet>"""
    notice, book = pubmed.read_articles(Reply(200, body))
    assert (notice.retracted, book.identifiers, book.titles) == (False, ("pmid:7",), ("On Orchis",))


def read_with_every_reader(body):
    """How many take it for an answer. Any other exception than `OddReply` is a bug."""
    answers = 0
    for reader in (*READERS.values(), *UNRECORDED):
        with suppress(OddReply):
            reader(Reply(200, body))
            answers += 1
    return answers


def test_damaged_replies_raise_nothing_unexpected():
    paper = stand_in.Paper(
        doi="10.1234/a", pmid="1", arxiv="2003.00001", nct="NCT00000001", abstract="An <b>"
    )
    samples = [
        json.dumps({"message": {"items": [stand_in.crossref_record(paper)]}}),
        json.dumps({"results": [stand_in.openalex_record(paper)], "studies": [stand_in.study(paper)]}),
        f"<PubmedArticleSet>{stand_in.pubmed_record(paper)}</PubmedArticleSet>",
        f'<feed xmlns="http://www.w3.org/2005/Atom">{stand_in.arxiv_entry(paper)}</feed>',
    ]
    chance, answers = random.Random(5), 0
    for sample in samples * 150:
        at, patch = (
            chance.randrange(len(sample)),
            chance.choice(("", "null", "[]", "\\ud800", "&#0;", "9" * 30)),
        )
        answers += read_with_every_reader((sample[:at] + patch + sample[at + chance.randrange(9) :]).encode())
    assert answers > 100


KEYS = "message items title subtitle author family DOI doi issued date-parts updated-by type results ids pmid"
MORE_KEYS = "abstract_inverted_index data attributes creators titles result 123455 authors name studies RA"
LAST_KEYS = (
    "externalIds ArXiv venue journal publicationVenue year author_name publish_year authorList fullName"
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text() | st.just("10.1234/a"),
    lambda inner: (
        st.lists(inner) | st.dictionaries(st.sampled_from(f"{KEYS} {MORE_KEYS} {LAST_KEYS}".split()), inner)
    ),
)


@pytest.mark.fuzz
@briefly
@given(VALUES)
def test_any_json_raises_nothing_unexpected(value):
    body = json.dumps({"message": {"items": [value]}, "results": [value], "data": {"attributes": value}})
    assert read_with_every_reader(body.encode()) >= 2
    body = json.dumps({"data": [value], "docs": [value], "resultList": {"result": [value]}})
    assert read_with_every_reader(body.encode()) >= 3
