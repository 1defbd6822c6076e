import json

import pytest
import yaml

from ledger_lint.output import setup
from tests.checks.manuscript.papers import BIB, backing, found, head, paper, tex
from tests.cli.terminal import at_terminal
from tests.support import header, record

BASELINE = "ledger-lint.baseline.json"
BODY = "".join(f"Finding {number} holds \\cite{{{('ash', 'birch')[number % 2]}}}.\n" for number in range(120))


@pytest.fixture
def thesis(repo):
    repo.write("README.md", "Ask @someone.")
    repo.write("my paper/refs.bib", BIB)
    repo.write("my paper/results.tex", BODY)
    repo.write("my paper/draft.tex", tex("\\title{On \\emph{Orchids}}\\input{results}"))
    repo.commit()
    return repo


def contents(folder):
    return {path: path.read_bytes() for path in folder.path.rglob("*") if path.is_file()}


@pytest.mark.slow
def test_init_adopts_a_paper_and_only_new_gaps_fail(thesis):
    result = thesis.run("init")
    assert result.status == 0
    for words in ("120 citations: 120 open", "The quotes stay on this computer", "--recipes", '"--root"'):
        assert words in result.out
    assert len(result.out.splitlines()) <= 12
    work = json.loads(thesis.read("my paper/evidence.ledger.jsonl"))["ledger"]["work"]
    assert work == {"title": "On Orchids", "type": "manuscript", "location": "draft.tex"}
    assert json.loads(thesis.read(BASELINE))["findings"] == {
        "my paper/draft.tex": {"uncovered-citation": {"ash": 60, "birch": 60}}
    }
    assert thesis.git("check-ignore", "sources/a.pdf").returncode == 0
    assert thesis.run("--strict").status == 0
    thesis.commit()
    thesis.write("my paper/results.tex", "Start.\nA new claim \\cite{ash}.\n" + BODY)
    assert found(thesis) == [("uncovered-citation", "my paper/results.tex", 2)]
    thesis.commit()
    assert found(thesis) == [("uncovered-citation", "my paper/results.tex", 2)]


@pytest.mark.slow
def test_a_second_init_changes_nothing(thesis):
    thesis.run("init")
    thesis.write("my paper/results.tex", BODY + "New \\cite{cedar}.")
    before = contents(thesis)
    assert thesis.run("init").status == 0
    assert contents(thesis) == before
    assert thesis.rules() == ["uncovered-citation"]


@pytest.mark.slow
def test_a_lint_says_when_the_baseline_could_shrink_and_does_not_write_it(thesis):
    thesis.run("init", "--track-quotes")
    thesis.ledger("my paper/evidence.ledger.jsonl", [backing(1, "Finding 2 holds")], head("draft.tex"))
    before = thesis.read(BASELINE)
    assert "could shrink by 1 finding" in thesis.run().out
    assert thesis.read(BASELINE) == before
    assert "shrink" not in thesis.run("--update-baseline").out
    assert thesis.lint()["summary"]["citations_baselined"] == 119


def test_the_baseline_cannot_excuse_a_publication_finding(repo):
    repo.ledger("public.jsonl", [record()], header(level="locator"))
    repo.write(
        BASELINE, json.dumps({"version": 1, "findings": {"public.jsonl": {"public-quote": {"R-0001": 9}}}})
    )
    assert repo.rules() == ["public-quote"]
    assert repo.run("--update-baseline").status == 1
    assert "public-quote" not in repo.read(BASELINE)


def test_a_damaged_baseline_is_named(thesis):
    thesis.write(BASELINE, "<<<<<<< HEAD\n")
    before = contents(thesis)
    result = thesis.run("init")
    assert (result.status, BASELINE in result.err, contents(thesis)) == (2, True, before)


@pytest.mark.slow
def test_public_tracks_only_an_export(thesis):
    thesis.write(".gitignore", "*.aux\r\n*.log")
    assert thesis.run("init", "--public").status == 0
    assert thesis.read(".gitignore").startswith("*.aux\r\n*.log\r\nsources/\r\n")
    thesis.commit()
    tracked = thesis.git("ls-files").stdout
    assert "evidence.public.jsonl" in tracked and "evidence.ledger.jsonl" not in tracked
    assert thesis.lint("--strict")["summary"]["ledgers"] == 2
    assert thesis.run("--strict").status == 0
    (thesis.path / "my paper/evidence.ledger.jsonl").unlink()
    assert thesis.run("--strict", "--public").status == 0
    assert "is an export" in thesis.run("init", "--public").out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("ledger-lint.toml", '# Ours.\r\nprivate = ["old.jsonl"]\r\n[rules]\r\nwrong-page = "off"\r\n'),
        (
            "pyproject.toml",
            '# Ours.\n[tool.ledger-lint]\nprivate = [\n  "old.jsonl",\n]\n[tool.other]\npublic = 1\n',
        ),
    ],
)
def test_settings_that_exist_are_added_to(thesis, name, settings):
    thesis.write(name, settings)
    assert f"Added to {name}." in thesis.run("init").out
    assert 'private = ["old.jsonl", "/my paper/evidence.ledger.jsonl"]' in thesis.read(name)
    assert thesis.read(name).startswith("# Ours.") and settings.splitlines(True)[-1] in thesis.read(name)
    assert thesis.run("--strict").status == 0


def test_settings_that_cannot_be_added_to_safely_are_left_alone(thesis):
    thesis.write("ledger-lint.toml", settings := 'private = ["old.jsonl", # the first try\n]\n')
    assert 'private = ["old.jsonl", "/my paper/evidence.ledger.jsonl"]' in thesis.run("init").out
    assert thesis.read("ledger-lint.toml") == settings


@pytest.mark.slow
@pytest.mark.parametrize(("answer", "is_tracked"), [("", False), ("y", False), ("n", True)])
def test_at_a_terminal_one_question_decides_whether_git_gets_the_quotes(thesis, answer, is_tracked):
    with at_terminal("init") as terminal:
        assert "Can anyone but the authors ever see this repository?" in terminal.screen
        assert terminal.answer(answer).endswith("closes the gaps.")
    thesis.commit()
    tracked = thesis.git("ls-files", "my paper/*.jsonl").stdout
    assert tracked == f"my paper/evidence.{'ledger' if is_tracked else 'public'}.jsonl\n"


@pytest.mark.slow
def test_a_ledger_that_git_tracks_is_left_as_it_is(thesis):
    thesis.run("init", "--track-quotes")
    thesis.commit()
    assert "as public as the repository" in thesis.run("init").out
    assert thesis.git("status", "--porcelain").stdout == ""


@pytest.mark.slow
def test_a_folder_that_goes_into_git_later_publishes_no_quote(folder):
    paper(folder, "It helps \\cite{ash}.")
    (folder.path / "evidence.ledger.jsonl").unlink(missing_ok=True)
    said = folder.run("init").out
    assert [word for word in ("commit", "GitHub", "repository", "export") if word in said] == []
    folder.git("init", "-q")
    folder.commit()
    assert folder.git("ls-files", "*.jsonl").stdout == ""
    assert folder.run().status == folder.run("init").status == 0
    folder.commit()
    assert folder.git("ls-files", "*.jsonl").stdout == "evidence.public.jsonl\n"


def test_a_ledger_that_names_no_work_is_adopted(repo):
    paper(repo, "It helps \\cite{ash}. More \\cite{birch}.")
    before = repo.ledger("evidence.ledger.jsonl", [backing(1, "it helps")], header()).read_bytes()
    assert "2 citations: 2 open" in repo.run("init").out
    assert (repo.path / "evidence.ledger.jsonl").read_bytes() == before


@pytest.mark.slow
def test_a_close_call_is_left_to_the_user_and_a_second_paper_joins_the_baseline(repo):
    repo.write("refs.bib", BIB)
    for name in ("one.tex", "two.tex"):
        repo.write(name, tex(BODY))
    assert "`one.tex` or `two.tex`" in repo.run("init").err
    assert [repo.run("init", name).status for name in ("one.tex", "two.tex")] == [0, 0]
    assert (repo.rules(), repo.lint()["summary"]["baselined"]) == ([], 240)


def test_outside_git_the_current_folder_becomes_the_project(folder):
    folder.write("text/paper.md", "It helps [@doi:10.1234/ash].")
    assert folder.run("init").status == 0
    assert folder.rules() == folder.rules("text/paper.md") == []


@pytest.mark.parametrize("arguments", [(), ("absent.tex",), ("paper.pdf",), ("broken.docx",)])
def test_without_a_manuscript_nothing_is_written(repo, arguments):
    for name in ("README.md", "paper.pdf", "broken.docx"):
        repo.write(name, "Hello")
    before = contents(repo)
    assert (repo.run("init", *arguments).status, contents(repo)) == (2, before)


@pytest.mark.slow
def test_the_merge_driver_is_installed_only_when_asked(thesis):
    thesis.run("init")
    assert not (thesis.path / ".gitattributes").exists()
    thesis.run("init", "--merge-driver")
    assert "ledger-lint" in thesis.git("check-attr", "merge", "my paper/evidence.public.jsonl").stdout


def test_the_snippets_parse(folder):
    assert "pre-commit install" in folder.run("init", "--recipes").out and not any(folder.path.iterdir())
    assert yaml.safe_load(setup.HOOK)["repos"][0]["hooks"] == [{"id": "ledger-lint"}]
    assert yaml.safe_load(setup.WORKFLOW)["jobs"]["ledger-lint"]["steps"][-1]["uses"].endswith(
        "ledger-lint@main"
    )
    assert (
        json.loads(setup.mcp_client(folder.path))["mcpServers"]["ledger-lint"]["command"] == "ledger-lint-mcp"
    )


@pytest.mark.slow
def test_the_baseline_waits_for_a_work_setting_that_the_user_must_add(repo):
    paper(repo, "It helps \\cite{ash}.")
    repo.ledger("evidence.ledger.jsonl", [], header())
    repo.write("ledger-lint.toml", '[ledgers."evidence.ledger.jsonl"]\n')
    setting = '[ledgers."evidence.ledger.jsonl"]\nwork = "paper.tex"\n'
    assert all(line in repo.run("init", "--track-quotes").out for line in setting.splitlines())
    repo.write("ledger-lint.toml", setting)
    assert "left for later by the baseline" in repo.run("init").out


def test_a_title_in_a_code_page_is_not_guessed_at(folder):
    folder.write("paper.md", "# Łąkowe\n\nText.\n".encode("cp1250"))
    folder.run("init", "paper.md")
    assert json.loads(folder.read("evidence.ledger.jsonl"))["ledger"]["work"]["title"] == "paper"
