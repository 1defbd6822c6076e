"""An invented article with the layouts that break a plain search."""

from tests.pdfs import column, document, line
from tests.support import header, record

FILLER = (
    "The meadows were mapped in the spring and again in the autumn, and each plot was walked by the same "
    "two observers, who noted the height of the sward and the signs of grazing as they went along."
)
RULES = ("quote-not-found", "quote-altered", "wrong-page")


def framed(number, *parts):
    return line("Annals of Meadow Ecology", 72, 760) + "".join(parts) + line(str(number), 300, 40)


PAGES = [
    framed(
        211,
        line("doi:10.1234/orchids.", 72, 742, 8),
        column(
            f"{FILLER}\nSeedlings were insignificant in number, and the change was non-significant overall.\n"
            "Fragments were short (<200 bp) and recovery was 107.2 % at -80 degrees in 61,500 tubes.\n"
            "Grazing did not delay the flow-\nering of the orchids.^12| The effect held in 5 m^2| plots,\n"
            "with 10^7| seeds in each, as others found [3,4] in wetter years.\n"
            "The ditch lay at (`2|2.629, 118.993) and held 50 `m|l of water for n`5|30 frogs.\n"
            "The counts of the first season were\nnot at all\nthe same as those of the second season.\n"
            "The fences that the farmers had built were\nnever"
        ),
        column("^12| A footnote about the orchids that were left out of the count.", y=90, size=8),
    ),
    framed(
        212,
        column(f"moved during the study. {FILLER} Cattle came", width=45, font=1),
        column(f"to the \x01elds in May and left in the autumn. {FILLER} Sheep were", 320, width=45, font=1),
        column("Figure 1. The plots as they look from the road, with the fences in red.", y=300, size=8),
    ),
    framed(
        213,
        column("Table 1. Counts by plot"),
        *(
            line(f"Plot {name}", 72, 690 - 14 * at) + line(f"{at}.5", 200, 690 - 14 * at)
            for at, name in enumerate("ABCDEF")
        ),
    ),
    framed(
        214,
        column(f"kept out all year. {FILLER}"),
        column("A second paragraph warns that the results may be due to chance alone.", y=660),
        column("A third paragraph ends the article on a hopeful note.", y=630),
    ),
]
ARTICLE = document(PAGES, first_label=7)


def lint_quotes(folder, *changes, level=None, arguments=()):
    """For each record: its findings' rules, or the rules that were not checked, or `found`."""
    fields = [{"quote": one} if isinstance(one, str) else one for one in changes]
    records = [record(at, **{"locator": {"section": "Results"}, **one}) for at, one in enumerate(fields, 1)]
    if level:
        records = [{key: value for key, value in one.items() if key != "quote"} for one in records]
    folder.ledger("a.ledger.jsonl", records, header(level=level, max_words=None) if level else None)
    report = folder.lint("--select", ",".join(RULES), *arguments)
    return [_outcome(report, one["id"]) for one in records]


def _outcome(report, id):
    rules = [finding["rule"] for finding in report["findings"] if finding["record"] == id]
    gaps = (entry for entry in report["not_checked"] if "the cited section" not in entry["reason"])
    skipped = [f"unchecked {entry['rule']}" for entry in gaps if id in entry["records"]]
    return " ".join(rules + skipped) or "found"


def reasons(folder, *arguments):
    return " ".join(one["reason"] for one in folder.lint(*arguments)["not_checked"] if one["rule"] in RULES)


TITLE = "Grazing and the flowering time of marsh orchids"
FINDING = "Marsh orchids flowered eleven days earlier on the grazed plots than on the fenced ones."


def article(doi="10.1234/ash", title=TITLE, body=FINDING, banner=""):
    """Three pages, numbered from 31. The second holds `body`."""
    front = line(banner, 72, 745, 8) + line(title, 72, 720, 14) + line("Ada Okafor and Per Lind", 72, 700)
    front += line(f"doi:{doi}", 72, 685, 8) if doi else ""
    return document(
        [
            framed(31, front, column(FILLER, y=660)),
            framed(
                32, column(f"The sward was short by the end of April. {body} Voles were rare in that year.")
            ),
            framed(33, column("The fences will stay in place for another ten years of observation.")),
        ]
    )


def entry(key="ash", doi="10.1234/ash", title=TITLE, **fields):
    fields = {"title": title, "author": "Okafor, Ada and Lind, Per", "year": 2020, "doi": doi} | fields
    return f"@article{{{key}, {', '.join(f'{name}={{{one}}}' for name, one in fields.items() if one)}}}\n"


def citing(folder, *entries, claims=None):
    """A paper with an empty ledger, which cites each entry once."""
    keys = [one.partition("{")[2].partition(",")[0] for one in entries]
    claims = claims or [f"Grazing brings the flowering of orchids forward in {key}" for key in keys]
    body = "\n\n".join(f"{claim} [@{key}]." for claim, key in zip(claims, keys, strict=True))
    folder.write("refs.bib", "".join(entries))
    folder.write("paper.md", f"---\nbibliography: refs.bib\n---\n\n{body}\n")
    work = {"title": "Orchids", "type": "manuscript", "location": "paper.md"}
    folder.ledger("evidence.ledger.jsonl", [], header(work=work))
