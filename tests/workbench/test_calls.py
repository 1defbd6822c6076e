"""What the page asks for, without a browser."""

import subprocess
import sys
import time
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests import pdfs
from tests.backed_papers import LEDGER, QUOTES, back, edit, set_up, states, succeed
from tests.papers_in_git import clone
from tests.support import COMMAND
from tests.workbench.support import ORCHIDS, SEDGES, VOLES, article, named, recording, workbench


@pytest.mark.slow
def test_it_counts_the_states_that_the_lint_does_and_has_a_task_for_each_citation(folder):
    set_up(folder, "Orchids open early [@ash] and stay so [@ash; @birch].", SEDGES)
    back(folder, "Sedges spread", "cedar")
    with workbench() as bench:
        overview = bench.ask("overview")
    assert [one["state"] for one in overview["citations"]] == states(folder) == [*["open"] * 3, "backed"]
    ash, birch, cedar = (task["id"] for task in overview["tasks"])
    assert [one["task"] for one in overview["citations"]] == [ash, ash, birch, cedar]
    pieces = [piece for one in overview["paragraphs"][0]["sentences"] for piece in one]
    assert [piece.strip() if isinstance(piece, str) else piece for piece in pieces] == [
        *("Orchids open early", 0, "and stay so", 1, 2, ".")
    ]


@pytest.mark.slow
def test_a_stale_view_is_refused_but_a_change_elsewhere_is_no_obstacle(folder):
    set_up(folder, ORCHIDS, VOLES, SEDGES)
    with workbench() as bench:
        ash, birch, cedar = map(bench.task, QUOTES)
        back(folder, "Voles avoid", "birch")
        edit(folder, "Sedges spread", "Sedges never spread")
        for stale in (birch, cedar):
            assert "changed meanwhile" in bench.refusal("record", **recording(stale))
        done = bench.ask("record", **recording(ash))
        assert states(folder) == ["backed", "backed", "open"]
        succeed(folder, "update", "R-0002", "relation=background", "--by", "Bo")
        assert "changed meanwhile" in bench.refusal("undo", undo=done["undo"], by="Ada")
    assert [one.get("withdrawn") for one in folder.records(LEDGER)] == [None, None]


@pytest.mark.slow
def test_tabs_and_an_agent_that_write_at_once_lose_nothing(folder):
    set_up(folder, ORCHIDS, VOLES, SEDGES)
    with workbench() as one, workbench() as other, ThreadPoolExecutor() as pool:
        asked = [(bench, recording(bench.task(key))) for key in ("ash", "birch") for bench in (one, other)]
        replies = [pool.submit(bench.post, "record", **fields) for bench, fields in asked]
        back(folder, "Sedges spread", "cedar")
        assert sorted(reply.result().status for reply in replies) == [200, 200, 409, 409]
    assert sorted(one["key"] for one in folder.records(LEDGER)) == list(QUOTES)
    assert states(folder) == ["backed"] * 3


@pytest.mark.slow
def test_each_work_of_a_changed_sentence_is_accepted_for_itself(folder):
    set_up(folder, "Grazing changes the plants and animals of wet meadows [@ash; @birch].")
    for key in ("ash", "birch"):
        back(folder, "the plants and animals", key, claim_id="C-0001")
    edit(folder, "Grazing changes", "Winter grazing changes")
    with workbench() as bench:
        for key, after in (("ash", ["backed", "open"]), ("birch", ["backed", "backed"])):
            bench.ask("settle", action="accept", tasks=[named(bench.task(key))], by="Ada")
            assert states(folder) == after
    assert folder.run().status == 0


@pytest.mark.slow
def test_undoing_a_replacement_brings_the_old_record_back(folder):
    set_up(folder, ORCHIDS)
    back(folder, "open early")
    with workbench() as bench:
        task = bench.task("ash")
        assert "cannot be done" in bench.refusal("settle", action="vouch", tasks=[named(task)], by="Ada")
        other = recording(task, quote="The trial ran for four years on six wet meadows beside the river.")
        done = bench.ask("record", **other, replaces=True)
        assert ["withdrawn" in one for one in folder.records(LEDGER)] == [True, False]
        bench.ask("undo", undo=done["undo"], by="Ada")
        assert ["withdrawn" in one for one in folder.records(LEDGER)] == [False, True]
        assert "no longer" in bench.refusal("undo", undo=done["undo"], by="Ada")


@pytest.mark.slow
def test_a_clone_without_the_private_ledger_can_be_opened_and_reviewed(repo, monkeypatch):
    set_up(repo, ORCHIDS, VOLES, is_private=True)
    back(repo, "open early")
    repo.commit()
    copy = clone(repo)
    monkeypatch.chdir(copy.path)
    with workbench("--sources", repo.path / "sources") as bench:
        assert bench.task("ash")["offers"][0]["text"] == QUOTES["ash"]
        bench.ask("record", **recording(bench.task("birch")))
        [first, _] = bench.ask("records")["records"]
        stamp = bench.ask("pair", id=first["id"])["stamp"]
        judging = {"id": first["id"], "stamp": stamp, "note": "It is about tulips.", "by": "Bo"}
        bench.ask("judge", support="misused", **judging)
        assert "changed meanwhile" in bench.refusal("judge", support="faithful", **judging)
    assert states(copy) == ["disputed", "backed"]


@pytest.mark.slow
def test_dropped_pdfs_are_matched_and_nothing_is_overwritten(repo):
    set_up(repo, ORCHIDS, VOLES, SEDGES)
    for key in ("ash", "birch"):
        (repo.path / "sources" / f"{key}.txt").unlink()
    title = "Winter grazing and the flowering of marsh orchids"
    edit(repo, "On ash", title, "refs.bib")
    sure, weak = article("ash", f"{title}\ndoi:10.1234/ash"), article("birch", "doi:10.1234/birch")

    def dropped(name, data, **more):
        reply = bench.post("add_pdf", name=name, data=b64encode(data).decode(), **more).json
        return reply.get("said") or reply["error"]

    with workbench() as bench:
        assert "is now sources/ash.pdf" in dropped("download (3).pdf", sure)
        assert "has the file ash.pdf already" in dropped("again.pdf", sure)
        assert "damaged or not a PDF" in dropped("notes.pdf", b"Some notes")
        assert "no cited work" in dropped("other.pdf", pdfs.document([pdfs.column("On something else.")]))
        assert "neither cited" in dropped("other.pdf", weak, key="../oak")
        assert "matched by its DOI" in dropped("../../up.pdf", weak)
        source = bench.ask("work", key="birch")["source"]
        assert source["doubt"]
        bench.ask("settle_match", key="birch", version=source["version"], isCited=True)
        assert bench.ask("work", key="birch")["source"]["doubt"] == ""
    found = {file.name: file.read_bytes() for file in repo.path.parent.rglob("*.pdf")}
    assert found == {"ash.pdf": sure, "birch.pdf": weak, "_.._.._up.pdf": weak}
    assert "sources" not in repo.git("status", "--short").stdout


@pytest.mark.slow
def test_a_scan_is_shown_though_it_cannot_be_searched(folder):
    set_up(folder, ORCHIDS)
    (folder.path / "sources" / "ash.txt").unlink()
    folder.write("sources/ash.pdf", pdfs.document(["0 0 300 300 re f"]))
    with workbench() as bench:
        task = bench.task("ash")
        assert (task["offers"], task["work"]["source"]["hasText"]) == ([], False)
        assert bench.post("picture", key="ash", page=0, width=200).body.startswith(b"\x89PNG")


@pytest.mark.slow
@pytest.mark.parametrize("named", [(), (".",), ("_quarto.yml",)])
def test_without_a_ledger_it_offers_one_and_opens_that_the_next_time(folder, named):
    folder.write("_quarto.yml", "project:\n  type: book\nbook:\n  chapters: [index.qmd]\n")
    folder.write("index.qmd", ORCHIDS)
    with workbench(*named) as bench:
        [manuscript] = bench.ask("overview")["start"]["manuscripts"]
        assert "Choose the manuscript" in bench.refusal("start", manuscript="../another.md")
        bench.ask("start", manuscript=manuscript)
    with workbench(*named) as bench:
        assert [one["key"] for one in bench.ask("overview")["citations"]] == ["ash"]


def test_the_command_names_what_is_wrong_with_its_path(folder):
    assert "there is no such file" in folder.run("open", "absent.pdf").err
    set_up(folder, ORCHIDS)
    folder.write("other/paper.md", "Orchids are rare.")
    succeed(folder, "init", "other/paper.md")
    assert "name the ledger" in folder.run("open").err


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script for a browser")
def test_the_browser_gets_the_secret_in_a_private_file_and_not_on_its_command_line(folder, monkeypatch):
    set_up(folder, ORCHIDS)
    told = folder.path / "told"
    folder.write("browser", f'#!/bin/sh\necho "$1" > {told}.part && mv {told}.part {told}\n').chmod(0o700)
    monkeypatch.setenv("BROWSER", str(folder.path / "browser"))
    monkeypatch.setenv("TMPDIR", str(folder.path))
    with subprocess.Popen([*COMMAND, "open"], stdout=subprocess.PIPE, text=True) as process:
        address, deadline = process.stdout.readline().strip(), time.monotonic() + 60
        while not told.exists() and time.monotonic() < deadline:
            time.sleep(0.02)
        process.terminate()
    detour = Path(told.read_text().strip().removeprefix("file://"))
    assert address in detour.read_text() and detour.stat().st_mode & 0o077 == 0
