"""What is wrong with a scenario."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal

from engine.core.model import Scenario


@dataclass(frozen=True)
class Fix:
    """An edit that mends a problem. It is meant only for the scenario that was checked."""

    title: str
    apply: Callable[[Scenario], Scenario] = field(compare=False)


@dataclass(frozen=True)
class Problem:
    """An error makes a game impossible to run; a warning is a poor design that still plays.

    `where` is a dotted path into the scenario, and `places` are what to show on the map.
    """

    severity: Literal["error", "warning"]
    where: str
    message: str
    places: tuple[str, ...] = ()
    fix: Fix | None = None


def error(where: str, message: str, *places: str, fix: Fix | None = None) -> Problem:
    return Problem("error", where, message, places, fix)


def warning(where: str, message: str, *places: str, fix: Fix | None = None) -> Problem:
    return Problem("warning", where, message, places, fix)


def errors_in(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity == "error"]
