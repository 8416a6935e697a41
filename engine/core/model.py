"""The base of every scenario model, and the marks on fields that forms, files and `--set` read."""

from dataclasses import dataclass
from typing import Annotated, Any, Final, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, WithJsonSchema

FORMAT: Final = 2
READABLE_FORMATS = {"enum": list(range(1, FORMAT + 1))}
# A model is always of the current format, but the JSON Schemas accept every file that can be migrated to it.
Format = Annotated[Literal[2], WithJsonSchema(READABLE_FORMATS)]

Source = Literal["manual", "port", "aid", "reported", "house"]


@dataclass(frozen=True)
class Sourced:
    """Which rule a value belongs to, and where its default comes from.

    A mark on a field that holds models covers all inside them that has no mark of its own. `exceptions` pairs a dotted
    path inside the field with the source of that one value.
    """

    rule: str
    source: Source
    exceptions: tuple[tuple[str, Source], ...] = ()


@dataclass(frozen=True)
class Ref:
    """The text names something else in the scenario, such as a `region` or a `room`. See `Game.choices`."""

    to: str


@dataclass(frozen=True)
class Defines:
    """The keys of this table are the names that `Ref(names)` refers to."""

    names: str


@dataclass(frozen=True)
class Secret:
    """Only the designer and the side `known_to` may know this; see `engine.secrets`.

    As a mark on a field, it lapses while the model's field `unless` is true.
    """

    known_to: str | None = None
    unless: str = ""


@dataclass(frozen=True)
class Prose:
    """Text of several lines."""


@dataclass(frozen=True)
class AlwaysWritten:
    """A file shows this key even when it holds the default."""


Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
# What a move can name: it has no spaces.
Id = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[^\s#]+$", max_length=60)]
# A kind that designers may add to. Letter case does not count.
Word = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, min_length=1, max_length=60)]
Text = Annotated[str, Prose()]


class Model(BaseModel):
    """An immutable value. Read one with `engine.core.data.from_data`, which fills in partial tables."""

    model_config = ConfigDict(frozen=True, extra="forbid", populate_by_name=True, allow_inf_nan=False, defer_build=True)

    def replace(self, **changes: Any) -> Self:
        """A copy with these fields changed. Nothing is validated, so that an edit stays cheap."""
        return self.model_copy(update=changes)

    def with_choice(self, name: str, value: object) -> Self:
        """What a form makes of a change to one field. A model adds what that choice implies for its other fields."""
        return self.replace(**{name: value})

    def idle_fields(self) -> tuple[str, ...]:
        """Those that count for nothing, given the others. A form hides them."""
        return ()


M = TypeVar("M", bound=Model)


WORDS_ONLY = ("title", "author", "summary", "notes", "briefing")  # the fields of a scenario that change no game


class Scenario(Model):
    """What both games' scenarios have. Each adds `briefing`, `rules`, `objectives` and `turn_limit` of its own type."""

    format: Format = FORMAT
    game: str
    title: Annotated[str, AlwaysWritten()] = Field("Untitled", title="Title")
    author: str = Field("", title="Author")
    summary: str = Field("", title="Summary", description="One line for the start page and a pack's gallery.")
    notes: Annotated[Text, Secret()] = Field("", title="Designer's notes", description="Never shown to the players.")

    def titled(self, part: M) -> M:
        """A step, condition or effect with things called as the map calls them. It is fit only for sentences."""
        return part
