"""Keys, the contact address and the proxy in the user's own settings."""

import json
import sys
import urllib.request
from pathlib import Path

import pytest

from ledger_lint.registries.http.transport import proxy_for
from ledger_lint.settings import user_settings
from tests.registries.stand_in import OPENALEX, Response, serving
from tests.support import record

KEY = "OPENALEX_API_KEY"


def test_a_stored_key_is_sent_and_is_written_nowhere_else(folder, monkeypatch):
    monkeypatch.setenv("LEDGER_LINT_CACHE_DIR", str(folder.path / "cache"))
    folder.ledger("a.ledger.jsonl", [record()])
    results = [folder.run("verify", "--set", KEY.lower(), stdin="secret\r\n")]
    with serving() as registries:
        registries.add(doi="10.1234/orchids")
        results.append(folder.run("verify"))
        registries.fail(OPENALEX, response=Response(401, "secret is no key"))
        results.append(folder.run("verify", "--refresh"))
    assert {ask.headers["Authorization"] for ask in registries.asked(OPENALEX)} == {"Bearer secret"}
    written = [file.read_text() for file in folder.path.rglob("*") if file.is_file()]
    assert "secret" not in str([results, written]) and (folder.path / "ledger-lint.lock").exists()
    assert sys.platform == "win32" or user_settings.settings_file().stat().st_mode & 0o077 == 0


def test_the_environment_comes_first_and_an_empty_value_removes_the_stored_one(folder, monkeypatch):
    folder.run("verify", "--set", KEY, stdin="stored")
    monkeypatch.setenv(KEY, "exported")
    assert user_settings.variable(KEY) == "exported"
    monkeypatch.setenv(KEY, "")
    assert user_settings.variable(KEY) == "stored"
    assert "no longer" in folder.run("verify", "--set", KEY, stdin="\n").out
    assert user_settings.variable(KEY) == ""


def test_one_choice_keeps_the_others_of_a_file_of_version_1(folder):
    folder.write(user_settings.settings_file(), json.dumps({"version": 1, "zotero": "library"}))
    folder.run("verify", "--set", KEY, stdin="secret")
    assert user_settings.zotero_library() == Path("library")
    user_settings.set_zotero_library(None)
    assert user_settings.stored() == {"zotero": None, KEY: "secret"}


def test_a_damaged_file_is_neither_shown_nor_overwritten(folder):
    damaged = f'{{"version": 2, "{KEY}": secret}}'
    folder.write(user_settings.settings_file(), damaged)
    result = folder.run("verify", "--set", "NCBI_API_KEY", stdin="other")
    assert (result.status, "is damaged" in result.err, "secret" in result.err) == (2, True, False)
    assert user_settings.settings_file().read_text() == damaged


@pytest.mark.parametrize("arguments", [(KEY, "secret"), (f"{KEY}=secret",), ("secret",)])
def test_a_key_is_not_taken_as_an_argument_nor_repeated(folder, arguments):
    result = folder.run("verify", "--set", *arguments)
    assert (result.status, "secret" in str(result), user_settings.stored()) == (2, False, {})


def test_the_stored_proxy_serves_where_the_system_names_none(folder, monkeypatch):
    for name in ("HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(urllib.request, "getproxies", dict)
    folder.run("verify", "--set", "HTTPS_PROXY", stdin="proxy.example:8080")
    assert (proxy_for("https://doi.org/"), proxy_for("https://127.0.0.1/")) == (
        "http://proxy.example:8080",
        None,
    )


@pytest.mark.parametrize("name", [*user_settings.VARIABLES, "openalex-api-key", "contact"])
@pytest.mark.parametrize("table", ["", "[rules]", '[ledgers."a.ledger.jsonl"]', "[keys]"])
def test_a_project_may_not_hold_them(folder, name, table):
    folder.ledger("a.ledger.jsonl", [record()])
    folder.write("ledger-lint.toml", f'{table}\n{name} = "secret"\n')
    result = folder.run("check")
    assert (result.status, "verify --set" in result.err, "secret" in result.err) == (2, True, False)
