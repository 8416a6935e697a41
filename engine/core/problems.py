"""What is wrong with a scenario."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Problem:
    """An error makes a game impossible to run; a warning is a poor design that still plays.

    `where` is a dotted path into the scenario, and `places` are what to show on the map.
    """

    severity: Literal["error", "warning"]
    where: str
    message: str
    places: tuple[str, ...] = ()


def error(where: str, message: str, *places: str) -> Problem:
    return Problem("error", where, message, places)


def warning(where: str, message: str, *places: str) -> Problem:
    return Problem("warning", where, message, places)


def errors_in(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity == "error"]
