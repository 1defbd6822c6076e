"""The Action: its program on its own, and its real steps under `act`."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from typing import NamedTuple

import pytest
import yaml

from ledger_lint.cli import action_install
from tests.checks.manuscript.papers import paper
from tests.cli.support import copy_example, copy_project, replace_in
from tests.papers_in_git import (
    PRIVATE,
    SETTINGS,
    clone,
    commit_id,
    private_paper,
    tracked_paper,
    write_ledger,
    write_paper,
)
from tests.registries.stand_in import SCHOLAR, serving
from tests.support import ROOT, Folder, need, record

PUBLIC = {"repository": {"private": False}}


class Job(NamedTuple):
    status: int
    log: str
    summary: str
    outputs: dict


@pytest.fixture
def action(repo, tmp_path):
    def run(event=None, checkout=repo, **inputs):
        runner = {
            name: tmp_path / name for name in ("GITHUB_EVENT_PATH", "GITHUB_STEP_SUMMARY", "GITHUB_OUTPUT")
        }
        for file, text in zip(runner.values(), (json.dumps(event or {}), "", ""), strict=True):
            file.write_text(text)
        variables = {f"INPUT_{name.upper()}": value for name, value in inputs.items()} | runner
        environment = os.environ | {name: str(value) for name, value in variables.items()}
        command = [sys.executable, "-X", "utf8", "-m", "ledger_lint.cli.action"]
        done = subprocess.run(
            command, cwd=checkout.path, env=environment, capture_output=True, encoding="utf-8"
        )
        outputs = dict(line.split("=") for line in runner["GITHUB_OUTPUT"].read_text().split())
        return Job(
            done.returncode,
            done.stdout + done.stderr,
            runner["GITHUB_STEP_SUMMARY"].read_text("utf-8"),
            outputs,
        )

    return run


@pytest.mark.slow
def test_errors_fail_the_job_with_annotations_summary_outputs_and_sarif(repo, action):
    repo.ledger("my paper/a.jsonl", [record(retrieved_via="memory"), record(2, doi=None)])
    repo.ledger("elsewhere.jsonl", [record(doi=None)])
    job = action(paths="my paper\n", sarif_file="out/lint.sarif")
    assert job.status == 1
    assert job.log.startswith("::error file=my paper/a.jsonl,line=3,")
    assert job.outputs.items() >= {"errors": "1", "warnings": "1", "ledgers": "1", "records": "2"}.items()
    assert "| error | missing-identifier |" in job.summary
    assert len(json.loads(repo.read("out/lint.sarif"))["runs"][0]["results"]) == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("event", "inputs", "status", "level"),
    [
        (PUBLIC, {}, 1, "::error"),
        (PUBLIC, {"public": "false"}, 0, None),
        ({"repository": {"private": True}}, {}, 0, None),
        ({}, {"public": "True"}, 1, "::error"),
    ],
)
def test_public(repo, action, event, inputs, status, level):
    repo.ledger("a.jsonl", [record()])
    repo.commit()
    job = action(event, **inputs)
    annotations = [line.split()[0] for line in job.log.splitlines() if "(public-quote)" in line]
    assert (job.status, annotations) == (status, [level] if level else [])


@pytest.mark.slow
@pytest.mark.parametrize("make", [private_paper, tracked_paper])
def test_a_public_repository_fails_on_private_files_however_old(repo, action, make):
    make(repo).write("review.yaml", repo.run("review", "--records", "--form").out)
    repo.write("sources/ash.pdf", b"%PDF-1.7\n")
    repo.write("figure.pdf", b"%PDF-1.7\n")
    repo.commit()
    repo.write("notes.txt", "Later")
    repo.commit()
    event, checkout = {"before": commit_id(repo, "HEAD~")}, clone(repo)

    def named(event, **inputs):
        lines = action(event, checkout, **inputs).log.splitlines()
        return [line.split(",")[0] for line in lines if "::error" in line and "private-text-tracked" in line]

    assert named(event | PUBLIC) == ["::error file=review.yaml", "::error file=sources/ash.pdf"]
    assert named(event | PUBLIC, public="false") == named(event) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "inputs", [{"strict": "maybe"}, {"paths": "x\n::warning::y"}, {"config": "##[error]\n::a::"}]
)
def test_a_bad_input_is_one_error_and_no_command(action, inputs):
    job = action(**inputs)
    assert (job.status, job.log.count("\n"), "##[" in job.log) == (2, 1, False)
    assert job.log.startswith("::error title=ledger-lint::")


@pytest.mark.slow
def test_the_summary_keeps_text_as_text(repo, action):
    repo.ledger("[x](y) `z` @team &lt;.jsonl", [record(doi=None)])
    assert not any(markup in action().summary for markup in ("[x]", "`z`", "@team", "&lt;"))


@pytest.mark.slow
def test_a_manuscript_line_is_annotated(repo, action):
    copy_example(repo)
    replace_in(repo, "paper.md", "on the coast.", "on the coast [@survey2021].")
    assert "::error file=paper.md,line=14," in action().log


@pytest.mark.slow
@pytest.mark.parametrize(
    "event", [lambda sha: {"before": sha}, lambda sha: {"pull_request": {"base": {"sha": sha}}}]
)
def test_the_base_is_fetched_into_a_shallow_checkout(repo, action, tmp_path, event):
    repo.ledger("a.jsonl", [record(), record(2, relation="contrasts")])
    repo.commit()
    base = repo.git("rev-parse", "HEAD").stdout.strip()
    repo.ledger(
        "a.jsonl", [record(), record(3, claim="Another.", quote="Reeds spread", anchor={"exact": "x"})]
    )
    repo.commit()
    repo.git("clone", "-q", "--depth", "1", repo.path.as_uri(), str(tmp_path / "shallow"))
    job = action(event(base), Folder(tmp_path / "shallow"))
    assert (job.status, "(record-deleted)" in job.log, "R-0003" in job.summary) == (1, True, True)


@pytest.mark.slow
def test_a_base_that_cannot_be_had_is_not_checked(repo, action):
    repo.ledger("a.jsonl", [record()])
    repo.commit()
    job = action({"before": "1" * 40})
    assert (job.status, "not checked [record-deleted]" in job.log) == (0, True)
    assert action({"before": "0" * 40}).status == 0


@pytest.mark.slow
def test_verify_asks_afresh_and_does_not_trust_the_lock(repo, action):
    repo.ledger("a.jsonl", [record()])
    with serving() as registries:
        registries.add(doi="10.1234/orchids")
        assert repo.run("verify").status == action(verify="true").status == 0
    with serving() as registries:
        assert action().status == 0
        job = action(verify="true")
        assert (job.status, "(fabricated-citation)" in job.log) == (1, True)
        registries.fail()
        assert action(verify="true").status == 2


@pytest.mark.slow
def test_verify_fails_on_a_work_without_a_record_that_is_not_found_or_unresolved(repo, action):
    paper(repo, "It helps [@ash].", name="paper.md")
    repo.write("refs.bib", "@article{ash, title={Llamas as pollinators of meadows}, author={Ash, A.}}")
    repo.run("--update-baseline")
    with serving() as registries:
        job = action(verify="true")
        assert (job.status, "::verify: Outstanding: 1 not found." in job.log) == (1, True)
        assert "1 not found" in job.summary and "(fabricated-citation)" not in job.log
        registries.fail(SCHOLAR)
        job = action(verify="true")
        assert (job.status, "Outstanding: 1 unresolved." in job.log) == (1, True)
        waiver = 'ignore = { ash = ["reference-not-found"] }'
        repo.write("ledger-lint.toml", f'[ledgers."evidence.ledger.jsonl"]\n{waiver}\n')
        assert action(verify="true").status == 0


def tool(name):
    found = shutil.which(name, path=sysconfig.get_path("scripts")) or shutil.which(name)
    need(found, name)
    return found


@pytest.mark.slow
def test_zizmor_and_the_schemas_accept_the_action_and_our_workflow():
    workflow = ".github/workflows/ci.yml"
    for command in (
        [tool("zizmor"), "--offline", "--persona", "pedantic", "action.yml", workflow],
        [tool("check-jsonschema"), "--builtin-schema", "vendor.github-actions", "action.yml"],
        [tool("check-jsonschema"), "--builtin-schema", "vendor.github-workflows", workflow],
    ):
        done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stdout + done.stderr


def run_act(tmp_path, *arguments):
    options = (
        "-P ubuntu-latest=-self-hosted --no-cache-server --action-offline-mode --container-daemon-socket -"
    )
    environment = os.environ | {"ACT_DISABLE_VERSION_CHECK": "1", "XDG_CACHE_HOME": str(tmp_path / "cache")}
    done = subprocess.run(
        [tool("act"), *arguments, *options.split()], env=environment, capture_output=True, encoding="utf-8"
    )
    return done.returncode, done.stdout + done.stderr


WORKFLOW = """\
on: push
jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - run: cp -R "{source}/." . && command -v python3 > python-before
      - id: passing
        uses: ./tool
        with:
          paths: good $(touch injected)
          python: {python}
          sarif-file: lint.sarif
      - run: |
          test -s lint.sarif && test ! -e injected && test "$(command -v python3)" = "$(cat python-before)"
          echo "passing had ${{{{ steps.passing.outputs.records }}}} record"
      - uses: ./tool
        with:
          paths: bad
"""


@pytest.mark.slow
def test_the_real_steps_pass_one_project_and_fail_another(repo, tmp_path):
    copy_project(repo.path / "tool")
    repo.ledger("good $(touch injected)/a.jsonl", [record()])
    repo.ledger("bad/a.jsonl", [record(doi=None)])
    repo.write("pip.py", "raise SystemExit('the checkout shadowed a module')")
    repo.write(".github/workflows/lint.yml", WORKFLOW.format(source=repo.path, python=sys.executable))
    repo.commit()
    status, log = run_act(tmp_path, "push")
    assert "passing had 1 record" in log, log
    assert "::error file=bad/a.jsonl,line=2," in log and "Job failed" in log, log
    assert status == 1


@pytest.fixture
def pull_request(repo):
    """Main weakens a check and deletes a record after the event's `base.sha`. Gives the event."""
    stale = commit_id(tracked_paper(repo))
    repo.git("checkout", "-qb", "feature")
    repo.write("notes.txt", "Harmless")
    repo.commit()
    repo.git("checkout", "-q", "main")
    write_paper(repo, "ash")
    write_ledger(repo, "ash")
    repo.write(SETTINGS, 'exclude = ["old/"]')
    repo.commit()
    repo.git("checkout", "-qb", "merge")
    repo.git("merge", "--no-edit", "feature")
    return {
        "pull_request": {"base": {"sha": stale, "ref": "main"}, "head": {"sha": commit_id(repo, "feature")}}
    }


@pytest.mark.slow
def test_a_pull_request_is_not_blamed_for_what_main_did(repo, action, pull_request):
    job = action(pull_request, clone(repo, "shallow", "--depth=1"))
    assert (job.status, job.outputs["warnings"]) == (0, "0"), job.log
    assert f"Changes since {commit_id(repo, 'main')[:7]}" in job.summary


@pytest.mark.slow
def test_nor_is_one_that_is_checked_out_by_its_own_branch_after_merging_main(repo, action, pull_request):
    repo.git("checkout", "-q", "feature")
    repo.git("merge", "--no-edit", "main")
    pull_request["pull_request"]["head"]["sha"] = commit_id(repo)
    job = action(pull_request, clone(repo, "shallow", "--depth=1"))
    assert (job.status, job.outputs["warnings"]) == (0, "0"), job.log


@pytest.mark.slow
def test_a_merge_queue_and_a_new_branch_are_compared_with_main(repo, action):
    base = commit_id(tracked_paper(repo))
    repo.git("checkout", "-qb", "feature")
    write_paper(repo, "ash")
    write_ledger(repo, "ash")
    repo.commit()
    new_branch = {"before": "0" * 40, "ref": "refs/heads/feature", "repository": {"default_branch": "main"}}
    for number, event in enumerate(({"merge_group": {"base_sha": base}}, new_branch)):
        job = action(event, clone(repo, f"shallow{number}", "--depth=1"))
        assert (job.status, "(record-deleted)" in job.log) == (1, True), job.log


@pytest.mark.slow
def test_after_a_forced_push_it_says_what_it_could_not_compare(repo, action):
    tracked_paper(repo).commit("Replaced")
    before = commit_id(repo)
    repo.git("commit", "-q", "--amend", "--allow-empty", "-m", "Replacement")
    for checkout in (repo, clone(repo, "fresh", "--depth=1")):
        job = action({"before": before, "forced": True}, checkout)
        assert job.status == 0 and all(
            f"replaces commit {before[:7]}" in text for text in (job.log, job.summary)
        )


def leak_and_remove(repo):
    """Returns the commit before the leak, which lies 25 commits deep on a side branch."""
    before = commit_id(private_paper(repo))
    repo.git("checkout", "-qb", "side")
    repo.git("add", "-f", PRIVATE)
    repo.git("commit", "-qm", "Oops")
    repo.git("rm", "-q", "--cached", PRIVATE)
    for _ in range(25):
        repo.commit()
    repo.git("checkout", "-q", "main")
    repo.git("merge", "--no-ff", "--no-edit", "side")
    return before


@pytest.mark.parametrize("is_first_push", [False, True])
@pytest.mark.slow
def test_a_private_ledger_in_an_earlier_commit_is_reported(repo, action, is_first_push):
    before = leak_and_remove(repo)
    job = action({"before": "0" * 40 if is_first_push else before}, clone(repo, "shallow", "--depth=1"))
    assert (job.status, f"::error file={PRIVATE}" in job.log, "git reset --soft" in job.log) == (
        1,
        True,
        True,
    )


@pytest.mark.slow
def test_under_pull_request_target_the_base_is_no_pass(repo, action, pull_request, monkeypatch):
    monkeypatch.setenv("GITHUB_EVENT_NAME", "pull_request_target")
    for branch, status in (("main", 2), ("merge", 0), ("feature", 0)):
        job = action(pull_request, clone(repo, branch, "--depth=1", "--branch", branch))
        assert (job.status, "`on: pull_request`" in job.log) == (status, status == 2), job.log


@pytest.mark.slow
def test_require(repo, action):
    tracked_paper(repo)
    assert (action().status, action(require="unknown-key, quote-not-found").outputs["errors"]) == (0, "2")


JUDGING = """\
on: [push, pull_request, pull_request_target, merge_group]
jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - run: git clone -q --depth=1 "{origin}" . && cp -R "{tool}" tool
      - uses: ./tool
        with:
          python: {python}
          require: anchor-missing
"""


def under_act(repo, tmp_path, name, event):
    tool_folder = copy_project(tmp_path / f"tool for {name}")
    workflow = JUDGING.format(origin=repo.path.as_uri(), tool=tool_folder, python=sys.executable)
    (tmp_path / "lint.yml").write_text(workflow)
    (tmp_path / "event.json").write_text(json.dumps(event))
    return run_act(tmp_path, name, "-W", tmp_path / "lint.yml", "-e", tmp_path / "event.json")


@pytest.mark.slow
def test_the_real_steps_on_a_pull_request_and_in_a_merge_queue(repo, tmp_path, pull_request):
    status, log = under_act(repo, tmp_path, "pull_request", pull_request)
    assert (status, "No errors in 1 ledger" in log) == (0, True), log
    queued = {"merge_group": {"base_sha": pull_request["pull_request"]["base"]["sha"]}}
    status, log = under_act(repo, tmp_path, "merge_group", queued)
    assert (status, "(record-deleted)" in log, "(check-weakened)" in log) == (1, True, True), log


@pytest.mark.slow
def test_the_real_steps_refuse_the_base_of_a_pull_request(repo, tmp_path, pull_request):
    repo.git("checkout", "-q", "main")
    status, log = under_act(repo, tmp_path, "pull_request_target", pull_request)
    assert (status, "this checkout lacks the pull request" in log) == (1, True), log


@pytest.mark.slow
def test_the_real_steps_on_a_push_with_a_leak(repo, tmp_path):
    status, log = under_act(repo, tmp_path, "push", {"before": leak_and_remove(repo)})
    assert (status, "(private-text-tracked)" in log) == (1, True), log


@pytest.mark.slow
def test_a_part_removed_long_ago_is_missing_in_a_shallow_checkout_too(repo, action):
    tracked_paper(repo).git("rm", "-q", "refs.bib")
    repo.commit()
    repo.commit()
    assert "(include-missing)" in action(checkout=clone(repo, "shallow", "--depth=1")).log


@pytest.mark.skipif(os.name == "nt", reason="the stand-ins for Python are shell scripts")
@pytest.mark.parametrize("fit", ["x64/bin/python", "arm64/bin/python", "x64/python.exe", None])
def test_a_fit_python_is_found_in_the_tool_cache_of_linux_macos_and_windows(folder, fit):
    def cached(name, script):
        folder.write(f"tool cache/Python/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)

    real = f'[ "$2" = -c ] && exec "{sys.executable}" "$@"; echo "installed by $0"'
    cached("3.10.9/x64/bin/python", "exit 1")
    cached("3.11.1/x64/bin/python", real)  # without its marker, it is not whole
    folder.write("tool cache/Python/3.10.9/x64.complete", "")
    if fit:
        cached(f"3.12.4/{fit}", real)
        folder.write(f"tool cache/Python/3.12.4/{fit.split('/')[0]}.complete", "")
    cache = str(folder.path / "tool cache")
    variables = {
        "PATH": "",
        "RUNNER_TOOL_CACHE": cache.replace("/", "\\") if fit == "x64/python.exe" else cache,
    }
    step = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"][0]["run"]
    done = subprocess.run([tool("bash"), "-ec", step], env=variables, capture_output=True, text=True)
    expected = f"installed by {cache}/Python/3.12.4/{fit}" if fit else "needs Python 3.11 or later"
    assert (done.returncode, expected in done.stdout) == (0 if fit else 2, True), done.stdout + done.stderr


@pytest.mark.slow
def test_every_library_that_the_action_or_a_rule_can_import_is_installed():
    grimp = pytest.importorskip("grimp")
    graph = grimp.build_graph(
        "ledger_lint", include_external_packages=True, exclude_type_checking_imports=True, cache_dir=None
    )
    # The rules and the reader of PDFs are loaded by name.
    loaded = ("ledger_lint.checks", "ledger_lint.sources.pdf.worker")
    starts = {"ledger_lint.cli.action", *(one for name in loaded for one in graph.find_descendants(name))}
    imported = {one for start in starts for one in graph.find_upstream_modules(start) if "." not in one}

    def named(requirement):
        return re.split(r"[^\w.-]", requirement)[0].lower().replace("_", "-")

    installed = set(map(named, action_install.requirements()))
    providers = metadata.packages_distributions()
    libraries = imported - sys.stdlib_module_names - {"ledger_lint"}
    assert len(libraries) > 10
    assert [name for name in libraries if installed.isdisjoint(map(named, providers[name]))] == []


@pytest.mark.slow
def test_the_index_that_pip_is_set_to_use_is_the_only_one(tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    assert action_install.install(tmp_path / "environment") == 1
    assert "No matching distribution found for chardet" in capfd.readouterr().err
