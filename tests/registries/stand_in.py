"""A stand-in for all the registries on loopback, which answers in their formats about invented works."""

import json
import os
import re
import threading
from collections.abc import Callable
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from unittest import mock
from urllib.parse import parse_qsl, quote, unquote, urlsplit
from xml.sax.saxutils import escape

from ledger_lint.registries.client import Client

DOI_ORG, CROSSREF, DATACITE = "doi.org", "api.crossref.org", "api.datacite.org"
OPENALEX, PUBMED = "api.openalex.org", "eutils.ncbi.nlm.nih.gov"
ARXIV, TRIALS = "export.arxiv.org", "clinicaltrials.gov"
HOSTS = (DOI_ORG, CROSSREF, DATACITE, OPENALEX, PUBMED, ARXIV, TRIALS)


class Paper(NamedTuple):
    title: str = "Grazing and the flowering time of marsh orchids"
    authors: tuple = ("Okafor", "Lindqvist")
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
        route = dict(zip(HOSTS, (*routes, self._trials), strict=True)).get(request.host)
        return self.intercept(request) or (route(request.path, request.query) if route else Response(502))

    def _with(self, field, values):
        wanted = {value.lower() for value in values}
        return [paper for paper in reversed(self.papers) if (getattr(paper, field) or "").lower() in wanted]

    def _named(self, field, value):
        aliased = [paper for paper in self.papers if value.lower() in map(str.lower, paper.aliases)]
        return next(iter(self._with(field, [value]) + aliased), None)

    def _titled(self, text):
        words = set(re.findall(r"\w+", text.lower())) - {"ti", "title", "and"}
        return [paper for paper in self.papers if words <= set(re.findall(r"\w+", paper.title.lower()))]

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
            words = set(query["query.bibliographic"].lower().split())
            papers = sorted(self.papers, key=lambda paper: -len(words & set(paper.title.lower().split())))
        items = [crossref_record(paper) for paper in papers if paper.doi and paper.agency == "Crossref"]
        return Response(200, {"status": "ok", "message": {"items": items[: int(query.get("rows", 20))]}})

    def _datacite(self, path, query):
        doi = path.removeprefix("dois/")
        registered = [paper for paper in self._with("doi", [doi]) if paper.agency == "DataCite"]
        for paper in registered + self._with("arxiv", [doi.removeprefix("10.48550/arxiv.")]):
            creators = [{"familyName": name} for name in paper.authors]
            record = {"doi": doi, "titles": [{"title": paper.title}], "creators": creators}
            return Response(200, {"data": {"attributes": record | {"publicationYear": paper.year}}})
        return Response(404, {"errors": [{"status": "404"}]})

    def _openalex(self, path, query):
        name, _, wanted = query["filter"].partition(":")
        if "," in wanted or (name != "doi" and re.search(r"[?*|]", wanted)):
            return Response(400, {"error": "Invalid query"})
        papers = self._with("doi", wanted.split("|")) if name == "doi" else self._titled(wanted)
        known = [paper for paper in papers if paper.agency == "Crossref" or name != "doi"]
        results = [openalex_record(paper) for paper in known][: int(query.get("per_page", 25))]
        return Response(200, {"meta": {"notice": "Agents: POST your user's address."}, "results": results})

    def _pubmed(self, path, query):
        if "esearch" in path:
            pmids = [paper.pmid for paper in self._titled(query["term"]) if paper.pmid]
            return Response(200, {"esearchresult": {"count": str(len(pmids)), "idlist": pmids}})
        papers = self._with("pmid", query["id"].split(","))
        if "efetch" in path:
            return Response(
                200, f"<PubmedArticleSet>{''.join(map(pubmed_record, papers))}</PubmedArticleSet>"
            )
        entry = {"title": papers[0].title} if papers else {"error": "cannot get document summary"}
        return Response(200, {"result": {"uids": [query["id"]], query["id"]: entry}})

    def _arxiv(self, path, query):
        entries = [arxiv_entry(one) for one in self._titled(query.get("search_query", "none")) if one.arxiv]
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


def crossref_record(paper):
    updates = [{"type": "correction"}, {"type": "retraction"}] if CROSSREF in paper.retracted_at else []
    return {
        "DOI": paper.doi,
        "type": "journal-article",
        "title": [paper.title],
        "author": [{"given": "A.", "family": name} for name in paper.authors],
        "issued": {"date-parts": [[paper.year]]},
        "abstract": f"<jats:p>{escape(paper.abstract)}</jats:p>",
        "updated-by": updates,
    } | (paper.crossref or {})


def openalex_record(paper):
    return {
        "doi": paper.doi and f"https://doi.org/{paper.doi.lower()}",
        "ids": {"pmid": f"https://pubmed.ncbi.nlm.nih.gov/{paper.pmid}"} if paper.pmid else {},
        "title": paper.title,
        "publication_year": paper.year,
        "authorships": [{"author": {"display_name": f"A. {name}"}} for name in paper.authors],
        "is_retracted": OPENALEX in paper.retracted_at,
    }


def pubmed_record(paper):
    authors = "".join(f"<Author><LastName>{name}</LastName></Author>" for name in paper.authors)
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
    authors = "".join(f"<author><name>A. {name}</name></author>" for name in paper.authors)
    return (
        f"<entry><id>http://arxiv.org/abs/{paper.arxiv}v{number}</id>"
        f"<title>{escape(titles[number - 1])}</title>"
        f"<published>{paper.year}-03-01T00:00:00Z</published><summary>{escape(paper.abstract)}</summary>"
        f"{authors}</entry>"
    )


def study(paper):
    return {"protocolSection": {"identificationModule": {"nctId": paper.nct, "briefTitle": paper.title}}}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        parts = urlsplit(self.path)
        host, _, path = unquote(parts.path)[1:].partition("/")
        request = Request(host, path, dict(parse_qsl(parts.query)), dict(self.headers), self.path)
        status, body, headers = self.server.registries.answer(request)
        if not status:
            return
        body = (
            body
            if isinstance(body, bytes)
            else (body if isinstance(body, str) else json.dumps(body)).encode()
        )
        with suppress(OSError):
            self.send_response(status)
            for name, value in {"Content-Length": len(body), **(headers or {})}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    """Sends every request to a new stand-in. A client in this process notes its pauses and skips them."""
    registries = Registries()
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.registries = registries
        registries.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        with (
            mock.patch.dict(
                os.environ, LEDGER_LINT_REGISTRY_URL=registries.url, NCBI_API_KEY="", OPENALEX_API_KEY=""
            ),
            mock.patch.object(Client, "pause", lambda _, seconds: registries.pauses.append(seconds)),
        ):
            try:
                yield registries
            finally:
                server.shutdown()
