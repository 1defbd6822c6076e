"""`.ledger-lint/unsupported`: the citations of which someone said "I looked, and it does not say so"."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from ledger_lint.ledger.signature import SIGNATURE, Signature
from ledger_lint.own_files import TEXT, OwnFormat
from ledger_lint.project.model import Project
from ledger_lint.project.own_folder import UNSUPPORTED, own_lines

if TYPE_CHECKING:
    from ledger_lint.manuscript.claims.coverage import Coverage

FORMAT = OwnFormat(1, {"key": TEXT, "sentence": TEXT, "note": TEXT, "reported": SIGNATURE})


class Unsupported(NamedTuple):
    key: str
    sentence: str
    note: str
    reported: Signature

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> "Unsupported":
        return cls(fields["key"], fields["sentence"], fields["note"], Signature(**fields["reported"]))

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"reported": self.reported.to_json()}

    def is_about(self, coverage: "Coverage", number: int) -> bool:
        """Whether this citation is of the reported work, in a sentence that still says the same."""
        key = coverage.manuscript.citations[number].key
        is_same_work = coverage.name_of(key) == coverage.name_of(self.key)
        return is_same_work and coverage.is_cited_for(number, self.sentence)


def all_reports(project: Project) -> list[Unsupported]:
    return list(map(Unsupported.of, own_lines(project, UNSUPPORTED, FORMAT).entries))


def reports_on(project: Project, coverage: "Coverage") -> dict[int, Unsupported]:
    """By the number of each citation that is reported."""
    by_name: dict[str, list[Unsupported]] = {}
    for report in all_reports(project):
        by_name.setdefault(coverage.name_of(report.key), []).append(report)
    return {
        number: report
        for number, citation in enumerate(coverage.manuscript.citations if by_name else ())
        for report in by_name.get(coverage.name_of(citation.key), ())
        if report.is_about(coverage, number)
    }
