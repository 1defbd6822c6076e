"""A second stand-in, which knows only the recorded replies and answers every search with unrelated hits."""

import json
import re
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qs, unquote, urlsplit
from xml.etree import ElementTree

ATOM = "{http://www.w3.org/2005/Atom}"


class Recordings:
    """Each service is a method from a path and a query to a status and a body."""

    def __init__(self, folder):
        self.folder = folder
        records = [reply["message"] for reply in self.load("crossref/found*.json")]
        records += self.load("crossref/filter_retracted.json")[0]["message"]["items"]
        self.works = {record["DOI"].lower(): record for record in records}
        self.data = {r["data"]["id"].lower(): r for r in self.load("datacite/found*.json")}
        self.articles = {
            article.findtext("*/PMID"): article
            for root in self.parse("pubmed/efetch*.xml")
            for article in root.iterfind("*/*/PMID/../..")
        }
        self.preprints = {
            re.sub(r".*/abs/|v\d+$", "", entry.findtext(f"{ATOM}id")): entry
            for root in self.parse("arxiv/found*.xml")
            for entry in root.iter(f"{ATOM}entry")
        }
        self.studies = {
            study["protocolSection"]["identificationModule"]["nctId"]: study
            for study in self.load("clinicaltrials/found*.json")
        }

    def load(self, pattern):
        return [json.loads(file.read_bytes()) for file in sorted(self.folder.glob(pattern))]

    def parse(self, pattern):
        return [ElementTree.fromstring(file.read_bytes()) for file in self.folder.glob(pattern)]

    def doi_org(self, path, query):
        doi = re.sub(r"^/(api/handles/|ra/)?", "", path)
        agency = "Crossref" if doi.lower() in self.works else doi.lower() in self.data and "DataCite"
        if path.startswith("/ra/"):
            said = {"RA": agency} if agency else {"status": "DOI does not exist"}
            return 200, [{"DOI": doi, **said}]
        if path.startswith("/api/handles/"):
            code = 1 if agency else 100
            return 200 if agency else 404, {"responseCode": code, "handle": doi}
        return 404, b"<html>DOI Not Found</html>"

    def api_crossref_org(self, path, query):
        if path != "/works":
            work = self.works.get(path.removeprefix("/works/").lower())
            found = {"status": "ok", "message-type": "work", "message": work}
            return (200, found) if work else (404, "crossref/not_found.txt")
        if "filter" not in query:
            return 200, "crossref/search_invented_reference.json"
        asked = [part.removeprefix("doi:").lower() for part in query["filter"].split(",")]
        reply = self.load("crossref/filter_no_match.json")[0]
        items = [work for doi, work in self.works.items() if doi in asked]
        kept = query["select"].split(",")
        items = [{name: work[name] for name in kept if name in work} for work in items]
        reply["message"] |= {"items": items[: int(query.get("rows", 20))], "total-results": len(items)}
        return 200, reply

    def api_datacite_org(self, path, query):
        record = self.data.get(path.removeprefix("/dois/").lower())
        return (200, record) if record else (404, "datacite/not_found.json")

    def api_openalex_org(self, path, query):
        if path != "/works":
            return 404, "openalex/not_found.txt"
        if not query.get("filter", "").startswith("doi:"):
            return 200, "openalex/search_title.json"
        if "11096-0" in query["filter"]:
            return 200, "openalex/filter_retracted.json"
        return 200, {"meta": {"count": 0}, "results": []}

    def eutils_ncbi_nlm_nih_gov(self, path, query):
        if path.endswith("esearch.fcgi"):
            return 200, "pubmed/esearch_found.json"
        asked = query["id"].split(",")
        found = [ElementTree.tostring(self.articles[id]) for id in asked if id in self.articles]
        if not found:
            return 200, "pubmed/efetch_not_found.xml"
        return 200, b"<PubmedArticleSet>" + b"".join(reversed(found)) + b"</PubmedArticleSet>"

    def export_arxiv_org(self, path, query):
        if "search_query" in query:
            return 200, "arxiv/search.xml"
        feed = self.parse("arxiv/not_found.xml")[0]
        asked = query["id_list"].split(",")
        feed.extend(entry for id, entry in self.preprints.items() if id in asked)
        feed.find("{*}totalResults").text = str(len(feed.findall(f"{ATOM}entry")))
        return 200, ElementTree.tostring(feed)

    def clinicaltrials_gov(self, path, query):
        if "filter.ids" in query:
            asked = query["filter.ids"].upper().split(",")
            return 200, {"studies": [self.studies[id] for id in asked if id in self.studies]}
        id = path.rpartition("/")[2].upper()
        denial = f"NCT number {id} not found".encode()
        return (200, self.studies[id]) if id in self.studies else (404, denial)

    def www_ebi_ac_uk(self, path, query):
        """No search was recorded here or at Semantic Scholar, so both know nothing."""
        return 200, {"hitCount": 0, "resultList": {"result": []}}

    def api_semanticscholar_org(self, path, query):
        return 404, {"error": "Title match not found"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        recordings, url = self.server.recordings, urlsplit(self.path)
        host, _, path = url.path[1:].partition("/")
        query = {name: values[0] for name, values in parse_qs(url.query).items()}
        status, body = getattr(recordings, host.replace(".", "_"))(f"/{unquote(path)}", query)
        if isinstance(body, str):
            body = (recordings.folder / body).read_bytes()
        elif not isinstance(body, bytes):
            body = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def replaying(folder):
    """Serves the recordings in a folder on loopback, and gives the server's address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.recordings = Recordings(folder)
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
