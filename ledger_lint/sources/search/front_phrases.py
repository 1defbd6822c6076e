"""The labels, set phrases and shapes by which front matter is known, whoever published it."""

import re

from ledger_lint.text.folding import fold
from ledger_lint.text.sentence_ends import is_closed
from ledger_lint.text.words import MONTHS, PARTICLES, YEAR, any_of

_LIST_LABEL = r"""(?:
      key[ -]?words? (?:\ and\ phrases)? | index\ terms | jel\ (?:codes?|classifications?) | ccs\ concepts
    | palavras[ -]chaves? | palabras\ claves? | mots[ -]cl[eé]f?s | schl(?:üssel|ag)w[öo]rter
    | parole\ chiave | 关键词 | キーワード | ключевые\ слова
    | (?:address\ for\ )? correspondence\ (?:to|address) | corresponding\ authors? | (?:author\ )?affiliations
    | (?:present|current)\ address | (?:academic|handling|associate|external|guest)\ editors?
)"""
"""Names or terms follow these."""
_STATEMENT_LABEL = r"""(?:
      how\ to\ cite (?:\ this\ \w+)? | (?:please\ |to\ )? cite\ (?:this\ \w+(?:\ in\ press)?(?:\ as)?|as|this)
    | (?:suggested|recommended|preferred)\ citation | c[oó]mo\ citar (?:\ est\w\ \w+)?
    | pour\ citer\ cet\ \w+ | agradec[ie]m[ie]+ntos | remerciements | danksagung
    | (?:credit\ )? author(?:s|ship)?['’]?s?\ (?:contributions?|details|information) (?:\ statement)?
    | about\ the\ authors? | contribui\w+\ dos\ autores | publisher['’]?s\ note
    | (?:funding|grant)\ (?:information|statement) | data\ (?:availability|accessibility)\ statement
)"""
"""Sentences follow these, which are hardly ever a source's subject."""
_UNSURE_LABEL = r"""(?:
      acknowledge?ments? | funding | financial\ (?:support|disclosures?) | sources?\ of\ (?:support|funding)
    | (?:declarations?\ of\ )? (?:competing|conflicts?\ of) (?:\ financial)?\ interests? (?:\ statement)?
    | conflitos?\ de\ interesses? | data\ availability | availability\ of\ data\ and\ materials?
    | copyright | licen[cs]e | open\ access | disclosures? | citation
)"""
"""These count only if the text then speaks of the work itself."""
_ITSELF = re.compile(
    r"""(?ix) \b(?:
      thanks? | thankful | grateful(?:ly)? | gratitude | indebted | appreciation | acknowledges?
    | declar(?:e|es|am) | (?:have|has|none)\ declared | not\ applicable | doi | creative\ commons
    | no\ (?:\w+\ )?(?:competing|conflicts?\ of) | grants?\ (?:no|numbers?) | (?:with)?in\ the\ paper
    | (?:this|the\ present)\ (?:work|study|research|article|paper|manuscript) | the\ authors?\ confirm
    )\b | © | [:.]\ (?:none|nil)\W*$"""
)
_FIELD = r"""(?:
      title | authors? | editors? | (?:edited|reviewed)\ by | correspondence | e-?mails? | doi | affiliation
    | orcid | issn | isbn | pmc?id | running\ (?:title|head) | tags
)"""
"""These are labels only with a colon."""
_TRANSLATION = r"(?:[^\W\d_][^/.:]{2,30}/)?"
"""As in `Palavras-chave/Keywords`."""
_SEPARATOR = r"\s?(?:[:：—–]|[.-](?!\S))"
_AFTER_LABEL = rf"(?:{_SEPARATOR}|\ (?-i:[A-Z]))"
_DAY = rf"(?:[0-9]{{1,4}}(?:st|nd|rd|th)?[ ./-]|{any_of(month[:3] for month in MONTHS)}[a-z]*\.?[ ])"
_WORK = r"(?:article|work|paper|manuscript|preprint|chapter|book|page|document|content|material|version|text)"
_NOTICE = re.compile(
    rf"""(?ix) ^\W{{0,4}} (?:
      {_TRANSLATION} {_LIST_LABEL} {_AFTER_LABEL} | {_FIELD} \s?:     # Keywords: orchids
    | [^/.:]{{3,30}} / (?:support|funding):
    | (?:manuscript\ |first\ |last\ |date\ )?                         # Received 3 May 2020
      (?:received|accepted|revised|submitted|published|posted|updated|modified|reviewed|edited|recebido)
      (?:\ on(?:line)?|\ em)? :?\ {_DAY} [\w ,./-]{{0,14}}? {YEAR}
      (?!:|,?\ (?-i:(?!accepted|revised|final)[a-z]))
    | (?:published|downloaded)\ (?:by|from)\ (?-i:[A-Z]|http|www) [^,]* $
    | correspondence\ (?:and\ requests|should\ be|concerning)
    | (?:all|these|both|the)\ (?:\w+\ )? authors\ (?:have\ )?
      (?:contributed\ equally|declare\ (?:(?:that\ )?no\b|that\ the\w+\ (?:ha|are|is)))
    | (?:we|the\ authors?)\ (?:\w+\ |would\ (?:also\ )?like\ to\ |wish\ to\ )? thanks?\b
    | the\ funders?\ had\ no\ role
    | this\ (?:is\ an?\ open[ -]access | is\ the\ (?:author|accepted|peer[ -]reviewed) | is\ a\ pdf\ file)
    | this\ (?:article|paper)\ was\ submitted\ to
    | this\ (?:work|research|study)\ (?:was|has\ been)\ (?:\w+\ )? (?:funded|financed|supported)\ (?:by|in)
    | supplementary\ \w+\ (?:accompanies|for\ this)
    | (?:this|our)\ (?:web)?site\ uses\ cookies | we\ use\ cookies
    | (?:copyright\ ?:?\ ?(?:\(c\)\ ?)?|(?-i:\(c\))\ (?={YEAR}\ (?-i:[A-Z]))) {YEAR} | (?:copyright:?\ ?)? ©
    | (?:{YEAR}\ )? (?:open\ access\ )? (?:this\ {_WORK}|(?:text|content)(?:\ on\ this\ \w+)?)\ is
      \ (?:distributed|licen[cs]ed|published|(?:made\ )?available|protected)\ (?:under|by\ copyright)
    | (?:abstract|resum[oe]n?) \W{{1,3}} \((?!\w+\))                  # the title, translated
    )
    | ©\ ?(?:{YEAR}|the\ author) | \ball\ rights\ reserved\W*$
    | \bremains\ neutral\ with\ regard\ to\ jurisdictional | \bcopyright\ holder\ for\ this
    """
)
_TERMS_OF_USE = re.compile(
    r"(?i)licen[cs]e|copyright|creative commons|published by|\bpermi[ts]|\bre-?use\b|or reproduction"
)
_STATEMENT = re.compile(
    rf"""(?ix) \W{{0,4}} (?: {_STATEMENT_LABEL} {_AFTER_LABEL}
    | (?P<unsure>{_UNSURE_LABEL}) (?:{_SEPARATOR}|\ (?-i:This|The|We|All|None)\b) )"""
)
_HEADING = re.compile(
    rf"""(?ix) [\W0-9]{{0,6}} {_TRANSLATION}
    (?: {_STATEMENT_LABEL} | (?P<list>{_LIST_LABEL}) | (?P<unsure>{_UNSURE_LABEL}) ) \W{{0,2}}"""
)
_ABSTRACT = re.compile(r"(?i)(?:abstract|summary|background|introduction|resum[oe]n?)\b")

_EMAIL = r"[\w.-]@[\w-]+\.\w"
_INITIALLED = r"[^\W\d_a-z][\w'’-]{1,30},?\ (?:[A-Z]\.?[ -]?){1,3}"
_CITED = re.compile(
    rf"""(?x) (?:\[?[0-9]+[\].]\ )? {_INITIALLED} (?:,\ |;\ |\ ?and\ |\ ?&\ ) (?:and\ )? {_INITIALLED}[,;.(]
    .* (?: \bdoi\b | [0-9]\)?\ ?:\ ?(?:e[0-9]|[0-9]+[-–][0-9]) )"""
)
"""Authors with their initials, and later a volume and page, or a DOI."""
_DEGREE = re.compile(r"\b(?:earned|received|obtained|holds) (?:a|his|her|the) (?:Ph\.? ?D|[BM]\.? ?[AS]c?\b)")
_INSTITUTION = re.compile(
    r"\b(?:Univers[iı]|Depart[ae]?ment|Institu|Facul[td]|School|College|Laborat[oó]r|Cent(?:er|re|ro)\b"
    r"|Division|Hospital|Mus[eé]um|Academy|Ministry|Council)"
)
_ENDS_IN_A_WORD = re.compile(r"\A[^¹²³⁴-⁹]* [a-z]+\.\Z")
"""An address ends in a place or a number, unless the next one's raised mark follows it."""
_LINKS = frozenset([*PARTICLES, *"and of the for on et und für des em en".split()])
"""The words that stay in lower case inside a name."""
_VERBS = frozenset("is are was were has have had can may will does did".split())
_WORD = re.compile(r"[^\W\d_]+(?:[-'’][^\W\d_]+)*")


def is_notice(sentence: str) -> bool:
    """Whether it has a label such as `Keywords:`, a date of receipt, or a set phrase such as a licence's."""
    return bool(_NOTICE.search(sentence))


def continues_notice(sentence: str) -> bool:
    is_term = (
        len(sentence) < 40 and len(sentence.split()) <= 4 and sentence[0].isupper() and not has_verb(sentence)
    )
    return is_term or is_names(sentence) or bool(_TERMS_OF_USE.search(sentence))


def opens_statement(sentence: str, rest: str) -> bool:
    """Whether it has a label such as `Funding:`. `rest` is its paragraph from this sentence on."""
    found = _STATEMENT.match(sentence)
    return bool(found and (not found["unsure"] or _ITSELF.search(rest) or re.match("(?i)citation:", rest)))


def is_about_work(paragraph: str) -> bool:
    """Whether a paragraph is a citation of a work, or the life of one of its authors."""
    is_citation = _CITED.match(paragraph) and re.search(YEAR, paragraph) and not has_verb(paragraph[:150])
    return bool(is_citation or (_DEGREE.search(paragraph) and re.search(_EMAIL, paragraph)))


def is_heading(text: str, below: str) -> bool:
    """Whether a line heads front matter."""
    if not (found := _HEADING.fullmatch(text)):
        return False
    if found["list"]:
        return not has_verb(below) and (bool(re.search("[,;·]", below)) or is_names(below))
    return not found["unsure"] or bool(_ITSELF.search(below)) or is_about_work(below)


def heads_declaration(heading: str) -> bool:
    """Whether such a line heads thanks, contributions, funding or interests, which someone may cite."""
    return bool(re.search(r"(?i)acknowledg|agradec|contribu|interes|funding|financial|disclos", heading))


def heads_section(heading: str) -> bool:
    """Whether such a line may have several paragraphs under it."""
    return heads_declaration(heading) or bool(re.search(r"(?i)authors?\b|affiliation", heading))


def opens_abstract(sentence: str) -> bool:
    return bool(_ABSTRACT.match(sentence))


def is_unstopped(text: str) -> bool:
    """Whether a line ends as a title does, and not as a statement or the lead-in to a list."""
    return text[0].isupper() and (text.endswith("?") or not is_closed(text))


def has_verb(text: str) -> bool:
    return not _VERBS.isdisjoint(text.split())


def is_contact(text: str) -> bool:
    """Whether it says where to write to, or gives an e-mail address or a DOI and little else."""
    if not re.search(rf"(?i){_EMAIL}|\bdoi\W{{1,2}}10\.", text):
        return False
    return _count(text)[1] < 4 or bool(re.search(r"(?i)\bcorrespondence\b|\be-?mails?:", text))


def is_names(text: str) -> bool:
    """Whether a text has only words with capitals, as a line of authors or a journal's name has."""
    capitalised, others = _count(text)
    return capitalised > 0 and not others and not text.isupper()


def is_byline(text: str) -> bool:
    """Whether it names two people or more, or says who wrote the piece."""
    names = re.split(r",|;|•|\||·|&| and ", text.removeprefix("By "))
    people = sum(2 <= len(_WORD.findall(name)) <= 4 for name in names)
    return is_names(text) and people >= (1 if text.startswith("By ") else 2)


def is_address(text: str) -> bool:
    if text.count(",") < 2 or not _INSTITUTION.search(text) or has_verb(text):
        return False
    capitalised, others = _count(text)
    return capitalised > 0 and others <= capitalised / 8 and not _ENDS_IN_A_WORD.search(text)


def has_prose_beside(sentence: str, title: str) -> bool:
    """Whether a sentence has words of its own, apart from names and those of the folded title."""
    return sum(fold(word) not in title for word in _words(sentence) if word.islower()) > 1


def _count(text: str) -> tuple[int, int]:
    """The number of words with a capital, and of those without."""
    words = _words(text)
    capitalised = sum(word[0].isupper() for word in words)
    return capitalised, len(words) - capitalised


def _words(text: str) -> list[str]:
    """Without addresses, single letters, which may be marks, and the words that link a name."""
    text = " ".join(one for one in text.split() if "@" not in one and "://" not in one)
    return [word for word in _WORD.findall(text) if len(word) > 1 and word not in _LINKS]
