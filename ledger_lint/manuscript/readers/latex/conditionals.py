"""The switches with which authors turn text off. Of any other conditional, both branches are read."""

import re

from ledger_lint.manuscript.readers.latex.scanner import Call, Handler, Scanner


def _new_switch(scanner: Scanner, call: Call) -> int:
    name = call.tex.argument(call.at)
    if name:
        written = call.tex[name].strip()
        scanner.switches[written[1:] if call.name == "newif" else f"if{written}"] = False
    return name.after if name else call.at


def _set_switch(scanner: Scanner, call: Call) -> int:
    name = call.tex.group(call.at)
    value = call.tex.group(name.after) if name and call.name.startswith("set") else name
    if not name or not value:
        return call.at
    setting = call.tex[value].strip() if call.name.startswith("set") else call.name
    scanner.switches[f"if{call.tex[name].strip()}"] = setting.lower().endswith("true")
    return value.after


def _choose(scanner: Scanner, call: Call) -> int:
    """Reads a test whose branches are arguments. xparse's names end in those that follow: `T`, `F`."""
    tex = call.tex
    test = tex.group(call.at)
    if not test:
        return call.at
    holds, at, chosen = _holds(scanner, call.name, tex[test].strip()), test.after, None
    for letter in re.sub(r".*[a-z]", "", call.name) if call.name.startswith("If") else "TF":
        if holds is None or not (branch := tex.group(at)):
            return test.after
        at, chosen = branch.after, branch if holds == (letter == "T") else chosen
    if chosen:
        scanner.scan(tex, chosen)
    return at


def _holds(scanner: Scanner, command: str, test: str) -> bool | None:
    if command.startswith(("IfNoValue", "ifstrempty", "ifblank")):
        return not test
    if command.startswith(("IfValue", "IfBoolean")):
        return bool(test.strip("{}"))
    if compared := re.fullmatch(r"\\(?:isempty|equal\s*\{([^{}]*)\})\s*\{(.*)\}", scanner.spelled_out(test)):
        left, right = compared[1] or "", compared[2]
        return None if left and right and "\\" in left + right else left == right
    name = re.fullmatch(r"\\boolean\{(\w+)\}|([\w -]+)", test)
    return scanner.switches.get(f"if{name[1] or name[2]}") if name else None


def _if(scanner: Scanner, call: Call) -> int:
    """`\\if0` is a common way to write `\\iffalse`."""
    is_false = re.compile(r" ?0\s").match(call.tex.text, call.at)
    return call.tex.branches.get(call.at, [call.at])[0] if is_false else call.at


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(("newif", "newtoggle", "newbool", "newboolean"), _new_switch),
    **dict.fromkeys(("settoggle", "setbool", "setboolean"), _set_switch),
    **dict.fromkeys(("toggletrue", "togglefalse", "booltrue", "boolfalse"), _set_switch),
    **dict.fromkeys(("iftoggle", "ifbool", "ifthenelse", "ifstrempty", "ifblank"), _choose),
    **{f"If{test}{ends}": _choose for test in ("NoValue", "Value", "Boolean") for ends in ("TF", "T", "F")},
    "if": _if,
    "else": lambda scanner, call: call.tex.skips.get(call.at, call.at),
}
