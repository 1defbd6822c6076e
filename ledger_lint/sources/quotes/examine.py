"""Answers questions about one source: is the quote there, unaltered, on that page, in that context?"""

from collections.abc import Iterator, Sequence

from ledger_lint.ledger.hashes import normal_form
from ledger_lint.sources.quotes import omissions
from ledger_lint.sources.quotes.by_hash import Match, Sought, find_sought, is_too_long
from ledger_lint.sources.quotes.closest import closest, excerpt
from ledger_lint.sources.quotes.context import context_of
from ledger_lint.sources.quotes.locate import Sighting, is_in_references, locate, shares_of
from ledger_lint.sources.quotes.spelling import A_SPACE, AN_EXPONENT
from ledger_lint.sources.quotes.surroundings import Surroundings, common_marks
from ledger_lint.sources.text.legibility import GUESSED_ENCODING, why_illegible
from ledger_lint.sources.text.numbering import cited_pages
from ledger_lint.sources.text.source import Source
from ledger_lint.sources.verdict import Context, Question, Verdict
from ledger_lint.text.folding import Folded

_SCAN = "is a scan, whose recognised text may be misspelled"
_HIDDEN = "holds the quote only with words that the page may hide, or without some that it may show"
_EXTRACTED = "differs from the quote in {}, which its stored text may not have as it is printed"
_UNSHOWN = "holds the quote only outside the part of a page that is shown"
_NO_SUCH_HASH = "has no passage of up to 150 words with this `quote_hash`"
_TOO_LONG = (
    "is too long to search all through, and neither its whole sentences nor the words near the cited page "
    "have this `quote_hash`"
)
_MOST_LETTERS = 20_000
_UNSEARCHABLE = Verdict("unsure", reason="cannot be searched for a quote this long, or one without letters")
Places = dict[Sighting, Surroundings]


def examine(source: Source, questions: Sequence[Question]) -> Iterator[Verdict]:
    """A verdict for each question. The `reason` of one is a clause that follows the file's name."""
    by_hash = (one for one in questions if one.quote is None)
    sought = {one: Sought(one.quote_hash or "", tuple(_cited(source, one))) for one in by_hash}
    found = find_sought(source, sought.values()) if sought else {}
    for question in questions:
        if question.quote is not None:
            yield _examine_quote(source, question, Folded(question.quote))
        elif matches := found[sought[question]]:
            sightings = locate(source, Folded(matches[0].text), _cited(source, question))
            verdict = _examine_matches(source, question, matches)
            if question.with_context:
                verdict = verdict._replace(context=Context("", " ".join(matches[0].text.split()), ""))
            yield _with_surroundings(source, question, verdict, _exact(sightings))
        else:
            reason = _TOO_LONG if is_too_long(source) else _NO_SUCH_HASH
            yield _illegible(source, question) or Verdict("unsure", reason=reason)


def _cited(source: Source, question: Question) -> list[int]:
    return source.numbering.indexes(question.page) if source.is_paged else []


def _name(source: Source, index: int) -> str | None:
    return source.numbering.name(index) if source.is_paged else None


def _examine_matches(source: Source, question: Question, matches: list[Match]) -> Verdict:
    verdict = _on_pages(source, question, [match.pages for match in matches])
    rest = normal_form(matches[0].text)
    for words in filter(None, map(normal_form, question.shown)):
        _, is_there, rest = rest.partition(words)
        if not is_there:
            passage = " ".join(matches[0].text.split())
            return Verdict("altered", verdict.page, "its visible words", f"It reads “{passage}”.")
    return verdict


def _examine_quote(source: Source, question: Question, quote: Folded) -> Verdict:
    if not 0 < len(quote.letters) <= _MOST_LETTERS:
        return _UNSEARCHABLE
    cited = _cited(source, question)
    sightings = locate(source, quote, cited)
    places, ends = _exact(sightings), (quote.text, quote.text)
    if not places and (elided := omissions.elided_places(source, quote, cited)):
        places = {one.sighting: one.around for one in elided if not one.doubt}
        ends = omissions.outer_parts(quote)
        if doubtful := _only_doubtful(elided):
            return Verdict("unsure", _name(source, doubtful.sighting.pages[0]), doubtful.doubt)
    if not places:
        return _not_found(source, question, quote, sightings)
    verdict = _in_context(source, question, ends, [one.pages for one in places])
    return _with_surroundings(source, question, verdict, places)


def _exact(sightings: list[Sighting]) -> Places:
    exact = (one for one in sightings if one.is_true)
    return {one: Surroundings.of(one.text, one.passage.start, one.passage.end) for one in exact}


def _only_doubtful(elided: list[omissions.Elided]) -> omissions.Elided | None:
    """A place that a person must look at, unless another is fair. It outweighs one that would accuse."""
    if any(not one.doubt and one.around.clip != "negation" for one in elided):
        return None
    return next((one for one in elided if one.doubt), None)


def _not_found(source: Source, question: Question, quote: Folded, sightings: list[Sighting]) -> Verdict:
    if source.doubtful and any(one.is_true for one in locate(source.doubtful, quote, ())):
        return Verdict("unsure", reason=_HIDDEN)
    if altered := next((one for one in sightings if not one.doubt), None):
        return _altered(source, altered)
    if sightings:
        return Verdict("unsure", _name(source, sightings[0].pages[0]), sightings[0].doubt)
    shown = (
        source.with_untrusted_glyphs_marked(at)
        for at, page in enumerate(source.folded)
        if quote.letters in page.letters
    )
    if any(quote.letters not in page.letters for page in shown):
        return Verdict("unsure", reason=_UNSHOWN)
    if omissions.is_there_in_parts(source, quote, _cited(source, question)):
        return Verdict("unsure", reason=omissions.SCATTERED)
    return _illegible(source, question) or _absent(source, quote)


def _with_surroundings(source: Source, question: Question, verdict: Verdict, exact: Places) -> Verdict:
    """The verdict with its context, and with marks for what may mislead in every place that may be meant."""
    if verdict.result != "found" or not exact:
        return verdict
    cited = set(_cited(source, question))
    meant = [one for one in exact if cited.intersection(one.pages)] or list(exact)
    in_text = [one for one in meant if not is_in_references(source, one)]
    if question.with_context:
        verdict = verdict._replace(context=context_of(source, (in_text or meant)[0]))
    if not in_text:
        return verdict._replace(marks=["references"])
    places = [exact[one] for one in in_text]
    if marks := common_marks(places):
        return verdict._replace(marks=marks, difference=f"The source has “{places[0].sentence}”")
    return verdict


def _altered(source: Source, sighting: Sighting) -> Verdict:
    clash, page = sighting.passage.clash, _name(source, sighting.pages[0])
    assert clash is not None
    if source.is_pdf and source.sheet(sighting.pages[0]).is_scanned:
        return Verdict("unsure", page, _SCAN)
    if source.is_guessed:
        return Verdict("unsure", page, GUESSED_ENCODING)
    if clash.may_be_lost and source.has_lines and (source.is_pdf or clash.what in (A_SPACE, AN_EXPONENT)):
        return Verdict("unsure", page, _EXTRACTED.format(clash.what))
    near = excerpt(sighting.text, clash.place, clash.place, margin=6)
    return Verdict("altered", page, clash.what, f"The source has “{near}”.")


def _illegible(source: Source, question: Question) -> Verdict | None:
    reason = why_illegible(source, _cited(source, question), question.quote or "")
    return Verdict("unreadable", reason=reason) if reason else None


def _absent(source: Source, quote: Folded) -> Verdict:
    near = closest(source, quote)
    if source.is_pdf:
        shares = shares_of(source, quote)
        if source.sheet(near.page if near else shares.index(max(shares))).is_scanned:
            return Verdict("unreadable", reason=_SCAN)
    if near is None:
        return Verdict("absent")
    line = near.line if source.has_lines and not source.is_paged else None
    return Verdict("absent", _name(source, near.page), difference=near.difference, line=line)


def _in_context(source: Source, question: Question, ends: tuple[str, str], places: list[range]) -> Verdict:
    """The verdict on a quote that was found. Of several places, those with its prefix and suffix count.

    `ends` are the quote's first and last unbroken parts.
    """
    wrong = {}
    for side, context in (("wrong_prefix", question.prefix), ("wrong_suffix", question.suffix)):
        if not (context and Folded(context).letters) or len(context) > _MOST_LETTERS:
            continue
        whole = f"{context} {ends[0]}" if side == "wrong_prefix" else f"{ends[1]} {context}"
        cited = [index for index in _cited(source, question) if any(index in pages for pages in places)]
        sightings = locate(source, Folded(whole), cited, whole_words=False)
        fitting = [pages for pages in places if any(set(pages) & set(one.pages) for one in sightings)]
        is_scanned = not fitting and source.is_pdf and source.sheet(places[0][0]).is_scanned
        wrong[side], places = not (fitting or is_scanned), fitting or places
    verdict = _on_pages(source, question, places)
    return verdict._replace(
        wrong_prefix=wrong.get("wrong_prefix", False), wrong_suffix=wrong.get("wrong_suffix", False)
    )


def _on_pages(source: Source, question: Question, places: list[range]) -> Verdict:
    cited = set(_cited(source, question))
    right = [pages for pages in places if cited.intersection((pages[0], pages[-1]))]
    verdict = Verdict("found", _name(source, (right or places)[0][0]))
    if question.page is None:
        return verdict
    if right:
        return verdict._replace(page_is="right")
    # A copy with no page numbers, such as a preprint, cannot tell where the printed page 1385 is.
    is_known = source.is_paged and cited_pages(question.page) and (cited or source.numbering.is_printed)
    return verdict._replace(page_is="wrong" if is_known else "unknown")
