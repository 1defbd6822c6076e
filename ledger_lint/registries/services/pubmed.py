"""PubMed's E-utilities, the authority on PMIDs."""

from collections.abc import Sequence
from functools import partial
from xml.etree.ElementTree import Element

from ledger_lint.document.values import dig
from ledger_lint.identifiers import normal, value_of
from ledger_lint.registries.compare.titles import search_words
from ledger_lint.registries.http.client import Client, OddReply, Unanswered
from ledger_lint.registries.http.hosts import PUBMED, url_of
from ledger_lint.registries.http.transport import Reply
from ledger_lint.registries.model import Cited, Work
from ledger_lint.registries.replies import (
    items,
    json_in,
    person,
    plain,
    required_list,
    texts,
    work_of,
    xml_in,
)

BATCH, DOI_BATCH = 200, 40
_RETRACTED = "Retracted Publication"
_LINK = "MedlineCitation/CommentsCorrectionsList/CommentsCorrections"


def _url(utility: str, **query: object) -> str:
    return url_of(PUBMED, f"entrez/eutils/{utility}.fcgi", db="pubmed", **query)


def batch(client: Client, pmids: Sequence[str]) -> list[Work]:
    url = _url("efetch", retmode="xml", id=",".join(map(value_of, pmids)))
    return client.ask(url, read_articles, "application/xml")


def single(client: Client, pmid: str) -> Work | None:
    """The record, or None if PubMed denies the PMID."""
    try:
        works = batch(client, [pmid])
    except Unanswered:
        return client.ask(_url("esummary", retmode="json", id=value_of(pmid)), partial(read_summary, pmid))
    if works and pmid not in works[0].identifiers:
        raise Unanswered
    return next(iter(works), None)


def search(client: Client, cited: Cited) -> list[Work]:
    words = [word for word in search_words(cited.title).split() if len(word) > 4 and word.isalnum()][:12]
    term = " AND ".join(f"{word}[Title]" for word in words)
    pmids = client.ask(_url("esearch", retmode="json", retmax=10, term=term), read_search) if words else []
    return batch(client, pmids[:10]) if pmids else []


def by_dois(client: Client, dois: Sequence[str]) -> list[Work]:
    term = " OR ".join(f'"{value_of(doi)}"[doi]' for doi in dois)
    pmids = client.ask(_url("esearch", retmode="json", retmax=BATCH, term=term), read_search)
    return batch(client, pmids[:BATCH]) if pmids else []


def read_search(reply: Reply) -> list[str]:
    result = dig(json_in(reply), "esearchresult")
    if dig(result, "ERROR"):
        raise OddReply
    return [pmid for number in required_list(result, "idlist") if (pmid := normal("pmid", number))]


def read_summary(pmid: str, reply: Reply) -> Work | None:
    entry = dig(json_in(reply), "result", value_of(pmid))
    if dig(entry, "error") == "cannot get document summary":
        return None
    if not isinstance(entry, dict) or "error" in entry or "title" not in entry:
        raise OddReply
    dois = [dig(one, "value") for one in items(entry, "articleids") if dig(one, "idtype") == "doi"]
    people = [one for one in items(entry, "authors") if dig(one, "authtype") != "CollectiveName"]
    return work_of(
        [pmid, normal("doi", dig(dois, 0))],
        [dig(entry, name) for name in ("title", "vernaculartitle", "booktitle")],
        [plain(dig(one, "name")).rpartition(" ")[0] for one in people],
        [dig(entry, "pubdate"), dig(entry, "epubdate")],
        retracted=_RETRACTED in items(entry, "pubtype"),
        translated=plain(entry["title"]).startswith("["),
        kind="revised" if dig(entry, "booktitle") else "article",
    )


def read_articles(reply: Reply) -> list[Work]:
    root = xml_in(reply, "PubmedArticleSet")
    if root.find(".//ERROR") is not None:
        raise OddReply
    books = root.iterfind("PubmedBookArticle/BookDocument")
    return [*map(_article, root.iterfind("PubmedArticle")), *map(_book, books)]


def _article(entry: Element) -> Work:
    """The record. The paths are exact because reference lists hold other papers' identifiers."""
    article = entry.find("MedlineCitation/Article")
    article = Element("Article") if article is None else article
    dois = texts(entry, "PubmedData/ArticleIdList/ArticleId[@IdType='doi']")
    titles = texts(article, "ArticleTitle", "VernacularTitle")
    links = {link.get("RefType") for link in entry.iterfind(_LINK)}
    date = "Journal/JournalIssue/PubDate"
    return work_of(
        [normal("pmid", entry.findtext("MedlineCitation/PMID")), normal("doi", dig(dois, 0))],
        titles,
        [
            person(one.findtext("LastName"), one.findtext("ForeName"))
            for one in article.iterfind("AuthorList/Author")
        ],
        texts(article, f"{date}/Year", f"{date}/MedlineDate", "ArticleDate/Year"),
        _abstract(article),
        retracted=_RETRACTED in texts(article, "PublicationTypeList/*") or "RetractionIn" in links,
        venues=texts(article, "Journal/Title", "Journal/ISOAbbreviation"),
        has_all_authors=article.find("AuthorList[@CompleteYN='N']") is None,
        kind="preprint" if "Preprint" in texts(article, "PublicationTypeList/*") else "article",
        concern="it has an expression of concern" if "ExpressionOfConcernIn" in links else "",
        translated=any(title.startswith("[") for title in titles),
    )


def _book(book: Element) -> Work:
    dois = texts(book, "ArticleIdList/ArticleId[@IdType='doi']")
    return work_of(
        [normal("pmid", book.findtext("PMID")), normal("doi", dig(dois, 0))],
        texts(book, "ArticleTitle", "Book/BookTitle"),
        texts(book, "AuthorList/Author/LastName", "Book/AuthorList/Author/LastName"),
        texts(book, "Book/PubDate/Year", "ContributionDate/Year", "DateRevised/Year"),
        _abstract(book),
        kind="collection" if book.find("ArticleTitle") is None else "revised",
    )


def _abstract(holder: Element) -> str:
    parts = [
        (part.get("Label"), "".join(part.itertext())) for part in holder.iterfind("Abstract/AbstractText")
    ]
    return " ".join(f"{label}: {text}" if label else text for label, text in parts)
