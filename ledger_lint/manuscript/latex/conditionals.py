"""The switches with which authors turn text off. Of any other conditional, both branches are read."""

import re

from ledger_lint.manuscript.latex.scanner import Call, Handler, Scanner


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
    tex = call.tex
    test = tex.group(call.at)
    if not test:
        return call.at
    name = re.fullmatch(r"\\boolean\{(\w+)\}|([\w -]+)", tex[test].strip())
    is_on = scanner.switches.get(f"if{name[1] or name[2]}") if name else None
    on = tex.group(test.after)
    off = tex.group(on.after) if on else None
    if is_on is None or not on or not off:
        return test.after
    scanner.scan(tex, on if is_on else off)
    return off.after


def _if(scanner: Scanner, call: Call) -> int:
    """`\\if0` is a common way to write `\\iffalse`."""
    is_false = re.compile(r" ?0\s").match(call.tex.text, call.at)
    return call.tex.branches.get(call.at, [call.at])[0] if is_false else call.at


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(("newif", "newtoggle", "newbool", "newboolean"), _new_switch),
    **dict.fromkeys(("settoggle", "setbool", "setboolean"), _set_switch),
    **dict.fromkeys(("toggletrue", "togglefalse", "booltrue", "boolfalse"), _set_switch),
    **dict.fromkeys(("iftoggle", "ifbool", "ifthenelse"), _choose),
    "if": _if,
    "else": lambda scanner, call: call.tex.skips.get(call.at, call.at),
}
