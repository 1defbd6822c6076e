"""What a formula says by signs that would be mere punctuation or markup in prose."""

import re
from collections.abc import Sequence

_LAYOUT = re.compile(
    r"""(?x)
      \\ (?: label | tag | begin | end ) \{ [^{}]* \}
    | \\ (?: left | right | [bB]igg?[lr]? | math(?:rm|it) | text(?:rm|it)? | operatorname ) \b
    | \\ [,;:!\ ] | \\ q?quad \b | \\ wide (?= hat | tilde )
    | \^ \{? \\circ \}?                                       # degrees
    | [\s~&]
    """
)
_SIGN = re.compile(
    r"""(?x)
      (?<= . ) ( [_^] ) ( \{ (?: [^{}] | \{[^{}]*\} )* \} | \( [^()]* \) | \\?\w | )  # x^{a+b}, not CO$_2$
    | \\ ( hat | bar | overline | tilde | vec | d?dot ) \{? (\w?)
    | ( [-!*()\[\]] ) (\w?)
    """
)


def are_alike(old: Sequence[str], new: Sequence[str]) -> bool:
    """Their letters, digits and other signs are compared with the sentence's words, and so not here.

    If one sentence has no formula, the other's was only typed differently, or their words differ too.
    """
    return not (old and new) or old == new or _signs(old) == _signs(new)


def _signs(formulas: Sequence[str]) -> list[str]:
    found = (_SIGN.findall(_LAYOUT.sub("", formula)) for formula in formulas)
    return [re.sub("[{}]", "", "".join(parts)) for signs in found for parts in signs]
