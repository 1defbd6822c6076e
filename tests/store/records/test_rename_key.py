import pytest

from tests.checks.manuscript.papers import backing, paper
from tests.support import QUOTE

LEDGER = "evidence.ledger.jsonl"
SETTINGS = f'# On ash\n[ledgers."{LEDGER}"]\nignore = {{ ash = ["wrong-page"] }}\n'


@pytest.fixture(autouse=True)
def project(repo):
    body = "It rose \\cite{ash}. It fell \\cite{ash}. It sank \\cite{birch}."
    paper(repo, body, backing(1, "It rose"), backing(2, "It sank", "birch"))
    repo.write("sources/ash.txt", QUOTE)
    repo.write(".gitignore", "sources/ash.txt\n")
    repo.write("ledger-lint.toml", SETTINGS)
    repo.run("export", "public.jsonl", "--level", "locator")
    repo.run("--update-baseline")
    repo.commit()


def test_the_key_changes_everywhere_and_the_project_is_as_clean_as_before(repo):
    before = repo.lint()["summary"]
    result = repo.run("rename-key", "ash", "ash:2020")
    assert "paper.tex still has 2 citations of `ash`" in result.out
    for name in ("paper.tex", "refs.bib"):
        repo.write(name, repo.read(name).replace("{ash", "{ash:2020"))
    assert repo.lint()["summary"] == before
    assert [one["key"] for name in (LEDGER, "public.jsonl") for one in repo.records(name)] == [
        "ash:2020",
        "birch",
    ] * 2
    assert repo.read("ledger-lint.toml") == SETTINGS.replace("{ ash", '{ "ash:2020"')
    assert repo.read("sources/ash_2020.txt") == QUOTE
    assert "ash_2020.txt" not in repo.git("status", "--porcelain", "-uall").stdout
    assert [one for one in repo.lint("--since", "HEAD")["findings"] if one["severity"] == "error"] == []


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [("ashh", "oak", "Did you mean `ash`?"), ("ash", " ", "blank"), ("ash", "taken", "exists already")],
)
def test_a_refusal_changes_nothing(repo, old, new, reason):
    repo.write("sources/taken.txt", "Another paper.")
    repo.commit()
    assert reason in repo.run("rename-key", old, new).err
    assert repo.git("status", "--porcelain").stdout == ""
