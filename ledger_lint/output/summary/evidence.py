"""One record as the page shows it. It may break the schema."""

import re
from collections.abc import Iterator, Mapping, Sequence

from ledger_lint.checks.ledger.rules.required import lacking_evidence
from ledger_lint.identifiers import doi_link, is_doi
from ledger_lint.ledger.model import Entry
from ledger_lint.ledger.signature import Signature
from ledger_lint.manuscript.claims.anchors import Anchor
from ledger_lint.manuscript.claims.drafting import short_name
from ledger_lint.output.summary import labels
from ledger_lint.output.summary.model import Checked, Evidence, Heading, Hyperlink, Label, Quote
from ledger_lint.registries.model import Standing

_REMARKS = {
    "justification": "Why",
    "contestable_reason": "Common ground",
    "no_identifier_reason": "No identifier",
    "note": "Note",
}
_READ_VIA = {
    "pdf": "read as PDF",
    "web": "read on the web",
    "zotero-fulltext": "read in Zotero",
    "human": "read by a person",
    "memory": "not read",
}


def evidence_of(record: Entry, heading: Heading, checked: Checked) -> Evidence:
    """What the record says and, if it is live, what the checks made of it."""
    written = _as_written(record, heading, checked)
    return written if record.withdrawn else _with_checks(written, record, checked)


def _as_written(record: Entry, heading: Heading, checked: Checked) -> Evidence:
    key = record.text("key") or "(no key)"
    entry = checked.bibliography.get(key)
    return Evidence(
        id=record.id or "",
        key=key,
        is_own_work=_artifact(record) is not None,
        citation=short_name(entry) or key,
        title=entry and entry.title,
        place=", ".join(_place(record)),
        links=list(_links(record)),
        relation=labels.relation_of(record),
        heading=heading,
        anchor=Anchor.of(record.get("anchor")),
        quote=_quote(record, None, is_whole=not checked.ledger.is_redacted),
        remarks=[(name, text) for field, name in _REMARKS.items() if (text := record.text(field))],
        history=[_origin(record, checked.is_anonymous)],
        by_agent=record.text("provenance", "by_type") == "agent",
        quote_hash=record.text("quote_hash"),
        withdrawn=record.text("withdrawn"),
    )


def _with_checks(written: Evidence, record: Entry, checked: Checked) -> Evidence:
    id, own = written.id, checked.states[record]
    pair, found = checked.pairs.get(id), checked.quotes.get(id)
    tier, verdicts = _verdicts(id, checked)
    findings = [label for rule, label in labels.FINDINGS.items() if (id, rule) in checked.findings]
    return written._replace(
        sentence=own.sentence,
        quote=_quote(record, pair and pair.context, is_whole=not checked.ledger.is_redacted),
        remarks=[*written.remarks, *_remarks_of_checks(id, checked)],
        history=[*written.history, *own.edits],
        by_agent=written.by_agent or own.is_edited_by_agent,
        tier=None if written.is_own_work else tier,
        quote_check=labels.QUOTES[found.label if found else "not checked"] if _has_quote(record) else None,
        other_checks=[*verdicts, *findings, *_gaps(record, checked.ledger.own_level)],
    )


def _verdicts(id: str, checked: Checked) -> tuple[Label, Sequence[Label]]:
    """How the reference stands with the registries, and what else they and the reviewer said."""
    standing, judgement = checked.standings.get(id), checked.judgements.get(id)
    support = judgement.support if judgement else ""
    if standing and standing.tier == "T4" and support == "faithful":
        support = ""  # no reviewer can vouch for a source that does not exist
    others = [labels.RETRACTED if standing and standing.retracted else None, labels.SUPPORT.get(support)]
    return labels.of_standing(standing), list(filter(None, others))


def _remarks_of_checks(id: str, checked: Checked) -> Iterator[tuple[str, str]]:
    if (standing := checked.standings.get(id)) and standing.reason and _is_at_fault(standing):
        yield "Registry", f"{standing.reason[0].upper()}{standing.reason[1:]}."
    if (judgement := checked.judgements.get(id)) and judgement.note:
        yield "Reviewer", judgement.note
    if (found := checked.quotes.get(id)) and found.detail and found.label != "not checked":
        yield "Quote check", found.sentence
    if (pair := checked.pairs.get(id)) and pair.marks:
        yield "Take care", " ".join(pair.marks)


def _is_at_fault(standing: Standing) -> bool:
    return standing.tier in ("T3", "T4") or standing.not_found or standing.differs


def _has_quote(record: Entry) -> bool:
    return bool(record.text("quote") or record.text("quote_hash"))


def _gaps(record: Entry, level: str) -> Iterator[Label]:
    if lacking_evidence(record, level):
        yield labels.INCOMPLETE if _has_quote(record) else labels.NO_QUOTE
    if record.text("retrieved_via") == "memory":
        yield labels.FROM_MEMORY


def _origin(record: Entry, is_anonymous: bool) -> str:
    writer = Signature.of_writer(record)
    parts = [
        f"Recorded by: {labels.who(writer, is_anonymous)}",
        writer.date,
        _READ_VIA.get(record.text("retrieved_via") or ""),
    ]
    return " · ".join(filter(None, parts))


def _artifact(record: Entry) -> tuple[str, ...] | None:
    return next((path for path in (("analysis", "report"), ("source_code",)) if record.get(*path)), None)


def _place(record: Entry) -> Iterator[str]:
    if artifact := _artifact(record):
        yield from filter(None, [record.text(*artifact, "locator")])
    for part, name in (("page", "p."), ("section", "section"), ("figure", "figure"), ("table", "table")):
        if isinstance(value := record.get("locator", part), str | int):
            is_named = str(value).lower().startswith((name, part, "pp.", "fig."))
            yield str(value) if is_named else f"{name} {value}"


def _links(record: Entry) -> Iterator[Hyperlink]:
    if doi := record.text("doi"):
        yield Hyperlink(f"doi:{doi}", doi_link(doi)) if is_doi(doi) else Hyperlink(doi, None)
    artifact = _artifact(record)
    for address in filter(None, [record.text("url"), record.text(*artifact, "url") if artifact else None]):
        yield Hyperlink(address, address if re.fullmatch(r"https?://\S+", address) else None)
    if isbn := record.text("isbn"):
        yield Hyperlink(f"ISBN {isbn}", None)
    if artifact and (path := record.text(*artifact, "path")):
        yield Hyperlink(re.split(r"[/\\]", path)[-1], None)


def _quote(record: Entry, context: Mapping[str, str] | None, is_whole: bool) -> Quote | None:
    """In the source's own words and surroundings, unless the record's focus cannot be marked in those."""
    text, focus = record.text("quote"), record.text("quote_focus")
    prefix, suffix = record.text("quote_prefix"), record.text("quote_suffix")
    prefix, suffix = f"{prefix} " if prefix else "", f" {suffix}" if suffix else ""
    if context:
        prefix, suffix = context["before"], context["after"]
        if not (is_whole and focus) or focus in context["passage"]:
            text = context["passage"]
    if text is None:
        return None
    before, focus, after = text.partition(focus) if focus and text.count(focus) == 1 else (text, "", "")
    return Quote(prefix, before, focus, after, suffix)
