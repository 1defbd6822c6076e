import pytest

from tests.checks.manuscript.papers import backing, paper
from tests.support import QUOTE, header, record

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


@pytest.mark.slow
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


def entry(key, title="Marsh orchids", year=2020, **fields):
    more = "".join(f", {name}={{{value}}}" for name, value in fields.items())
    return f"@book{{{key}, author={{Ash, A}}, title={{{title}}}, year={{{year}}}{more}}}\n"


@pytest.mark.parametrize(
    ("old", "new", "bibliography", "is_renamed"),
    [
        ({"doi": "10.1234/a"}, {"doi": "10.1234/b"}, "", False),
        ({"doi": "10.1234/a"}, None, entry("new", doi="10.1234/b"), False),
        ({"doi": "10.1234/a"}, {"isbn": "9780306406157"}, "", False),
        ({"url": "https://a.example/1"}, {"url": "https://a.example/2"}, "", False),
        ({"isbn": "9780306406157"}, None, entry("old") + entry("new", "Voles", isbn="9780306406157"), False),
        ({"no_identifier_reason": "Old."}, None, entry("old") + entry("new", year=1990), False),
        ({"doi": "10.1234/a"}, {"doi": "10.1234/A"}, "", True),
        ({"doi": "10.1234/a"}, {"url": "https://doi.org/10.1234/a"}, "", True),
        ({"isbn": "0-306-40615-2"}, {"isbn": "9780306406157"}, "", True),
        ({"doi": "10.1234/a"}, None, entry("new", doi="10.1234/a"), True),
        ({"doi": "10.1234/a"}, None, entry("new"), True),
        ({"url": "https://a.example/1"}, None, entry("new", url="https://b.example"), True),
        ({"doi": "10.1234/a"}, None, entry("old") + entry("new", "Marsh Orchids: a study", 2021), True),
    ],
)
def test_only_the_key_of_another_work_is_refused(repo, old, new, bibliography, is_renamed):
    (repo.path / "public.jsonl").unlink()
    given = [(1, "old", old), (2, "new", new)]
    records = [record(number, key=key, **{"doi": None, **fields}) for number, key, fields in given if fields]
    repo.ledger(LEDGER, records, header(work={"title": "A", "type": "manuscript", "location": "paper.tex"}))
    repo.write("refs.bib", bibliography)
    done = repo.run("rename-key", "old", "new")
    assert ("another work" not in done.err, repo.records(LEDGER)[0]["key"] == "new") == (is_renamed,) * 2
