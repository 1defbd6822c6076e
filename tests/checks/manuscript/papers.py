"""Small papers with a ledger."""

from tests.support import header, record

BIB = "".join(
    f"@article{{{key}, title={{On {key}}}, doi={{10.1234/{key}}}}}\n" for key in ("ash", "birch", "cedar")
)


def head(location="paper.tex", **changes):
    return header(work={"title": "Orchids", "type": "manuscript", "location": location}, **changes)


def backing(number, anchor, key="ash", **changes):
    anchor = {"exact": anchor} if isinstance(anchor, str) else anchor
    return record(number, **{"anchor": anchor, "key": key, "doi": f"10.1234/{key}", **changes})


def tex(body):
    """The body starts on line 3."""
    start, end = "\\documentclass{article}\n\\begin{document}", "\\bibliography{refs}\n\\end{document}"
    return f"{start}\n{body}\n\n{end}\n"


def paper(folder, body, *records, name="paper.tex"):
    folder.write("refs.bib", BIB)
    folder.write(
        name, tex(body) if name.endswith(".tex") else f"---\nbibliography: refs.bib\n---\n\n{body}\n"
    )
    folder.ledger("evidence.ledger.jsonl", list(records), head(name))


def found(folder, *arguments):
    return [(one["rule"], one["path"], one["line"]) for one in folder.lint(*arguments)["findings"]]


def unchecked(folder, *arguments):
    """Less the rules that these papers, with no lock and no sources, never give anything to check."""
    rules = {one["rule"] for one in folder.lint(*arguments)["not_checked"]}
    return rules - {"fabricated-citation", "quote-not-found"}
