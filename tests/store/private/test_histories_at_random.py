"""Two authors work at random in their clones, and nothing that either has done may be lost.

What they mean each record to say is kept in tracked files, one for each field. Git merges, stashes and
switches those along with the export, so they always tell what the export should hold.
"""

import json
import random
import re
from itertools import count

import pytest

from ledger_lint import quote_hash
from ledger_lint.project import kept
from tests.backed_papers import EXPORT, FILLING, LEDGER, drafted, set_up, succeed, write_paper
from tests.papers_in_git import clone
from tests.store.private.test_co_authors import Author

CONFLICT = re.compile(r"^<{7}.*?\n(.*?)^={7}\n.*?^>{7}.*?\n", re.MULTILINE | re.DOTALL)
FIELDS = ("key", "claim", "relation", "justification", "quote_hash", "withdrawn")
QUOTES_IN_A_SOURCE = 40


def words(chance, number):
    return " ".join("".join(chance.choices("bcdfgklmnprstaeiou", k=7)) for _ in range(number)).capitalize()


def fields_of(record):
    fields = {field: record.get(field, "") for field in FIELDS}
    return fields | {"anchor": record["anchor"]["exact"]}


class Clone(Author):
    def __init__(self, path, name, keys):
        super().__init__(path)
        self.name, self.keys = name, keys
        self.quotes_had = set()
        self.shelved = set()
        """Changes that were never committed. The private ledger still has them, and may export them again."""
        self.shelved_notes = set()

    def meant(self):
        records = {}
        for file in sorted(self.path.glob("meant/*")):
            records.setdefault(file.stem, {})[file.suffix[1:]] = file.read_text("utf-8").strip()
        return records

    def mean(self, note, **fields):
        for field, value in fields.items():
            self.write(f"meant/{note}.{field}", f"{value}\n")
        self.write_paper()

    def write_paper(self):
        live = (one for one in self.meant().values() if not one["withdrawn"])
        write_paper(self, "Orchids are rare.", *(f"{one['anchor']} [@{one['key']}]." for one in live))

    def by_note(self, name):
        records = self.records(name) if (self.path / name).exists() else []
        assert len({one["note"] for one in records}) == len({one["id"] for one in records}) == len(records)
        return {one["note"]: one for one in records}

    def change(self, command, note, *arguments):
        arguments = (command, self.by_note(EXPORT)[note]["id"], *arguments)
        if (result := self.run(*arguments)).status:
            assert "Ids have changed" in result.err, result
            succeed(self, *arguments)

    def restore(self):
        result = self.run("restore")
        assert result.status == 0 or "(birch)" in result.out, result
        exported, own = self.by_note(EXPORT), self.by_note(LEDGER)
        assert all(note in own for note, one in exported.items() if one["key"] in self.keys)

    def settle(self):
        """Where both changed one field, the first version wins. A rewritten record wins whole."""
        result = self.run("merge")
        assert result.status in (0, 1), result
        names = self.git("diff", "--name-only", "--diff-filter=U").stdout.split()
        rewritten = re.findall(r"rewritten (?:it|one record,) as (R-\d+)", result.out)
        assert EXPORT not in names or rewritten or any(name.startswith("meant/") for name in names), result
        for name in names:
            self.write(name, CONFLICT.sub(r"\1", self.read(name)))
        for record in (one for one in self.records(EXPORT) if one["id"] in rewritten):
            self.keep_only(record)
        self.write_paper()
        self.git("add", "-A")

    def keep_only(self, record):
        lines = self.read(EXPORT).splitlines(keepends=True)
        kept = (
            one for one in lines if json.loads(one).get("note") != record["note"] or json.loads(one) == record
        )
        self.write(EXPORT, "".join(kept))
        self.mean(record["note"], **fields_of(record))

    def take(self, other, branch, how):
        done = self.git("pull", how, "--no-edit", str(other.path), branch, check=False)
        while done.returncode:
            assert "CONFLICT" in done.stdout, done.stdout + done.stderr
            self.settle()
            command = "rebase" if how == "--rebase" else "merge"
            done = self.git("-c", "core.editor=true", command, "--continue", check=False)
        self.settle()
        self.save()

    def save(self):
        if self.git("status", "--porcelain").stdout:
            self.commit()

    def check(self):
        meant = self.meant()
        exported = {note: fields_of(one) for note, one in self.by_note(EXPORT).items()}
        for note, field, old, new in self.shelved:
            if old != new and note in meant and (meant[note][field], exported[note][field]) == (old, new):
                self.mean(note, **{field: new})
                if field == "anchor" and not exported[note]["withdrawn"]:  # git took the acceptance back
                    self.change("update", note, f"anchor.exact={new}", "--by", self.name)
        for note in self.shelved_notes.intersection(exported).difference(meant):
            self.mean(note, **exported[note])
        assert exported == self.meant()
        self.quotes_had.update(one["quote"] for one in self.by_note(LEDGER).values())
        files = [*self.path.glob(LEDGER), *self.path.glob(".git/ledger-lint/**/*")]
        at_hand = b"".join(file.read_bytes() for file in files if file.is_file())
        assert [quote for quote in self.quotes_had if quote.encode() not in at_hand] == []


class History:
    def __init__(self, repo, seed):
        self.chance, self.numbers = random.Random(seed), count(1)
        self.sources = {
            key: [f"{words(self.chance, 8)}." for _ in range(QUOTES_IN_A_SOURCE)] for key in ("ash", "birch")
        }
        self.unquoted = {key: iter(quotes) for key, quotes in self.sources.items()}
        self.ada = set_up(Clone(repo.path, "Ada", ["ash", "birch"]), is_private=True)
        self.give_sources(self.ada)
        self.add(self.ada)
        self.add(self.ada)
        self.ada.commit()
        self.bo = Clone(clone(self.ada).path, "Bo", ["ash"])
        self.give_sources(self.bo)
        for author in (self.ada, self.bo):
            author.git("branch", "draft")

    def give_sources(self, author):
        for key in author.keys:
            author.write(f"sources/{key}.txt", "\n\n".join([FILLING, *self.sources[key]]))

    def pick(self, author, is_withdrawn=False, keys=("ash", "birch")):
        records = author.meant().items()
        fit = [note for note, one in records if bool(one["withdrawn"]) == is_withdrawn and one["key"] in keys]
        # Most work goes to one record, so that changes meet.
        return fit[:1] if self.chance.random() < 0.6 else self.chance.sample(fit, min(1, len(fit)))

    def add(self, author):
        note, key, anchor = f"N{next(self.numbers)}", self.chance.choice(author.keys), words(self.chance, 5)
        record = drafted(anchor, key, claim=f"{anchor}.", quote=next(self.unquoted[key]), note=note)
        author.mean(note, **fields_of(record | {"quote_hash": quote_hash(record["quote"])}))
        succeed(author, "add", "--by", author.name, stdin=json.dumps(record))

    def update(self, author):
        for note in self.pick(author, keys=author.keys):
            relation = self.chance.choice(["supports", "partially_supports"])
            field, value = self.chance.choice(
                [("relation", relation), ("justification", words(self.chance, 3))]
            )
            author.change("update", note, f"{field}={value}", "--by", author.name)
            author.mean(note, **{field: value})

    def requote(self, author):
        for note in self.pick(author, keys=author.keys):
            quote = next(self.unquoted[author.meant()[note]["key"]])
            author.change("update", note, f"quote={quote}", "--by", author.name)
            author.mean(note, quote_hash=quote_hash(quote))

    def reword(self, author):
        for note in self.pick(author):
            author.mean(note, anchor=(anchor := words(self.chance, 5)))
            claim = [f"claim={anchor}."] if self.chance.random() < 0.2 else []
            if claim:
                author.mean(note, claim=f"{anchor}.")
            author.change("update", note, f"anchor.exact={anchor}", *claim, "--by", author.name)

    def withdraw(self, author):
        for note in self.pick(author):
            author.mean(note, withdrawn="Cut.")
            author.change("withdraw", note, "--reason", "Cut.")

    def undo(self, author):
        for note in self.pick(author, is_withdrawn=True):
            author.mean(note, withdrawn="")
            author.change("withdraw", note, "--undo")

    def commit(self, author):
        author.save()

    def pull(self, author):
        author.save()
        how = self.chance.choice(["--rebase", "--no-rebase"])
        author.take(self.bo if author is self.ada else self.ada, "main", how)

    def switch(self, author):
        author.save()
        is_on_main = author.git("branch", "--show-current").stdout.strip() == "main"
        author.git("switch", "draft" if is_on_main else "main")

    def stash_and_pull(self, author):
        is_stashed = "Saved" in author.git("stash", "-u").stdout
        self.pull(author)
        if is_stashed and author.git("stash", "pop", check=False).returncode:
            author.settle()
            author.git("stash", "drop")

    def shelve(self, author):
        before = author.meant()
        if "Saved" in author.git("stash", "-u").stdout and self.chance.random() < 0.5:
            author.git("stash", "drop")
        author.shelved_notes.update(before.keys() - author.meant().keys())
        for note, fields in author.meant().items():
            author.shelved.update((note, field, old, before[note][field]) for field, old in fields.items())

    def export(self, author):
        if (author.path / LEDGER).exists():
            succeed(author, "export", EXPORT, "--force")

    def restore(self, author):
        author.restore()

    def step(self):
        writes = [self.add, self.update, self.requote, self.reword, self.withdraw, self.undo]
        others = [self.commit, self.switch, self.stash_and_pull, self.shelve, self.export, self.restore]
        author = self.chance.choice([self.ada, self.bo])
        action = self.chance.choice([*writes, *writes, *others, self.pull, self.pull, self.pull])
        print(author.name, action.__name__)
        action(author)
        author.check()

    def finish(self):
        ada, bo = self.ada, self.bo
        for author in (ada, bo):
            author.save()
            author.git("switch", "main")
            author.take(author, "draft", "--no-rebase")
        for author, other in ((ada, bo), (bo, ada), (ada, bo)):
            print(author.name, "finishes")
            author.take(other, "main", "--no-rebase")
            author.restore()
            author.check()
            author.save()
        bo.take(ada, "main", "--no-rebase")
        bo.restore()


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.fuzz) for n in range(1, 24))])
def test_nothing_is_lost_and_both_end_alike(repo, monkeypatch, seed):
    monkeypatch.setattr(kept, "MOST_VERSIONS", 2)
    history = History(repo, seed)
    for _ in range(50 if seed else 20):
        history.step()
    history.finish()

    assert history.ada.read(EXPORT) == history.bo.read(EXPORT)
    for author in (history.ada, history.bo):
        author.check()
        exported, own = author.by_note(EXPORT), author.by_note(LEDGER)
        for note in exported.keys() & own.keys():
            assert (own[note]["id"], fields_of(own[note])) == (
                exported[note]["id"],
                fields_of(exported[note]),
            )
        findings = author.lint("--staged", "--since", "HEAD")["findings"]
        assert [one for one in findings if one["severity"] == "error"] == []
        committed = author.git("log", "--all", "--reflog", "-p", "-m").stdout.lower()
        assert not any(quote[:24].lower() in committed for one in history.sources.values() for quote in one)
