"""The one text that leads an agent: an Agent Skill, an MCP prompt and the server's instructions."""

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


def steps(*numbers: int) -> str:
    """Those numbered sections, with their headings. 0 is the opening, up to the table of commands."""
    opening, *sections = re.split(r"(?m)^(?=## )", instructions())
    parts = [opening.partition("The steps name")[0], *sections]
    return "".join(parts[number] for number in numbers).strip()


def loop() -> str:
    """How to back citations, without what only a review needs."""
    text = steps(1).partition("\n\n")[2].partition("\n\n### ")[0]
    return re.sub(r"(?<!\n)\n(?!\n|[0-9]\.) *", " ", text)


def questions(heading: str) -> dict[str, str]:
    """The first two columns of the guide's table with this first heading."""
    table = skill().partition(f"\n| {heading} |")[2].partition("\n\n")[0]
    return dict(re.findall(r"(?m)^\| `(\w+)` \| (.+?) \|", table))
