"""Papers whose citations are backed as a user would do it: by `init`, a source and `add`."""

import json

from tests.checks.manuscript.papers import BIB, tex
from tests.support import draft

LEDGER = "evidence.ledger.jsonl"
EXPORT = "evidence.public.jsonl"
QUOTES = {
    "ash": "Marsh orchids on plots grazed in winter opened their first flowers early.",
    "birch": "Voles were seldom trapped where cattle had kept the sward short.",
    "cedar": "Sedges spread through the fens that were mown late in the autumn.",
}
FILLING = "The trial ran for four years on six wet meadows beside the river. " * 6


def write_paper(folder, *paragraphs, name="paper.md"):
    body = "\n\n".join(paragraphs)
    texts = {
        "paper.md": f"---\nbibliography: refs.bib\n---\n\n{body}\n",
        "paper.tex": tex(body),
        "paper.typ": f'{body}\n\n#bibliography("refs.bib")\n',
    }
    folder.write(name, texts[name])


def set_up(folder, *paragraphs, name="paper.md", is_private=False):
    """The paper has no citation while `init` runs, so that the baseline excuses none."""
    folder.write("refs.bib", BIB)
    write_paper(folder, "Orchids are rare.", name=name)
    for key, quote in QUOTES.items():
        folder.write(f"sources/{key}.txt", f"{FILLING}\n\n{quote}\n\n{FILLING}")
    succeed(folder, "init", name, *([] if is_private else ["--track-quotes"]))
    write_paper(folder, *paragraphs, name=name)
    return folder


def succeed(folder, *arguments, stdin=""):
    result = folder.run(*arguments, stdin=stdin)
    assert result.status == 0, result
    return result


def drafted(anchor, key="ash", **changes):
    fields = {"anchor": {"exact": anchor}, "key": key, "doi": None, "quote": QUOTES.get(key)}
    return draft(**fields | {"locator": {"section": "Results"}} | changes)


def back(folder, anchor, key="ash", **changes):
    return succeed(folder, "add", "--by", "Ada", stdin=json.dumps(drafted(anchor, key, **changes)))


def accept(folder, id, anchor):
    return succeed(folder, "update", id, f"anchor.exact={anchor}", "--by", "Bo")


def states(folder):
    return [one["state"] for one in folder.run("citations", "--format", "json").json["citations"]]


def errors(folder, *arguments):
    return [one["rule"] for one in folder.lint(*arguments)["findings"] if one["severity"] == "error"]


def last_line(folder, *arguments):
    return folder.run(*arguments).out.splitlines()[-1]


def edit(folder, old, new, name="paper.md"):
    assert old in folder.read(name)
    folder.write(name, folder.read(name).replace(old, new))
