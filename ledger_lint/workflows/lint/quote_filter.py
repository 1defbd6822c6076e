"""Takes source text out of the authors' own words, before those go where anyone may read them."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

from ledger_lint.ledger.brevity import FEWEST_LETTERS
from ledger_lint.ledger.copied import RUN, LongRuns, Run, RunIndex
from ledger_lint.ledger.hashes import HashSearch
from ledger_lint.ledger.model import QUOTE_FIELDS, Entry
from ledger_lint.text.folding import bare_letters

HIDDEN = "(words of a quote)"
_LONGEST = 5000
"""No more of a text is searched, or shown."""


class QuoteFilter:
    """Where only an export is at hand, a whole quote is still known by its hash."""

    def __init__(self, records: Sequence[Entry], manuscripts: Sequence[str]) -> None:
        quotes = (
            (bare_letters(one.text(field) or ""), one, RUN) for one in records for field in QUOTE_FIELDS
        )
        self._short_runs, self._long_runs = RunIndex(quotes), LongRuns(records)
        self._hashes = HashSearch({one.text("quote_hash") or "" for one in records})
        self._own = bare_letters(" ".join(manuscripts)) if self._short_runs else ""

    def shown(self, text: str) -> str:
        """A paper shares phrases with its sources, so of its own wording only a long quotation is hidden."""
        words = list(re.finditer(r"\S+", text := text[:_LONGEST]))
        letters = [bare_letters(word[0]) for word in words]
        runs = [(run.offset, run.offset + len(run.letters)) for run in self._runs("".join(letters))]
        whole = list(self._hashes.spans(text, FEWEST_LETTERS))
        starts = list(accumulate(map(len, letters), initial=0))

        def is_quoted(number: int) -> bool:
            in_run = any(start < starts[number + 1] and starts[number] < end for start, end in runs)
            return in_run or any(one.start <= words[number].start() < one.end for one in whole)

        groups = groupby(range(len(words)), is_quoted)
        return " ".join(HIDDEN if hide else " ".join(words[at][0] for at in some) for hide, some in groups)

    def _runs(self, letters: str) -> Iterator[Run[Entry]]:
        """The index gives a run only once, though the text may repeat it."""
        found = [run for run in self._short_runs.in_letters(letters) if run.letters not in self._own]
        for run in (*found, *self._long_runs.in_letters(letters)):
            yield from (run._replace(offset=one.start()) for one in re.finditer(run.letters, letters))
