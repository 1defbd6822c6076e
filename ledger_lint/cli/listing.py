"""The list of commands in `--help`."""

from collections.abc import Mapping, Sequence

import click


class Listing(click.Group):
    """click's own list is alphabetical, and cuts each summary off at the end of its line."""

    def sections(self) -> Mapping[str, Sequence[str]]:
        return {"Commands": list(self.commands)}

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.list_commands(ctx)))
        for heading, names in self.sections().items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), self._summary(ctx, name)) for name in names])

    def _summary(self, ctx: click.Context, name: str) -> str:
        command = self.get_command(ctx, name)
        first_paragraph = (command.help or "").partition("\n\n")[0] if command else ""
        return " ".join(first_paragraph.split())
