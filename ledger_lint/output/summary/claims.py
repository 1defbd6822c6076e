"""From records to the claims and evidence that the page shows. Records may break the schema."""

import re
from collections.abc import Iterator, Mapping, Sequence

from ledger_lint.identifiers import doi_link, is_doi
from ledger_lint.ledger.model import Entry
from ledger_lint.manuscript.claims.anchors import Anchor
from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.output.summary import labels
from ledger_lint.output.summary.model import Checked, Claim, Evidence, Hyperlink, Label, Quote
from ledger_lint.review.verdict import tier_after_review

_REMARKS = {
    "justification": "Why",
    "contestable_reason": "Not in dispute",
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


def claims_of(checked: Checked) -> list[Claim]:
    groups: dict[object, list[Entry]] = {}
    for record in checked.ledger.records:
        # Records that share an id but not the wording must not be shown under one another's claim.
        groups.setdefault((record.text("claim_id"), record.text("claim")), []).append(record)
    claims: dict[str, Claim] = {}
    for number, records in enumerate(groups.values(), 1):
        id = records[0].text("claim_id") or ""
        name = id if re.fullmatch(r"C-[0-9]{1,20}", id) and id not in claims else f"claim-{number}"
        claims[name] = _claim(number, name, records[0], [_evidence(one, checked) for one in records])
    return list(claims.values())


def _claim(number: int, name: str, first: Entry, evidence: Sequence[Evidence]) -> Claim:
    relations = {one.relation for one in evidence if not one.withdrawn}
    is_unbacked = first.get("contestable") is not False and relations == {labels.CONTRARY}
    return Claim(
        number=number,
        id=first.text("claim_id"),
        name=name,
        text=first.text("claim") or "(The claim is missing.)",
        kind=first.text("claim_type") or "",
        importance=first.text("importance"),
        importance_reason=first.text("importance_reason"),
        evidence=evidence,
        gaps=[labels.ONLY_CONTRARY] if is_unbacked else [],
    )


def _evidence(record: Entry, checked: Checked) -> Evidence:
    id, key = record.id or "", record.text("key") or "(no key)"
    is_live, is_own_work = not record.withdrawn, _artifact(record) is not None
    entry, standing = checked.bibliography.get(key), checked.standings.get(id) if is_live else None
    pair, answer = (checked.pairs.get(id), checked.judgements.get(id)) if is_live else (None, None)
    support = answer.support if answer else ""
    remarks = [(name, text) for field, name in _REMARKS.items() if (text := record.text(field))]
    if standing and standing.reason and standing.tier in ("T3", "T4"):
        remarks.append(("Registry", f"{standing.reason[0].upper()}{standing.reason[1:]}."))
    if answer and answer.note:
        remarks.append(("Reviewer", answer.note))
    found = checked.quotes.get(id) if is_live else None
    if found and found.detail and found.label != "not checked":
        remarks.append(("Quote check", found.sentence))
    if pair and pair.marks:
        remarks.append(("Take care", " ".join(pair.marks)))
    tier = tier_after_review(standing.tier, support) if standing else None
    if tier == "T4" and support == "faithful":
        support = ""  # no reviewer can vouch for a source that does not exist
    has_quote = is_live and bool(record.text("quote") or record.text("quote_hash"))
    others = [labels.RETRACTED if standing and standing.retracted else None, labels.SUPPORT.get(support)]
    others += [label for rule, label in labels.FINDINGS.items() if is_live and (id, rule) in checked.findings]
    return Evidence(
        id=id,
        key=key,
        is_own_work=is_own_work,
        citation=_citation(entry) or key,
        title=entry and entry.title,
        place=", ".join(_place(record)),
        links=list(_links(record)),
        relation=labels.RELATIONS.get(record.text("relation") or "", labels.NO_RELATION),
        anchor=Anchor.of(record.get("anchor")),
        sentence=pair and pair.sentence,
        quote=_quote(record, pair and pair.context, is_whole=not checked.ledger.is_redacted),
        remarks=remarks,
        tier=labels.TIERS[tier or "unresolved"] if is_live and not is_own_work else None,
        quote_check=labels.QUOTES[found.label if found else "not checked"] if has_quote else None,
        other_checks=list(filter(None, others)),
        gaps=list(_gaps(record)) if is_live else [],
        origin=_origin(record),
        by_agent=record.text("provenance", "by_type") == "agent",
        quote_hash=record.text("quote_hash"),
        withdrawn=record.text("withdrawn"),
    )


def _citation(entry: BibEntry | None) -> str | None:
    if not (entry and entry.authors):
        return None
    names = [author.partition(",")[0] for author in entry.authors]
    who = f"{names[0]} et al." if len(names) > 2 else " and ".join(names)
    return f"{who} ({entry.year})" if entry.year else who


def _artifact(record: Entry) -> tuple[str, ...] | None:
    return next((path for path in (("analysis", "report"), ("source_code",)) if record.get(*path)), None)


def _place(record: Entry) -> Iterator[str]:
    if artifact := _artifact(record):
        yield from filter(None, [record.text(*artifact, "locator")])
    for part, name in (("page", "p."), ("section", "section"), ("figure", "figure"), ("table", "table")):
        if isinstance(value := record.get("locator", part), str | int):
            yield (
                str(value)
                if str(value).lower().startswith((name, part, "pp.", "fig."))
                else f"{name} {value}"
            )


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


def _gaps(record: Entry) -> Iterator[Label]:
    if record.get("contestable") is not False:
        if not (record.text("quote") or record.text("quote_hash")):
            yield labels.NO_QUOTE
        elif not (record.text("justification") and any(_place(record))):
            yield labels.INCOMPLETE
    if record.text("retrieved_via") == "memory":
        yield labels.FROM_MEMORY


def _origin(record: Entry) -> str:
    who = record.text("provenance", "by") or "an unnamed writer"
    if record.text("provenance", "by_type") == "agent":
        who += f" ({', '.join(filter(None, ['AI agent', record.text('provenance', 'model')]))})"
    parts = [f"Recorded by: {who}", record.text("provenance", "date")]
    return " · ".join(filter(None, [*parts, _READ_VIA.get(record.text("retrieved_via") or "")]))
