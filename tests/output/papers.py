"""A paper whose three citations are backed, made by the commands that an author would use."""

import json

from tests.support import draft, header

LEDGER = "evidence.ledger.jsonl"
SENTENCES = {
    "ash": "Marsh orchids hybridise freely where the two species meet",
    "beech": "Winter grazing brings flowering forward in wet years",
    "cedar": "Mowing in June halves the seed set of the meadow",
}
ANCHORS = {"ash": "orchids hybridise freely", "beech": "brings flowering forward", "cedar": "the seed set"}


def quote(key):
    return f"The wardens of the {key} reserve wrote down what they saw on every plot in spring."


def other_quote(key):
    return f"A later visit to the {key} reserve gave much the same picture as the first one."


def add(folder, key, **changes):
    usual = {"claim": f"What {key} found.", "anchor": {"exact": ANCHORS.get(key)}, "quote": quote(key)}
    fields = draft(key=key, doi=f"10.1234/{key}", locator={"section": "Results"}, **usual | changes)
    done = folder.run("add", LEDGER, "--by", "Ada", stdin=json.dumps(fields))
    assert done.status == 0, done.err


def started(folder, recorded=SENTENCES, with_sources=SENTENCES):
    cited = (f"{sentence} [@{key}]." for key, sentence in SENTENCES.items())
    folder.write("paper.md", "---\nbibliography: refs.bib\n---\n\n" + "\n\n".join(cited) + "\n")
    entry = "@article{{{0}, author={{{1}, Ida}}, title={{On the {0} reserve}}, year={{2020}}}}\n"
    folder.write("refs.bib", "".join(entry.format(key, key.title()) for key in (*SENTENCES, "yew")))
    for key in with_sources:
        filler = "The counts were made by hand over four years. " * 8
        folder.write(f"sources/{key}.txt", f"{filler}{quote(key)} {other_quote(key)}\n")
    folder.ledger(LEDGER, [], header(work={"title": "Orchids", "type": "manuscript", "location": "paper.md"}))
    for key in recorded:
        add(folder, key)
    return folder
