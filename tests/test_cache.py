import os
import shutil
import subprocess
import sys
from hashlib import sha256

import platformdirs
import pytest

from ledger_lint import cache
from tests.support import ROOT, symlink

BOUND = 2_000_000
VALUE = "x" * 20_000


@pytest.fixture(autouse=True)
def small_bound(monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", BOUND)


def entries():
    return list(cache.folder().glob("*/*.ledger-lint.*"))


def fill(count, section="text-v1", value=VALUE):
    for number in range(count):
        cache.save(section, f"filler {number}", value)


def test_a_value_comes_back_from_its_own_section():
    cache.save("text-v1", "key", {"pages": ["µ"]})
    assert cache.load("text-v1", "key") == {"pages": ["µ"]}
    assert cache.load("text-v2", "key") is None


@pytest.mark.slow
def test_the_sections_together_never_outgrow_the_bound():
    for number in range(300):
        cache.save(f"section-v{number % 3}", str(number), VALUE)
        assert sum(file.stat().st_size for file in entries()) <= BOUND
    assert len(entries()) > 0.8 * BOUND / len(VALUE)


@pytest.mark.slow
def test_small_entries_count_for_the_room_that_they_take():
    fill(700, value=1)
    assert len(entries()) <= BOUND / 4096


def test_what_was_used_longest_ago_goes_first():
    cache.save("old-v1", "unused", VALUE)
    cache.save("old-v1", "used", VALUE)
    fill(60, "middle-v1")
    for file in entries():
        os.utime(file, (1e9, 1e9 + (file.parent.name == "middle-v1")))
    assert cache.load("old-v1", "used") == VALUE
    fill(60)
    assert cache.load("old-v1", "unused") is None
    assert cache.load("old-v1", "used") == VALUE


def test_other_files_in_the_folder_are_never_deleted():
    hashed = sha256(b"").hexdigest()
    names = ["thesis.tex", f"{hashed}.json", f"data-v1/{hashed}.json", f"text-v1/{hashed}.json"]
    files = [cache.folder() / name for name in [*names, "text-v1/notes.ledger-lint.json"]]
    for file in files:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(b"0" * BOUND)
        os.utime(file, (1e9, 1e9))
    fill(200)
    assert all(file.stat().st_size == BOUND for file in files)
    assert 80 < len(entries()) <= 101


def test_a_linked_folder_is_not_swept(tmp_path):
    (elsewhere := tmp_path / f"{'0' * 64}.ledger-lint.json").write_text("1")
    os.utime(elsewhere, (1e9, 1e9))
    cache.folder().mkdir()
    symlink(cache.folder() / "link", tmp_path)
    fill(200)
    assert elsewhere.exists()


def test_a_folder_that_cannot_be_written_costs_only_time():
    cache.folder().write_text("a file, where the folder should be")
    fill(10)
    assert cache.load("text-v1", "filler 9") is None


@pytest.mark.parametrize("is_moved", [False, True])
def test_the_folder_is_the_usual_one_of_the_system(monkeypatch, tmp_path, is_moved):
    monkeypatch.delenv("LEDGER_LINT_CACHE_DIR")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path) if is_moved else "")
    assert cache.folder() == platformdirs.user_cache_path("ledger-lint", appauthor=False)


@pytest.mark.parametrize(
    "damage", [lambda _: b"{}", lambda _: b"", lambda old: old[:-1], lambda old: old.replace(b"yes", b"no!")]
)
def test_a_damaged_entry_is_a_miss(damage):
    cache.save("answers", "key", {"found": "yes"})
    [entry] = entries()
    entry.write_bytes(damage(entry.read_bytes()))
    assert cache.get("answers", "key", lambda: "afresh") == "afresh"


def test_a_new_version_of_the_subject_takes_the_place_of_the_old():
    assert cache.get("text", "a.pdf", lambda: "old", version="1") == "old"
    assert cache.get("text", "a.pdf", lambda: "unused", version="1") == "old"
    assert cache.get("text", "a.pdf", lambda: "new", version="2") == "new"
    assert len(entries()) == 1


@pytest.mark.slow
def test_an_entry_does_not_outlive_the_code_that_wrote_it(tmp_path):
    shutil.copytree(ROOT / "ledger_lint", tmp_path / "ledger_lint", ignore=shutil.ignore_patterns("*.pyc"))

    def answer(fresh):
        script = f"from ledger_lint import cache; print(cache.get('answers', 'key', lambda: {fresh!r}))"
        return subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).strip()

    assert [answer("accused"), answer("found")] == ["accused", "accused"]
    with open(tmp_path / "ledger_lint" / "sources" / "quotes" / "walk.py", "a", encoding="utf-8") as mended:
        mended.write("# mended\n")
    assert answer("found") == "found"
