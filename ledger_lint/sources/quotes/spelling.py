"""Compares how the same letters and digits are written: joined or apart, raised or not, large or small."""

import re
from collections.abc import Iterator, Sequence
from unicodedata import decomposition, normalize

from ledger_lint.sources.model import LINE_END_HYPHEN, LOWERED, ODD_FONT, POWER, RAISED
from ledger_lint.sources.quotes.symbols import canonical
from ledger_lint.text.folding import Folded
from ledger_lint.text.words import HANGUL, UNSPACED, is_written_in

A_SPACE, AN_EXPONENT, A_CAPITAL = "a space", "an exponent", "a capital letter"
_SHORT_WORD = re.compile(r"(?<![^\W\d_])[^\W\d_]{1,4}(?![^\W\d_])")
_LITRE = re.compile(r"(\w?)[lL] \1[lL]")
"""It is written either way."""
_HYPHENATION = re.compile(rf"[{LINE_END_HYPHEN}\xad]|[-‐] ?\n")


def joint_clash(quote: Folded, at: int, source: Folded, place: int) -> str | None:
    """What differs in how a letter follows the one before, as between `notable` and `not able`."""
    before, after = quote.letters[at - 1], quote.letters[at]
    if {_level(quote, at), _level(source, place)} == {"<super", "<sub"}:
        return AN_EXPONENT
    if before.isdigit() and after.isdigit():
        joints = {_between_digits(quote, at), _between_digits(source, place)}
        groups_thousands = re.match(r"[0-9]{3}(?![0-9])", quote.text[quote.offsets[at] :][:4])
        if len(joints) > 1 and "raised" in joints:
            return AN_EXPONENT
        return A_SPACE if len(joints) > 1 and not groups_thousands else None
    if not (before.isalpha() and after.isalpha()) or is_written_in(UNSPACED + HANGUL, max(before, after)):
        return None
    ours, theirs = quote.gap_before(at), source.gap_before(place)
    if _HYPHENATION.search(ours + theirs) or re.search(f"[{RAISED}{LOWERED}{ODD_FONT}]", theirs):
        return None
    if {re.sub(r"\s+", " ", canonical(gap)) for gap in (ours, theirs)} != {"", " "}:
        return None
    parted, index = (source, place) if theirs.strip() != theirs else (quote, at)
    return A_SPACE if _parts_two_words(parted, index) and _is_one_word(quote, at) else None


def _level(text: Folded, index: int) -> str:
    """Whether a letter is raised or lowered, by its own form or by the mark before it."""
    typed = {"^": "<super", RAISED: "<super", POWER: "<super", "_": "<sub"}
    return typed.get(text.gap_before(index).rstrip("{")) or _form(text, index)


def _form(text: Folded, index: int) -> str:
    """Unicode's tag for a character: `<super` for a raised one, `<sub` for a lowered one, or `<fraction`."""
    return decomposition(text.character(index)).partition(">")[0]


def _between_digits(text: Folded, index: int) -> str:
    gap = text.gap_before(index)
    form = _form(text, index)
    is_shifted = form != _form(text, index - 1) and form in ("<super", "<sub")
    sign, end = canonical(gap).strip(" {"), text.offsets[index - 1] + 1
    # Everyone reads `10-5` as a power, and a copy from a PDF gives it so.
    may_be_a_power = sign in ("-", "−") and not re.search(r"(?<![0-9])10\Z", text.text[max(end - 3, 0) : end])
    if (sign and not may_be_a_power) or form == "<fraction":
        return "apart"
    if is_shifted or "^" in gap or gap.rfind(RAISED) > gap.rfind(LOWERED):
        return "apart" if " " in gap else "raised"
    return "apart" if canonical(gap) else "joined"


def _parts_two_words(text: Folded, index: int) -> bool:
    """Unlike a space before a subscript, or one in a name with a symbol for a letter."""
    offset = text.offsets[index]
    before = re.search(r"[^\W\d_]*\Z", text.text[max(offset - 30, 0) : offset].rstrip())
    after = re.match(r"[^\W\d_]*", text.text[offset : offset + 30])
    halves = [found[0] for found in (before, after) if found]
    return all(len(half) > 1 or half in ("a", "A") for half in halves) and halves[1].islower()


def _is_one_word(text: Folded, index: int) -> bool:
    return not (text.character(index - 1).isupper() and text.character(index).isupper())


def capital_clashes(quote: Folded, source: Folded, places: Sequence[int]) -> Iterator[int]:
    """The places of the units and symbols that differ in case, as `mM` does from `mm` and `Δ` from `δ`."""
    for word in _SHORT_WORD.finditer(quote.text):
        own = range(quote.index_at(word.start()), quote.index_at(word.end()))
        printed = "".join(source.character(places[at]) for at in own)
        ours, theirs = normalize("NFKC", word[0]), normalize("NFKC", printed)
        if ours == theirs or ours.casefold() != theirs.casefold() or _LITRE.fullmatch(f"{ours} {theirs}"):
            continue
        if re.search(r"[0-9] ?\Z", quote.text[max(word.start() - 2, 0) : word.start()]):
            counts = _is_a_unit(ours, theirs) or not _may_be_recased(quote, source, places, own)
        else:
            # The letter of "D-glucose" is set in small capitals, and stored in either case.
            is_in_a_sugar = ours in "dlDL" and quote.gap_before(own.stop) in ("-", "‐")
            counts = not (is_in_a_sugar or _may_be_recased(quote, source, places, own))
            counts &= len(ours) == 1 or not {ours, theirs} <= {ours.lower(), ours.title()}
        if counts and (len(ours) <= 2 or not all(map(_is_cased_like_a_word, (ours, theirs)))):
            yield places[own.start]


def _is_cased_like_a_word(word: str) -> bool:
    return word.islower() or word.isupper() or word.istitle()


def _is_a_unit(ours: str, theirs: str) -> bool:
    """Unlike `of` or `IN`, which may follow a number too."""
    return not (re.search("(?i)[aeiou]", ours) and _is_cased_like_a_word(theirs))


def _may_be_recased(quote: Folded, source: Folded, places: Sequence[int], word: range) -> bool:
    """As at the start of a quote or a sentence, in a heading, or where all letters are of one size."""
    if quote.text.islower() or quote.text.isupper():
        return True
    if not word.start or re.search(r"[.:?!“\"‘\[]", quote.gap_before(word.start)):
        return True
    before, after = range(max(word.start - 15, 1), word.start), range(word.stop, len(places))[:15]
    return any(
        quote.character(at).isupper() != source.character(places[at]).isupper() for at in (*before, *after)
    )
