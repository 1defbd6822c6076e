"""A ledger whose work is code: anchors in comments and docs, and evidence in files that change."""

import json

import pytest

from ledger_lint import limits
from tests.cli.terminal import at_terminal
from tests.server.client import connect
from tests.support import QUOTE, draft, header, record, symlink
from tests.workbench.support import workbench

LEDGER = "evidence.ledger.jsonl"
CLAIM = "Winter grazing brings flowering forward in wet meadows."
WRAPPED = "Winter grazing brings\n{0}flowering forward in wet meadows."
CODE = f"# {CLAIM}\nSHIFT = 11\n"


def start(folder, location=".", type="software", records=None):
    work = {"title": "Meadows", "type": type, "location": location}
    folder.ledger(
        LEDGER, [record(anchor={"exact": CLAIM})] if records is None else records, header(work=work)
    )


def anchors(folder, *arguments):
    report = folder.lint("--select", "anchor-missing,anchor-ambiguous", *arguments)
    skipped = ["not checked" for one in report["not_checked"] if one["rule"] == "anchor-missing"]
    return " ".join([one["rule"] for one in report["findings"]] + skipped) or "found"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", f"x = 1\n    # {WRAPPED.format('    # ')}\ny = 2\n"),
        ("a.py", f'def f():\n    """{WRAPPED.format("    ")}"""\n'),
        ("a.py", f"x = 1  # {WRAPPED.format('y = 2  # ').replace('y = 2', '     ')}\n"),
        ("a.R", "#' " + WRAPPED.format("#' ").replace("wet", "\\emph{wet}")),
        ("a.js", f"// {WRAPPED.format('// ')}\r\n"),
        ("a.c", f"/* {WRAPPED.format(' * ')}\n */\n"),
        ("a.sql", f"-- {WRAPPED.format('-- ')}"),
        ("a.rst", WRAPPED.format(":cite:p:`ash` ").replace("wet", ":term:`wet`")),
        ("Makefile", f"# {CLAIM}"),
    ],
)
def test_an_anchor_is_found_in_any_text_file(folder, name, text):
    for location in (f"src/{name}", "src"):
        start(folder, location)
        folder.write(f"src/{name}", text)
        assert anchors(folder) == "found"
        folder.write(f"src/{name}", text.replace("forward", "to an end"))
        assert anchors(folder) == "anchor-missing"


@pytest.mark.slow
@pytest.mark.parametrize("named", ["src", "."])
def test_init_takes_a_folder_of_code(repo, named):
    repo.write("src/a.py", CODE)
    repo.write("README.md", "Ask @someone.")
    assert "For software, name its folder" in repo.run("init").err
    for _ in range(2):
        assert repo.run("init", named).status == 0
    work = json.loads(repo.read(LEDGER).splitlines()[0])["ledger"]["work"]
    assert work == {"title": repo.path.name, "type": "software", "location": named}
    assert repo.run("add", "--by", "A", stdin=json.dumps(draft(anchor={"exact": CLAIM}))).status == 0
    assert anchors(repo) == "found"
    repo.write("src/a.py", "SHIFT = 11")
    assert anchors(repo) == "anchor-missing"


@pytest.mark.parametrize("name", ["refs.bib", "old.ledger.jsonl"])
def test_init_takes_no_bibliography_or_ledger_for_software(folder, name):
    folder.write(name, "@article{ash, title={Voles}}" if name == "refs.bib" else json.dumps(header()))
    assert "is no manuscript" in folder.run("init", name).err
    assert not (folder.path / LEDGER).exists()


def test_docs_in_a_folder_cite_nothing_and_may_repeat_a_comment(folder):
    start(folder)
    folder.write(
        "README.md", "Ask @someone.\n\n" + CLAIM.replace("grazing", "[**grazing**](https://a.org/b)")
    )
    assert folder.rules() == []
    folder.write("src/a.py", CODE)
    assert folder.rules() == []
    folder.write("README.md", f"{CLAIM}\n\nAnd again. {CLAIM}")
    assert anchors(folder) == "anchor-ambiguous"


def test_a_marker_in_a_comment(folder):
    start(folder, records=[record(anchor={"marker": "C-0001"})])
    folder.write("a.py", f"# C-0001\n{CODE}")
    assert anchors(folder) == "found"
    folder.write("a.py", CODE.replace("Winter", "C-00012 Winter"))
    assert anchors(folder) == "anchor-missing"


def test_only_the_projects_own_text_is_read(repo):
    start(repo)
    repo.write(".gitignore", "build/\n")
    for name in ("build/a.py", "sources/a.txt", ".ledger-lint/notes", "../outside.py"):
        repo.write(name, CODE)
    repo.write("a.bin", b"\0" * 200 + CODE.encode())
    repo.write("data.csv", CODE + "1,2\n" * limits.TEXT_IN_FOLDER)
    symlink(repo.path / "link.py", "../outside.py")
    assert anchors(repo) == "anchor-missing"
    repo.commit()
    repo.write("a.py", CODE)
    assert (anchors(repo), anchors(repo, "--staged")) == ("found", "anchor-missing")


def test_what_cannot_be_read_accuses_no_anchor(folder, monkeypatch):
    folder.write("src/a.py", "x = 1\n")
    (folder.path / "empty").mkdir()
    for location, type in (("src", "manuscript"), ("https://a.org/b", "software"), ("empty", "software")):
        start(folder, location, type)
        assert anchors(folder) == "not checked"
    start(folder, "src")
    manual = folder.write("src/manual.docx", b"PK\3\4")
    assert anchors(folder) == "not checked"
    manual.unlink()
    monkeypatch.setattr(limits, "FOLDER_OF_TEXTS", 3)
    assert anchors(folder) == "not checked"


@pytest.mark.slow
def test_a_file_in_the_folder_does_not_make_a_quote_public(repo):
    repo.write("a.py", CODE)
    assert repo.run("init", "a.py", "--public").status == 0
    repo.run("update", "--header", "work.location=.")
    assert repo.run("add", "--by", "A", stdin=json.dumps(draft(anchor={"exact": CLAIM}))).status == 0
    repo.write("notes.txt", QUOTE)
    repo.git("add", "-A")
    assert any("notes.txt" in one["path"] for one in repo.lint("--staged")["findings"])


@pytest.fixture(params=["--public", "--track-quotes"])
def backed(repo, request):
    repo.write("a.py", CODE)
    assert repo.run("init", "a.py", request.param).status == 0
    assert repo.run("update", "--header", "work.location=.").status == 0
    code = {"path": "a.py", "locator": "SHIFT, line 2"}
    own = {"evidence_type": "source_code", "source_code": code, "locator": None, "doi": None}
    new = draft(quote="SHIFT = 11", anchor={"exact": CLAIM}, **own)
    assert repo.run("add", "--by", "A", stdin=json.dumps(new)).status == 0
    repo.commit()
    assert repo.rules() == []
    repo.write("a.py", f"import math\n{CODE}x = 1\n")
    assert set(repo.rules()) == {"artifact-changed"}
    return repo


def is_renewed(folder):
    return folder.rules() == [] and folder.records(LEDGER)[0]["source_code"]["locator"] == "SHIFT, line 3"


@pytest.mark.slow
def test_repair_renews_the_hash_when_asked(backed):
    listed = backed.run("repair", "--format", "json")
    assert [(one["kind"], one["file"]) for one in listed.json["tasks"]] == [("outdated", "a.py")]
    assert listed.status == 1 and "SHIFT" not in listed.out
    with at_terminal("repair") as terminal:
        assert terminal.press("y").endswith("1 record renewed; 0 tasks left.")
    assert is_renewed(backed)


@pytest.mark.slow
def test_an_agent_renews_the_hash(backed):
    with connect() as agent:
        [task] = agent.call("list_citations", path=LEDGER)["strays"]
        agent.call("update_records", path=LEDGER, updates=task["updates"])
    assert is_renewed(backed)


@pytest.mark.slow
def test_the_workbench_renews_the_hash(backed):
    with workbench() as bench:
        task = bench.task("orchids2020")
        bench.ask("settle", action="accept", tasks=[{"id": task["id"], "stamp": task["stamp"]}], by="A")
    assert is_renewed(backed)


@pytest.mark.slow
def test_a_changed_quote_is_not_renewed(backed):
    backed.write("a.py", CODE.replace("11", "112"))
    with connect() as agent:
        [task] = agent.call("list_citations", path=LEDGER)["strays"]
    assert "no longer in the file" in task["caution"] and "updates" not in task
    assert backed.run("update", "R-0001", "quote=SHIFT = 112").status == 1
    assert backed.run("update", "R-0001", "quote=SHIFT = 112", "--remove", "source_code.sha256").status == 0
    assert "artifact-changed" not in backed.rules()
