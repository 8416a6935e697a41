"""What the edits of both games share. An edit is a pure function of a scenario, and raises `Refused` if it cannot."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from itertools import count
from typing import Generic, TypeVar

from engine.core.data import from_data, to_data
from engine.core.errors import DataError, DeckplanError
from engine.core.model import Model, Scenario
from engine.core.text import capital

M = TypeVar("M", bound=Model)
S = TypeVar("S", bound=Scenario)
Chosen = TypeVar("Chosen")

# Short enough to leave room for a number within the longest name and id.
_NAME_STEM, _ID_STEM = 190, 50


class Refused(DeckplanError):
    """An edit that cannot be made, with the reason in the user's words."""


@dataclass(frozen=True)
class Edited(Generic[S, Chosen]):
    """`selection` is what the edit made or moved. `shift` is how far every square's number moved as the board grew."""

    scenario: S
    selection: Chosen
    shift: tuple[int, int] = (0, 0)


@dataclass(frozen=True)
class Cut(Generic[S, Chosen]):
    """Where a copy was cut from, so that a paste can put back what that took from the objectives."""

    before: S
    selection: Chosen
    after: S


def checked(model: M, **changes: object) -> M:
    """`replace`, for values that a user typed."""
    try:
        return from_data(type(model), to_data(model, whole=True) | changes)
    except DataError as failure:
        raise Refused(f"{capital(failure.cause)}.") from None


def _numbered(wanted: str, taken: Container[str], gap: str, longest: int) -> str:
    if wanted not in taken:
        return wanted
    stem = wanted.rstrip("0123456789").rstrip(gap)[:longest]
    return next(name for number in count(2) if (name := f"{stem}{gap}{number}".lstrip(gap)) not in taken)


def unused_name(wanted: str, taken: Iterable[str]) -> str:
    """`wanted` or, if that is taken, the same with the first free number at its end."""
    return _numbered(wanted, set(taken), " ", _NAME_STEM)


def unused_id(wanted: str, taken: Container[str]) -> str:
    return _numbered(wanted, taken, "-", _ID_STEM)
