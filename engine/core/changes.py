"""The small edits that a game offers to Suggest, and the counts of things that it offers to Tune."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, TypeVar, get_args

from engine.core.model import Scenario

S = TypeVar("S", bound=Scenario, covariant=True)

Group = Literal["map", "pieces", "values"]
GROUPS: tuple[Group, ...] = get_args(Group)


class ChangeKind(NamedTuple):
    """A kind of thing that the designer can lock. A `map` change leaves all pieces and values as they are."""

    id: str
    title: str
    group: Group


VALUE = ChangeKind("value", "Values", "values")


@dataclass(frozen=True)
class Change(Generic[S]):
    """`make` gives the edited scenario, in which all other places keep their names, or raises `Refused`.

    Something leaves the places that are `gone`, and comes to or changes in those that are `new`. `favours` is the
    side that it can only help, if that is plain. `also` has the other kinds of thing that it moves or removes.
    """

    kind: ChangeKind
    sentence: str
    make: Callable[[], S]
    gone: tuple[str, ...] = ()
    new: tuple[str, ...] = ()
    favours: int | None = None
    also: tuple[ChangeKind, ...] = ()

    @property
    def places(self) -> tuple[str, ...]:
        return (*self.gone, *self.new)

    @property
    def variety(self) -> tuple[str, str]:
        """Its kind and its verb: adding a door is not the same idea as removing one."""
        return self.kind.id, self.sentence.partition(" ")[0]


@dataclass(frozen=True)
class Stock(Generic[S]):
    """How many of something a scenario has. `with_count` may raise `Refused`."""

    id: str
    title: str
    count: int
    with_count: Callable[[int], S]
