"""The figures that a claim states, and whether a quote holds them in any spelling."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from unicodedata import normalize

from ledger_lint.identifiers import DOI
from ledger_lint.text.words import COUNTING, FRACTIONS, SCALES, TENS, YEAR, any_of

# Every lint loads this file, so its patterns are compiled only when a claim states a figure.
_NUMBER = r"""(?x:
      [0-9]{1,3} (?:[ \xa0\u202f\u2009'’][0-9]{3})+ (?![0-9]) (?:[.,][0-9]+)?  # 61 500.5
    | [0-9]+ (?:[.,·][0-9]+)*                                                  # 61,500.5
)"""
_FIGURE = rf"(?<![\w.,·])\.?{_NUMBER}"
_DIGIT = re.compile("[0-9]")
_ENDING_CITATION = r"(?<=[^\s=:] )\[[0-9]{1,3}(?:, ?[0-9]{1,3})?\](?=[.,;]|\s*\Z)"
"""Only these of a quote's brackets surely hold no figure."""
_WRITTEN_SCALE = r"(?i)[ ~](thousand|[mb]illion)\b"
_METRIC_UNIT = r"\s?(?:[kmµμn]?[gmlLMs]|[kMG]?(?:Hz|W|Da|bp?))\b"
_PERCENT_SIGN = r"(?:\s?(?:[-–]+|to|and)\s?[0-9.,]+)?\s?(?:\\?%|per\s?cent)"
"""What follows a percentage, or the first of two that share their sign."""
_NUMBERED = """
    fig figure tab table sec section chapter appendix eq equation study experiment model p page type phase
    stage grade step version level wave no vol article hypothesis finding result theorem lemma question
""".split()
_NAMED = """
    factor receptor protein antigen ligand peptide enzyme channel transporter regulator inhibitor activator
    interleukin chromosome trisomy exon intron codon allele isoform subunit complex member domain family
    serotype genotype subtype strain clade lineage coronavirus class group cluster category scenario zone
    omega vitamin carbon goal annex
""".split()
"""Words that a number follows as part of a name, as in `growth factor 21`."""
_ENZYME = r"(?![a-z]*(?:rease|lease|sease|chase))[a-z]{3,}ase"
_AS_AN_AMOUNT = r"[0-9]|[.,][0-9]|\s?\\?%|-fold|[ ]times"
"""What shows that the digits before it are no part of a name."""
_HEDGE = r"(?i)(?:about|around|roughly|approx\w*|nearly|almost|over|under|than|least|up to|[~≈<>])\W*\Z"
_SCALES = SCALES | {"k": 1e3, "m": 1e6, "bn": 1e9, "kya": 1e3, "kyr": 1e3, "mya": 1e6, "myr": 1e6}
_IMPLIED = {
    **dict.fromkeys(("single", "once", "first", "a", "an"), (1,)),
    **dict.fromkeys(("twice", "double", "doubled", "both", "second", "pair"), (2, 100)),
    **dict.fromkeys(("thrice", "triple", "tripled"), (3,)),
    **dict.fromkeys(("no", "none"), (0,)),
    **dict.fromkeys(("all", "every", "century"), (100,)),
    "halved": (50,),
    "dozen": (12,),
    "decade": (10,),
    "fourth": (4, 25),
    "fortnight": (2, 14),
}
_SPELLED = (*COUNTING["English"][2:], *TENS)
"""Never "one", which is mostly a pronoun."""
_SPELLED_AS_TYPED = frozenset(word + stop for word in _SPELLED for stop in ("", ".", ","))
_SMALLEST_TELLING = 11
"""Authors count smaller things for themselves, as in "two studies"."""
_ENGLISH = "the of and to that than with were for by on at from are is was had has have not it we"
_HAN_DIGITS = {**dict(zip("〇一二三四五六七八九", range(10), strict=True)), "零": 0, "两": 2, "兩": 2}
_HAN_SCALES = {"十": 10, "百": 100, "千": 1e3, "万": 1e4, "萬": 1e4, "亿": 1e8, "億": 1e8}


@cache
def _no_figure() -> re.Pattern[str]:
    """A pattern for the digits in a claim that state no amount."""
    from ledger_lint.text.printed_citations import NUMBERS

    return re.compile(
        rf"""
          \\(?:[a-zA-Z]*cite[a-zA-Z]*|[a-zA-Z]*ref|label)\*?(?:\[[^\]]*\])*\{{[^}}]*\}}  # \cite{{ash2020}}
        | \[\^?[0-9,;\s–-]+\]                                          # [3, 5] or [^1]
        | \[[^\[\]@]*@[^\[\]]*\]                                       # [@ash2020, p. 3]
        | @\S+                                                         # @ash2020
        | https?://\S+                                                 # https://example.org/12
        | \b(?-x:{DOI})                                                # 10.1234/a.12
        | \b(?i:doi|arxiv|pmid|pmcid|isbn|issn)(?::\s?|\s)[0-9]\S*     # PMID: 123
        | (?<=[a-z.][ ])\({NUMBERS}\)(?=[.,;]|\s*\Z)                   # rose (3, 5).
        | (?i:\b{any_of(_NUMBERED)}[sp]?)(?:\.\s?|[ ~])                # Tables
          [0-9]+(?:\.[0-9]+)*(?:(?:[-–]+|,[ ]|[ ]and[ ])[0-9]+)*       #   2.1 and 3
        | [^\W\d_][-‐‑][0-9][\w.]*                                     # COVID-19
        | \b[0-9]+[-‐‑]?[A-Z]\w*                                       # 5-HT or 3D
        | (?<=[\w,;][ ])[A-Z][A-Za-z]+[ ~]                             # in Python
          [0-9]+(?:\.[0-9]+)*(?!{_AS_AN_AMOUNT})                       #   3.11
        | (?i:(?<!\ba[ ])\b(?:{any_of(_NAMED)}|{_ENZYME}))[ ~]         # caspase
          [0-9]{{1,3}}[a-z]?(?!{_AS_AN_AMOUNT})                        #   3
        | \b[0-9]{{1,3}}(?=[ ]\([A-Z][A-Za-z]*-?[0-9]{{1,3}}\))        # 21 (FGF21)
        | \b[0-9]+(?:st|nd|rd|th|s)\b                                  # 21st or 1990s
        | [\^_]\{{?[-−]?[0-9]+                                         # m^2
        | \b[0-9]+\s?\\?%\s?(?i:CI|CrI|HPD|HDI|confidence|credible)    # 95% CI
        | \bper[ ]10[0, ]*                                             # per 100,000
        | \b[pP]\s?(?:[<≤]|\\leq?)\s?0?\.0*[15]\b                      # p < .05
        | [0-9]{{4}}(?:-[0-9]{{2}}){{2}}                               # 2020-01-31
        | \b{YEAR}[-–/]+[0-9]{{2}}\b                                   # 2019–20
        | \b[0-9]+\.[0-9]+\.[0-9]{{1,2}}\b                             # 1.2.3
        | \b[0-9]+\.[0-9]+[ ]release\b                                 # 1.2 release
        | \b[A-Z][a-z]+[A-Z][A-Za-z]*[ ~]                              # SciPy
          [0-9]+\.[0-9]+(?!{_AS_AN_AMOUNT}|{_METRIC_UNIT})             #   1.0
        """,
        re.VERBOSE,
    )


class _Held:
    """The values in some quotes, read only once a figure asks for them."""

    def __init__(self, quotes: str) -> None:
        self._quotes = quotes

    @cached_property
    def values(self) -> set[float]:
        return set(_values_in(self._quotes))

    @cached_property
    def proportions(self) -> set[float]:
        """The values that are no percentages. A proportion of 0.5 backs "50%", but "0.5%" does not."""
        # Every number is matched, so that a long list of them is read once and not again from each comma.
        number = rf"(?:{_NUMBER})({_PERCENT_SIGN})?"
        return set(_values_in(re.sub(number, lambda found: " " if found[1] else found[0], self._quotes)))


def may_state_a_figure(text: str) -> bool:
    """Whether a text has a digit or a number word. This is quick, since it is asked of every record."""
    return bool(_DIGIT.search(text)) or not _SPELLED_AS_TYPED.isdisjoint(
        text.lower().replace("-", " ").split()
    )


def unquoted_figures(claim: str, quotes: str) -> list[str]:
    """The claim's figures, as written, that the quotes do not hold."""
    from ledger_lint.sources.quotes.amounts import stated_otherwise

    missing = [*_unquoted_digits(claim, quotes), *_unquoted_words(claim[:5000], quotes)]
    if missing and _is_foreign(quotes):
        missing = [one for one in missing if not _may_be_spelled(one, claim, quotes)]
    return list(dict.fromkeys([*missing, *stated_otherwise(claim[:5000], quotes)]))


def _is_foreign(quotes: str) -> bool:
    """Whether some quote is in a language of which not all number words are known."""
    texts = (re.findall(r"[^\W\d_]+", one.lower()) for one in quotes.split(" ; "))
    has_no_english = any(len(words) > 6 and set(_ENGLISH.split()).isdisjoint(words) for words in texts)
    return has_no_english or bool(re.search(r"[^\W\d\0-\u036f]{3}", quotes))


def _may_be_spelled(figure: str, claim: str, quotes: str) -> bool:
    """Whether a source may have a word for it. Not so for a percentage, if it writes one in digits."""
    if re.search(re.escape(figure) + _PERCENT_SIGN, claim) and re.search(r"\d\s?[%％]", quotes):
        return False
    return bool(re.fullmatch(r"[^0-9]+|[0-9]{1,2}(?:,?0)*(?: [a-z]+)?", figure))


def _unquoted_digits(claim: str, quotes: str) -> Iterator[str]:
    quotes = re.sub(_ENDING_CITATION, " ", quotes)
    verbatim = set(_with_scales(quotes))
    if verbatim.issuperset(_with_scales(claim)):
        return
    claim = _no_figure().sub(" ", claim[:5000].replace("{,}", ",").replace("\\,", "\u2009"))
    held = _Held(quotes)
    for match in re.finditer(_FIGURE, claim):
        figure, before, after = match[0], claim[: match.start()], claim[match.end() :]
        scale = _written_scale(after)
        is_year = _is_year(figure) and not _is_a_count(before, after, quotes)
        if (figure, scale) in verbatim or is_year or len(figure) > 20:
            continue
        is_rescaled = scale and any(figure == other and its for other, its in verbatim)
        if is_rescaled or not _is_held(figure, before, after, held):
            yield f"{figure} {scale}" if is_rescaled else figure


def _with_scales(text: str) -> Iterator[tuple[str, str]]:
    for figure in re.finditer(_FIGURE, text):
        yield figure[0], _written_scale(text[figure.end() : figure.end() + 10])


def _written_scale(after: str) -> str:
    return found[1].lower() if (found := re.match(_WRITTEN_SCALE, after)) else ""


def _is_a_count(before: str, after: str, quotes: str) -> bool:
    """Whether what could be a year is a count: `2000 patients`, where the quote counts patients too."""
    is_dated = re.search(r"(?i)(?:\b(?:in|since|by|until|from|before|after|the)\b|[,(])\s*\Z", before[-20:])
    return not is_dated and bool(re.match(r" [a-z]{3,}s\b", after)) and _is_counted_in(after, quotes)


def _unquoted_words(claim: str, quotes: str) -> Iterator[str]:
    if not may_state_a_figure(_DIGIT.sub("", claim)):
        return
    word, scale = any_of(_SPELLED), any_of(SCALES)
    number = rf"(?i)(?<![\w-])(?:{word}|one {scale})(?:(?:[ -]|(?<=[dn]) and )(?:{word}|one|{scale})\b)*\b"
    no_amount = rf"(?i)[ -](?:{any_of(FRACTIONS)}s?|first|second)\b"
    held = _Held(quotes)
    for match in re.finditer(number, claim):
        before, after = claim[: match.start()], claim[match.end() :]
        *_, value = _spelled_out(re.findall("[a-z]+", match[0].lower()))
        is_telling = value >= _SMALLEST_TELLING or _is_counted_in(after, quotes)
        is_name = match[0][0].isupper() and re.search(r"[\w,;] \Z", before)
        if not is_telling or is_name or re.match(no_amount, after):
            continue
        if not (match[0].lower() in quotes.lower().split() or _is_held(f"{value:.0f}", before, after, held)):
            yield match[0]


def _is_counted_in(after: str, quotes: str) -> bool:
    """Whether the quotes put a number before the word that follows the claim's."""
    if not (noun := re.match(r"[ -]([^\W\d_]{3,}?)s?\b", after)):
        return False
    return bool(re.search(rf"(?i)(?:[0-9]|\b{any_of(_SPELLED)})[ -]?{noun[1]}s?\b", quotes))


def _is_year(figure: str) -> bool:
    return len(figure) == 4 and figure.isdigit() and "1500" <= figure <= "2100"


def _is_held(figure: str, before: str, after: str, held: _Held) -> bool:
    is_hedged = bool(re.search(_HEDGE, before[-20:]))
    readings = list(_readings(figure))
    for value, unit in readings:
        for scale in _scales_to_try(value, after):
            slack = max(unit / 2, 0.15 * value if is_hedged else 0) * scale * 1.000001
            candidates = held.proportions if scale == 0.01 else held.values
            if any(abs(value * scale - one) <= slack for one in candidates):
                return True
    # Two numbers may have been read as one, as in `in 2 100 ml flasks` or `3,4`.
    parts = re.split(r"[\s,]", figure)
    are_parts_held = all(part.isdigit() and float(part) in held.values for part in parts)
    return not readings or (len(parts) > 1 and are_parts_held)


def _scales_to_try(value: float, after: str) -> Iterator[float]:
    """The factors by which a quote may state the same amount in other units."""
    yield from (1, _scale(after))
    if re.match(_PERCENT_SIGN, after):
        yield 0.01
    elif value < 1:
        yield 100
    if re.match(_METRIC_UNIT, after):
        yield from (1e3, 1e-3)


def _readings(figure: str) -> Iterator[tuple[float, float]]:
    """Each value that a figure has in some decimal style, with the unit that it may be rounded to."""
    figure = re.sub(r"[\s'’]", "", figure).replace("·", ".")
    for point, group in (".,", ",."):
        whole, _, decimals = figure.partition(point)
        if not re.fullmatch(rf"[0-9]*|[1-9][0-9]{{0,2}}(?:[{group}][0-9]{{2,3}})*[{group}][0-9]{{3}}", whole):
            continue
        if decimals.isdigit() or not decimals:
            whole = whole.replace(group, "")
            value, zeros = float(f"0{whole}.{decimals}"), len(whole) - len(whole.rstrip("0"))
            yield value, 10.0 ** -len(decimals) if decimals else max(1, min(10.0**zeros, 0.1 * value))


def _scale(after: str) -> float:
    word = re.match(r"\s?([a-zA-Z]+)\b", after)
    return _SCALES.get(word[1].lower(), 1) if word else 1


def _values_in(quotes: str) -> Iterator[float]:
    text = re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), normalize("NFKC", quotes))
    yield from _in_han(text)
    for match in re.finditer(rf"(?:(?<![\w.])\.)?(?:{_NUMBER})", text):
        for figure in {match[0], *re.split(r"\s|,(?![0-9]{3})", match[0])}:
            for value, _ in _readings(figure) if 0 < len(figure) <= 20 else ():
                yield from (value, value * _scale(text[match.end() : match.end() + 12]))
    for part, whole in re.findall(
        r"\b([0-9]{1,9}) ?(?:[/⁄]|of(?: the)?|out of|in) ?([1-9][0-9]{0,8})\b", text
    ):
        yield int(part) / int(whole)
    yield from _spelled_out(re.findall(r"[^\W\d_]+", re.sub(r"fold\b", "", text.lower())))


def _in_han(text: str) -> Iterator[float]:
    """The values in Chinese or Japanese numerals, as in `三百二十一` or `1.5万`."""
    part = rf"[0-9]{{1,20}}(?:\.[0-9]{{1,20}})?|[{''.join([*_HAN_DIGITS, *_HAN_SCALES])}]"
    for numeral in () if text.isascii() else re.findall(rf"(?:{part})+", text):
        total = group = last = 0.0
        for one in re.findall(part, numeral):
            if (scale := _HAN_SCALES.get(one)) is None:
                last = 10 * last + float(_HAN_DIGITS.get(one, one))
            elif scale <= 1e3:
                group, last = group + (last or 1) * scale, 0
            else:
                total, group, last = total + (group + last or 1) * scale, 0, 0
        if not numeral.isascii():
            yield total + group + last


@cache
def _number_words() -> dict[str, int]:
    tens = {word: 10 * number for number, word in enumerate(TENS, 2)}
    return {word: number for row in COUNTING.values() for number, word in enumerate(row)} | tens


def _spelled_out(words: list[str]) -> Iterator[float]:
    """The values that some words state, at every stage: `two hundred and five` gives 2, 200, 5 and 205."""
    total = current = 0.0
    for word in words:
        yield from _IMPLIED.get(word, ())
        if (number := _number_words().get(word)) is not None:
            yield number
            if current and number:
                yield current / number
            current += number
        elif word in _SCALES and len(word) > 2:
            current = (current or 1) * _SCALES[word]
            if word != "hundred":
                total, current = total + current, 0
        elif (part := word.removesuffix("s")) in FRACTIONS:
            parts = FRACTIONS.index(part) + 2
            yield from (parts, (current or 1) / parts, current + 1 / parts)
            continue
        else:
            if word not in ("and", "a", "in", "out", "of"):
                total = current = 0
            continue
        yield total + current
