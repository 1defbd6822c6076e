"""Words for what the prose leaves out or flattens: formulas, cross-references and computed values."""

import re

from ledger_lint.manuscript.model import FORMULA, REFERENCE, Inset, Manuscript
from ledger_lint.text.tex_symbols import SYMBOLS

_KINDS = {
    **dict.fromkeys(("fig", "figure", "suppfig"), "Figure"),
    **dict.fromkeys(("tab", "tbl", "table", "supptbl"), "Table"),
    **dict.fromkeys(("eq", "eqn", "equation"), "Equation"),
    **dict.fromkeys(("sec", "subsec", "section"), "Section"),
    **dict.fromkeys(("ch", "chap", "chapter"), "Chapter"),
    **dict.fromkeys(("app", "apx", "appendix"), "Appendix"),
    **dict.fromkeys(("alg", "algo"), "Algorithm"),
    **dict.fromkeys(("thm", "theorem"), "Theorem"),
    **dict.fromkeys(("lem", "lemma"), "Lemma"),
    **dict.fromkeys(("prp", "prop"), "Proposition"),
    "def": "Definition",
    "lst": "Listing",
}
"""What a label stands for, by how it starts."""
_NAMES_ITS_KIND = re.compile(
    r"""(?xi)
    (?: § | \b (?: fig\w* | tab\w* | eqn?s? | [eé]quations? | (?:sub)?sec(?:t|tions?)? | chap\w* | ch | app
                | appendi\w+ | alg | algorithms? | theorems? | lemmas? | prop | propositions? | def
                | definitions? | listings? | pages? | pp? | abb\w* | kap\w* ) \.?
    ) [\s(]* \Z"""
)
_UNPRINTED = re.compile(r"\\(?:label|tag)\{[^{}]*\}|\\(?:nonumber|notag)\b|(?<![\\\d])%.*")
_PRINTED_WELL = re.compile(
    r"""(?x)
      \\ (?: mathrm | text(?:rm)? ) \{ ([^{}]*) \}   # \mathrm{kg}
    | \{,\}                                          # 1{,}000
    | \^ (?: \\circ | \{\\circ\} )                   # degrees
    | \A _ (?: \d | \{\d+\} ) \Z                     # CO$_2$
    """
)


def words_for(inset: Inset, manuscript: Manuscript, before: str) -> str:
    """`before` is the end of the claim so far."""
    if inset.kind == FORMULA:
        return _formula(inset.written, manuscript.prose[inset.start : inset.end], manuscript.format)
    return _references(inset.written, before) if inset.kind == REFERENCE else inset.written


def _references(labels: str, before: str) -> str:
    """As in "Figure [map]". The number is known only to typesetting, and changes as the paper grows."""
    shown: list[str] = []
    for label in labels.split(","):
        # With hyphens, the digits in a label are not taken for a figure that the claim states.
        label = "-".join(re.findall(r"[^\W_]+", label))
        prefix, _, rest = label.partition("-")
        kind = _KINDS.get(prefix.lower())
        name = f"[{rest if kind and rest[:1].isalpha() else label}]"
        so_far = before + ", ".join(shown)
        goes_on = kind and re.search(rf"(?i){kind[:2]}\S* \[[^ ]*\],? ?(?:and |or |to |[-–])?\Z", so_far)
        shown.append(name if not kind or goes_on or _NAMES_ITS_KIND.search(so_far) else f"{kind} {name}")
    return ", ".join(shown)


def _formula(written: str, printed: str, format: str) -> str:
    """As it is written. One that is only a row of signs, such as `$p \\le 0.05$`, needs no markup."""
    if format != "typst":
        written = _UNPRINTED.sub("", written)
    written = " ".join(written.strip("$ \n").split())
    rest = _PRINTED_WELL.sub(lambda found: found[1] or "", written)
    has_structure = re.search(r"(?<!\\)[_^{}&#]|\\\\|[a-z]{2}\(", rest)
    if not has_structure and all(name in SYMBOLS for name in re.findall(r"\\([a-zA-Z]+)", rest)):
        return printed
    # The spaces around a displayed formula are printed with it.
    return f"{' ' * printed.startswith(' ')}${written}${' ' * printed.endswith(' ')}"
