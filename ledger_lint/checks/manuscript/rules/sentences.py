"""The Manuscript rules about what a sentence says: is it still what was backed, and did its source say it?"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ledger_lint.checks.manuscript.rules.anchors import ANCHOR_MISSING, UNCOVERED_CITATION, place_of
from ledger_lint.findings import Point, Problem, Rule
from ledger_lint.ledger.brevity import FEWEST_WORDS
from ledger_lint.ledger.hashes import normal_form
from ledger_lint.ledger.model import Entry
from ledger_lint.text.messages import some_of
from ledger_lint.text.words import is_negation

if TYPE_CHECKING:
    from ledger_lint.ledger.signature import Signature
    from ledger_lint.manuscript.claims.statements import Difference
    from ledger_lint.manuscript.model import Citation

SENTENCE_CHANGED = Rule(
    "sentence-changed",
    "Manuscript",
    "A backed sentence was changed, and nobody has accepted the change.",
    """Each sentence is remembered as it stood when its record was made or last accepted. Regional spelling,
punctuation, markup, a word such as "However", and moving or repeating the sentence do not count. Any other
change does, until someone accepts it. Where no sentence is remembered, as for a record that was written by
hand, it is taken from the commit that `--since` names.

Run `ledger-lint repair`, which shows the quote beside the new sentence. Accept the change if the quote still
backs it. Otherwise pick another passage there, or restore the sentence.""",
    depends_on=ANCHOR_MISSING.name,
    is_open_work=True,
)
UNSUPPORTED_CITATION = Rule(
    "unsupported-citation",
    "Manuscript",
    "Someone looked, and reported that the source does not back the sentence.",
    """A person does that with `ledger-lint unsupported`, and an agent with the tool `report_unsupported`.
`ledger-lint repair` shows the note that says what the source has instead.

Cite another work, or make the sentence say what this one does. If the report is mistaken, take it back with
`ledger-lint unsupported KEY --undo`.""",
    depends_on=UNCOVERED_CITATION.name,
)
OWN_FILE_DAMAGED = Rule(
    "own-file-damaged",
    "Manuscript",
    "A remembered sentence or a report of an unsupported citation cannot be read.",
    """They are kept in the folder `.ledger-lint`. Without them, a changed sentence or a disputed citation
would pass unseen.

Undo the edit, or take the file back from git or a backup. If a newer ledger-lint wrote the line, upgrade.""",
)
RULES = (SENTENCE_CHANGED, UNSUPPORTED_CITATION)

NOT_REMEMBERED = "its sentence is not remembered, so a change would go unseen; run `ledger-lint repair`"
_MOST_CHANGES_SHOWN, _MOST_WORDS_SHOWN = 3, 8


def sentence_changed(records: Sequence[Entry], place: Point, changes: str) -> Problem:
    first, *others = records
    also = f" It is also the sentence of {some_of([str(one.id) for one in others])}." if others else ""
    message = f"Its sentence has changed: {changes}.{also}"
    help = "Run `ledger-lint repair`, and say whether the quote still backs it."
    return Problem(SENTENCE_CHANGED, place, message, help, first.id, ledger=first.document.file)


def described(difference: "Difference", unshown: str = "") -> str:
    """The changes as a clause. A manuscript may quote its source, so words in `unshown` are only counted."""

    def shown(text: str) -> str:
        words = text.split()
        start = " ".join(words[:_MOST_WORDS_SHOWN])
        if len(words) >= FEWEST_WORDS and normal_form(start) in normal_form(unshown):
            return f"{len(words):,} words of the quote"
        rest = words[_MOST_WORDS_SHOWN:]
        negations = [word for word in rest if is_negation(word.lower().strip(",;."))]
        return f"“{' … '.join([start, *negations[:1], '']).strip() if rest else start}”"

    def phrase(old: str, new: str) -> str:
        if old and new:
            return f"{shown(old)} became {shown(new)}"
        return f"{shown(old)} went" if old else f"{shown(new)} came in"

    phrases = [phrase(*change) for change in difference.words[:_MOST_CHANGES_SHOWN]]
    more = ["and more"] if len(difference.words) > _MOST_CHANGES_SHOWN else []
    return ", ".join([*difference.others, *phrases, *more])


def unsupported_citation(citation: "Citation", reporter: "Signature", citations: int) -> Problem:
    message = f"`{citation.key}` does not back this sentence, as {reporter.who} reported on {reporter.date}."
    help = "Cite another work, or correct the sentence. `ledger-lint repair` shows their note."
    return Problem(
        UNSUPPORTED_CITATION, place_of(citation), message, help, key=citation.key, citations=citations
    )
