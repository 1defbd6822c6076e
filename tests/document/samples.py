"""Files as people write them, and seeded ways to vary values and damage text."""

import json

from tests.support import dump, header, record

HANDWRITTEN_YAML = {
    "comments": """\
# About this ledger
ledger:
  work: {title: 'A title', type: other}  # inline

records:
  # the first
  - id: R-0001   # trailing
    quote: >-
      folded over
      two lines

    locator: {page: 4, section: "2.1"}
    # between keys
    tags: [a, b]

  -   id: "R-0002"
      note: |
        literal
          # not a comment
      empty:
      nested:
          deep: plain text that
            runs on
      list:
      - one
      - two
# the end
""",
    "flush": """\
---
- id: R-0001
  a: 'it''s'
-
  id: R-0002
  b: []
  c: {}
- {id: R-0003, d: é😀}
...
""",
    "flow": """\
[
  {id: R-0001, a: 1},  # one
  {
    id: R-0002,
    b: "x",  # two
    c: [1, 2],
  },
]""",
}
_RECORDS = [record(1), record(2, note="é😀\u2028"), record(3)]
SAMPLES = {
    **{f"{name}.yaml": text for name, text in HANDWRITTEN_YAML.items()},
    **{f"dumped.{suffix}": dump(suffix, _RECORDS) for suffix in ("yaml", "json", "jsonl")},
    "minified.json": json.dumps({"ledger": header(), "records": _RECORDS}, separators=(",", ":")),
    "tabs.json": json.dumps(_RECORDS, indent="\t"),
    "rows.json": "[\n" + ",\n".join(f"  {json.dumps(one)}" for one in _RECORDS) + "\n]\n",
    "gaps.jsonl": "\n" + "\n\n".join(json.dumps(one) for one in _RECORDS),
}
_ODD_TEXT = [
    *(
        "",
        " ",
        "no",
        "010",
        "3.10",
        "2026-01-31",
        "null",
        "~",
        "true",
        "a: b",
        "a #b",
        "- a",
        "a, b",
        "[a]",
        "{",
    ),
    *(
        "'",
        '"',
        "\\",
        "line\nbreak\n",
        "\ttab",
        "é😀",
        "\u2028",
        "a\x85b",
        "\x7f",
        "*a",
        "&a",
        "!a",
        "|",
        "<<",
    ),
    *("plain", "two words", "R-0001", "https://example.org/?a=1#b", "trailing ", "=======", "supports", "a:"),
]


def odd_value(chance, depth=0):
    kind = chance.randrange(10 if depth < 2 else 8)
    if kind == 8:
        return [odd_value(chance, depth + 1) for _ in range(chance.randrange(3))]
    if kind == 9:
        return {
            chance.choice(["page", "x", "no", "a b"]): odd_value(chance, depth + 1)
            for _ in range(chance.randrange(3))
        }
    return chance.choice(_ODD_TEXT if kind < 6 else [0, 7, -1, 1.5, True, False, None])


def damaged(chance, text):
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(text) + 1)
        piece = chance.choice(
            [*"\"'{}[]:,-#&*!|>\\\n\t \r\0é", "\n<<<<<<< a\n", "\\ud800", "NaN", "1e999", ": "]
        )
        text = chance.choice(
            [text[:at] + piece + text[at:]] * 4
            + [text[:at] + text[at + chance.randint(1, 9) :]] * 3
            + [text[:at]]
        )
    return text
