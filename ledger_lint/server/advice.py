"""Puts advice, which is written for the command line, in the names of the tools."""

import re
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

_TOOLS = {
    "": "lint",
    "check": "lint",
    "--fix-hashes": "fix_hashes",
    "init": "create_ledger",
    "citations": "list_citations",
    "repair": "list_citations",
    "reanchor": "list_citations",
    "merge": "merge_ledgers",
    "add": "add_records",
    "update": "update_records",
    "update --header": "update_header",
    "withdraw": "withdraw_records",
    "find": "find_records",
    "unsupported": "report_unsupported",
    "source list": "list_sources",
    "source fetch": "fetch_sources",
    "source search": "search_source",
    "source read": "read_source",
    "source confirm": "confirm_quotes",
    "verify": "verify_citations",
    "review": "review_packet",
    "review --form": "review_packet",
    "review --packet": "review_packet",
    "review --submit": "submit_review",
    "export": "export_ledger",
    "summary": "summarize_ledger",
    "embed": "embed_ledger",
    "relink": "relink_html",
    "upgrade": "import_ledger",
    "import": "import_evidence",
}
"""By the words that choose a command. One that is not here is for a person, and so is an option that its
tool does not take."""
_ARGUMENTS = {"--records": "records_only", "--all": "ask_all", "--ledger": "path"}
_OF_ANOTHER_TOOL = ("force", "records_only")
"""Advice may name these without the command that they belong to."""
_SERVER_OPTIONS = ("--root", "--tools", "--schema-version")
_ADVICE_FIELDS = frozenset(
    (
        *("help", "message", "reason", "reasons", "state_reason", "todo", "next", "notes", "why_none"),
        *("not_checked", "problems", "lint", "warnings"),
    )
)
_FOR_BOTH = re.compile(
    r"""(?x)
      (?:`[^`]+`|--[a-z-]+) [ ]\( (`\w+`) [ ]over[ ]MCP\)       # `--force` (`force` over MCP)
    | `ledger-lint[^`]*` [ ]or[ ]the[ ] (`\w+`) [ ]tool         # `ledger-lint withdraw` or the `x` tool
    | [ ]\(--[^()]+[ ]on[ ]the[ ]command[ ]line\)               # (--title on the command line)
    """
)
_MENTION = re.compile(
    r"""(?x)
      (?P<verb>\b[Rr]un[ ])?
      `(?: ledger-lint(?P<command>(?:[ ][^`]*)?) | (?P<bare>reanchor|repair|embed[ ]-[^`]+) )`
    | `(?P<option>--[a-z][a-z-]+) (?:[ ](?P<value>[^`]+))?`
    | `[^`]*`                                                   # anything else that is quoted stays
    | (?<=[ ]) (?P<plain>--[a-z][a-z-]+) (?=[ ,.]|\Z)
    """
)


class Adviser(NamedTuple):
    arguments: Mapping[str, Collection[str]]
    """Those of every tool, offered or not."""
    offered: Collection[str]
    called: str

    def within(self, result: Any, is_advice: bool = True) -> Any:
        """A result with its advice reworded. Records, sentences and source text stay as they are."""
        if isinstance(result, str):
            return self.reworded(result) if is_advice else result
        if isinstance(result, list | tuple):
            return [self.within(one, is_advice) for one in result]
        if not isinstance(result, dict) or "provenance" in result or "schema_version" in result:
            return result
        return {name: self.within(value, name in _ADVICE_FIELDS) for name, value in result.items()}

    def reworded(self, text: str) -> str:
        text = _FOR_BOTH.sub(lambda found: found[1] or found[2] or "", text)
        return _MENTION.sub(lambda found: self._mention(found, is_about_git="`git " in text), text)

    def _mention(self, found: re.Match[str], is_about_git: bool) -> str:
        if (command := found["bare"] or found["command"]) is not None:
            return self._command(command.strip(), found["verb"] or "")
        option = found["option"] or found["plain"]
        if not option or option in _SERVER_OPTIONS or is_about_git:
            return found[0]
        name = _argument_for(option)
        if name in _OF_ANOTHER_TOOL or name in self.arguments.get(self.called, ()):
            return f"`{name}: {found['value']}`" if found["value"] else f"`{name}`"
        return f"{found[0]} (for a person, on the command line)"

    def _command(self, command: str, verb: str) -> str:
        if re.fullmatch(r"rule( [a-z-]+)?", command):
            return (
                f"{_in_place_of(verb, 'read')}the resource ledger-lint://rules{command[4:].replace(' ', '/')}"
            )
        tool, given = _split(re.findall(r"""(?:"[^"]*"|'[^']*'|\S)+""", command))
        options = [_argument_for(word) for word in given if word.startswith("--")]
        if tool is None or not set(options) <= set(self.arguments.get(tool, ())):
            why = "only a person can do this"
        elif tool not in self.offered:
            why = "`--tools core` leaves its tool out"
        else:
            return f"{_in_place_of(verb, 'call')}`{tool}`{_details(given)}"
        return f"{_in_place_of(verb, 'ask the user to run')}`{f'ledger-lint {command}'.strip()}` ({why})"


def _split(words: list[str]) -> tuple[str | None, list[str]]:
    """The tool for a command, and the words that are left for its arguments."""
    for at, word in enumerate(words[1:], 1):
        if (at == 1 or word.startswith("--")) and (tool := _TOOLS.get(f"{words[0]} {word}")):
            return tool, [*words[1:at], *words[at + 1 :]]
    return _TOOLS.get(words[0] if words else ""), words[1:]


def _argument_for(option: str) -> str:
    return _ARGUMENTS.get(option) or option.removeprefix("--").replace("-", "_")


def _details(words: list[str]) -> str:
    """`R-0001 --reason TEXT --undo` is ` (R-0001, reason: TEXT, undo: true)`."""
    parts: list[str] = []
    for before, word in zip(["", *words], words, strict=False):
        if word.startswith("--"):
            parts.append(f"{_argument_for(word)}: true")
        elif before.startswith("--") and before != "--undo":
            parts[-1] = f"{_argument_for(before)}: {word}"
        else:
            parts.append(word)
    return f" ({', '.join(parts)})" if parts else ""


def _in_place_of(verb: str, words: str) -> str:
    return verb and f"{words.capitalize() if verb[0].isupper() else words} "
