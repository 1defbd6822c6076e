"""Seeded random ledgers: every export that is written passes the linter and holds no more than its level."""

import random
from difflib import SequenceMatcher

import pytest

from ledger_lint.ledger.hashes import normal_form
from ledger_lint.project.options import Options
from ledger_lint.store.records.adding import add_records
from ledger_lint.store.records.updates import update_record, withdraw_records
from tests.support import AGENT, SIGNED, SUFFIXES, draft, record

AWKWARD = [
    "…",
    "#",
    "a:",
    "-",
    "'",
    '"',
    "\\",
    "{x}",
    "no",
    "010",
    "Straße",
    "ǰ",
    "ﬁ",
    "<b>",
    "蘭",
    "🌱",
    "&a",
]
SPACES = [" "] * 8 + ["\n", "\t", "  ", "\u00a0", "\u2028", "\x85", "\r\n"]


def word(chance):
    letters = "".join(chance.choices("abcdefghiklmnoprstu", k=chance.randint(1, 9)))
    return chance.choice(AWKWARD) if chance.random() < 0.25 else letters


def text(chance, most):
    return "".join(word(chance) + chance.choice(SPACES) for _ in range(chance.randint(1, most))).strip()


def random_record(chance, number):
    before, after = (chance.choice(["", text(chance, 20)]) for _ in range(2))
    optional = {
        "quote_focus": "decisive",
        "quote_prefix": text(chance, 9),
        "quote_suffix": text(chance, 9),
        "note": text(chance, 9),
        "withdrawn": text(chance, 4),
        "locator": {"section": text(chance, 2), "chunk": {"index": number, "sha256": "b" * 64}},
    }
    chosen = {key: value for key, value in optional.items() if chance.random() < 0.35}
    claim = text(chance, 9).replace("010", "ten")  # a number would have to be in the quote too
    return record(number, claim=claim, quote=f"{before} decisive {after}", **chosen)


def write_ledger(folder, name, records):
    """By the write path: a library's YAML would fold the awkward line breaks."""
    file = folder.ledger(name, [])
    for one in records:
        given = {key: value for key, value in one.items() if key not in ("id", "withdrawn")}
        add_records(file, [given], None, Options())
        if "withdrawn" in one:
            withdraw_records(file, [one["id"]], one["withdrawn"], Options())
    return file


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(
    "seed", [*range(6), *(pytest.param(n, marks=pytest.mark.fuzz) for n in range(6, 60))]
)
def test_every_export_passes_the_linter_with_and_without_its_original(folder, suffix, seed):
    chance = random.Random(f"{suffix}{seed}")
    records = [random_record(chance, number) for number in range(1, 7)]
    file = write_ledger(folder, f"private/a.{chance.choice(SUFFIXES)}", records)
    assert folder.rules("--strict") == []
    budget = chance.randint(1, 25)
    extents = {"full": [], "masked": [], "locator": [], "budget": ["--max-words", budget]}
    for name, flags in extents.items():
        flags += ["--level", name.replace("budget", "masked"), *chance.choice([[], ["--include-withdrawn"]])]
        out = f"{'private' if name == 'full' else 'out'}/{name}.{suffix}"
        assert folder.run("export", file, out, *flags).status == 0
        exported = folder.records(out)
        wanted = [one for one in records if "--include-withdrawn" in flags or "withdrawn" not in one]
        for one, original in zip(exported, wanted, strict=True):
            assert (one["claim"], one["quote_hash"]) == (original["claim"], original["quote_hash"])
            assert "chunk" not in one["locator"]
            if name != "full":
                words = [word for word in one.get("quote", "").split() if word != "…"]
                assert len(words) <= {"masked": 6, "locator": 0, "budget": budget}[name]
                assert one.keys().isdisjoint(("quote_prefix", "quote_suffix", "quote_focus"))
    assert folder.rules("--strict") == []
    for private in file.parent.iterdir():
        private.unlink()
    assert folder.rules("--public") == []


@pytest.mark.parametrize("seed", range(20))
def test_an_export_is_refused_exactly_when_a_note_shares_24_characters(folder, seed):
    chance = random.Random(seed)
    quote = " ".join(word(chance) for _ in range(40))
    normal, start = normal_form(quote), chance.randrange(20)
    note = f"Z {normal[start : start + chance.randint(21, 26)].upper()} z"
    folder.ledger("a.jsonl", [record(1, quote=quote), record(2, note=note)])
    longest = SequenceMatcher(None, normal, normal_form(note), autojunk=False).find_longest_match().size
    assert folder.run("export", "a.jsonl", "b.json", "--level", "locator").status == (longest >= 24)


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("seed", range(5))
def test_adding_only_inserts_and_an_update_keeps_to_its_record(folder, suffix, seed):
    chance, name = random.Random(seed), f"a.{suffix}"
    file = write_ledger(folder, name, [random_record(chance, number) for number in range(1, 4)])
    old = iter(folder.read(name))
    add_records(file, [draft(note="Fourth"), draft()], AGENT, Options())
    before = folder.read(name)
    remaining = iter(before)
    assert all(character in remaining for character in old)
    update_record(file, "R-0004", {"note": (note := text(chance, 9))}, SIGNED, Options())
    head, tail = before.split("Fourth")
    assert folder.read(name).startswith(head.rstrip("\"'"))
    assert folder.read(name).endswith(tail.lstrip("\"'"))
    assert folder.records(name)[3]["note"] == note
