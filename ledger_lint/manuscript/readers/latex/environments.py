"""`\\begin` and `\\end`."""

import re

from ledger_lint.manuscript.bibliography.tex.syntax import Argument, Tex
from ledger_lint.manuscript.readers.latex import cites, listings, references, vocabulary
from ledger_lint.manuscript.readers.latex.scanner import Call, Handler, Scanner
from ledger_lint.manuscript.readers.unread import BY_COMMAND, IN_CODE, IN_SETTINGS


def _begin(scanner: Scanner, call: Call) -> int:
    tex = call.tex
    named = tex.group(call.at)
    if not named:
        return call.at
    name, at = tex[named].strip(), named.after
    kind = name.rstrip("*")
    scanner.in_preamble &= kind not in ("document", "abstract")
    if kind in scanner.verbatim:
        return _verbatim(scanner, call, name, at)
    if kind in references.LISTS and (body := tex.environment(name, at)):
        references.read_list(scanner, tex, body)
        return body.after
    if kind in ("refsection", "btSect") and (
        listed := tex.group(tex.after_options(at)) if kind == "btSect" else tex.option(at)
    ):
        references.add_bibliographies(scanner, call, listed)
        return listed.after
    if name in scanner.unexpanded:
        scanner.prose.miss_citation(BY_COMMAND, tex.source, call.start)
    at = _after_arguments(call, name, at)
    scanner.reading.pass_over(IN_SETTINGS, tex.source, named.after, at)
    if kind in vocabulary.FLOATS and not scanner.reading.is_too_deep and (body := tex.environment(name, at)):
        with scanner.prose.set_apart():
            scanner.scan(tex, body)
        return body.after
    scanner.open_tables += kind in vocabulary.TABLES
    scanner.open_inline_lists += name in vocabulary.INLINE_LISTS
    _divide(scanner, call, name)
    if kind.endswith("displaycquote"):
        quoting = cites.Command(False, True, arguments_before=int(kind != "displaycquote"))
        return scanner.cite(quoting, call._replace(at=named.after))
    return at


def _after_arguments(call: Call, name: str, at: int) -> int:
    tex, counts = call.tex, vocabulary.ENVIRONMENT_ARGUMENTS
    if number := counts.get(name) or counts.get(name.rstrip("*")):
        return tex.after_groups(at, number)
    option = tex.option(at) if tex.text.startswith(("[", " ["), at) else None
    return option.after if option and "cite" not in tex[option] else at


def _divide(scanner: Scanner, call: Call, name: str) -> None:
    if name.rstrip("*") in vocabulary.INSIDE_A_SENTENCE or name in vocabulary.INLINE_LISTS:
        scanner.prose.add(" ", call.tex.source, call.start)
    else:
        scanner.prose.end_paragraph()


def _verbatim(scanner: Scanner, call: Call, name: str, at: int) -> int:
    tex = call.tex
    body = tex.environment(name, at, verbatim=True)
    if not body:
        scanner.reading.miss(f"the `{name}` environment is never closed", call.position)
        return len(tex.text)
    if name == "comment":
        scanner.prose.aside(tex[body], tex.source, body.start)
    elif name.startswith("filecontents"):
        _embedded_file(scanner, call, body)
    else:
        _pass_over(scanner, tex, name.rstrip("*"), body)
        scanner.prose.end_paragraph()
    return body.after


def _pass_over(scanner: Scanner, tex: Tex, name: str, body: Argument) -> None:
    if name in scanner.listings:
        listings.read_environment(scanner, tex, body)
    elif name in vocabulary.PROGRAMS:
        scanner.reading.pass_over_code(tex.source, body.start, body.end, scanner.folders)
    elif name == "markdown":
        scanner.reading.pass_over(IN_CODE, tex.source, body.start, body.end)


def _embedded_file(scanner: Scanner, call: Call, body: Argument) -> None:
    tex = call.tex
    named = tex.group(tex.after_options(body.start))
    name = scanner.spelled_out(tex[named]).strip() if named else ""
    if name.endswith(".bib"):
        from ledger_lint.manuscript.bibliography.entries import bibtex

        scanner.embedded_files.add(name)
        scanner.reading.entries += bibtex.parse(tex[body], tex.source.file, call.position.line).entries


def _end(scanner: Scanner, call: Call) -> int:
    named = call.tex.group(call.at)
    if not named:
        return call.at
    name = call.tex[named].strip()
    if name.rstrip("*") in vocabulary.TABLES:
        scanner.open_tables = max(scanner.open_tables - 1, 0)
    _divide(scanner, call, name)
    if name in vocabulary.NUMBERED_EQUATIONS:
        scanner.prose.hole()
    if name in vocabulary.INLINE_LISTS:
        scanner.open_inline_lists = max(scanner.open_inline_lists - 1, 0)
    is_last = name == "document" and not _may_be_skipped(scanner, call, named.after)
    return len(call.tex.text) if is_last else named.after


def _may_be_skipped(scanner: Scanner, call: Call, after: int) -> bool:
    """Whether the command ends a branch of a conditional that cannot be decided."""
    tests = re.findall(r"\\(if[a-zA-Z]*)", call.tex.text[max(call.start - 500, 0) : call.start])
    is_in_branch = re.compile(r"\s*\\(?:fi|else)\b").match(call.tex.text, after)
    return bool(is_in_branch and tests and tests[-1] not in scanner.switches)


def _declare_verbatim(scanner: Scanner, call: Call) -> int:
    named = call.tex.group(call.tex.after_options(call.at))
    if named:
        scanner.verbatim.add(call.tex[named].strip())
    if named and call.name != "excludecomment":
        scanner.listings.add(call.tex[named].strip())
    return call.tex.after_groups(call.at, 1 if call.name == "excludecomment" else 3)


def _include_comment(scanner: Scanner, call: Call) -> int:
    if named := call.tex.group(call.at):
        scanner.verbatim.discard(call.tex[named].strip())
    return named.after if named else call.at


def _declare_minted(scanner: Scanner, call: Call) -> int:
    tex, own = call.tex, call.tex.option(call.at)
    if language := tex.group(tex.after_options(call.at)):
        name = tex[own] if own else f"{tex[language]}code"
        scanner.verbatim.add(name)
        scanner.listings.add(name)
    return tex.after_groups(call.at, 2)


def _define(scanner: Scanner, call: Call) -> int:
    """Reads the definition of an environment, which matters if it hides its content or cites."""
    tex = call.tex
    if call.name.endswith("DocumentEnvironment"):
        parts = 4
    elif call.name.endswith("Environ"):
        parts = 2
    else:
        parts = 3
    after = tex.after_groups(call.at, parts)
    if named := tex.group(tex.after_star(call.at)):
        definition = tex.text[named.after : after]
        if cites.has_citation(definition):
            scanner.unexpanded.add(tex[named].strip())
        drops_body = parts == 2 and "\\BODY" not in definition
        if drops_body or re.search(r"\\(?:comment|verbatim|VerbatimEnvironment)(?![a-zA-Z@{])", definition):
            scanner.verbatim.add(tex[named].strip())
            if "\\VerbatimEnvironment" in definition:
                scanner.listings.add(tex[named].strip())
        elif tex[named].strip() not in vocabulary.VERBATIM:
            scanner.verbatim.discard(tex[named].strip())
    return after


HANDLERS: dict[str, Handler] = {
    "begin": _begin,
    "end": _end,
    "includecomment": _include_comment,
    **dict.fromkeys(
        ("excludecomment", "lstnewenvironment", "newtcblisting", "DefineVerbatimEnvironment"),
        _declare_verbatim,
    ),
    **dict.fromkeys(("newenvironment", "renewenvironment", "NewEnviron", "RenewEnviron"), _define),
    "newminted": _declare_minted,
    **dict.fromkeys(("NewDocumentEnvironment", "RenewDocumentEnvironment"), _define),
}
