"""Results that are worked out once for a project or a source."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar


class HasMemo(Protocol):
    memo: dict[Hashable, Any]


Owner = TypeVar("Owner", bound=HasMemo)
Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


def computed_once(
    function: Callable[Concatenate[Owner, Arguments], Value],
) -> Callable[Concatenate[Owner, Arguments], Value]:
    """Like `functools.cache`, but the first argument keeps the results, so they end when it does."""

    @wraps(function)
    def cached(owner: Owner, /, *arguments: Arguments.args, **named: Arguments.kwargs) -> Value:
        key = (function, *arguments, *named.items())
        if key not in owner.memo:
            owner.memo[key] = function(owner, *arguments, **named)
        value: Value = owner.memo[key]
        return value

    return cached
