import codecs
import json
import os
import random
import subprocess

import pytest

from tests.document.samples import damaged
from tests.support import COMMAND, SUFFIXES, dump, header, record

SAVED_AS = {
    "BOM": lambda text: codecs.BOM_UTF8 + text.encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 without BOM": lambda text: text.encode("utf-16-le"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "no final newline": lambda text: text.rstrip("\n").encode(),
    "blank lines": lambda text: f"{text}\n  \n".encode(),
    "U+2028": lambda text: text.replace("é😀", "\u2028\x85").encode(),
}


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("way", SAVED_AS)
def test_however_it_was_saved_the_result_is_the_same(folder, way, suffix):
    text = dump(suffix, [record(claim="Two é😀 signs", relation="suports"), record(2)])
    folder.write(f"a.{suffix}", text)
    clean = folder.lint()
    folder.write(f"a.{suffix}", SAVED_AS[way](text))
    assert folder.lint() == clean
    assert clean["summary"]["errors"] == 1


LINES, JSON, YAML = (dump(suffix, [record(note="Café"), record(2)]) for suffix in SUFFIXES)
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 30))
CAUSES = {
    "code fence": ("json", f"```json\n{JSON}```", "syntax", "code fence"),
    "code fence in yaml": ("yaml", f"```yaml\n{YAML}```", "syntax", "code fence"),
    "no-break space": ("yaml", YAML.replace("title: ", "title:\xa0"), "syntax", "no-break"),
    "joined files": ("jsonl", f"{LINES}\ufeff{json.dumps(record(3))}", "syntax", "byte order mark"),
    "powershell": ("jsonl", LINES.encode() + json.dumps(record(3)).encode("utf-16-le"), "syntax", "UTF-16"),
    "top-level typo": ("json", JSON.replace('"records"', '"Records"'), "schema", "Did you mean `records`?"),
    "cut by a comment": ("yaml", YAML.replace("eleven", "#eleven", 1), "hash-mismatch", "comment"),
    "latin-1": ("jsonl", LINES.encode("latin-1"), "syntax", "Windows-1252"),
    "utf-32": ("json", JSON.encode("utf-32"), "syntax", "UTF-32"),
    "array in jsonl": ("jsonl", json.dumps([record()], indent=1), "syntax", "JSON array"),
    "one-line array in jsonl": ("jsonl", json.dumps([record()]), "syntax", "JSON array"),
    "object in jsonl": ("jsonl", JSON, "syntax", "several lines"),
    "lines in json": ("json", LINES, "syntax", ".jsonl"),
    "old mac line ends": ("jsonl", LINES.replace("\n", "\r"), "syntax", "carriage return"),
    "header last": ("jsonl", "".join(reversed(LINES.splitlines(True))), "schema", "first line"),
    "empty": ("yaml", "\n", "syntax", "empty"),
    "only a comment": ("yaml", "# soon\n", "schema", "not laid out"),
    "cut off": ("json", JSON[:-90], "syntax", "cut off"),
    "trailing comma": ("json", JSON.replace('"page": 4', '"page": 4,', 1), "syntax", "Remove the comma"),
    "curly quotes": ("json", JSON.replace('"Café"', "“Café”"), "syntax", "straight"),
    "nan": ("jsonl", LINES.replace('"page": 4', '"page": NaN', 1), "syntax", "NaN"),
    "huge number": ("json", JSON.replace('"page": 4', f'"page": {"9" * 5000}', 1), "syntax", "too large"),
    "lone surrogate": ("jsonl", LINES.replace("é", "\\ud800"), "syntax", "surrogate"),
    "lone surrogate in yaml": ("yaml", YAML.replace("Café", '"\\ud800"'), "syntax", "surrogate"),
    "colon in yaml text": ("yaml", YAML.replace("Café", "a: b"), "syntax", "double quotes"),
    "tab": ("yaml", YAML.replace("  note", "\tnote"), "syntax", "tab"),
    "control character": ("yaml", YAML.replace("é", "\x02"), "syntax", "U+0002"),
    "tag": ("yaml", YAML.replace("Café", "!!python/name:os.getcwd"), "syntax", "tag"),
    "two documents": ("yaml", f"{YAML}---\n{YAML}", "syntax", "second document"),
    "twice in json": ("json", JSON.replace('"note"', '"note": "a", "note"'), "duplicate-key", "`note`"),
    "twice in jsonl": ("jsonl", LINES.replace('"note"', '"note": "a", "note"'), "duplicate-key", "`note`"),
    "twice in yaml": ("yaml", YAML.replace("note:", "note: a\n  note:"), "duplicate-key", "`note`"),
    "deep json": ("json", "[" * 100_000, "too-large", "64"),
    "65 levels": ("jsonl", '{"a":' * 65 + "1" + "}" * 65, "too-large", "64"),
    "deep yaml": ("yaml", "[" * 100_000, "too-large", "64"),
    "alias bomb": ("yaml", BOMB, "too-large", "Aliases"),
    "alias loop": ("yaml", "&a [*a]", "syntax", "alias"),
    **{
        f"long string in {suffix}": (suffix, text.replace("Café", "é" * 600_000), "too-large", "1 MB")
        for suffix, text in zip(SUFFIXES, (LINES, JSON, YAML), strict=True)
    },
}


@pytest.mark.parametrize("case", CAUSES)
def test_one_finding_names_the_cause(folder, case):
    suffix, content, rule, words = CAUSES[case]
    folder.write(f"a.ledger.{suffix}", content)
    [finding] = folder.lint()["findings"]
    assert finding["rule"] == rule
    assert words in f"{finding['message']} {finding['help']}"


def test_a_file_over_256_mb_is_found_and_refused_unread(folder):
    os.truncate(folder.write("big.jsonl", LINES), 257 * 2**20)
    assert folder.rules() == ["too-large"]


def test_a_bad_line_hides_no_other(folder):
    lines = dump("jsonl", [record(1), record(2), record(3, doi=None)]).split("\n")
    lines[2] = lines[2][:80]
    folder.write("a.jsonl", "\n".join(lines))
    assert [(one["rule"], one["line"]) for one in folder.lint()["findings"]] == [
        ("syntax", 3),
        ("missing-identifier", 4),
    ]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_conflict_markers_are_one_finding_in_a_file_found_by_content(folder, suffix):
    first, second, *rest = dump(suffix, [record(), record(2)]).splitlines(True)
    folder.write(
        f"a.{suffix}", f"{first}<<<<<<< HEAD\n{second}=======\n{second}>>>>>>> other\n{''.join(rest)}"
    )
    assert [(one["rule"], one["line"]) for one in folder.lint()["findings"]] == [("merge-conflict", 2)]


def test_marker_like_text_in_a_string_is_no_conflict(folder):
    folder.write("a.yaml", YAML.replace("Café", "|\n    Title\n    =======\n    <<<<<<< x"))
    assert folder.rules() == []


def test_aliases_and_merge_keys_are_read(folder):
    text = dump("yaml", [record()], head=False).replace("- id", "- &first\n  id")
    folder.write("a.yaml", f"{text}- <<: *first\n  id: R-0002\n")
    report = folder.lint()
    assert (report["findings"], report["summary"]["records"]) == ([], 2)


SECRET = "Zyxwv"


def check_damage(folder, chance, suffix):
    quote = f"{SECRET}, {SECRET}: {SECRET} #{SECRET} and {SECRET}"
    level = chance.choice([{}, {}, {"level": "masked"}])
    text = dump(suffix, [record(quote=quote, quote_prefix=SECRET), record(2, quote=quote)], header(**level))
    file = folder.write(f"a.ledger.{suffix}", before := damaged(chance, text))
    parsed = "syntax" not in folder.rules(file)
    result = folder.run(file, "--fix", "--fix-hashes", "-v")
    assert result.status in (0, 1), before
    assert SECRET[1:] not in result.out + result.err, before
    assert "syntax" not in folder.rules(file) if parsed else folder.read(file.name) == before


@pytest.mark.slow
@pytest.mark.parametrize("suffix", SUFFIXES)
def test_seeded_damage_gives_no_crash_leak_or_broken_file(folder, suffix):
    for seed in range(60):
        check_damage(folder, random.Random(seed), suffix)


@pytest.mark.parametrize(
    "variables",
    [{"PYTHONIOENCODING": "cp437"}, {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}],
)
def test_any_console_and_any_path(repo, variables):
    repo.ledger("thèse, v2 湿地/a b.jsonl", [record(doi=None)])
    done = subprocess.run(COMMAND, capture_output=True, env=os.environ | variables)
    assert (done.returncode, done.stderr) == (1, b"")
    assert b"/a b.jsonl:2:1: error[missing-identifier]" in done.stdout


def test_a_closed_pipe_is_quiet_and_keeps_the_status(folder):
    folder.ledger("a.jsonl", [record(number, doi=None) for number in range(1, 900)])
    with subprocess.Popen(COMMAND, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


OVER_THE_LIMITS = {
    "deep.json": lambda: "[" * 100_000_000,
    "deep.yaml": lambda: "- " * 50_000_000,
    "string.json": lambda: '[{"quote": "' + "a " * 120_000_000 + '"}]',
    "string.jsonl": lambda: '{"quote": "😀' + "a " * 120_000_000 + '"}',
    "string.yaml": lambda: "- quote: " + "a " * 50_000_000,
    "aliases.yaml": lambda: BOMB,
    "lines.jsonl": lambda: "x\n" * 3_000_000,
}


@pytest.mark.slow
@pytest.mark.parametrize("name", OVER_THE_LIMITS)
def test_each_limit_refuses_within_a_gigabyte(folder, name):
    resource = pytest.importorskip("resource", reason="needs a POSIX memory cap")
    file = folder.write(name, OVER_THE_LIMITS[name]())
    done = subprocess.run(
        [*COMMAND, name],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)),
    )
    file.unlink()
    assert (done.returncode, done.stdout.count(b"error[too-large]"), done.stderr) == (1, 1, b"")
