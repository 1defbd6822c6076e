"""Citations in running text: each identifier, and the reference around it where there is one."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

from ledger_lint import identifiers
from ledger_lint.identifiers import DOI_PREFIX, DOI_START, SCHEMES, kind_of, without_trailing_punctuation
from ledger_lint.registries.model import Cited
from ledger_lint.registries.written.references import (
    NOTICE_IN_BRACKETS,
    opens_like_an_entry,
    reference_around,
    reference_at_start,
    reference_in_fields,
)
from ledger_lint.text.list_headings import is_list_heading
from ledger_lint.text.positions import LineIndex
from ledger_lint.text.words import YEAR, any_of

_NEARBY = 1500
_INVISIBLE = r"\x1b\[[0-9;]*m|[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
_END = r"\s\x00-\x1f\x7f-\x9f\"`|“”\u3000-\u9fff\uac00-\ud7af\uff00-\uffef"
_OLD_ARCHIVES = """
    astro-ph cond-mat cs gr-qc hep-ex hep-lat hep-ph hep-th math math-ph nlin nucl-ex nucl-th physics q-bio
    quant-ph adap-org alg-geom chao-dyn cmp-lg comp-gas dg-ga funct-an patt-sol q-alg solv-int
""".split()
"""Physicists cite arXiv's old ids with no "arXiv:" before them, as in hep-ph/9501001."""
_BARE_ARXIV = rf"""(?x: (?<![/.-]) (?=
    {any_of(_OLD_ARCHIVES)} (?:\.[a-z-]{{2,9}})? / (?:9[1-9]|0[0-7]) (?:0[1-9]|1[0-2])    # hep-ph/9501001
))"""
_IDENTIFIER = re.compile(
    rf"""(?ix)
      (?P<url> https?://[^{_END}]{{1,600}} )
    | (?<![0-9.]) (?P<doi> {DOI_START}[^{_END}]{{0,300}} )
    | (?: \b (?:PMIDs?|PubMed(?=:)|PubMed\ ID)
          [*_]{{0,2}} \s?[:#=-]? [*_]{{0,2}} \s{{0,3}} [\[{{]?       # **PMID:** 123
        | {SCHEMES["pmid"].address}                                 # pubmed.ncbi.nlm.nih.gov/123
      ) (?P<pmid> [0-9]{{1,10}} ) \b (?![.,][0-9]{{1,3}}\b)         # but not "PMID 1,234"
    | \b (?: {SCHEMES["arxiv"].address} | arXiv\s?:?\s{{0,2}} | abs/ | {_BARE_ARXIV} )
      (?P<arxiv> {SCHEMES["arxiv"].shape} )                         # arXiv:1706.03762
    | \b (?P<nct> NCT[ -]?[0-9]{{8}} ) \b                           # NCT 01234567
    | \b ISBN(?:-1[03])? :?\s{{0,2}} (?P<isbn> [0-9][0-9 -]{{8,15}}[0-9X] ) \b  # ISBN-10: 0-12-345678-9
    """
)
_MORE_PMIDS = re.compile(r"(?:\s?[,;]\s{0,2}|,? and )([0-9]{6,9})\b")
_CUT = re.compile(
    rf"""(?ix)
      \.\[ | \[\^                                                   # 10.1234/a.[3] or 10.1234/a[^3]
    | \[ (?: [a-z]{{3,}}(?:\]|$) | [0-9,–-]+\]\W*$ )                # 10.1234/a[PubMed] or 10.1234/a[3,4]
    | </ | <br | &(?!lt;|gt;)\#?\w+;                                # 10.1234/a</a> or 10.1234/a&amp;
    | ~?\\(?!textunderscore)[a-z\\]                                 # 10.1234/a\newblock
    | — | ['’]s\b                                                   # 10.1234/a's
    | [,;] (?={DOI_START})                                          # 10.1234/a,10.1234/b
    | [.,;(] (?=doi:|https?:|pmc?id|epub\b|accessed\b)              # 10.1234/a.Epub
    """
)
"""What ends a DOI or a URL although no space comes before it."""
_NEXT_LINE = re.compile(
    rf"""(?x)
    (?: [ \t]*\n[ \t]*
      | (?<=[-/_])[ ]                                               # 10.1234/ a1
      | (?<=\.)[ ] (?=[a-z]*\.?[0-9][\w.-]{{4}})                    # 10.1234/journal. pone.0033693
    )
    (?! [0-9]{{1,3}}[.)]\s                                          # not the number of the next entry,
      | [0-9]{{4}}[ ;] | [0-9]{{4}}\.?(?:\s|$)                      # a year,
      | {DOI_PREFIX} | NCT | PMC                                    # or another identifier
    )
    ( (?:[a-z.()/-]{{0,30}}|[A-Z]{{1,6}}) [0-9] [^\s"]{{0,100}} )
    """
)
"""What could be the rest of a DOI that was broken across lines, perhaps since joined with a space."""
_UNFINISHED = rf"[-/_(]$|{DOI_START}[^0-9]+\.$"
"""Few DOIs have no digit after the prefix, so such a full stop does not end the sentence."""
_BLOCK_START = re.compile(
    r"""(?mx) ^
    (?! [ \t]+[-*+•]\ [*_\[]{0,3}                                   # not a field of the item above
        (?:DOI|doi|PMID|arXiv|Link|URL|Authors?|Journal|Venue|Year)\b )
    [ \t>]*
    (?: \n                                                          # an empty line
      | (?i:references|bibliography|works\ cited) :?[ \t]*\n
      | (?: [-*+•] | \[\^?\w{1,30}\]:? | \(?[0-9]{1,3}[.)] | \#{1,6} ) [ \t]    # - or [12] or 12. or ##
      | [0-9]{1,3}\.?[ \t]*                                         # 12 van der Berg P,
        (?= (?:[a-z]{2,3}\ ){0,2} [^\W\d_a-z][\w'’-]+ ,?\ [A-Z]{1,3} (?:[,.]|\ et\ al) )
      | \|                                                          # a row of a table
      | \\bibitem (?:\[.*?\])? \{.*?\}
    )"""
)
_LINE_AFTER_A_STOP = re.compile(rf"(?:[0-9)\].]|/\S{{1,99}})[ \t]*\n(?=(.{{30,{_NEARBY}}}))")
_OF_A_NOTICE = re.compile(
    rf"""(?x)
      {NOTICE_IN_BRACKETS}$                                         # [published correction appears in
    | \b (?:Erratum|Correction|Retraction|Comment|Update|[Cc]oncern)
      \ (?:in|on|for|of):\ .{{0,150}}$                              # Erratum in: Oikos. 2018;4:2.
    """
)
"""PubMed's citations name corrections and comments, which have identifiers and titles of their own."""
_ONLY_LABELS = re.compile(
    r"""(?ix) (?:
          [\W_] | doi | pmcid | url | available | from | at | pubmed
        | pmc[0-9]+                                                 # PMC123
        | epub\ [0-9]{4} (?:\ \w{3})? (?:\ [0-9]+)?                 # Epub 2017 Aug 27
        | \[[\w.-]+\]                                               # [cs.CL]
    )*"""
)
"""What may stand between two identifiers of one work."""
_NUMBERED = r" ?(?:\[[0-9]{1,3}\]|\(?[0-9]{1,3}[.)])[ \t]+"
_LONGEST_ENTRY = 600


class Mention(NamedTuple):
    cited: Cited
    line: int


class Reading(NamedTuple):
    mentions: list[Mention]
    unread: list[int]
    """The lines where a reference starts that gave neither a title nor an identifier."""


class _Hit(NamedTuple):
    identifier: str
    start: int
    end: int
    is_guess: bool = False


class _Block(NamedTuple):
    start: int
    text: str
    marker: str
    """What opens it, such as a list item's number."""
    found: list[tuple[Cited, int]]
    """Its citations, each with its offset in `text`."""


def read(text: str) -> Reading:
    text = re.sub(_INVISIBLE, "", text).replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")
    text = normalize("NFC", text)
    lines = LineIndex(text)
    blocks = [
        _Block(start, text[start:end], marker, list(_in_block(text[start:end])))
        for marker, start, end in _blocks(text)
    ]
    listed = {block.start for block in _list_entries(blocks)}
    unread = (
        one for one in blocks if not one.found and (one.start in listed or opens_like_an_entry(one.text))
    )
    return Reading(
        [Mention(cited, lines.position(one.start + at)[0]) for one in blocks for cited, at in one.found],
        [lines.position(one.start)[0] for one in unread],
    )


def _list_entries(blocks: list[_Block]) -> Iterator[_Block]:
    """The entries of reference lists, whether or not they could be read.

    A list is a run of blocks that each have a date or a citation. It stands under a heading such as
    "References", or else it is numbered and at least half of it was read as references.
    """
    is_headed, run = False, list[_Block]()
    for block in [*blocks, _Block(0, "The end", "", [])]:
        is_heading = is_list_heading(block.marker.strip()) or is_list_heading(block.text.strip())
        is_remark = not block.text.strip() or block.marker.startswith(("  ", "\t"))
        is_dated = len(block.text) < _LONGEST_ENTRY and re.search(rf"\b{YEAR}[a-z]?\b", block.text)
        is_entry = not is_remark and "#" not in block.marker and bool(block.found or is_dated)
        if is_heading or not (is_entry or is_remark):
            yield from run if is_headed else _numbered_list(run)
            is_headed, run = is_heading, []
        if is_entry:
            run.append(block)


def _numbered_list(run: list[_Block]) -> list[_Block]:
    numbered = [block for block in run if re.fullmatch(_NUMBERED, block.marker)]
    titled = sum(any(cited.title for cited, _ in block.found) for block in numbered)
    return numbered if 2 * titled >= len(numbered) else []


def citations_in_entry(entry: str) -> list[Cited]:
    """The citations in what is known to be one entry of a reference list, on one line."""
    groups = _grouped(entry)
    if not groups:
        return list(filter(None, [reference_at_start(entry, is_entry=True)]))
    first, *others = groups
    before, after = entry[: first[0].start], entry[first[-1].end :]
    if _OF_A_NOTICE.search(before):
        return identifiers_in(entry)
    reference = reference_around(before, after, _is_arxiv(first), is_entry=True)
    cited = _identified(reference._replace(context=entry) if reference else Cited(context=entry), first)
    more = (_identified(Cited(), group) for group in others)
    return [cited, *(one for one in more if not set(one.identifiers) <= set(cited.identifiers))]


def identifiers_in(text: str) -> list[Cited]:
    return [_identified(Cited(), group) for group in _grouped(text)]


def _blocks(text: str) -> Iterator[tuple[str, int, int]]:
    """The marker, start and end of each paragraph, list item, table row, and line that is a reference."""
    edges = [0, *(edge for marker in _BLOCK_START.finditer(text) for edge in marker.span()), len(text)]
    for before, start, end in zip([0, *edges[1::2]], edges[::2], edges[1::2], strict=False):
        lines = _LINE_AFTER_A_STOP.finditer(text, start, end)
        entries = [one.start(1) for one in lines if _starts_an_entry(one[1])]
        for first, last in pairwise([start, *entries, end]):
            yield text[before:start] if first == start else "", first, last


def _starts_an_entry(line: str) -> bool:
    return opens_like_an_entry(line) or reference_at_start(_IDENTIFIER.split(line, 1)[0]) is not None


def _in_block(block: str) -> Iterator[tuple[Cited, int]]:
    start = 0
    groups = _grouped(block)
    if len(groups) <= 1 and len(block) < _NEARBY and (labelled := reference_in_fields(block)):
        yield (_identified(labelled, groups[0]) if groups else labelled), 0
        return
    for group in groups:
        before = block[max(start, group[0].start - _NEARBY) : group[0].start]
        after = block[group[-1].end : group[-1].end + _NEARBY].partition("\n")[0]
        notice = _OF_A_NOTICE.search(before)
        reference = None if notice else reference_around(before, after, _is_arxiv(group))
        yield _identified(reference or Cited(context=" ".join(before.split())), group), group[0].start
        if not (notice and notice[0].startswith("[")):
            start = group[-1].end
    if not groups and len(block) < _NEARBY and (reference := _without_identifier(block)):
        yield reference, 0


def _without_identifier(block: str) -> Cited | None:
    """The reference that is the whole block, or its first line if a remark on the paper follows."""
    if whole := reference_at_start(block):
        return whole
    first = reference_at_start(block.strip().partition("\n")[0])
    return first if first and first.venue and first.year else None


def _identified(cited: Cited, group: list[_Hit]) -> Cited:
    names = tuple(dict.fromkeys(hit.identifier for hit in group))
    guessed = frozenset(names) - {hit.identifier for hit in group if not hit.is_guess}
    return cited._replace(identifiers=names, guessed=guessed)


def _is_arxiv(group: list[_Hit]) -> bool:
    return bool(identifiers.arxiv_id_of(group[0].identifier))


def _grouped(block: str) -> list[list[_Hit]]:
    """The identifiers by work. Adjacent ones of different kinds name one work, and two DOIs name two."""
    groups: list[list[_Hit]] = []
    for hit in _hits(block):
        group = groups[-1] if groups else []
        gap = block[group[-1].end : hit.start] if group else ""
        is_repeat = any(one.identifier == hit.identifier for one in group)
        is_new_kind = all(kind_of(one.identifier) != kind_of(hit.identifier) for one in group)
        is_adjacent = len(gap) < 60 and _ONLY_LABELS.fullmatch(gap)
        if group and is_adjacent and (is_repeat or is_new_kind):
            group.append(hit)
        else:
            groups.append([hit])
    return groups


def _hits(block: str) -> Iterator[_Hit]:
    position = 0
    while found := _IDENTIFIER.search(block, position):
        kind, position = str(found.lastgroup), found.end()
        if kind in ("url", "doi"):
            hit = _open_ended(block, kind, found.start(), found[0])
            position = hit.end
        else:
            hit = _Hit(identifiers.normal(kind, found[kind]) or "", found.start(), position)
        if hit.identifier:
            yield hit
        while kind == "pmid" and (more := _MORE_PMIDS.match(block, position)):
            position = more.end()
            if identifier := identifiers.normal(kind, more[1]):
                yield _Hit(identifier, more.start(1), position)


def _open_ended(block: str, kind: str, start: int, run: str) -> _Hit:
    """The DOI or URL in a run of text up to white space, less the markup and punctuation around it."""
    cut = identifiers.up_to_stray_bracket(_CUT.split(run, maxsplit=1)[0])
    written = without_trailing_punctuation(cut)
    end = start + len(written)
    may_go_on = cut == run and re.search(DOI_START, run)
    rest = _NEXT_LINE.match(block, start + len(run)) if may_go_on else None
    if rest and re.search(_UNFINISHED, run):
        written, end = without_trailing_punctuation(run + rest[1]), rest.end()
    if kind == "url":
        identifier, is_unsure = identifiers.in_url(written)
    else:
        identifier, is_unsure = identifiers.normal(kind, written), _is_doubtful(block, start, written)
    is_cut_short = "..." in run or "…" in run or written.endswith(("-", "("))
    return _Hit(identifier or "", start, max(end, start + 1), bool(rest) or is_unsure or is_cut_short)


def _is_doubtful(block: str, start: int, doi: str) -> bool:
    """Whether it may have run on past a comma, or with no label be part of an address or a quantity."""
    if re.search(r",|(?<!\.co);", html.unescape(doi), re.IGNORECASE):
        return True
    before = block[max(0, start - 10) : start].lower()
    is_quantity = re.search(r"/[^0-9]{1,4}$", doi) is not None  # 10.1000/ml
    return "doi" not in before and (before.endswith("/") or is_quantity)
