"""What the fuzzers share: their bounds, and ways to damage a text, a JSON value or a file."""

import os
import re

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

BUDGET = int(os.environ.get("FUZZ_BUDGET", 1000))
"""How many cases a fuzzer tries. They are the same on every run."""
bounded = settings(
    max_examples=BUDGET,
    derandomize=True,
    deadline=10_000,
    database=None,
    suppress_health_check=list(HealthCheck),
)
briefly = settings(bounded, max_examples=BUDGET // 3 + 1)
chances = st.randoms(use_true_random=True)
_ODD_VALUES = [
    *(None, True, 0, -1, 1.5, 10**30, [], {}, [[]], [None], {"a": {}}),
    *(
        "",
        " ",
        ".",
        "..",
        "/",
        "\0",
        "\ud800",
        "é²",
        "a" * 5000,
        "9" * 5000,
        "2026-1-1 1:00:00",
        "2026-13-45",
    ),
]


def pieces(text):
    return re.findall(r"(?s)\w+|.", text)


def mutant(chance, samples):
    parts = pieces("\n".join(chance.choices(samples, k=chance.choice((1, 1, 3)))))
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(parts) + 1)
        parts[at : at + chance.choice((0, 1, 1, 5, 999))] = chance.choices(
            pieces(chance.choice(samples)), k=chance.randint(0, 2)
        )
    return "".join(parts)


def with_odd_values(chance, value):
    """A copy of a JSON value in which up to three parts are dropped, renamed or replaced."""
    for _ in range(chance.randint(1, 3)):
        value = _with_odd_value(chance, value)
    return value


def _with_odd_value(chance, value):
    odd = chance.choice(_ODD_VALUES)
    if not (value and isinstance(value, dict | list)) or chance.random() < 0.08:
        return odd
    changed = value.copy()
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if chance.random() < 0.85:
        changed[key] = _with_odd_value(chance, value[key])
    else:
        del changed[key]
        if isinstance(value, dict) and isinstance(odd, str):
            changed[odd] = value[key]
    return changed


def with_odd_bytes(chance, data):
    changed = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        changed[chance.randrange(len(changed))] = chance.choice((0, 1, 8, 12, 14, 255, chance.randrange(256)))
    return bytes(changed)
