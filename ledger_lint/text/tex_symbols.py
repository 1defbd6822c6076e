"""What TeX's accents and symbol commands print."""

import re
import unicodedata


def _table(pairs: str) -> dict[str, str]:
    words = pairs.split()
    return dict(zip(words[::2], words[1::2], strict=True))


ACCENTS = _table(
    "` \u0300 ' \u0301 ^ \u0302 ~ \u0303 = \u0304 u \u0306 . \u0307 \" \u0308 r \u030a H \u030b v \u030c "
    "d \u0323 c \u0327 k \u0328 b \u0331"
)
# TeX drops the space after any command; after these, authors rely on it.
IN_WORD = _table(
    """ss ß SS SS ae æ AE Æ oe œ OE Œ aa å AA Å o ø O Ø l ł L Ł i ı j ȷ dh ð DH Ð th þ TH Þ dj đ DJ Đ
    ng ŋ NG Ŋ textendash – textemdash — textquoteleft ‘ textquoteright ’ textquotedblleft “
    textquotedblright ” textquotesingle ' textquotedbl " glqq „ grqq “ glq ‚ grq ‘ flqq « frqq » lq ‘ rq ’
    slash / textunderscore _ textbackslash \\ hyp - textmu µ textdegree ° textless < textgreater >
    textminus −"""
)
_GREEK = _table(
    """alpha α beta β gamma γ delta δ epsilon ε zeta ζ eta η theta θ iota ι kappa κ lambda λ mu μ nu ν xi ξ
    pi π rho ρ sigma σ tau τ upsilon υ phi φ chi χ psi ψ omega ω"""
)
GREEK = _GREEK | {name.title(): letter.upper() for name, letter in _GREEK.items()}
_OPERATORS = "log ln exp sin cos tan sinh cosh tanh min max lim inf sup arg det dim Pr mod TeX LaTeX BibTeX"
SYMBOLS = {
    **{prefix + name: letter for name, letter in GREEK.items() for prefix in ("", "var", "up", "text")},
    **{name: name for name in _OPERATORS.split()},
    **{sign: sign for sign in "%&$#_{}"},
    **dict.fromkeys([*" \n\t,;:>", "quad", "qquad", "enspace", "thinspace", "space", "nobreakspace"], " "),
    **dict.fromkeys(["hfill", "newline", "linebreak", "and", "newblock"], " "),
    **dict.fromkeys("-/!@()", ""),
    **dict.fromkeys("[]", " "),
    **_table(
        """ldots … dots … cdots … textellipsis … dotsc … S § P ¶ dag † ddag ‡ dagger † copyright © pounds £
        textcopyright © textregistered ® texttrademark ™ euro € texteuro € textsterling £ textdollar $
        textperthousand ‰ permil ‰ textpercent % degree ° celsius °C textcelsius °C textpm ± texttimes ×
        textbar | textasciitilde ~ texttildelow ~ textbullet • textsection § og « fg »
        guillemotleft « guillemotright » guillemetleft « guillemetright » textonehalf ½ checkmark ✓
        times × pm ± mp ∓ div ÷ cdot · le ≤ leq ≤ leqslant ≤ ge ≥ geq ≥ geqslant ≥ ne ≠ neq ≠ approx ≈ sim ~
        simeq ≃ equiv ≡ propto ∝ ll ≪ gg ≫ lesssim ≲ gtrsim ≳ lt < gt > infty ∞ partial ∂ nabla ∇ sum ∑
        prod ∏ int ∫ sqrt √ in ∈ notin ∉ subset ⊂ subseteq ⊆ cup ∪ cap ∩ forall ∀ exists ∃ neg ¬ wedge ∧
        vee ∨ to → rightarrow → leftarrow ← leftrightarrow ↔ Rightarrow ⇒ Leftrightarrow ⇔ mapsto ↦ circ °
        prime ′ ell ℓ hbar ℏ langle ⟨ rangle ⟩ mid | vert | | ‖ ast * star ⋆ odot ⊙ otimes ⊗ oplus ⊕ perp ⊥
        emptyset ∅ colon :"""
    ),
    **IN_WORD,
}
UNITS = _table(
    """percent % metre m meter m second s gram g kilogram kg litre L liter L mole mol kelvin K ampere A
    hertz Hz newton N pascal Pa joule J watt W volt V ohm Ω tesla T electronvolt eV angstrom Å hour h
    minute min day d degreeCelsius °C decibel dB byte B hectare ha tonne t dalton Da femto f pico p nano n
    micro µ milli m centi c deci d hecto h kilo k mega M giga G tera T per / squared 2 cubed 3"""
)
LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "~": " "}
_LETTER = r"(?:\\[ij](?![a-zA-Z]) ?|[^\W\d_])"
ACCENTED = rf" ?(?:\{{({_LETTER}?)\}}|({_LETTER}))"
_MARKUP = (
    rf"\\([`'^~=.\"]|[urHvdckb](?![a-zA-Z])){ACCENTED}"
    r"|\\([a-zA-Z]+)( *)|\\(.)|---?|``|''|[{}$~_^]"
)


def accented(accent: str, letter: str) -> str:
    if not letter:
        return accent if accent in "~^" else ""
    return unicodedata.normalize("NFC", letter.strip("\\ ") + ACCENTS[accent])


def plain(tex: str) -> str:
    """A short text, such as a title, without its markup."""
    if "\\" in tex or "--" in tex or "`" in tex or "$" in tex:
        tex = re.sub(_MARKUP, _printed, tex)
    return " ".join(tex.replace("{", "").replace("}", "").replace("~", " ").split())


def _printed(match: re.Match[str]) -> str:
    accent, braced, bare, word, space, sign = match.groups()
    if accent:
        return accented(accent, braced or bare or "")
    if word:
        return IN_WORD.get(word) or (SYMBOLS[word] + space if word in SYMBOLS else "")
    return SYMBOLS.get(sign, " ") if sign else LIGATURES.get(match[0], "")
