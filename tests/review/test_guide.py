import re

import pytest
import yaml

from ledger_lint.review import guide, protocol
from tests.support import ROOT


def test_the_skill_in_the_repository_is_the_one_that_ships(folder):
    copy = (ROOT / ".agents/skills/evidence-review/SKILL.md").read_text(encoding="utf-8")
    assert copy == folder.run("review", "--skill").out, "write `ledger-lint review --skill` over it"


def test_the_skill_keeps_to_the_agent_skills_format():
    front = yaml.safe_load(guide.skill().split("---\n")[1])
    assert front["name"] == guide.SKILL_FILE.parent.name
    assert len(front["description"]) <= 1024 and len(front["compatibility"]) <= 500
    assert guide.skill().count("\n") < 500
    assert "not clinical advice" in " ".join(guide.instructions().split())


@pytest.mark.parametrize(
    ("heading", "names", "number"),
    [("Criterion", protocol.CRITERIA, 15), ("Lens", protocol.LENSES, 5), ("Check", protocol.CHECKLIST, 10)],
)
def test_the_guide_asks_what_the_code_demands(heading, names, number):
    assert list(guide.questions(heading)) == list(names)
    assert len(names) == number


def test_the_guide_states_the_effects_that_the_code_applies():
    stated = dict(re.findall(r"(?m)^\| `(\w+)` \|.*\| (KILL|MAJOR|MINOR|PASS) \|$", guide.skill()))
    assert stated == protocol.SUPPORT | protocol.CHECKLIST | protocol.FINDING_KINDS
