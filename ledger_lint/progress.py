"""What slow work is doing now. Any layer says so here, and the entry point decides who hears of it.

A message may hold a file's name and numbers, but never text from a source or a quote.
"""

from _thread import allocate_lock  # `threading` takes longer to import
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Listener = Callable[[str], None]


class _Steps:
    """The steps under way, with the innermost last."""

    def __init__(self, listener: Listener) -> None:
        self._listener, self._lock = listener, allocate_lock()
        self._messages: dict[object, str] = {}

    def say(self, name: object, message: str) -> None:
        with self._lock:
            if message:
                self._messages[name] = message
            else:
                self._messages.pop(name, None)
            self._listener(next(reversed(self._messages.values()), ""))


_steps: ContextVar[_Steps | None] = ContextVar("steps", default=None)


@contextmanager
def told_to(listener: Listener | None) -> Iterator[None]:
    """Within the block, the listener hears each message of the innermost step, and "" when none is left."""
    before = _steps.set(_Steps(listener) if listener else None)
    try:
        yield
    finally:
        _steps.reset(before)


@contextmanager
def step(message: str = "") -> Iterator[Callable[[str], None]]:
    """Names the work of a block or, as a decorator, of a function. It must not ask the user anything.

    Gives a function that replaces the message, which other threads may call while the block lasts.
    """
    steps, name = _steps.get(), object()

    def say(message: str) -> None:
        if steps:
            steps.say(name, message)

    if message:
        say(message)
    try:
        yield say
    finally:
        say("")


def each(items: Collection[Item], doing: str, name: Callable[[Item], str] | None = None) -> Iterator[Item]:
    """The items, while a step says "Reading page 3 of 20", and then the item's name if there is one."""
    with step() as say:
        for number, item in enumerate(items, 1):
            say(f"{doing} {number:,} of {len(items):,}" + (f": {name(item)}" if name else ""))
            yield item
