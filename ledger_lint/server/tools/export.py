"""The tool that exports a ledger."""

from typing import Annotated, Literal

from pydantic import Field

from ledger_lint.document.model import format_of
from ledger_lint.errors import Refused
from ledger_lint.server.arguments import LedgerPath, NewFile
from ledger_lint.server.levels import FullByDefault, reference_level
from ledger_lint.server.toolbox import Object, Toolbox
from ledger_lint.store.exchange import export


def register(tools: Toolbox) -> None:
    @tools.writes(destructive=True)
    def export_ledger(
        path: LedgerPath,
        out: NewFile,
        level: FullByDefault = None,
        format: Annotated[
            Literal["jsonl", "json", "yaml"] | None,
            Field(description="By default by the name of `out`."),
        ] = None,
        include_withdrawn: bool = False,
        max_words: Annotated[
            int | None, Field(description="1 to 25 words a quote; only with `masked`.")
        ] = None,
        force: Annotated[bool, Field(description="Replace an earlier export of this level.")] = False,
    ) -> Object:
        """Write a copy of a ledger for others.

        `full` keeps whole quotes and is private. `masked` keeps a few words of each quote and `locator` none;
        these may be published, and are refused if any other field repeats source text.
        """
        file, target = tools.path(path), tools.path(out)
        named = reference_level(tools, file, level)
        if force and (earlier := export.earlier_export(target)) and earlier.level != named:
            raise Refused(
                f"{target.name} was left alone. To replace it, ask for its level, `{earlier.level}`."
            )
        extent = export.Extent(named, max_words, include_withdrawn)
        chosen = format or format_of(target) or "jsonl"
        done = export.export_ledger(file, target, extent, tools.options, force, chosen)
        tools.warn(done.warnings)
        return {"path": str(done.path), "level": done.level, "format": done.format, "records": done.records}
