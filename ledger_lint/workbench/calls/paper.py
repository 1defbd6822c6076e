"""The paper, with the state of each citation and the list of its tasks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ledger_lint.ledger.model import Entry
from ledger_lint.manuscript.claims.drafting import short_name
from ledger_lint.manuscript.claims.sentences import Sentences
from ledger_lint.output.summary import labels
from ledger_lint.text.sentence_ends import CITATION, TEXTUAL_CITATION
from ledger_lint.text.wording import HOLE
from ledger_lint.workbench.asked import Asked, Json
from ledger_lint.workbench.calls.session import offer
from ledger_lint.workbench.desk import Desk
from ledger_lint.workflows.review.authors import is_unseen, writer_of
from ledger_lint.workflows.work.opening import Paper
from ledger_lint.workflows.work.settling import named_tasks, stamp_of
from ledger_lint.workflows.work.tasks import Task

_MARK = re.compile(f"[{CITATION}{TEXTUAL_CITATION}]")
_MOST_HEADING_WORDS, _FEWEST_PROSE_WORDS = 12, 8
Piece = str | int
"""Text, or the number of a citation."""


def overview(desk: Desk, _: Asked) -> Json:
    if desk.follower is None:
        return {"version": "", "start": offer(desk)}
    work, ledger, _works, version = desk.now()
    paper, named = work.paper, named_tasks(work)
    turns = {id(task): turn for turn, task in enumerate(work.everything)}
    owners = {number: name for name, task in named.items() for number in task.numbers}
    citations = sorted(work.citations.citations, key=lambda one: one.number)
    keys = dict.fromkeys([*(one.key for one in citations), *(task.key for task in work.everything)])
    return {
        "version": version,
        "title": ledger.header_text("work", "title") or paper.coverage.manuscript.main.name,
        "name": desk.name,
        "states": {
            state: {**label._asdict(), "meaning": labels.MEANINGS[label]}
            for state, label in labels.STATES.items()
        },
        "works": {
            key: short_name(next(iter(paper.coverage.library.entries(key)), None)) or key for key in keys
        },
        "paragraphs": [one._asdict() for one in _paragraphs_of(paper.coverage.sentences)],
        "citations": [
            {"key": one.key, "state": one.state, "task": owners.get(one.number)} for one in citations
        ],
        "tasks": [{"id": name, "turn": turns[id(task)], **_row(paper, task)} for name, task in named.items()],
        "notChecked": work.citations.not_checked,
    }


def _row(paper: Paper, task: Task) -> Json:
    live: list[Entry] = [one for one in task.records if not one.withdrawn]
    return {
        "stamp": stamp_of(task),
        "kind": task.kind,
        "key": task.key,
        "state": task.cited.state if task.cited else "open",
        "place": [task.place.start, task.place.stop],
        "stray": None if task.cited else task.sentence,
        "records": task.ids,
        "by": list(dict.fromkeys(writer_of(one).who for one in live)),
        "isUnseen": any(is_unseen(paper.project, paper.ledger_of(one), one) for one in live),
    }


class Paragraph(NamedTuple):
    first: int
    """The number of its first sentence."""
    sentences: list[list[Piece]]
    is_heading: bool


def _paragraphs_of(sentences: Sentences) -> Iterator[Paragraph]:
    cited: dict[tuple[int, str], list[int]] = {}
    for number, one in enumerate(sentences.manuscript.citations):
        cited.setdefault((one.offset, TEXTUAL_CITATION if one.textual else CITATION), []).append(number)

    def pieces_of(number: int) -> Iterator[Piece]:
        text, done = sentences.marked[number].replace(HOLE, "…"), 0
        for mark in _MARK.finditer(text):
            yield text[done : mark.start()]
            yield from cited.get((sentences.offset(number, mark.start()), mark[0]), ())
            done = mark.end()
        yield text[done:]

    start = 0
    while start < len(sentences.marked):
        own = sentences.paragraph(start)
        if any(sentences.marked[number].strip() for number in own):
            pieces = [[piece for piece in pieces_of(number) if piece != ""] for number in own]
            yield Paragraph(start, pieces, _is_like_a_heading(sentences, own))
        start = own.stop


def _is_like_a_heading(sentences: Sentences, paragraph: range) -> bool:
    """The readers do not tell headings from other text. This serves the eye alone."""
    text = "".join(sentences.marked[paragraph.start : paragraph.stop]).strip()
    is_short = len(text.split()) <= _MOST_HEADING_WORDS and bool(re.search(r"[^\W\d]{3}.*[\w?)]\Z", text))
    following = sentences.marked[paragraph.stop : paragraph.stop + 3]
    leads_to_prose = any(len(one.split()) >= _FEWEST_PROSE_WORDS for one in following)
    return is_short and leads_to_prose and not (_MARK.search(text) or text[0].islower())
