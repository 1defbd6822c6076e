"""Whether a negation that a quote leaves out governs it.

Words alone cannot always tell. So there are two answers: `negation` for the few forms that leave no doubt,
and `near-negation` for any other in the quote's clause.
"""

import re
from collections.abc import Iterable, Iterator

from ledger_lint.sources.quotes import unspaced_negation as unspaced
from ledger_lint.sources.verdict import Mark
from ledger_lint.text.words import NEGATIONS, any_of

_MOST_WORDS_REACHED, _MOST_WORDS_OF_SUBJECT, _MOST_WORDS_GOVERNED = 12, 8, 4

TURNS = """
    but whereas while although though yet however instead rather aber sondern mais pero sino mas но а
""".split()
_LINKS = "and because since so which when where until unless if und".split()
_SUBORDINATORS = """
    who whom whose which when where whether why how what if unless until because since although though while
    whereas as once after before than despite given except thus hence therefore
""".split()
_PREPOSITIONS = """
    in on at by to of for from with within without between among during under over across through against
    inside outside beyond due
""".split()
_FINITE = "am is are was were has had does did can could may might must should will would".split()
_AUXILIARIES = [*_FINITE, "have", "do"]
_DEFINITE = "the this these those its their our his her".split()
_UNFINISHED = "a an any to of for be been".split()
"""No phrase ends with one of these."""
_ASSERTING = """
    evidence proof indication sign signs support suggestion reason basis case true clear certain likely
    find finds found show shows showed shown suggest suggests suggested indicate indicates indicated
    mean means meant imply implies implied prove proves proved proven demonstrate demonstrates demonstrated
    confirm confirms confirmed conclude concluded establish established supports supported follow follows
    believe think claim say argue assume infer observe observed report reported appear appears seem seems
""".split()
"""With a negation, these deny the "that" which follows. "Know" and "surprising" leave it standing."""
_DOUBTING = """
    doubt doubts deny denied dispute exclude rule contradict contradicts against reject refute contrary
    fact surprising such uncommon unusual unreasonable impossible difficult
""".split()
"""Denying one of these affirms what follows."""
_ENGLISH = "the of and is are was were to in that with".split()
_PORTUGUESE = "de da do das dos em na e o os um uma foi foram para com que".split()
"""There, "no" means "in the"."""
_DETECTED = """
    found observed detected seen noted evident apparent present significant
    supported confirmed demonstrated established proven replicated
""".split()

_WITHOUT = ("without", "sans", "без")
"""These deny no more than the next word or two."""
_DENIALS = (
    "(?:little|insufficient)(?= evidence)",
    "(?:myth|misconception)(?= that)",
    "(?:reject|refut|disprov)(?:e?s|e?d|e|)(?= the (?:hypothesis|claim|idea|view|notion) that)",
)
_NEGATORS = any_of([*(word for word in NEGATIONS if word not in _WITHOUT), *_DENIALS]).replace("'", "['’]")
_NEGATION = re.compile(rf"(?i)(?<![\w-]){_NEGATORS}(?![\w-])|\b{any_of(_WITHOUT)}(?=(?: \S+)? ?\Z)")
_NO_NEGATION = re.compile(
    r"""
      \bNOT?\b (?![ ][A-Z]{2,}\b)  # NO, the gas, but not "NO EFFECT"
    | \b[Nn]o\.                    # No. 5
    | \bPAS\b | \bNie\b(?=[ ]et\b) # PAS staining, Nie et al.
    | (?i: \bnot[ ](?:only|just|merely|least|surprisingly|unexpectedly)\b  # not only
         | \bno[ ](?:doubt|matter|wonder)\b                                # no doubt
         | \bor[ ]not\b                                                    # whether or not
         | \bnicht[ ]nur\b                                                 # nicht nur
         | \bне[ ](?:только|менее|более)\b                                 # не только
         | \bpas[ ]seulement\b                                             # pas seulement
      )""",
    re.VERBOSE,
)
_ONE_OF_TWO = re.compile(r"(?i)(?:/|\b(?:with|presence|yes) (?:or|and) |\bmay or may )\Z")
"""What stands before the negation in "with or without" and "yes/no"."""
_NEW_CLAUSE = re.compile(rf"(?i)[,;:.!?—()]| [-–] |\b{any_of(TURNS + _LINKS)}\b|\bet\b(?! al\b)")
_ASIDE = re.compile(
    r"""
      \([^()]*\) | \[[^\[\]]*\]                                   # (or next to no)
    | (?i: ,[ ](?:however|therefore|in[ ]fact|for[ ]example|as[ ]yet), )  # , however,
    | (?<=[ ]not) ,[ ](?:in|at|on|by|as)[ ][^,;.]{1,60},          # did not, in any year, flower
    | ,[ ](?:in|at|on|by|as)[ ][^,;.]{1,60},(?=[ ]that\b)         # no sign, in any year, that
    """,
    re.VERBOSE,
)
_INNER_STOP = re.compile(r"(?<=\b[A-Z])\.|(?<=\bal|\bsp|\bvs)\.|(?<=\bspp)\.|[.,](?=[0-9])")
_THAT_CLAUSE = re.compile(rf"(?i)\b(?:that|dass|que|qu|что|чтобы)\b(?!.*(?:[;:]|\b{any_of(TURNS)}\b))")
_NEGATED_AFTER = re.compile(
    rf"""
    \W?\s* (?P<verb> (?:{any_of(_AUXILIARIES)}[ ])+ (?:\w+ly[ ]|also[ ]|still[ ])? )?  # has clearly
    (?: not (?![ ]only|[ ]just|[ ]merely)
      | never
      | no[ ]longer
      | cannot
      | \w*n?['’]t  # isn't, or the end of it
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_FOLLOWS_ITS_VERB = re.compile(
    r"(?i)(?<![\w-])(?:nicht|nie|niemals|kein\w*|pas|jamais|guère|aucune?|não|nunca|не|нет|нельзя)(?![\w-])"
)
_HANGS = re.compile(r"(?<!\bor )\b(?:[Nn]o|[Nn]ot|never|neither|nor|cannot|\w+n['’]t)\Z")
"""Those negations that cannot end a statement, as "none" and "unlikely" can."""


def has_negation(text: str) -> bool:
    return bool(_NEGATION.search(_NO_NEGATION.sub("", text)))


def ends_in_negation(text: str) -> bool:
    return bool(_HANGS.search(text))


def is_unfinished(text: str) -> bool:
    """Whether its last word cannot end a heading or a statement, as "that" and "not" cannot."""
    return ends_in_negation(text) or text.rpartition(" ")[2] in (*_UNFINISHED, "that")


def is_negated_at_once(after: str) -> bool:
    """Whether these words start with a negation, or with a verb such as "was" and then one."""
    return bool(_NEGATED_AFTER.match(after))


def without_asides(text: str) -> str:
    """The text without what stands in brackets, and without stops and commas that end nothing."""
    return _INNER_STOP.sub("", _ASIDE.sub(" ", text))


def worst(marks: Iterable[Mark | None]) -> Mark | None:
    found = list(filter(None, marks))
    return "negation" if "negation" in found else next(iter(found), None)


def negation_before(before: str, quote: str) -> Mark | None:
    """The mark for a negation in the quote's clause, or in one that the quote's depends on."""
    return worst([*_marks_before(before, quote, "", False), unspaced.negation_before(before)])


def negation_within(left: str, hidden: str, right: str) -> Mark | None:
    """The mark for a negation among the words that are hidden between two parts of a quote."""
    # Where "didn't" is cut after "did", the rest of the word is hidden.
    hidden = re.sub(r"\A(?:n?['’]t|not)\b", " not", hidden)
    return worst([*_marks_before(hidden, right, left, True), unspaced.negation_within(hidden)])


def negation_after(before: str, quote: str, after: str) -> Mark | None:
    """The mark for a negation that directly follows the quote, or that ends it and denies what follows."""
    if not re.match(r"[^.,;:?!]*\w", after):
        return None
    if not (negation := _NEGATED_AFTER.match(after)):
        hanging: Mark | None = "near-negation" if ends_in_negation(quote) else None
        return worst([unspaced.negation_after(after), _in_rest_of_clause(after), hanging])
    words, denied = _words(quote), _words(after[negation.end() :])[:2]
    is_one_clause = not _NEW_CLAUSE.search(without_asides(quote))
    if is_one_clause and words[-1] in _AUXILIARIES and not negation["verb"]:
        return "negation"  # |Grazing did| not matter
    clause = _words(_NEW_CLAUSE.split(without_asides(before))[-1]) + words
    is_subject = is_one_clause and not _any_in(clause, _SUBORDINATORS)
    is_verb = negation["verb"] or not negation[0].strip().lower().startswith("not")
    # |An effect of grazing| was not found
    return "negation" if is_subject and is_verb and _any_in(denied, _DETECTED) else "near-negation"


def _in_rest_of_clause(after: str) -> Mark | None:
    """Other languages may put the negation anywhere after the verb: "Es hilft den Orchideen| nicht"."""
    rest = _NEW_CLAUSE.split(without_asides(_NO_NEGATION.sub("", after)))[0]
    if not (found := _FOLLOWS_ITS_VERB.search(rest)):
        return None
    return "near-negation" if re.search(r"\w", rest[: found.start()] + rest[found.end() :]) else "negation"


def _marks_before(before: str, quote: str, earlier: str, is_hidden: bool) -> Iterator[Mark]:
    """A mark for each negation in `before` that reaches the quote. `earlier` is the text before that."""
    before = without_asides(_NO_NEGATION.sub("", before))
    first = quote.partition(" ")[0]
    for found in _NEGATION.finditer(before):
        lead, negator, between = before[: found.start()], found[0], before[found.end() :]
        is_in_own_clause = is_hidden and not _NEW_CLAUSE.search(lead)
        if _reaches(lead, negator, between, first):
            is_sure = _governs(without_asides(earlier) + lead, negator, between, first, is_in_own_clause)
            is_foreign = negator.lower() == "no" and _is_portuguese(f"{earlier} {before} {quote}")
            yield "negation" if is_sure and not is_foreign else "near-negation"
        elif is_in_own_clause and not _any_in(_words(f"{between} {first}"), TURNS + _LINKS):
            yield "near-negation"  # a comma or a page's footer need not end the clause


def _is_portuguese(text: str) -> bool:
    words = _words(text)
    return sum(word in _PORTUGUESE for word in words) > sum(word in _ENGLISH for word in words)


def _reaches(lead: str, negator: str, between: str, first: str) -> bool:
    """Whether no new clause starts between a negation and the quote's first word, but for a "that"."""
    if not re.search(r"[\w,;:.)]", between):
        return True
    reach = f"{between} {first}"
    that = _THAT_CLAUSE.search(reach)
    # In "plots with no fence flowered", only the fence is denied.
    if not that and f"{lead}{negator}".lower().endswith(" with no"):
        return False
    clause = reach[: that.start()].rstrip() if that else reach
    return len(clause.split()) <= _MOST_WORDS_REACHED and not _NEW_CLAUSE.search(clause.rstrip(",;:."))


def _governs(lead: str, negator: str, between: str, first: str, is_hidden: bool) -> bool:
    """Whether a negation that reaches the quote leaves no doubt that it denies it."""
    words, opening = _words(between), "".join(_words(first)[:1])
    is_cell = negator[0].isupper() and (first.istitle() or first[:1].isdigit())
    if is_cell or _ONE_OF_TWO.search(lead) or _NEW_CLAUSE.search(f"{between} {opening}"):
        return False
    negator = negator.lower()
    if all(word.endswith("ly") or word in ("always", "even", "ever") for word in words):
        # did not significantly |delay. But in "those that did not |were mown", the verb is left out.
        is_stranded = opening in (*_FINITE, *_SUBORDINATORS) and opening != "as"
        return not is_stranded or negator in ("none", "neither", "nobody", "nothing")
    if has_negation(f"{between} {opening}".replace(" nor ", " ")):
        return False
    if "that" in (words := [*words, opening] if opening == "that" else words) or negator == "false that":
        return _denies_that(negator, words)
    if _any_in([*words, opening], [*_SUBORDINATORS, *_DOUBTING, "or"]) or _is_participle(words[-1]):
        return False
    if negator.endswith(" of") and _any_in(words, _FINITE):  # A lack of rain is a |threat
        return False
    return _denies_phrase(lead, negator, words, opening, is_hidden)


def _denies_that(negator: str, words: list[str]) -> bool:
    """Whether it reads like "no evidence that" or "did not find that", with the quote in that clause."""
    at = words.index("that") if negator != "false that" else 0
    head, tail = words[:at], words[at + 1 :]
    if _any_in(head, _DOUBTING) or _any_in(words, _SUBORDINATORS) or "that" in tail:
        return False
    if not head:
        return negator in ("unlikely", "untrue", "false that", "myth", "misconception")
    # In "not found, suggesting that" and "no change indicates that", the clause is what follows from it.
    is_inference = _is_participle(head[-1]) and head[-1] != "finding"
    if negator in ("no", "none", "lack of", "absence of") and not _any_in(head, ["evidence", "proof"]):
        subjects = "study studies trial trials data one indication sign signs reason suggestion".split()
        return _any_in(head[:3], subjects) and _any_in(head, _ASSERTING) and not is_inference
    return _any_in(head[:4], _ASSERTING) and not is_inference


def _denies_phrase(lead: str, negator: str, words: list[str], opening: str, is_hidden: bool) -> bool:
    """Whether the quote goes on with the very phrase that is denied, a few words after the negation."""
    is_near = len(words) <= _MOST_WORDS_GOVERNED
    if is_near and words[-1] in _UNFINISHED and opening not in _DEFINITE:
        return True  # did not appear to |delay
    clause = _words(re.split(r"[;:.—]|,(?: and| but)?", lead)[-1])
    if not _is_main_clause(clause, negator):
        return False
    is_subject = negator in ("no", "none", "neither") and clause[-1:] in ([], ["that"])
    if is_subject and not _any_in(words, _AUXILIARIES):  # None of the plots |showed
        return len(words) <= _MOST_WORDS_OF_SUBJECT and opening not in (*_DEFINITE, *_PREPOSITIONS)
    if is_hidden:
        return True
    # did not cause |early flowering. A phrase with "the" or "in" may well be true on its own.
    is_claim = opening in _DEFINITE and words[-1] in _ASSERTING  # do not support |the view that
    is_object = is_claim or opening not in (*_DEFINITE, *_PREPOSITIONS, *_FINITE)
    return is_near and is_object and not _any_in(words, set(_PREPOSITIONS) - {"to", "with"})


def _is_main_clause(lead: list[str], negator: str) -> bool:
    """Whether the negation belongs to the statement itself, unlike that in "plots that were not mown"."""
    if (
        _any_in(lead, _SUBORDINATORS)
        or negator.endswith(" of")
        or negator in (*_WITHOUT, "failure to", "failing to")
    ):
        return False
    if "that" in lead and not _any_in(lead[: lead.index("that")][-1:], _ASSERTING):
        return False
    last = "".join(lead[-1:])
    if negator == "not":
        return _any_in(lead[-2:], _AUXILIARIES)
    return not (last in _PREPOSITIONS or (_is_participle(last) and negator == "no"))


def _is_participle(word: str) -> bool:
    """Whether it is like "suggesting", and unlike "bring"."""
    return bool(re.search(r"[aeiouy]\w*ing\Z", word))


def _words(text: str) -> list[str]:
    return re.findall(r"\w[\w'’-]*", text.lower())


def _any_in(words: Iterable[str], listed: Iterable[str]) -> bool:
    return not set(words).isdisjoint(listed)
