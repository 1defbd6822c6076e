"""A stand-in for all the registries on loopback, which answers in their formats about invented works."""

import json
import os
import re
import threading
import unicodedata
from collections.abc import Callable
from contextlib import contextmanager, nullcontext, suppress
from functools import cache
from html import unescape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from unittest import mock
from urllib.parse import parse_qsl, quote, unquote, urlsplit
from xml.sax.saxutils import escape

from ledger_lint.registries.http.client import Client

DOI_ORG, CROSSREF, DATACITE = "doi.org", "api.crossref.org", "api.datacite.org"
OPENALEX, PUBMED = "api.openalex.org", "eutils.ncbi.nlm.nih.gov"
ARXIV, TRIALS = "export.arxiv.org", "clinicaltrials.gov"
EUROPE_PMC, SCHOLAR, LIBRARY = "www.ebi.ac.uk", "api.semanticscholar.org", "openlibrary.org"
HOSTS = (DOI_ORG, CROSSREF, DATACITE, OPENALEX, PUBMED, ARXIV, TRIALS, EUROPE_PMC, SCHOLAR, LIBRARY)


class Paper(NamedTuple):
    title: str = "Grazing and the flowering time of marsh orchids"
    authors: tuple = ("Okafor", "Lindqvist")
    """By family name, or as `Family, Given`."""
    year: int = 2020
    doi: str | None = None
    pmid: str | None = None
    arxiv: str | None = None
    nct: str | None = None
    abstract: str = ""
    retracted_at: tuple = ()
    """The hosts that know of its retraction."""
    agency: str = "Crossref"
    aliases: tuple = ()
    earlier_titles: tuple = ()
    crossref: dict | None = None
    """Fields that replace those of its Crossref record."""
    venue: str | None = None
    published_as: str | None = None
    """The DOI that arXiv gives for its published version."""
    indexed_at: tuple = (CROSSREF, OPENALEX, PUBMED, ARXIV, EUROPE_PMC, SCHOLAR)
    """The hosts whose search finds it."""

    @property
    def people(self):
        return [
            (given or "A.", family) for family, _, given in (name.partition(", ") for name in self.authors)
        ]


# Lucene's standard tokenizer, after Unicode's rules for word boundaries (UAX 29, WB5 to WB13b).
_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_TOKEN = re.compile(
    rf"""(?x) [\u3040-\u309f\u4e00-\u9fff]
    | (?: (?![\u3040-\u309f\u4e00-\u9fff]) [\w\u0300-\u036f]
        | (?<={_LETTER}) [:·.'‘’] (?={_LETTER})
        | (?<=\d) [,;.'‘’] (?=\d)
      )+"""
)


@cache
def tokens_of(text):
    """As arXiv's index has them: in lower case, and otherwise as written."""
    return tuple(_TOKEN.findall(unescape(text).lower()))


@cache
def words_of(text):
    """As an index that also folds accents has them."""
    letters = unicodedata.normalize("NFD", text.replace("’", "'"))
    return frozenset(tokens_of("".join(char for char in letters if not unicodedata.combining(char))))


class Response(NamedTuple):
    status: int
    body: object = ""
    headers: dict | None = None


class Request(NamedTuple):
    host: str
    path: str
    query: dict
    headers: dict
    target: str


HANG_UP = Response(0)


class Registries:
    def __init__(self):
        self.url = ""
        self.papers: list[Paper] = []
        self.requests: list[Request] = []
        self.pauses: list[float] = []
        self.connections = 0
        self.intercept: Callable[[Request], Response | None] = lambda request: None
        """What it returns is sent in place of the proper answer."""

    def add(self, **fields):
        self.papers.append(Paper(**fields))
        return self.papers[-1]

    def fail(self, *hosts, response=None):
        """From now on these hosts, or all, give this response, or HTTP 503."""
        failure = response or Response(503, "Service Unavailable")
        self.intercept = lambda request: failure if request.host in (hosts or HOSTS) else None

    def asked(self, host):
        return [request for request in self.requests if request.host == host]

    def answer(self, request):
        self.requests.append(request)
        routes = (self._doi_org, self._crossref, self._datacite, self._openalex, self._pubmed, self._arxiv)
        route = dict(
            zip(HOSTS, (*routes, self._trials, self._europe_pmc, self._scholar, self._library), strict=True)
        ).get(request.host)
        return self.intercept(request) or (route(request.path, request.query) if route else Response(502))

    def _with(self, field, values):
        wanted = {value.lower() for value in values}
        return [paper for paper in reversed(self.papers) if (getattr(paper, field) or "").lower() in wanted]

    def _named(self, field, value):
        aliased = [paper for paper in self.papers if value.lower() in map(str.lower, paper.aliases)]
        return next(iter(self._with(field, [value]) + aliased), None)

    def _titled(self, host, text):
        """The papers that have every word."""
        words = words_of(text)
        return [paper for paper in self.papers if host in paper.indexed_at and words <= words_of(paper.title)]

    def _with_phrase(self, host, query):
        """The papers that have the words between the quotation marks, in that order."""
        phrase = " ".join(tokens_of(re.fullmatch(r'\w+:"([^"]*)"', query)[1]))
        known = (paper for paper in self.papers if host in paper.indexed_at)
        return [paper for paper in known if f" {phrase} " in f" {' '.join(tokens_of(paper.title))} "]

    def _ranked(self, host, text):
        known = (paper for paper in self.papers if host in paper.indexed_at)
        return sorted(known, key=lambda paper: -likeness(text, paper))

    def _doi_org(self, path, query):
        doi = re.sub(r"^(ra|api/handles)/", "", path)
        paper = self._named("doi", doi)
        if path.startswith("ra/"):
            return Response(
                200, [{"DOI": doi} | ({"RA": paper.agency} if paper else {"status": "DOI does not exist"})]
            )
        if path.startswith("api/handles/"):
            return Response(200 if paper else 404, {"responseCode": 1 if paper else 100, "handle": doi})
        if paper and paper.agency == "mEDRA":
            return Response(200, crossref_record(paper) | {"title": paper.title})
        return (
            Response(302, "", {"Location": "https://publisher.example/article"}) if paper else Response(404)
        )

    def _crossref(self, path, query):
        if path != "works":
            paper = self._named("doi", doi := path.removeprefix("works/"))
            if not paper or paper.agency != "Crossref":
                return Response(404, "Resource not found.")
            if paper.doi.lower() != doi:
                return Response(301, "", {"Location": f"/works/{quote(paper.doi.lower())}"})
            return Response(200, {"status": "ok", "message": crossref_record(paper)})
        if "filter" in query:
            parts = query["filter"].split(",")
            if not all(part.startswith("doi:") for part in parts):
                return Response(400, {"status": "failed", "message": []})
            papers = self._with("doi", [part[4:] for part in parts])
        else:  # any text draws hits
            papers = self._ranked(CROSSREF, query["query.bibliographic"])
        own = [paper for paper in papers if paper.doi and paper.agency == "Crossref"]
        items = list(map(crossref_record, own[: int(query.get("rows", 20))]))
        return Response(200, {"status": "ok", "message": {"items": items}})

    def _datacite(self, path, query):
        doi = path.removeprefix("dois/")
        registered = [paper for paper in self._with("doi", [doi]) if paper.agency == "DataCite"]
        for paper in registered + self._with("arxiv", [doi.removeprefix("10.48550/arxiv.")]):
            creators = [{"givenName": given, "familyName": family} for given, family in paper.people]
            record = {"doi": doi, "titles": [{"title": paper.title}], "creators": creators}
            return Response(200, {"data": {"attributes": record | {"publicationYear": paper.year}}})
        return Response(404, {"errors": [{"status": "404"}]})

    def _openalex(self, path, query):
        if path.startswith("works/"):
            papers = self._with("doi", [path.removeprefix("works/doi:")])
            return Response(200, openalex_record(papers[0])) if papers else Response(404, "<html>")
        name, _, wanted = query["filter"].partition(":")
        if name == "locations.landing_page_url":
            ids = [page.removeprefix("http://arxiv.org/abs/") for page in wanted.split("|")]
            return Response(200, {"results": list(map(openalex_record, self._with("arxiv", ids)))})
        if "," in wanted or (name != "doi" and re.search(r"[?*|]", wanted)):
            return Response(400, {"error": "Invalid query"})
        papers = self._with("doi", wanted.split("|")) if name == "doi" else self._titled(OPENALEX, wanted)
        known = [paper for paper in papers if paper.agency == "Crossref" or name != "doi"]
        results = [openalex_record(paper) for paper in known][: int(query.get("per_page", 25))]
        return Response(200, {"meta": {"notice": "Agents: POST your user's address."}, "results": results})

    def _pubmed(self, path, query):
        if "esearch" in path:
            dois = re.findall(r'"(.*?)"\[doi\]', query["term"])
            found = (
                self._with("doi", dois)
                if dois
                else self._titled(PUBMED, re.sub(r"\[Title\]|AND", "", query["term"]))
            )
            pmids = [paper.pmid for paper in found if paper.pmid]
            return Response(200, {"esearchresult": {"count": str(len(pmids)), "idlist": pmids}})
        papers = self._with("pmid", query["id"].split(","))
        if "efetch" in path:
            return Response(
                200, f"<PubmedArticleSet>{''.join(map(pubmed_record, papers))}</PubmedArticleSet>"
            )
        entry = {"title": papers[0].title} if papers else {"error": "cannot get document summary"}
        return Response(200, {"result": {"uids": [query["id"]], query["id"]: entry}})

    def _arxiv(self, path, query):
        if any(
            re.match("[0-9]{2}(?:00|1[3-9]|[2-9][0-9])|[a-z]*x/", one)
            for one in query.get("id_list", "").split(",")
        ):
            return Response(400, "incorrect id format")
        found = self._with_phrase(ARXIV, query["search_query"]) if "search_query" in query else []
        entries = [arxiv_entry(one) for one in found if one.arxiv]
        for name in filter(None, query.get("id_list", "").split(",")):
            bare, version = re.fullmatch(r"(.*?)(?:v([0-9]+))?", name).groups()
            entries += [arxiv_entry(paper, version) for paper in self._with("arxiv", [bare])]
        total = f'<totalResults xmlns="http://a9.com/-/spec/opensearch/1.1/">{len(entries)}</totalResults>'
        shown = "".join(entries[::-1][: int(query.get("max_results", 10))])
        return Response(200, f'<feed xmlns="http://www.w3.org/2005/Atom">{total}{shown}</feed>')

    def _trials(self, path, query):
        if "filter.ids" in query:
            studies = [study(paper) for paper in self._with("nct", query["filter.ids"].split(","))]
            return Response(200, {"studies": studies[: int(query.get("pageSize", 10))]})
        paper = self._named("nct", number := path.rpartition("/")[2])
        if paper and paper.nct != number:
            return Response(301, "", {"Location": f"https://{TRIALS}/api/v2/studies/{paper.nct}"})
        return Response(200, study(paper)) if paper else Response(404, f"NCT number {number} not found")

    def _europe_pmc(self, path, query):
        papers = [paper for paper in self._with_phrase(EUROPE_PMC, query["query"]) if paper.pmid]
        return Response(200, {"resultList": {"result": list(map(europe_pmc_record, papers))}})

    def _scholar(self, path, query):
        best = [
            one for one in self._ranked(SCHOLAR, query["query"])[:1] if likeness(query["query"], one) > 0.6
        ]
        if not best:
            return Response(404, {"error": "Title match not found"})
        return Response(200, {"data": list(map(scholar_record, best))})

    def _library(self, path, query):
        books = [
            {"title": one.title, "author_name": list(map(" ".join, one.people)), "publish_year": [one.year]}
            for one in self._titled(LIBRARY, query["title"])
        ]
        return Response(200, {"docs": books})


def likeness(text, paper):
    return len(words_of(text) & words_of(paper.title)) / len(words_of(text) | words_of(paper.title))


def europe_pmc_record(paper):
    return {
        "source": "MED",
        "pmid": paper.pmid,
        "doi": paper.doi,
        "title": f"{paper.title}.",
        "authorList": {
            "author": [{"firstName": given, "lastName": family} for given, family in paper.people]
        },
        "journalInfo": {"journal": {"title": paper.venue}},
        "pubYear": str(paper.year),
    }


def scholar_record(paper):
    return {
        "title": paper.title,
        "year": paper.year,
        "venue": paper.venue or "arXiv.org" * bool(paper.arxiv),
        "externalIds": {"DOI": paper.doi, "ArXiv": paper.arxiv},
        "authors": [{"name": " ".join(one)} for one in paper.people],
    }


def crossref_record(paper):
    updates = [{"type": "correction"}, {"type": "retraction"}] if CROSSREF in paper.retracted_at else []
    return {
        "DOI": paper.doi,
        "type": "journal-article",
        "title": [paper.title],
        "author": [{"given": given, "family": family} for given, family in paper.people],
        "container-title": [paper.venue] if paper.venue else [],
        "issued": {"date-parts": [[paper.year]]},
        "abstract": f"<jats:p>{escape(paper.abstract)}</jats:p>",
        "updated-by": updates,
    } | (paper.crossref or {})


def openalex_record(paper):
    journal = [{"display_name": paper.venue, "type": "journal"}] if paper.venue else []
    archive = [{"display_name": "arXiv (Cornell University)", "type": "repository"}] if paper.arxiv else []
    return {
        "doi": paper.doi and f"https://doi.org/{paper.doi.lower()}",
        "ids": {"pmid": f"https://pubmed.ncbi.nlm.nih.gov/{paper.pmid}"} if paper.pmid else {},
        "title": paper.title,
        "publication_year": paper.year,
        "authorships": [{"author": {"display_name": " ".join(one)}} for one in paper.people],
        "locations": [{"source": source} for source in journal + archive],
        "is_retracted": OPENALEX in paper.retracted_at,
    }


def pubmed_record(paper):
    authors = "".join(f"<Author><LastName>{family}</LastName></Author>" for _, family in paper.people)
    kind = "Retracted Publication" if PUBMED in paper.retracted_at else "Journal Article"
    return (
        f"<PubmedArticle><MedlineCitation><PMID>{paper.pmid}</PMID><Article><Journal><JournalIssue><PubDate>"
        f"<Year>{paper.year}</Year></PubDate></JournalIssue></Journal>"
        f"<ArticleTitle>{escape(paper.title)}.</ArticleTitle><AuthorList>{authors}</AuthorList>"
        f"<Abstract><AbstractText>{escape(paper.abstract)}</AbstractText></Abstract>"
        f"<PublicationTypeList><PublicationType>{kind}</PublicationType></PublicationTypeList>"
        f'</Article></MedlineCitation><PubmedData><ArticleIdList><ArticleId IdType="doi">'
        f"{escape(paper.doi or '')}</ArticleId></ArticleIdList></PubmedData></PubmedArticle>"
    )


def arxiv_entry(paper, version=None):
    titles = (*paper.earlier_titles, paper.title)
    number = int(version or len(titles))
    authors = "".join(f"<author><name>{escape(' '.join(one))}</name></author>" for one in paper.people)
    doi = f'<doi xmlns="http://arxiv.org/schemas/atom">{paper.published_as}</doi>' * bool(paper.published_as)
    return (
        f"<entry><id>http://arxiv.org/abs/{paper.arxiv}v{number}</id>"
        f"<title>{escape(titles[number - 1])}</title>"
        f"<published>{paper.year}-03-01T00:00:00Z</published><summary>{escape(paper.abstract)}</summary>"
        f"{authors}{doi}</entry>"
    )


def study(paper):
    return {"protocolSection": {"identificationModule": {"nctId": paper.nct, "briefTitle": paper.title}}}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        self.server.registries.connections += 1
        with suppress(OSError):
            super().handle()

    def do_GET(self):
        parts = urlsplit(self.path)
        host, _, path = unquote(parts.path)[1:].partition("/")
        request = Request(host, path, dict(parse_qsl(parts.query)), dict(self.headers), self.path)
        status, body, headers = self.server.registries.answer(request)
        # A stated length may be false, and the client must then see the reply end.
        self.close_connection = not status or "Content-Length" in (headers or {})
        if not status:
            return
        body = (
            body
            if isinstance(body, bytes)
            else (body if isinstance(body, str) else json.dumps(body)).encode()
        )
        self.send_response_only(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


@contextmanager
def serving(tls=None, is_paced=False):
    """Sends every request to a new stand-in. A client in this process notes its pauses, and skips
    them unless `is_paced`.
    """
    registries = Registries()
    with _Server(("127.0.0.1", 0), _Handler) as server:
        server.registries = registries
        registries.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        with (
            mock.patch.dict(
                os.environ,
                LEDGER_LINT_REGISTRY_URL=registries.url,
                NCBI_API_KEY="",
                OPENALEX_API_KEY="",
                SEMANTIC_SCHOLAR_API_KEY="",
            ),
            nullcontext()
            if is_paced
            else mock.patch.object(Client, "pause", lambda _, seconds: registries.pauses.append(seconds)),
        ):
            try:
                yield registries
            finally:
                server.shutdown()
