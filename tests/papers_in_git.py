"""A small paper in a git repository, with a tracked ledger or a private one, and ways to commit it."""

import json
import os
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path

import yaml

from tests.support import ROOT, Folder, header, record

LEDGER, PRIVATE, EXPORT = "evidence.jsonl", "ledger/evidence.jsonl", "evidence.public.jsonl"
SETTINGS, BASELINE = "ledger-lint.toml", "ledger-lint.baseline.json"
HOOKS = {hook["id"]: hook for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_bytes())}
CLAIMS = {
    "ash": "Harriers leave dry reeds",
    "birch": "Meltwater freshens fjords",
    "cedar": "Copper corrodes near the coast",
    "elm": "Diaries help apprentices",
}
QUOTES = {
    "ash": "Marsh harriers abandoned nine of the twelve reed beds at Großsee after two droughts in a row",
    "birch": "Glacial meltwater lowered the salinity of the inner fjord by <2 units & throughout the summer",
    "cedar": "Copper fittings corroded twice as fast wherever brackish groundwater reached them",
    "elm": "Apprentices who kept a workshop diary passed the joinery exam more often",
}
BIBLIOGRAPHY = "".join(f"@book{{{key}, title={{On {key}}}}}\n" for key in CLAIMS)
PRIVATE_SETTINGS = f'private = ["ledger/*.jsonl"]\n[ledgers."{EXPORT}"]\nexport-of = "{PRIVATE}"\n'


def backing(key, number=None, **changes):
    fields = {"claim": f"{CLAIMS[key]}.", "anchor": {"exact": CLAIMS[key]}, "key": key, "quote": QUOTES[key]}
    number = number or list(CLAIMS).index(key) + 1
    return record(number, **{**fields, "doi": None, "no_identifier_reason": "Invented.", **changes})


def sentences(*keys):
    return "".join(f"{CLAIMS[key]} [@{key}].\n\n" for key in keys)


def write_paper(repo, *keys, name="paper.md", more=""):
    repo.write(name, f"---\nbibliography: refs.bib\n---\n\n{sentences(*keys)}{more}")


def head(location="paper.md"):
    return header(work={"title": "A paper", "type": "manuscript", "location": location})


def write_ledger(repo, *keys, name=LEDGER):
    repo.ledger(name, [backing(key) for key in keys], head("../paper.md" if "/" in name else "paper.md"))


def tracked_paper(repo):
    write_paper(repo, "ash", "birch")
    repo.write("refs.bib", BIBLIOGRAPHY)
    write_ledger(repo, "ash", "birch")
    repo.commit("Start")
    return repo


def export(repo, *options):
    result = repo.run("export", PRIVATE, EXPORT, "--force", *(options or ("--level", "locator")))
    assert result.status == 0, result.err


def private_paper(repo):
    write_paper(repo, "ash", "birch")
    repo.write("refs.bib", BIBLIOGRAPHY)
    write_ledger(repo, "ash", "birch", name=PRIVATE)
    repo.write(".gitignore", "/ledger/\n")
    repo.write(SETTINGS, PRIVATE_SETTINGS)
    export(repo)
    repo.commit("Start")
    return repo


def staged(repo, *arguments):
    """The findings of the hook, without starting it."""
    return repo.lint("--staged", "--since", "HEAD", *arguments)["findings"]


def added(repo, *arguments):
    """The same after `git add -A`, each as its rule and path."""
    repo.git("add", "-A")
    return [(finding["rule"], finding["path"]) for finding in staged(repo, *arguments)]


def commit_id(repo, ref="HEAD"):
    return repo.git("rev-parse", ref).stdout.strip()


def clone(repo, name="clone", *options):
    target = repo.path.parent / name
    repo.git("clone", "-q", *options, repo.path.as_uri(), str(target))
    return Folder(target)


def add_remote(repo):
    remote = repo.path.parent / "remote.git"
    repo.git("init", "-q", "--bare", "-b", "main", str(remote))
    repo.git("remote", "add", "origin", str(remote))
    return Folder(remote)


def install(repo, runner, *stages, id="ledger-lint"):
    """The manifest's hook under pre-commit or prek, or with `plain` the scripts that the manual gives."""
    if runner == "plain":
        command = f"{shlex.quote(Path(sys.executable).as_posix())} -m ledger_lint"
        for stage in stages:
            arguments = '--pre-push "$1"' if stage == "pre-push" else "--staged --since HEAD"
            repo.write(f".git/hooks/{stage}", f"#!/bin/sh\nexec {command} {arguments}\n").chmod(0o755)
        return
    source = {"repo": "local", "hooks": [HOOKS[id] | {"language": "system"}]}
    repo.write(".pre-commit-config.yaml", json.dumps({"repos": [source]}))
    repo.git("add", ".pre-commit-config.yaml")
    repo.git("commit", "-qnm", "Add the hook", "--allow-empty", ".pre-commit-config.yaml")
    options = [word for stage in stages for word in ("-t", stage)]
    subprocess.run([runner, "install", *options], cwd=repo.path, check=True, capture_output=True)


def use_this_environment(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"])
    for name in ("PRE_COMMIT_HOME", "PREK_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name))


def attempt(repo, *arguments):
    """Whether git did it, and all that it and its hooks printed."""
    done = repo.git(*arguments, check=False)
    assert "harriers abandoned" not in done.stdout + done.stderr
    return done.returncode == 0, done.stdout + done.stderr
