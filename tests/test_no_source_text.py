"""Every rule is triggered with a marker in every quote field and source, and no output may hold it."""

import json
import os
import subprocess
import sys

import pytest

from ledger_lint import quote_hash
from ledger_lint.checks import all_rules
from ledger_lint.cli import action_install
from ledger_lint.output.formats import NAMES
from tests.ai_evidence import objects
from tests.manuscript.readers.typed.papers import as_text, numbered
from tests.output.embed import papers
from tests.pdfs import column, document
from tests.registries.stand_in import serving
from tests.review import reviewing
from tests.server.client import connect
from tests.support import dump, header, record

pytestmark = pytest.mark.slow

MARKER = "Zyxwvq"
QUOTE = f"{MARKER} flowered 11 days earlier on plots with <200 sheep than on the fenced {MARKER} ones"
PAGE = (
    "The trial ran for four years on six wet meadows beside the river, and the counts were made by hand. " * 3
)
SOURCE = f"{PAGE}\nBefore {MARKER} {QUOTE} {MARKER} after\n\f{PAGE}"
SOURCE += f"No {MARKER} grew on the dry plots (Lind 2007).\nReferences\n"
SOURCE += "".join(
    f"Lind P, Okafor A. ({year}) The {MARKER} of {year}. Annals 12: 3-9.\n" for year in range(2001, 2007)
)
PAPER = """\
---
bibliography: refs.bib
---
Grazing brings flowering forward [@orchids2020]. It is said twice. It is said twice.

Nobody backs this [@other]. Nor this [@invented].
"""
BIB = "".join(
    f"@article{{{key}, title={{Grazing and the flowering time of marsh orchids}}, author={{Okafor}}, "
    f"year={{{year}}}, doi={{10.1234/{key.removesuffix('2020')}}}}}\n"
    for key, year in (("orchids2020", 2020), ("other", 2020), ("early", 1990))
)
BIB += "@article{unknown, title={Walruses graze on orchids}, author={Lind}, journal={Annals}, year={2020}}\n"


def marked(number=1, **changes):
    fields = {
        "quote_prefix": f"Before {MARKER}",
        "quote_suffix": f"{MARKER} after",
        "quote_focus": f"{MARKER} flowered",
    }
    return record(number, **{"quote": QUOTE, "locator": {"page": 1}, **fields, **changes})


def about(title, location=None, **more):
    return header(
        work={"title": title, "type": "manuscript"} | ({"location": location} if location else {}), **more
    )


def plant_file_faults(repo):
    one, in_yaml = dump("jsonl", [marked()]), dump("yaml", [marked()])
    repo.write("cut.jsonl", one + one.splitlines()[1][:330])
    repo.write("cut.json", dump("json", [marked()]).replace("sheep", 'sheep"'))
    repo.write("conflict.jsonl", f"<<<<<<< {MARKER}\n{one}=======\n>>>>>>> b\n")
    repo.write("twice.jsonl", one.replace('"quote":', f'"quote": "{MARKER}", "quote":'))
    repo.write("twice.yaml", in_yaml.replace(QUOTE, f"{MARKER}\n  {MARKER}: a\n  {MARKER}: b"))
    repo.ledger("large.ledger.json", [marked(quote=MARKER * 200_000)])
    for number, text in enumerate(
        (f"a: {MARKER}", f"*{MARKER}", f"!{MARKER} a", f"@{MARKER}", f'"\\{MARKER}"')
    ):
        repo.write(f"broken{number}.yaml", in_yaml.replace(QUOTE, text))
    flow = json.dumps([marked()]).replace(
        json.dumps(QUOTE), f"so, {MARKER}, {MARKER}s: 010, {QUOTE}: {QUOTE}"
    )
    repo.write("split.yaml", flow.replace('"2026-01-31"', "2026-01-31"))


def plant_ledger_faults(repo):
    artifact = {"path": "sources/orchids2020.txt", "sha256": "a" * 64, "locator": "line 2"}
    analysis = {"evidence_type": "analysis_output", "analysis": {"report": artifact}, "locator": None}
    faults = [
        {"relation": QUOTE, "quote_prefix": [MARKER], "doi": QUOTE, "id": QUOTE},
        {"justification": None, "doi": None, "isbn": None},
        {"contestable": False, "isbn": "0306406153", "retrieved_via": "memory", "note": QUOTE, QUOTE: QUOTE},
        {"id": "R-0003", "claim_id": "C-0003", "claim": "It rose by 73%.", "quote_focus": MARKER},
        {"quote_hash": quote_hash("other")},
        {"quote_hash": QUOTE},
        {"quote_hash": "sha256-n9:" + "a" * 64},
        {**analysis, "derived_from": ["R-0099", QUOTE]},
        {"quote": QUOTE.replace(f"fenced {MARKER}", "open")},
        {"quote": QUOTE.replace("<", ">")},
        {"locator": {"page": 2}},
        {"claim": "It rose by 73%."},
        {"anchor": {"exact": "words that are gone"}},
        {"anchor": {"exact": "It is said twice"}},
        {"key": "early", "doi": "10.1234/early"},
        {"doi": "10.1234/invented"},
        {"key": "gone", "doi": "10.1234/gone"},
        {"key": "unknown", "doi": None, "isbn": None},
        {"key": "other", "doi": "10.1234/other"},
        {"quote": f"{MARKER} grew on the dry plots", "locator": {"page": 2}},
        {"quote": f"The {MARKER} of 2003", "locator": {"page": 2}},
        {"relation": "contrasts", "anchor": {"exact": "Nobody backs this"}},
    ]
    records = [marked(number, **fault) for number, fault in enumerate(faults, 1)]
    repo.ledger("faults.jsonl", records, about("Faults", "paper.md", schema_version="0.5.0", notes=QUOTE))
    repo.ledger("later.json", [marked()], about("Later", schema_version="2.0.0"))
    repo.ledger("lost.json", [marked()], about("Lost", "lost.tex"))
    repo.ledger("private/a.jsonl", [marked(), marked(2)], about("Private"))
    repo.ledger("leaky.yaml", [marked(note=QUOTE)], about("Private", level="masked"))


def plant_typed_paper(repo):
    listed = numbered([f"Lind, P. ({year}). The voles of {year}. Annals, 12, 3-9." for year in (2001, 2002)])
    repo.write("typed.txt", as_text(f"{PAGE}[1].", listed))
    repo.write("typed-v2.txt", as_text(f"{PAGE}[1]. {QUOTE}", listed))
    repo.ledger("typed.jsonl", [], about("Typed", "typed.txt"))


def plant_evidence_faults(repo):
    good = objects.selecting("text_quote", f"{QUOTE} ever", f"{QUOTE} ever", span__surrounding_context=MARKER)
    good = objects.changed(good, source__uri="https://example.org/orchids2020.txt")
    forged = objects.changed(objects.signed(good), evidence_id="forged", span__exact_text=MARKER, notes=QUOTE)
    objects.save(repo, [good, forged, objects.changed(good, synthesis_role=QUOTE)])
    objects.trust(repo, objects.key("ES256"))


def plant_faults_of_a_change(repo):
    repo.ledger(
        "private/b.jsonl", [marked(claim="Lost.", key="lost", quote=f"{MARKER} was lost")], about("B")
    )
    repo.run("--since", "HEAD", "private/b.jsonl")
    (repo.path / "private/b.jsonl").unlink()
    repo.write("ledger-lint.toml", repo.read("ledger-lint.toml") + f'allow-phrases = ["{MARKER} ones"]\n')
    repo.git("rm", "-q", "chapter.md")
    repo.write("paper.md", PAPER.replace("Grazing brings", f"{MARKER} grew on the dry plots: grazing brings"))
    repo.write("notes.txt", QUOTE)
    repo.git("add", "notes.txt")


@pytest.fixture
def planted(repo):
    for name, text in (("paper.md", PAPER), ("refs.bib", BIB), ("sources/orchids2020.txt", SOURCE)):
        repo.write(name, text)
    repo.write("sources/other.txt", f"The {MARKER} of walruses, doi:10.1234/walrus")
    for name in ("failed.jsonl", "history.jsonl"):
        repo.ledger(name, [marked(), marked(2, claim="Another.", quote=f"{MARKER} spread")], about(name))
    plant_ledger_faults(repo)
    plant_evidence_faults(repo)
    plant_typed_paper(repo)
    repo.write("ledger-lint.toml", repo.read("ledger-lint.toml") + 'private = ["private/"]\n')
    repo.write(
        "ledger-lint.toml", 'rules = { quote-second-hand = "warning" }\n' + repo.read("ledger-lint.toml")
    )
    with serving() as registries:
        registries.add(doi="10.1234/early")
        registries.add(doi="10.1234/orchids", retracted_at=("api.crossref.org",))
        verified = repo.run("verify")
    assert verified.status == 1 and MARKER not in verified.out + verified.err
    for name in ("failed.jsonl", "history.jsonl"):
        reviewing.submit(repo, name)
    plain = {"doi": None, "url": "https://example.org/a"}
    repo.ledger("passed.jsonl", [marked(**plain)], about("Passed"))
    reviewing.submit(repo, "passed.jsonl")
    repo.ledger("passed.jsonl", [marked(**plain, relation="background")], about("Passed"))
    repo.run("--update-baseline")
    repo.run("unsupported", "faults.jsonl", "invented", "--note", "It is about walruses.", "--by", "Ada")
    (repo.path / "ledger-lint.baseline.json").rename(repo.path / "baseline.txt")
    repo.ledger("vanished.jsonl", [marked(quote=f"{MARKER} vanished")], about("Vanished", "talk.md"))
    repo.write("talk.md", PAPER)
    repo.run("reanchor", "vanished.jsonl")
    (repo.path / "vanished.jsonl").unlink()
    repo.write(".ledger-lint/sentences", repo.read(".ledger-lint/sentences") + "Damaged\n")
    plant_file_faults(repo)
    repo.write("chapter.md", "Text.")
    repo.write("book.md", "{{< include chapter.md >}}\n")
    repo.ledger("book.jsonl", [], about("Book", "book.md"))
    repo.commit()
    plant_faults_of_a_change(repo)
    repo.ledger("history.jsonl", [marked(quote=QUOTE.replace("<", ">"))], about("history.jsonl"))
    return repo


def test_no_output_holds_source_text(planted, tmp_path):
    assert set(planted.rules("--since", "HEAD")) == set(all_rules())
    runs = [("--format", name, *more) for name in NAMES for more in ((), ("--public", "--diff"))]
    results = [planted.run("--since", "HEAD", "-v", *arguments) for arguments in runs]
    results += [planted.run("--fix", "--fix-hashes")]
    assert {result.status for result in results} == {1}
    texts = [result.out + result.err for result in results]
    texts += [planted.run("source", "confirm", "--ledger", "faults.jsonl").out]
    texts += map(planted.read, ("ledger-lint.lock", "baseline.txt"))
    texts += [file.read_text("utf-8") for file in (planted.path / ".ledger-lint").iterdir()]

    event, summary = tmp_path / "event.json", tmp_path / "summary.md"
    event.write_text(json.dumps({"before": planted.git("rev-parse", "HEAD").stdout.strip()}))
    runner = {"GITHUB_EVENT_PATH": str(event), "GITHUB_STEP_SUMMARY": str(summary)}
    action = subprocess.run(
        [sys.executable, "-m", "ledger_lint.cli.action"], env=os.environ | runner, capture_output=True
    )
    assert action.returncode == 1
    texts += [(action.stdout + action.stderr).decode(errors="replace"), summary.read_text("utf-8")]

    assert [line for text in texts for line in text.splitlines() if MARKER.lower() in line.lower()] == []


def shared_outputs(folder, level):
    """The text of every page, copy and link file at a level, and what the commands and tools answer."""
    # A masked quote keeps its first and last words and its focus.
    quote = f"Orchids on all plots with sheep flowered {MARKER} days earlier than on any of the fenced ones"
    around = {"quote": quote, "quote_prefix": f"Before {MARKER}", "quote_suffix": f"{MARKER} after"}
    lost = {"anchor": {"exact": f"gone {MARKER}"}, "quote": quote.replace("earlier", "later")}
    folder.ledger("a.jsonl", [record(1, **around), record(2, **lost), record(3, **around, withdrawn="Cut.")])
    source = f"{PAGE} Before {MARKER} {quote} {MARKER} after"
    folder.write("sources/orchids2020.pdf", document([column(source)]))
    options = ("--level", level, "--include-withdrawn")
    for format in papers.FORMATS:
        folder.write(f"paper.{format}", papers.paper(format, "Grazing brings flowering forward."))
        yield f"embed {format}", str(folder.run("embed", f"paper.{format}", f"copy.{format}", *options))
        yield format, papers.evidence_in(folder.path / f"copy.{format}")
    yield "added pages", str(papers.printed_in(folder.path / "copy.pdf"))
    yield "short notes", str([one["/Contents"] for _, one in papers.annotations(folder.path / "copy.pdf")])
    folder.run("summary", "a.jsonl", "summary.html", *options)
    for page in ("copy", "summary"):
        yield f"relink {page}", str(folder.run("relink", f"{page}.html", "sources"))
        yield page, folder.read(f"{page}.html") + folder.read(f"{page}.private.html")
    calls = {
        "embed_ledger": {"work": "paper.html", "out": "other.html", "level": level},
        "check_ledger": {"work": "paper.html", "sources": {"orchids2020": source}},
        "resolve_links": {"link_file": "links.private.json", "folder": "sources"},
    }
    with connect() as agent:
        for tool, arguments in calls.items():
            yield tool, str([agent.call(tool, path="a.jsonl", **arguments), agent.warnings])
    yield "link file", folder.read("links.private.json")
    yield "upgrade", str(folder.run("upgrade"))


@pytest.mark.parametrize(
    ("level", "expected"),
    [
        ("masked", []),
        ("locator", []),
        ("full", [*papers.FORMATS, "added pages", "short notes", "copy", "summary"]),
    ],
)
def test_only_a_full_copy_holds_source_text(folder, level, expected):
    assert [
        name for name, text in shared_outputs(folder, level) if MARKER.lower() in text.lower()
    ] == expected


def test_show_quotes_does_show_them(planted):
    assert MARKER.lower() in planted.run("faults.jsonl", "--show-quotes").out.lower()


def test_every_rule_gives_the_same_in_the_smaller_environment_of_the_action(
    planted, tmp_path_factory, monkeypatch
):
    scratch = tmp_path_factory.mktemp("runner")
    assert action_install.install(scratch / "environment") == 0
    [smaller] = (scratch / "environment").glob("Scripts/python.exe" if os.name == "nt" else "bin/python")
    assert subprocess.run([smaller, "-I", "-c", "import mcp"], capture_output=True).returncode == 1
    planted.write("sources/early.pdf", document([column(PAGE)]))
    (scratch / "event").write_text(json.dumps({"before": planted.git("rev-parse", "HEAD").stdout.strip()}))
    monkeypatch.setenv("GITHUB_EVENT_PATH", str(scratch / "event"))
    there, here = (
        subprocess.run([*python, "-m", "ledger_lint.cli.action"], capture_output=True)
        for python in ([smaller, "-I"], [sys.executable])
    )
    assert (there.returncode, there.stdout, there.stderr) == (1, here.stdout, here.stderr)
