"""Tools that show the evidence to people: the summary, the paper with its evidence, and links to PDFs."""

from ledger_lint.server.arguments import LedgerPath, NewFile
from ledger_lint.server.levels import FullByDefault, reference_level
from ledger_lint.server.toolbox import Object, Toolbox
from ledger_lint.workflows.share.embed import EmbedOptions, Layout, embed
from ledger_lint.workflows.share.links import private_copies
from ledger_lint.workflows.share.links.resolve import Library
from ledger_lint.workflows.share.summary import summarize


def register(tools: Toolbox) -> None:
    @tools.writes()
    def summarize_ledger(
        path: LedgerPath, out: NewFile, level: FullByDefault = None, include_withdrawn: bool = False
    ) -> Object:
        """Write one self-contained HTML page for people: an overview, then each claim with its evidence,
        the sources' tiers and the review's verdict. Name `out` NAME.html.

        The level `full` shows whole quotes and is private; `masked` and `locator` may be shared.
        """
        file = tools.path(path)
        done = summarize(
            file, tools.path(out), reference_level(tools, file, level), include_withdrawn, tools.options
        )
        tools.warn(done.warnings)
        return done.to_json()

    @tools.writes()
    def embed_ledger(
        path: LedgerPath,
        work: str,
        out: NewFile,
        level: FullByDefault = None,
        layout: Layout = "endnotes",
        include_withdrawn: bool = False,
    ) -> Object:
        """Copy the rendered paper `work` (HTML, PDF or .docx) with each claim's evidence at its words.

        An HTML copy goes in the same folder. `full` is private. Tell the user what is `not_located`.
        """
        file = tools.path(path)
        asked = EmbedOptions(reference_level(tools, file, level), layout, include_withdrawn)
        done = embed(file, tools.path(work), tools.path(out), asked, tools.options)
        tools.warn(done.warnings)
        return done.to_json()

    @tools.writes(idempotent=True)
    def resolve_links(
        path: LedgerPath,
        link_file: str,
        folder: str | None = None,
        bibliography: str | None = None,
        include_withdrawn: bool = False,
        link_map: str | None = None,
    ) -> Object:
        """Find each record's file and page among the user's PDFs, in `folder` or by `link_map`, and write
        them to `link_file`. Both files are named NAME.private.json. Exports work too.
        """
        library = Library(*map(tools.optional_path, (folder, link_map, bibliography)))
        file, out = tools.path(path), tools.path(link_file)
        return private_copies.write_link_file(file, out, library, include_withdrawn, tools.options)

    @tools.writes(idempotent=True)
    def relink_html(
        html: str, folder: str | None = None, bibliography: str | None = None, link_map: str | None = None
    ) -> Object:
        """Copy a summary or embedded page to STEM.private.html, where each record opens the user's PDF."""
        library = Library(*map(tools.optional_path, (folder, link_map, bibliography)))
        return private_copies.relink(tools.path(html), library, tools.options)
