"""A submitted PDF with every kind of reference, and what a reviewer does with it."""

import json

from tests.pdfs import column, document, line
from tests.registries.full_text import FullText
from tests.registries.stand_in import CROSSREF
from tests.registries.test_pdf import listed
from tests.sources.support import FINDING, TITLE, article

BODY = (
    "Sheep bring the blossom of orchids forward by eleven days [1]. Shearing doubles the otters [2]. "
    "Herons avoid drained fields altogether [3]. Newts navigate by starlight [4, 5]. "
    "Reeds were once cut for thatch [6]. Sedges tolerate brackish water [7]."
)
ENTRIES = [
    f"Okafor A, Lind P. {TITLE}. Oikos. 2020;12(3):31-33.",
    "Berg A, Holm I. Mowing dates and the survival of snipe chicks. Oikos. 2011;4:1-9. doi:10.1234/snipe",
    "Vogt U, Aas E. Drainage and the winter roosts of herons. Oikos. 2018;9:5-8. doi:10.1234/herons",
    "Dahl K, Moen T. Celestial cues for crested newts. Oikos. 2021;13:7-9. doi:10.1234/ghost",
    "Rud S, Eik O. Lunar compasses of <b>young</b> smooth newts. Oikos. 2022;14:2-6.",
    "Strand L. A long walk among the reeds and rushes. Oslo: Marsh Press; 1999.",
    "N. Falk and P. Ness, Phys. Rev. E 16, 061102 (2016).",
]
NOTE = "It counts snipe, and never mentions <i>otters</i>."


def submitted(folder, registries):
    title = line("Sheep and the wet meadow", 72, 740, 16)
    references = line("References", 72, 712, 12) + listed(ENTRIES, "[{}] ", 12, width=110)
    folder.write("paper.pdf", document([title + column(BODY, y=700), references]))
    registries.add(doi="10.1234/ash", authors=("Okafor, Ada", "Lind, Per"), venue="Oikos")
    snipe, herons = (entry.split(". ")[1] for entry in ENTRIES[1:3])
    registries.add(doi="10.1234/snipe", title=snipe, authors=("Berg", "Holm"), year=2015)
    registries.add(
        doi="10.1234/herons", title=herons, authors=("Vogt", "Aas"), year=2018, retracted_at=(CROSSREF,)
    )
    FullText(registries).in_pmc("10.1234/ash", article())


def run(folder, *arguments, status=0, stdin=""):
    result = folder.run(*arguments, stdin=stdin)
    assert result.status == status, result.out + result.err
    return result


def reviewed(folder):
    run(folder, "init", "paper.pdf")
    run(folder, "verify", status=1)
    run(folder, "source", "fetch")
    record = {
        "key": "okafor2020",
        "claim": "Grazing makes orchids flower earlier.",
        "anchor": {"exact": "bring the blossom of orchids forward"},
        "quote": FINDING,
        "claim_type": "empirical",
        "retrieved_via": "pdf",
        "relation": "supports",
        "justification": "It reports the eleven days.",
    }
    run(folder, "add", "--by", "Referee 2", stdin=json.dumps(record))
    run(folder, "unsupported", "berg2011", "--note", NOTE, "--by", "Referee 2")
