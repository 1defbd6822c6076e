"""Negation in Chinese, Japanese and Korean, where it is no word between spaces.

Chinese puts it before what it denies. The other two end the verb with it, and the verb ends the clause.
"""

import re

from ledger_lint.sources.verdict import Mark

_PREFIX = r"没有|沒有|无法|無法|难以|難以|否认|否認|[不没沒未无無非勿莫]"
_NOT_DENYING = r"""(?x)
      不[仅僅但只同断斷过過少管论論久] | 非[常洲] | 未[来來] | [无無][论論疑] | 除非
    | (?:だけ|のみ|ばかり) (?:で|なら) は? (?:なく|ず)
    | なければ(?:なら|いけ)(?:ない|ず|なかった) | かもしれない
    | 少な[いくか] | まず | 必ず | わずか | ずつ
"""
"""Such as "not only", "very", "future" and "must", which are written with a negation."""
_ENDING = r"な(?:い|かっ|く|けれ|し)|ません|ず|無[いくかし]|않|없|못|아니"
_CLAUSE_END = re.compile(r"[，。；：！？、．,.;:!?]|但是?|然而|而是")
_MOST_KANA_BEFORE_THE_ENDING = 5


def negation_before(before: str) -> Mark | None:
    if before.isascii():
        return None
    clause = _CLAUSE_END.split(before)[-1].replace(" ", "")
    if re.search(rf"(?:{_PREFIX})\Z", clause):
        return "negation"
    return "near-negation" if re.search(_PREFIX, re.sub(_NOT_DENYING, "", clause)) else None


def negation_after(after: str) -> Mark | None:
    if after.isascii():
        return None
    clause = re.sub(_NOT_DENYING, "。", _CLAUSE_END.split(after.lstrip())[0]).replace(" ", "")
    if re.match(rf"[ぁ-ん]{{0,{_MOST_KANA_BEFORE_THE_ENDING}}}?(?:{_ENDING})|지않", clause):
        return "negation"
    return "near-negation" if re.search(_ENDING, clause) else None


def negation_within(hidden: str) -> Mark | None:
    return negation_before(hidden) or negation_after(hidden)
