"""What `--since HEAD` adds to the hook, and how a merge compares with a lint."""

from pathlib import Path

from benchmarks import harness
from benchmarks.harness import Row


def measure(scratch: Path) -> list[Row]:
    return [_unchanged(scratch / "unchanged"), _changed(scratch / "changed"), _merge(scratch / "merge")]


def _committed(folder: Path, records: list[harness.Record]) -> Path:
    file = harness.write_ledger(harness.new_project(folder) / "evidence.jsonl", records)
    harness.commit(folder)
    return file


def _against_plain(name: str, folder: Path, at_most: float) -> Row:
    since, plain = harness.side_by_side(
        [harness.lint_command("--since", "HEAD"), harness.lint_command()], folder
    )
    return Row(name, since / plain, f"{since:.3f} s against {plain:.3f} s", at_most=at_most)


def _unchanged(folder: Path) -> Row:
    _committed(folder, harness.make_records(200))
    return _against_plain("--since HEAD over a plain lint, 200 unchanged records", folder, 1.2)


def _changed(folder: Path) -> Row:
    records = harness.make_records(10_000)
    harness.write_ledger(_committed(folder, records[:-1]), records)
    return _against_plain("--since HEAD over a plain lint, one added to 10,000 records", folder, 2)


def _merge(folder: Path) -> Row:
    *base, ours = harness.make_records(10_000)
    theirs = harness.make_records(1, seed=2)[0] | {key: ours[key] for key in ("id", "claim_id")}

    def prepare() -> None:
        for name, added in (("base", []), ("ours", [ours]), ("theirs", [theirs])):
            harness.write_ledger(folder / name / "evidence.jsonl", base + added)

    versions = [f"{name}/evidence.jsonl" for name in ("base", "ours", "theirs")]
    commands = [harness.lint_command("merge", *versions), harness.lint_command("ours")]
    merge, lint = harness.side_by_side(commands, folder, runs=3, before=prepare)
    return Row(
        "A merge over a lint, 10,000 records", merge / lint, f"{merge:.2f} s against {lint:.2f} s", at_most=10
    )
