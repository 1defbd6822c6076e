"""The headings under which a reference list stands, in the languages that papers are written in."""

import re
from functools import cache

from ledger_lint.text.folding import bare_letters

_HEADINGS = """
    references, reference, references cited, cited references, reference list, list of references,
    references and notes, notes and references, references and links, references and further reading,
    references and recommended reading, supplementary references, supplemental references,
    additional references, methods references, literature cited, cited literature,
    literature references, works cited, work cited, sources cited,
    bibliography, selected bibliography, select bibliography, bibliographic references,
    bibliographical references,
    Literatur, Literaturverzeichnis, Literaturangaben, zitierte Literatur, Quellenverzeichnis, Referenzen,
    Bibliographie, Bibliografie, literatuur, literatuurlijst, referenties,
    références bibliographiques, ouvrages cités,
    referencias, referencias bibliográficas, referencias citadas, bibliografía, bibliografía citada,
    literatura, literatura citada, obras citadas, riferimenti, riferimenti bibliografici, referințe,
    referenser, referencer, referanser, litteratur, litteraturliste, litteraturförteckning, lähteet,
    kirjallisuus, piśmiennictwo, seznam literatury, použitá literatura, irodalom, irodalomjegyzék,
    hivatkozások, kaynaklar, kaynakça, daftar pustaka, referensi, rujukan, tài liệu tham khảo,
    литература, список литературы, список источников, список использованной литературы,
    список использованных источников, библиография, библиографический список,
    література, список літератури, список використаних джерел, βιβλιογραφία,
    参考文献, 參考文獻, 引用文献, 文献, 참고문헌, المراجع, منابع, ביבליוגרפיה, เอกสารอ้างอิง
"""
"""Not "Literature" alone, which also heads a review of it."""
_NUMBERING = r"\A\W*(?:[0-9]{1,2}|[IVX]{1,4}\b|[A-Z]\.|[一二三四五六七八九十]{1,2}、)"
_LONGEST = 70


def is_list_heading(line: str) -> bool:
    """Whether the line is such a heading and no more. It may have a number, and a translation after it."""
    last_word = line.rstrip(" .").rpartition(" ")[2].lower()
    if last_word.isascii() and last_word.isalpha() and last_word not in _endings():
        return False  # This settles most lines of a source, for which the full test would be slow.
    if len(line) > _LONGEST or re.search(r"(?:[0-9,;]|\.\.)\W*\Z", line):
        return False
    parts = re.split(r"[/|(（]", re.sub(_NUMBERING, "", line))
    names = [name for part in parts if (name := bare_letters(part))]
    return bool(names) and _names().issuperset(names)


@cache
def _names() -> frozenset[str]:
    return frozenset(map(bare_letters, _HEADINGS.split(",")))


@cache
def _endings() -> frozenset[str]:
    return frozenset(name[at:] for name in _names() for at in range(len(name)))
