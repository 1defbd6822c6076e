"""Whether a file is the cited work, by the DOI and the title on its first pages."""

import re
from collections.abc import Iterator

from ledger_lint.identifiers import DOI_START, is_preprint_doi, without_trailing_punctuation
from ledger_lint.sources.model import LINE_END_HYPHEN, CitedWork, Identity, plain
from ledger_lint.sources.text.source import Source
from ledger_lint.text.folding import Folded, fold

_FRONT_PAGES, _FRONT_CHARACTERS, _HEAD_CHARACTERS = 3, 12_000, 1500
_IMPRINT_BEFORE = 60
_SHORTEST_TELLING_TITLE = 20
_ALIKE_TITLES = 88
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
    """
)


def identify(source: Source, work: CitedWork) -> Identity:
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
    return Identity(has_identifier, has_title, is_other, "" if is_other else draft)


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

    main = fold(re.split(r"[:?] | [-–—]+ ", title)[0])
    wanted = main if len(main) >= 2 * _SHORTEST_TELLING_TITLE else fold(title)
    if wanted in letters:
        return bool(wanted)
    return len(letters) > len(wanted) and partial_ratio(wanted[:300], letters) >= _ALIKE_TITLES


def _kind_of_draft(first_page: str, has_identifier: bool) -> str:
    text = plain(first_page)
    if _PREPRINT.search(text) or (not has_identifier and any(map(is_preprint_doi, dois_in(text)))):
        return "a preprint"
    return "an accepted manuscript" if _ACCEPTED.search(text) else ""


def is_headed_by(page: Folded, work: CitedWork) -> bool:
    """Whether the work's title stands on lines of its own, as it does not where a paper only mentions it."""
    title = fold(work.title or "")
    has_author = bool(work.author) and fold(work.author or "") in page.letters
    if not title or not (has_author or (not work.author and len(title) >= _SHORTEST_TELLING_TITLE)):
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
