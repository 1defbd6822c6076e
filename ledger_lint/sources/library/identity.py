"""Whether a file is the cited work, by the DOI and the title on its first pages."""

import re
from collections.abc import Iterator
from itertools import islice

from ledger_lint.identifiers import DOI_START, is_preprint_doi, without_trailing_punctuation
from ledger_lint.sources.library.first_page import (
    BY_OTHERS,
    CITING,
    SHORTEST_TELLING_TITLE,
    FirstPage,
    main_title,
    may_have_a_label,
)
from ledger_lint.sources.model import LINE_END_HYPHEN, STUB, CitedWork, Identity, plain
from ledger_lint.sources.text.source import Source
from ledger_lint.sources.text.stubs import is_stub
from ledger_lint.text.folding import Folded, fold

_FRONT_PAGES, _FRONT_CHARACTERS, _HEAD_CHARACTERS = 3, 12_000, 1500
_IMPRINT_BEFORE = 60
_ALIKE_TITLES = 88
_READINGS = 4
"""How many `dois_in` gives of each DOI."""
_PREPRINT = re.compile(
    r"""(?x)
      (?:bio|med)Rxiv\ preprint
    | arXiv:\S+v[0-9]+\ +\[                                     # arXiv:1706.03762v5 [cs.CL]
    | (?im: ^\W*preprint (?:\ submitted\ to|\W*$|[.:]\ ) )      # Preprint submitted to Elsevier
    | (?i: not\ (?:yet\ )?(?:been\ )?(?:certified\ by\ )?peer[- ]review )
    """
)
_ACCEPTED = re.compile(
    r"""(?x)
      Author\ manuscript;\ available\ in
    | (?im: ^\W* (?:author(?:['’]s)?\ )? accepted\ manuscript \W*$ )
    | (?im: ^\W* journal\ pre-proof \W*$ )
    | (?im: ^This\ is\ (?:an?|the)\ (?:author\S*\ )?(?:final\ )?accepted\ (?:manuscript|version) )
    | (?im: ^\W* (?:(?:document\ )?version:\ )? (?:accepted\ (?:version|article)|post-?print) \W*$ )
    | (?im: ^\W* author\ manuscript \W*$ )
    | Published\ in\ final\ edited\ form\ as
    | (?i: has\ not\ been\ through\ the\ copyediting )
    """
)
_DRAFT = re.compile(
    r"""(?imx) ^\W* (?:
          (?:manuscript\ |first\ |working\ )? draft (?:\ version|\ manuscript)?  # Manuscript Draft
          (?: \W*$ | \ ?[:,–—-]\  | \ of\ [0-9] )                              # DRAFT - do not cite
        | uncorrected\ (?:author\ )?proofs? \W*$                                # UNCORRECTED PROOF
        | for\ (?:peer\ review|review\ only) \W*$                               # For Peer Review
        | submitted\ (?:version|manuscript) \W*$                                # Submitted version
    )"""
)
_MAY_BE_A_DRAFT = re.compile(
    r"""(?ix) \b (?:
          (?:pre|post)-?print                                        # This is a post-print of
        | (?:accepted|submitted|author\S*)\s(?:manuscript|version)   # the author's version
        | draft\b (?!\s(?:genom|sequence|assembl))                   # an early draft, but no draft genome
        | uncorrected | unedited                                     # an unedited manuscript
        | article\sin\spress | working\spaper                        # ARTICLE IN PRESS
    )"""
)


def identify(source: Source, work: CitedWork, is_in_doubt: bool = True) -> Identity:
    """`is_the_text` is worked out only for a file that is in doubt, since it needs the page's layout."""
    pages = source.pages[:_FRONT_PAGES] if source.is_paged else [source.pages[0][:_FRONT_CHARACTERS]]
    front, letters = "\n".join(pages), fold("".join(pages))
    # A file of notes or excerpts may name other works further down.
    head = pages[0] if source.is_pdf and pages else front[:_HEAD_CHARACTERS]
    imprint = _closing_imprint(source)
    has_identifier = _has_identifier(f"{front}\n{imprint}", work)
    has_title = _has_title(letters, work.title or "")
    draft = _kind_of_draft(head, has_identifier) if work.doi and not is_preprint_doi(work.doi) else ""
    # A preprint's title often changes on its way into print, and an entry with no DOI may be a translation.
    is_excused = (draft or not work.doi) and bool(work.author) and fold(work.author or "") in letters
    own = "\n".join([*pages[:2], imprint]) if source.is_pdf else head
    is_other = bool(work.title and any(dois_in(own))) and not (has_identifier or has_title or is_excused)
    identity = Identity(has_identifier, has_title, is_other, "" if is_other else draft)
    if not is_other and is_stub(source):
        return identity._replace(companion=STUB)
    if is_other or not (source.is_pdf and pages):
        return identity
    may_cite_it = has_identifier and (
        _has_another_doi_first(source, work) or _is_only_in_references(source, work)
    )
    if not (is_in_doubt or may_cite_it or may_have_a_label(plain(source.pages[0]))):
        return identity
    return _with_first_page(identity, source, work, work.doi in {*dois_in(f"{head}\n{imprint}")})


def _with_first_page(identity: Identity, source: Source, work: CitedWork, has_the_doi: bool) -> Identity:
    """The identity with what the top of a PDF's first page adds: is it the work, or does it go with it?"""
    top = FirstPage(source.sheet(0), work.title or "")
    companion = top.companion(len(source.pages))
    has_own_doi = _has_another_doi_first(source, work)
    if not (companion or top.has_heading) and identity.has_identifier and work.title:
        is_citing = _is_only_in_references(source, work) or (has_own_doi and not top.mentions_title)
        companion = CITING if is_citing else ""
    if companion:
        return identity._replace(companion=companion, is_by_others=companion in BY_OTHERS)
    is_doubtful = has_own_doi or top.has_odd_label or _MAY_BE_A_DRAFT.search(_beside_title(source, work))
    return identity._replace(is_the_text=has_the_doi and top.has_heading and not is_doubtful)


def _beside_title(source: Source, work: CitedWork) -> str:
    """The first page, without the words that the title has too."""
    own = set(re.findall(r"\w+", (work.title or "").lower()))
    return re.sub(r"\w+", lambda word: "" if word[0].lower() in own else word[0], plain(source.pages[0]))


def _has_another_doi_first(source: Source, work: CitedWork) -> bool:
    """Whether the first page has a DOI that may be its own: before the cited one, or of that publisher."""
    if not work.doi:
        return False
    page, is_past_cited = source.folded[0].text, False
    for start in (match.start() for match in re.finditer(DOI_START, page)):
        readings = list(islice(dois_in(page[start:]), _READINGS))
        if any(one.startswith(work.doi) for one in readings):
            is_past_cited = True
        elif readings and not source.reference_list.holds(0, start):
            is_same_publisher = readings[0].partition("/")[0] == work.doi.partition("/")[0]
            if is_same_publisher or not is_past_cited:
                return True
    return False


def _is_only_in_references(source: Source, work: CitedWork) -> bool:
    pages = enumerate(source.folded[:_FRONT_PAGES])
    doi = re.escape(fold(work.doi or work.arxiv or ""))
    places = [(at, page.offsets[one.start()]) for at, page in pages for one in re.finditer(doi, page.letters)]
    return bool(places) and all(source.reference_list.holds(*place) for place in places)


def _closing_imprint(source: Source) -> str:
    """The "cite this article" note on the last page, the only place where some journals print its DOI."""
    last = source.pages[-1] if source.is_pdf and source.pages else ""
    at = last.lower().rfind("cite this article")
    return last[max(0, at - _IMPRINT_BEFORE) :] if at >= 0 else ""


def _has_identifier(front: str, work: CitedWork) -> bool:
    if work.arxiv and f"arXiv:{re.sub(r'v[0-9]+$', '', work.arxiv)}" in front:
        return True
    # The DOI of a chapter, a figure or a later version starts with that of the work.
    related = re.compile(rf"{re.escape(work.doi or '')}(?![0-9a-z])")
    return bool(work.doi) and any(map(related.match, dois_in(front)))


def _has_title(letters: str, title: str) -> bool:
    """Whether the letters hold the title or nearly so: a bibliography may misspell it or add a subtitle."""
    from rapidfuzz.fuzz import partial_ratio

    wanted = main_title(title, 2 * SHORTEST_TELLING_TITLE)
    if wanted in letters:
        return bool(wanted)
    return len(letters) > len(wanted) and partial_ratio(wanted[:300], letters) >= _ALIKE_TITLES


def _kind_of_draft(first_page: str, has_identifier: bool) -> str:
    text = plain(first_page)
    if _PREPRINT.search(text) or (not has_identifier and any(map(is_preprint_doi, dois_in(text)))):
        return "a preprint"
    if _ACCEPTED.search(text):
        return "an accepted manuscript"
    return "a draft" if _DRAFT.search(text) else ""


def is_headed_by(page: Folded, work: CitedWork) -> bool:
    """Whether the work's title stands on lines of its own, as it does not where a paper only mentions it."""
    title = fold(work.title or "")
    has_author = bool(work.author) and fold(work.author or "") in page.letters
    if not title or not (has_author or (not work.author and len(title) >= SHORTEST_TELLING_TITLE)):
        return False
    for match in re.finditer(re.escape(title), page.letters):
        start, end = page.offsets[match.start()], page.offsets[match.end() - 1] + 1
        starts_a_line = re.search(r"(?:\A|\n)\W*\Z", page.text[:start][-20:])
        if starts_a_line and re.match(r"\W*\d?\W*(?:\n|\Z)|\s?[:–—]", page.text[end : end + 20]):
            return True
    return False


def dois_in(text: str) -> Iterator[str]:
    """Each reading of each DOI, in lower case: with and without the next line, and its final punctuation."""
    text = text.replace(LINE_END_HYPHEN, "-").replace("–", "-").replace("\u200b", "")
    for match in re.finditer(DOI_START + r"(?=\s?(\S{1,200})(?:\s*\n(\S{1,200}))?)", plain(text).lower()):
        for ending in (match[1], match[1] + (match[2] or "")):
            yield from (match[0] + ending, without_trailing_punctuation(match[0] + ending))
