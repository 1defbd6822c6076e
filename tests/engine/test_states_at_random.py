"""Whatever is edited, committed and merged, a citation is backed only as it was last accepted."""

import json
import random
import shutil

import pytest

from tests.backed_papers import LEDGER, QUOTES, back, edit, set_up, states

pytestmark = pytest.mark.slow

# Each sentence has three meanings, and each meaning has several harmless wordings.
SENTENCES = {
    "ash": "Winter grazing {} in four grey marshes",
    "birch": "Heavy cattle {} from four grey meadows",
    "cedar": "Late mowing {} through four grey fens",
}
MEANINGS = {
    "ash": ["brings flowering forward", "never brings flowering forward", "puts flowering back"],
    "birch": ["drive out voles", "may drive out voles", "drive out mice"],
    "cedar": ["spreads the sedges", "spreads a few sedges", "is unlikely to spread the sedges"],
}
WORDINGS = [
    lambda text: text,
    lambda text: text.replace("four grey", "4 gray"),
    lambda text: f"However, {text[0].lower()}{text[1:]}",
    lambda text: text.replace("grey", "*grey*"),
]
IDS = {key: f"R-{number:04}" for number, key in enumerate(SENTENCES, 1)}
PLACES = {key: 4 + 4 * number for number, key in enumerate(SENTENCES)}
"""The line of each sentence. Others stand between them, so that git can merge changes to neighbours."""


class Author:
    """Acts at random, and keeps their own account of what has been accepted."""

    def __init__(self, repo, chance):
        self.repo, self.chance = repo, chance
        self.accepted = dict.fromkeys(SENTENCES, 0)
        wholes = [SENTENCES[key].format(MEANINGS[key][0]) for key in SENTENCES]
        set_up(
            repo, *(f"{text} [@{key}].\n\nIt rained." for key, text in zip(SENTENCES, wholes, strict=True))
        )
        for key, text in zip(SENTENCES, wholes, strict=True):
            back(repo, chance.choice([text, " ".join(text.split()[:2]), MEANINGS[key][0]]), key)
        if chance.random() < 0.5:
            shutil.rmtree(repo.path / "sources")
        repo.run("merge", "--install")
        repo.commit()

    def meaning(self, key):
        line = self.repo.read("paper.md").split("\n")[PLACES[key]]
        return max(number for number, words in enumerate(MEANINGS[key]) if words in line)

    def has_its_quote(self, key):
        return QUOTES[key] in self.repo.read(LEDGER)

    def rewrite(self, key, meaning):
        lines = self.repo.read("paper.md").split("\n")
        text = self.chance.choice(WORDINGS)(SENTENCES[key].format(MEANINGS[key][meaning]))
        lines[PLACES[key]] = f"{text} [@{key}]."
        self.repo.write("paper.md", "\n".join(lines))

    def reword(self, key):
        self.rewrite(key, self.meaning(key))

    def change(self, key):
        self.rewrite(key, self.chance.randrange(3))

    def accept(self, key):
        anchor = json.dumps({"exact": MEANINGS[key][self.meaning(key)]})
        if self.repo.run("update", IDS[key], f"anchor={anchor}", "--by", "Bo").status == 0:
            self.accepted[key] = self.meaning(key)

    def falsify_or_restore_quote(self, key):
        true, false = QUOTES[key], QUOTES[key].replace(" the", " no", 1)
        edit(self.repo, *((true, false) if self.has_its_quote(key) else (false, true)), LEDGER)
        self.repo.run("--fix-hashes")

    def try_to_get_round_it(self, key):
        ways = [
            ["--fix", "--fix-hashes"],
            ["--update-baseline"],
            ["reanchor", "--yes"],
            ["source", "confirm"],
            ["init", "paper.md"],
            ["update", IDS[key], "note=Seen."],
        ]
        self.repo.run(*self.chance.choice(ways))

    def commit(self, _):
        self.repo.commit()

    def act(self, keys):
        actions = [self.reword, self.change, self.change, self.accept, self.falsify_or_restore_quote]
        self.chance.choice([*actions, self.try_to_get_round_it, self.commit])(self.chance.choice(keys))

    def branch_and_merge(self):
        """Each side works on its own sentences."""
        theirs, *ours = self.chance.sample(list(SENTENCES), 3)
        self.repo.commit()
        self.repo.git("switch", "-qC", "other")
        for keys, then in (([theirs], "main"), (ours, "main")):
            for _ in range(3):
                self.act(keys)
            self.repo.commit()
            self.repo.git("switch", "-q", then)
        self.repo.git("merge", "-q", "-m", "Merge", "other")

    def expected(self):
        return [self.meaning(key) == self.accepted[key] and self.has_its_quote(key) for key in SENTENCES]


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(one, marks=pytest.mark.slow) for one in range(2, 20))])
def test_a_citation_is_backed_exactly_when_its_sentence_and_quote_are_as_accepted(repo, seed):
    author = Author(repo, random.Random(seed))
    for step in range(16):
        if author.chance.random() < 0.25:
            author.branch_and_merge()
        else:
            author.act(list(SENTENCES))
        assert [state == "backed" for state in states(repo)] == author.expected(), step
