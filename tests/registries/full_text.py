"""The full-text services and any publisher's site, as a part of the stand-in on loopback."""

import re
from hashlib import md5

from tests.registries.stand_in import ARXIV, EUROPE_PMC, OPENALEX, Response

PMC_IDS, PMC_CLOUD = "pmc.ncbi.nlm.nih.gov", "pmc-oa-opendata.s3.amazonaws.com"


class FullText:
    def __init__(self, registries):
        self.registries = registries
        self.files = {}
        """What each address, written without its scheme, answers with: bytes or a whole response."""
        self._pmcids, self._europe, self._locations = {}, {}, {}
        registries.intercept = self.answer

    def in_pmc(self, doi, pdf, **metadata):
        pmcid = self._pmcids[doi.lower()] = f"PMC{100 + len(self._pmcids)}"
        name = f"{pmcid}.1/{pmcid}.1.pdf"
        link = f"s3://pmc-oa-opendata/{name}?md5={md5(pdf).hexdigest()}"
        record = {"pdf_url": link, "license_code": "CC BY", "is_manuscript": False} | metadata
        self.files[f"{PMC_CLOUD}/metadata/{pmcid}.1.json"] = Response(200, record)
        self.files[f"{PMC_CLOUD}/{name}"] = pdf
        return f"{PMC_CLOUD}/{name}"

    def in_europe_pmc(self, doi, xml):
        pmcid = f"PMC{900 + len(self._europe)}"
        self._europe[doi] = {"pmcid": pmcid, "isOpenAccess": "Y", "authMan": "N", "license": "cc by"}
        self.files[f"{EUROPE_PMC}/europepmc/webservices/rest/{pmcid}/fullTextXML"] = xml.encode()

    def in_arxiv(self, number, title, pdf):
        self.registries.add(arxiv=number, title=title, earlier_titles=(title,))
        self.files[f"{ARXIV}/pdf/{number}v2"] = pdf

    def at(self, doi, address, answer, version="publishedVersion", is_oa=True):
        """A copy that OpenAlex lists."""
        place = {"is_oa": is_oa, "pdf_url": f"https://{address}", "version": version, "license": "cc-by"}
        self._locations.setdefault(doi.lower(), []).append(place)
        self.files[address] = answer

    def answer(self, request):
        if (file := self.files.get(f"{request.host}/{request.path}")) is not None:
            return file if isinstance(file, Response) else Response(200, file)
        if request.host == PMC_IDS:
            pmcid = self._pmcids.get(request.query["ids"])
            return Response(200, {"records": [{"pmcid": pmcid} if pmcid else {"status": "error"}]})
        if request.host == PMC_CLOUD:
            version = f"<CommonPrefixes><Prefix>{request.query['prefix']}1/</Prefix></CommonPrefixes>"
            space = 'xmlns="http://s3.amazonaws.com/doc/2006-03-01/"'
            return Response(200, f"<ListBucketResult {space}>{version}</ListBucketResult>")
        if request.host == EUROPE_PMC:
            known = self._europe.get(re.sub(r'^DOI:|"', "", request.query["query"]))
            return Response(200, {"resultList": {"result": [known] if known else []}})
        if request.host == OPENALEX and request.path.startswith("works/"):
            places = self._locations.get(request.path.removeprefix("works/doi:"))
            return Response(200, {"locations": [{"is_oa": True}, *places]}) if places else Response(404)
        return None
