"""Citations in text from a PDF, where a line may end, or a stray space stand, anywhere in an identifier."""

import re

from ledger_lint.identifiers import DOI_START, value_of
from ledger_lint.registries.model import Cited
from ledger_lint.registries.special_cases import WORDS_HYPHENATED_IN_DOIS
from ledger_lint.registries.written import prose
from ledger_lint.text.words import any_of

_LOOSE_START = re.compile(
    r"""(?ix)
    (?: (?: h\ ?t\ ?t\ ?p\ ?s?\ ?\n? :\ ?\n? /\ ?\n? /\s? )?        # h t t p s : / /
        (?:dx\.\s?)? doi\s?\.\s?org\s?/\s?                          # doi . org /
    )?
    (?<![0-9.]) 1\n?0\s?\.\s? (?:[0-9]\s?){4,5} /                   # 10. 12 34/
    """
)
_LOOSE_ARXIV = re.compile(
    r"""(?ix)
    (?: ar-?\n?xiv \s?\.\s?org\s?/\s? (?:abs|pdf)\s?/               # arxiv . org / abs /
      | ar-?\n?xiv \s?:                                             # arXiv :
      | abs\s?/                                                     # CoRR abs /
    ) \s? (?:[0-9]\n?){4} \.\s? [0-9](?:\n?[0-9]){3} (?:\n?[0-9](?![0-9]))?     # 1706. 03762
    """
)
_DOI = re.compile(rf"(?<![0-9.]){DOI_START}\S{{0,300}}")
_NEXT_PIECE = re.compile(r"\s(\S{1,100})")
_LABELS = """
    pmid pmcid pmc pubmed crossref epub doi url http https www arxiv isbn issn accessed available retrieved
    cited received published
""".split()
_SOMETHING_ELSE = re.compile(rf"(?i)[\[(]?(?:{any_of(_LABELS)}|{DOI_START})(?![a-z])|[\[|©]")
"""What cannot be the rest of the DOI before it."""
_BUTTON = re.compile(
    r"""(?x) \s\|?\s? (?:
          \[ (?:Cross[Rr]ef|PubMed|Google\sScholar) \]
        | (?:Publisher|Free|CrossRef)\sFull\sText | PubMed\sAbstract | Reference\sSource
        | \(? [Cc]it(?:ed|\.)\son\s (?:pages?|pp?\.) [\s0-9,and]{1,60} \)?      # (cit. on pp. 3, 4)
    )"""
)
"""The text of a link after an entry."""
_YEAR_ALONE = re.compile(r"\(?(?:19|20)[0-9]{2}[a-z]?\)?[.,;]?")


def citations_in_entry(entry: str) -> list[Cited]:
    """The citations in one entry of a reference list, whose lines end in line feeds."""
    text, doubtful = _mended(entry, is_entry=True)
    return [_from_pdf(cited, doubtful) for cited in prose.citations_in_entry(text)]


def identifiers_in(passage: str) -> list[Cited]:
    """The bare identifiers in any other text, which is too disorderly for a title to be trusted."""
    text, doubtful = _mended(passage, is_entry=False)
    return [_from_pdf(cited, doubtful) for cited in prose.identifiers_in(text)]


def as_misspelled(cited: Cited) -> Cited:
    """The citation less all that could accuse the work, for text in which any character may be wrong."""
    guessed = frozenset(cited.identifiers)
    if guessed:
        return Cited(cited.identifiers, context=cited.context, guessed=guessed, is_from_pdf=True)
    return cited._replace(venue=None, genre="other", has_all_authors=False)


def _from_pdf(cited: Cited, doubtful: list[str]) -> Cited:
    unsure = {one for one in cited.identifiers if any(value_of(one) in part for part in doubtful)}
    return cited._replace(guessed=cited.guessed | unsure, is_from_pdf=True)


def _mended(text: str, is_entry: bool) -> tuple[str, list[str]]:
    """The text on one line, and the DOIs in it that may have been misread."""
    text = _BUTTON.sub("", re.sub("[\u200b\u2060]", "", text))
    text = _LOOSE_ARXIV.sub(lambda found: re.sub(r"\s|-", "", found[0]), text)
    text = _LOOSE_START.sub(_closed_up, text)
    if is_entry:
        text = re.sub(rf"({DOI_START})\n", r"\1", text)
    parts, doubtful, position = [], [], 0
    while found := _DOI.search(text, position):
        doi, end = found[0], found.end()
        while (piece := _NEXT_PIECE.match(text, end)) and len(doi) < 300 and _goes_on(doi, piece, is_entry):
            doi, end = _joined(doi, piece[1]), piece.end()
        is_open = _may_go_on(doi, piece, is_entry)
        if is_open or end > found.end() or not doi.isascii():
            doubtful.append(doi.lower())
        parts += [text[position : found.start()], doi]
        position = end
    joined = re.sub(r"(?<=\S[-–—/])\n(?!and |or |to )", "", "".join([*parts, text[position:]]))
    return " ".join(joined.split()), doubtful


def _closed_up(start: re.Match[str]) -> str:
    """The start of a DOI without its spaces. With no label they stay, as the figures could be a table's."""
    label = start.string[max(0, start.start() - 8) : start.end()]
    if "doi" not in label.lower() and " " in start[0].rstrip():
        return start[0]
    return "".join(start[0].split())


def _joined(doi: str, more: str) -> str:
    """The DOI with its next piece. A hyphen between two letters is most often the typesetter's, and goes."""
    is_between_letters = re.search(r"[a-z]-$", doi) and re.match("[a-z]{2}", more)
    is_added = is_between_letters and not doi[:-1].endswith(WORDS_HYPHENATED_IN_DOIS)
    return (doi[:-1] if is_added else doi) + more


def _goes_on(doi: str, piece: re.Match[str], is_entry: bool) -> bool:
    """Whether the piece after a space or a line's end is more of the DOI."""
    word, is_next_line = piece[1], piece[0][0] == "\n"
    if _SOMETHING_ELSE.match(word) or doi.endswith((",", ";", "]")) or doi.count(")") > doi.count("("):
        return False
    if doi.endswith(("-", "/", "_", "(")):
        return True
    is_last = not piece.string[piece.end() : piece.end() + 2].strip()
    if _YEAR_ALONE.fullmatch(word) and (word[0] == "(" or doi[-2:-1].isdigit() or not word.endswith(".")):
        return is_last and not doi.endswith(".") and word[0] != "("
    if not (is_entry or is_next_line):
        return False
    if re.search(r"[0-9]", word):
        return is_entry or len(word) > 4 or is_last
    return is_entry and re.fullmatch(r"[.-]?[a-z]\.?|[a-z-]+\.|[./-]\S+", word) is not None


def _may_go_on(doi: str, piece: re.Match[str] | None, is_entry: bool) -> bool:
    """Whether the DOI's end is in doubt, although nothing more was joined to it."""
    if not piece:
        # Outside the list, the rest of it may be in another column.
        return not is_entry and doi.endswith(".")
    is_closed = doi.endswith((",", ";")) or _SOMETHING_ELSE.match(piece[1])
    return not is_closed and (is_entry or piece[0][0] == "\n")
