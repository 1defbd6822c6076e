"""Tools that check, and the one that mends hashes."""

from typing import Annotated

from pydantic import Field

from ledger_lint.engine import run
from ledger_lint.server.arguments import LedgerPath, WholeRecord
from ledger_lint.server.toolbox import Object, Toolbox
from ledger_lint.store import queries, write
from ledger_lint.store.fix import Fixing, fix_and_lint


def register(tools: Toolbox) -> None:
    def errors_of(validation: queries.Validation) -> list[str]:
        tools.warn(validation.warnings)
        return validation.errors

    @tools.reads()
    def lint(
        path: Annotated[str, Field(description="A folder, a ledger or a manuscript.")] = ".",
        public: Annotated[
            bool, Field(description="Treat every ledger as public, except `private` ones.")
        ] = False,
    ) -> Object:
        """Check ledgers, with their manuscripts and sources, as the `ledger-lint` command does. Offline.

        Returns `findings` (each with its rule, place, record and `help`), `not_checked` and `summary`.
        What is under `not_checked` has neither passed nor failed.
        """
        return run.lint([tools.path(path)], tools.options._replace(public=public)).to_json()

    @tools.reads()
    def validate_ledger(path: LedgerPath) -> list[str]:
        """The errors in a ledger itself; empty if it is valid. `lint` also checks manuscript and sources."""
        return errors_of(queries.validate_ledger(tools.path(path), tools.options))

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
        report = fix_and_lint([file], tools.options, Fixing(hashes=True, dry_run=dry_run))
        return {"changes": [], **report.to_json()}
