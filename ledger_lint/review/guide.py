"""The one text that leads a reviewer, as an Agent Skill and as an MCP prompt."""

import re
from functools import cache
from pathlib import Path

SKILL_FILE = Path(__file__).parent / "evidence-review" / "SKILL.md"


@cache
def skill() -> str:
    return SKILL_FILE.read_text(encoding="utf-8")


def instructions() -> str:
    """The skill without its front matter."""
    return skill().split("---\n", 2)[2].lstrip()


def questions(heading: str) -> dict[str, str]:
    """The first two columns of the guide's table with this first heading."""
    table = skill().partition(f"\n| {heading} |")[2].partition("\n\n")[0]
    return dict(re.findall(r"(?m)^\| `(\w+)` \| (.+?) \|", table))
