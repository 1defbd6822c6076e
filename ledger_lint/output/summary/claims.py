"""The claims that the page shows, and the sentences that are open or disputed, each with its state."""

import re
from collections.abc import Iterator, Mapping, Sequence

from ledger_lint.engine.states import CitationState
from ledger_lint.ledger.model import Entry
from ledger_lint.manuscript.claims.drafting import short_name
from ledger_lint.output.summary import labels
from ledger_lint.output.summary.evidence import evidence_of
from ledger_lint.output.summary.model import (
    Checked,
    Citation,
    Claim,
    Doubt,
    Heading,
    Label,
    Sentence,
    Unsettled,
)

_NO_CLAIM = "(The claim is missing.)"


def claims_of(checked: Checked) -> list[Claim]:
    painter = _Painter(checked)
    return [
        Claim(
            number=number,
            id=records[0].text("claim_id"),
            name=name,
            text=records[0].text("claim") or _NO_CLAIM,
            kind=records[0].text("claim_type") or "",
            importance=records[0].text("importance"),
            importance_reason=records[0].text("importance_reason"),
            evidence=[evidence_of(one, painter.heading(one), checked) for one in records],
            label=labels.worst(map(painter.label_in_the_paper, records)),
        )
        for number, (name, records) in enumerate(_records_by_claim(checked).items(), 1)
    ]


def _records_by_claim(checked: Checked) -> dict[str, list[Entry]]:
    """By the claim's name."""
    groups: dict[object, list[Entry]] = {}
    for record in checked.ledger.records:
        # Records that share an id but not the wording must not be shown under one another's claim.
        groups.setdefault((record.text("claim_id"), record.text("claim")), []).append(record)
    named: dict[str, list[Entry]] = {}
    for number, records in enumerate(groups.values(), 1):
        id = records[0].text("claim_id") or ""
        named[id if re.fullmatch(r"C-[0-9]{1,20}", id) and id not in named else f"claim-{number}"] = records
    return named


class _Painter:
    """Chooses among the states that bear on a record. It works none out."""

    def __init__(self, checked: Checked) -> None:
        self._checked = checked
        self._covered: dict[Entry, list[Citation]] = {}
        self._unsettled: dict[int, list[Citation]] = {}
        """By the number of their sentence."""
        for citation in checked.citations:
            for record in citation.records:
                self._covered.setdefault(record, []).append(citation)
            if _is_unsettled(citation.state):
                self._unsettled.setdefault(citation.sentence.numbers.start, []).append(citation)

    def label_in_the_paper(self, record: Entry) -> Label:
        """That of the citations that the record covers, or else its own."""
        if record.withdrawn:
            return labels.WITHDRAWN
        cited = [one.state for one in self._covered.get(record, ())]
        return _label(record, cited or [self._checked.states[record].state])

    def heading(self, record: Entry) -> Heading:
        if record.withdrawn:
            return _heading(record, labels.WITHDRAWN, [])
        own = self._checked.states[record]
        states = [own.state, *(self._told_to(record, one) for one in self._covered.get(record, ()))]
        label = _label(record, states)
        clauses = [one.reason for one in states if one == own.state or _is_unsettled(one)]
        return _heading(record, label, [*clauses, own.change, *self._others_in_its_sentence(record)])

    def _told_to(self, record: Entry, citation: Citation) -> CitationState:
        """The citation's state, with a reason that names the record at fault if that is another."""
        state = citation.state
        at_fault = [one for one in citation.records if self._checked.states[one].state.reason == state.reason]
        if at_fault and record not in at_fault:
            return state._replace(reason=f"in {at_fault[0].id or 'another record'}, {state.reason}")
        return state

    def _others_in_its_sentence(self, record: Entry) -> Iterator[str]:
        sentence = self._checked.states[record].sentence
        for number in sentence.numbers if sentence else ():
            for one in self._unsettled.get(number, ()):
                if record not in one.records:
                    yield f"the sentence's citation of {_cited(self._checked, one.key)} is {one.state.state}"


def _label(record: Entry, states: Sequence[CitationState]) -> Label:
    """Contrary evidence backs nothing, however sound its quote is."""
    found = [labels.STATES[one.state] for one in states]
    if labels.relation_of(record) == labels.CONTRARY:
        found.append(labels.CONTRARY)
    return labels.worst(found)


def _heading(record: Entry, label: Label, clauses: Sequence[str]) -> Heading:
    if label == labels.BACKED:
        relation = labels.relation_of(record).text
    elif label == labels.CONTRARY:
        relation = ""
    else:
        relation = labels.OFFERED_AS.get(record.text("relation") or "", "")
    return Heading(label, relation, "; ".join(dict.fromkeys(filter(None, clauses))))


def unsettled_of(checked: Checked) -> list[Unsettled]:
    """The disputed sentences, then the open ones, each in the manuscript's order."""
    groups: dict[Sentence | str, list[Doubt]] = {}
    for subject, doubt in _doubts(checked):
        groups.setdefault(subject, []).append(doubt)
    found = [
        Unsettled(
            name=f"sentence-{number}",
            label=labels.worst(one.label for one in doubts),
            text=subject if isinstance(subject, str) else subject.text,
            sentence=None if isinstance(subject, str) else subject,
            doubts=list(dict.fromkeys(doubts)),
        )
        for number, (subject, doubts) in enumerate(groups.items(), 1)
    ]
    return sorted(found, key=lambda one: labels.WORST_FIRST.index(one.label))


def _doubts(checked: Checked) -> Iterator[tuple[Sentence | str, Doubt]]:
    """Each with its sentence, or else with the text of its claim."""
    names = {record: name for name, records in _records_by_claim(checked).items() for record in records}
    for citation in (one for one in checked.citations if _is_unsettled(one.state)):
        own = {record: names[record] for record in citation.records}
        yield citation.sentence, _doubt(checked, citation.key, citation.state, own, citation.note)
    covering = {record for citation in checked.citations for record in citation.records}
    for record, one in checked.states.items():
        if record not in covering and _is_unsettled(one.state):
            doubt = _doubt(checked, record.text("key") or "(no key)", one.state, {record: names[record]})
            yield one.sentence or record.text("claim") or _NO_CLAIM, doubt


def _doubt(
    checked: Checked, key: str, state: CitationState, claims: Mapping[Entry, str], note: str = ""
) -> Doubt:
    """`claims` has its records, each with the name of its claim."""
    changes = (checked.states[record].change for record in claims)
    reason = "; ".join(dict.fromkeys(filter(None, [state.reason, *changes])))
    names = tuple(dict.fromkeys(claims.values()))
    return Doubt(labels.STATES[state.state], _cited(checked, key), reason, note, names)


def _is_unsettled(state: CitationState) -> bool:
    return labels.STATES[state.state] in labels.UNSETTLED


def _cited(checked: Checked, key: str) -> str:
    return short_name(checked.bibliography.get(key)) or key
