"""The files and folders that R code names, as far as they are written out. Sweave and R Markdown share it."""

import re
from collections.abc import Iterator

_TEXT = r"""["'][^"'\n]*["']"""
_PATH_CALL = re.compile(
    rf"""
    (?:\w+::)? (?:here|file\.path|path|normalizePath|find_rstudio_root_file|from_root)  # fs::path
    \( \s* (?:(?:here::)?here\(\)\s*,\s*)? ((?:{_TEXT}\s*,?\s*)+) \)                    # (here(), "a", "b.R")
    """,
    re.VERBOSE,
)
_VALUE = rf"""(?:{_TEXT}|\((?:[^()]|\([^()]*+\))*+\)|[^,()"'\n])*+"""


def with_paths_joined(code: str) -> str:
    """`here("a", "b.Rmd")` becomes `"a/b.Rmd"`."""
    return _PATH_CALL.sub(lambda call: '"' + "/".join(_texts(call[1])) + '"', code)


def _texts(code: str) -> list[str]:
    return [text[1:-1] for text in re.findall(_TEXT, code)]


def file_names(value: str) -> list[str]:
    """The files that a `child` option names, in R or YAML. Empty if only running the code would tell."""
    value = with_paths_joined(value.removeprefix("!expr")).strip()
    if "(" in re.sub(_TEXT, "", value.removeprefix("c(")):
        return []
    return _texts(value) or re.findall(r"[^\s,()\[\]][^,()\[\]]*\.\w+", value)


def child_option(options: str) -> str | None:
    found = re.search(rf"\bchild *= *({_VALUE})", options)
    return found[1] if found else None


def children_in_calls(code: str) -> Iterator[tuple[str, int]]:
    """The first argument of each call that brings in a document, and where the call is."""
    if "knit_child" in code or "render_appendix" in code:
        for call in re.finditer(
            rf"#[^\n]*|(?:knit_child|render_appendix)\(\s*(?:input *= *)?({_VALUE})", code
        ):
            if call[1] is not None:
                yield ("" if re.match(r"\w+ *=", call[1]) else call[1]), call.start()


def working_folder(code: str) -> str | None:
    """The `root.dir` that the code sets."""
    if "root.dir" not in code:
        return None
    settings = re.findall(rf"#[^\n]*|\broot\.dir *= *({_TEXT})", with_paths_joined(code))
    return next((written[1:-1] for written in reversed(settings) if written), None)
