"""A paper with backed sentences, and a week of ordinary edits to it."""

from tests.backed_papers import FILLING, back, edit, set_up

SOURCES = {
    "ash": "Marsh orchids on plots grazed in winter opened their first flowers 12 days earlier.",
    "birch": "Voles were seldom trapped where cattle had kept the sward short, and owls hunted elsewhere.",
    "cedar": "Sedges spread through the fens that were mown late in the autumn.",
}
FIGURE = "Winter grazing brings flowering forward by 11 days [@ash]."
VOLES = "Voles avoid short grass, and barn owls therefore hunt in other fields [@birch]."
BOTH = "Farming shapes the life of wet meadows [@ash; @cedar]."
SEDGES, ORCHIDS = "Late mowing helps the sedges [@cedar].", "Cattle help the marsh orchids [@ash]."
SECTION = "Small mammals need tall cover [@birch]. Fens change with the season of mowing [@cedar]."
PARAGRAPHS = FIGURE, VOLES, BOTH, f"{SEDGES} {ORCHIDS}", SECTION, "We conclude."
BACKED = [
    (FIGURE, "ash"),
    (VOLES, "birch"),
    (BOTH, "ash"),
    (BOTH, "cedar"),
    (SEDGES, "cedar"),
    (ORCHIDS, "ash"),
    ("Small mammals need tall cover [", "birch"),
    ("Fens change with the season of mowing [", "cedar"),
]
EDITS = {
    "reword": (BOTH, "Farming decides what lives in wet meadows [@ash; @cedar]."),
    "correct a figure": ("11 days", "12 days"),
    "split": (VOLES, "Voles avoid short grass [@birch]. Barn owls hunt in other fields [@birch]."),
    "merge": (
        f"{SEDGES} {ORCHIDS}",
        "Late mowing helps sedges [@cedar], while cattle help marsh orchids [@ash].",
    ),
    "cut a section": (SECTION, "Nothing more is known."),
    "restore it": ("Nothing more is known.", SECTION),
}


def start(repo, is_private):
    repo.git("config", "user.name", "Ada")
    set_up(repo, *PARAGRAPHS, is_private=is_private)
    for key, quote in SOURCES.items():
        repo.write(f"sources/{key}.txt", f"{FILLING}\n\n{quote}\n\n{FILLING}")
    for sentence, key in BACKED:
        words = sentence.partition(" [")[0]
        shared = {"claim_id": "C-0003"} if (sentence, key) == (BOTH, "cedar") else {}
        back(repo, words, key, claim=f"{words}.", quote=SOURCES[key], **shared)
    repo.commit()
    return repo


def refusals(repo):
    repo.git("add", "-A")
    findings = repo.lint("--staged", "--since", "HEAD")["findings"]
    return [one for one in findings if one["severity"] == "error"]


def diverge(repo):
    """A co-author and we each back a new sentence. Git then stops the merge at the ledger."""
    repo.git("switch", "-qc", "theirs")
    edit(
        repo, FIGURE.partition(" by")[0], f"Owls follow their prey [@birch].\n\n{FIGURE.partition(' by')[0]}"
    )
    saved = {file: file.read_bytes() for file in repo.path.glob("*.ledger.jsonl")}
    back(repo, "Owls follow their prey", "birch", claim="Owls follow their prey.", quote=SOURCES["birch"])
    repo.commit()
    repo.git("switch", "-q", "main")
    for file, content in saved.items():
        file.write_bytes(content)
    assert repo.run("restore", "--forget").status == 0
    edit(repo, "We conclude.", "Sedges are spreading [@cedar].")
    back(repo, "Sedges are spreading", "cedar", claim="Sedges are spreading.", quote=SOURCES["cedar"])
    repo.commit()
    assert repo.git("merge", "theirs", check=False).returncode
