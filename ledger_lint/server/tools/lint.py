"""Tools that check, and the one that mends hashes."""

from typing import Annotated

from pydantic import Field

from ledger_lint.engine import run
from ledger_lint.findings import Finding, NotChecked
from ledger_lint.project.model import Project
from ledger_lint.project.own_folder import is_set_up
from ledger_lint.server.arguments import LedgerPath, Limit, Offset, Related, WholeRecord
from ledger_lint.server.toolbox import Object, Toolbox
from ledger_lint.store import write
from ledger_lint.store.records import queries
from ledger_lint.store.records.fix import Fixing, fix_and_lint
from ledger_lint.workflows.share.cross_check import Against, cross_check

_NOT_JUDGED = "This does not judge whether each citation is backed, or its sentence has changed. Call `lint`."


def register(tools: Toolbox) -> None:
    def errors_of(validation: queries.Validation) -> list[str]:
        tools.warn(validation.warnings)
        return validation.errors

    def tell_limits(path: str) -> None:
        """Where the hook will judge more, an empty result must not be taken for its pass."""
        if is_set_up(Project.of(tools.path(path), tools.options)):
            tools.warn([_NOT_JUDGED])

    @tools.reads()
    def lint(
        path: Annotated[str, Field(description="A folder, a ledger or a manuscript.")] = ".",
        public: Annotated[bool, Field(description="Treat ledgers as public.")] = False,
        offset: Offset = 0,
        limit: Limit = 25,
    ) -> Object:
        """Check ledgers, with their manuscripts and sources, as the commit hook does. Offline.

        Returns `findings`, `not_checked` (neither passed nor failed) and `summary`. Pages go through the
        first two in turn.
        """
        report = run.lint([tools.path(path)], tools.options._replace(public=public))
        if not (report.summary["ledgers"] or report.findings or report.not_checked):
            tools.tell_of_no_ledger(tools.path(path))
        entries = tools.page_of([*report.findings, *report.not_checked], offset, limit)
        findings = tuple(one for one in entries if isinstance(one, Finding))
        not_checked = tuple(one for one in entries if isinstance(one, NotChecked))
        return report._replace(findings=findings, not_checked=not_checked).to_json()

    @tools.reads()
    def validate_ledger(path: LedgerPath, related: Related = None) -> list[str]:
        """The errors in a ledger's own format; empty if it is valid. It does not judge whether citations have
        records, sentences have changed or quotes are in their sources: `lint` does.
        """
        tell_limits(path)
        as_given = {tools.path(name): name for name in reversed(related or ())}
        return errors_of(
            queries.validate_ledger(tools.path(path), tools.relating(related), as_given.__getitem__)
        )

    @tools.reads(online=True)
    def check_ledger(
        path: LedgerPath,
        work: str | None = None,
        revision: str | None = None,
        bibliography: str | None = None,
        sources: dict[str, str] | None = None,
        include_withdrawn: bool = False,
        source_urls: dict[str, str] | None = None,
    ) -> Object:
        """List the ids of records with `gaps`. Also, if given: anchors that the file `work` lacks, records
        of another `revision`, keys not in `bibliography`, and quotes not in `sources` (key to whole text)
        or at `source_urls` (key to URL, downloaded). It does not judge whether citations have records,
        sentences have changed or quotes back their claims, and confirms no quote for `lint`.
        """
        tell_limits(path)
        paths = tools.optional_path(work), tools.optional_path(bibliography)
        against = Against(paths[0], revision, paths[1], sources, source_urls)
        return cross_check(tools.path(path), against, include_withdrawn, tools.options)

    @tools.reads()
    def validate_record(record: WholeRecord) -> list[str]:
        """The errors in one whole record; empty if it is valid. `add_record` validates by itself."""
        return errors_of(queries.validate_record(record))

    @tools.writes(destructive=True, idempotent=True)
    def fix_hashes(
        path: LedgerPath,
        dry_run: Annotated[bool, Field(description="Only say what would change.")] = False,
    ) -> Object:
        """Recompute wrong quote hashes and add missing ones. Returns `changes`, and what `lint` then finds.

        A wrong hash means that the quote was altered, and a new hash hides that. Compare each such quote
        with its source first.
        """
        file = tools.path(path)
        if not file.is_dir():
            write.read(file, tools.options)
        return fix_and_lint([file], tools.options, Fixing(hashes=True, dry_run=dry_run)).to_json()
