"""What a game brings to Playtest mode."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from designer.base.commands import Command
from designer.base.context import Context
from designer.base.lazy import load_part
from designer.canvas.renderer import V
from designer.canvas.tool import Overlay, Pointer, Tool
from designer.canvas.view import MapView
from engine.core.events import Event
from engine.core.game import Game, Setup
from engine.core.model import Scenario
from engine.core.runtime.state import State

S = TypeVar("S", bound=Scenario)


@dataclass(frozen=True)
class Choice:
    """A button, a menu entry and a key. With a `refusal` it is greyed, and using it says that instead.

    `key` is as Qt writes it ("O", "Shift+Left"). `detail` is a cost or odds. `places` light up under the mouse.
    """

    text: str
    run: Callable[[], object]
    key: str = ""
    icon: str = ""
    detail: str = ""
    tip: str = ""
    refusal: str = ""
    primary: bool = False
    places: tuple[str, ...] = ()


@dataclass(frozen=True)
class Prompt:
    """The decision at hand, at the top of the map. About four `choices` fit. `places` are brought into sight."""

    heading: str
    text: str = ""
    choices: Sequence[Choice] = ()
    places: tuple[str, ...] = ()


@dataclass(frozen=True)
class Secret:
    """Something that `side` may hide on the screen from whoever looks on."""

    id: str
    side: int
    title: str
    key: str = ""


@dataclass(frozen=True)
class Clock:
    """A person has `seconds` for the stretch of the game that `name` tells from others. Then `move` is made for him."""

    name: str
    seconds: int
    move: str


class Host(Protocol[V]):
    """Playtest mode, as a table sees it."""

    context: Context
    view: MapView
    game: Game[Any]
    setup: Setup
    # The side whose view is shown, or NOBODY for the designer's.
    viewer: int
    # The game as the viewer may believe it to be. It holds secrets: ask it for previews, but show only `position`.
    state: State
    position: V
    # The log so far, as the viewer sees it.
    events: Sequence[Event]
    # The moves that a person at this screen may make now: none while a bot decides, and none at the end.
    legal: Sequence[str]

    @property
    def is_moving(self) -> bool:
        """A move is being animated, or a walk is under way."""

    def play(self, *moves: str) -> None:
        """Make these one after another, until one is refused (the reason is shown) or `Table.stops_walk`."""

    def refuse(self, reason: str) -> None:
        """Say on the map why something cannot be done."""

    def refresh(self) -> None:
        """The selection has changed: ask the table again for its prompt and actions."""

    def is_hidden(self, secret: str) -> bool: ...


class Table(Tool, Generic[S, V]):
    """The tool on the map, and all else that is a game's own. One is made for each game that is played.

    Playtest mode keeps these keys: F2, F3, F7 to F12, H, N, P, V, comma, full stop, and all with Ctrl.
    """

    secrets: ClassVar[tuple[Secret, ...]] = ()
    # What the switch for `clock` is called, if the game has one.
    clock_title: ClassVar[str] = ""

    def __init__(self, host: Host[V], scenario: S) -> None:
        self.host = host
        self.scenario = scenario

    def panel(self) -> QWidget:
        """Asked for once, and put over the actions in a scrolling panel 320 pixels wide."""
        raise NotImplementedError

    def fit_panel(self, spare: int) -> None:
        """So many pixels are left under the actions, or lacking if negative. The panel may take or give them."""

    def footer(self) -> QWidget | None:
        """Asked for once, and put between the actions and the objectives."""
        return None

    def update(self) -> None:
        """The position, the viewer or the theme has changed. Drop a selection that is gone, and fill the panel."""
        raise NotImplementedError

    def prompt(self) -> Prompt:
        """Asked only while `host.legal` has moves. The mode words the rest: bots, hand-overs and the ending."""
        raise NotImplementedError

    def actions(self) -> tuple[str, Sequence[Choice]]:
        """A heading, and what the selected piece can do or cannot. Asked only while `host.legal` has moves."""
        return "", ()

    def menu_at(self, pointer: Pointer) -> Sequence[Choice]:
        """For a right click. The mode adds its own entries, such as pinning a note."""
        return ()

    def overlays(self) -> Sequence[Overlay]:
        """Asked for once."""
        return ()

    def commands(self) -> Sequence[Command]:
        """Switches for the menus, such as an overlay's. Asked for once. One with an icon joins the tool strip."""
        return ()

    def briefing(self, side: int) -> str:
        """The scenario's words to this side."""
        return ""

    def describe_move(self, move: str) -> tuple[str, tuple[str, ...]]:
        """A move that is legal in `host.state`, as a sentence for a hint, and its places, the actor's first."""
        return move, ()

    def automatic_move(self) -> str | None:
        """A move that the person need not be asked for. Asked after every move, while `host.legal` has moves."""
        return None

    def standing_answer(self, state: State) -> str | None:
        """What a person has said he will answer to an offer in `state`, which then never shows. It rolls no dice."""
        return None

    def rewound(self) -> None:
        """The game has jumped along its timeline, so standing answers no longer hold."""

    def stops_walk(self, events: Sequence[Event]) -> bool:
        """Whether what one of `host.play`'s moves caused is worth a look before the next."""
        return any(event.kind not in ("move", "action") for event in events)

    def masked(self, position: V) -> V:
        """`position` without those of the viewer's own `secrets` that are hidden."""
        return position

    def is_aside(self) -> bool:
        """The decision is a short one within the other side's phase, so two people need not change places for it."""
        return False

    def clock(self) -> Clock | None:
        """The clock that runs on the present decision."""
        return None

    def position_during(self, event: Event, before: V, after: V) -> V:
        """What the map shows under the animation of `event`, one of those that led from `before` to `after`."""
        return after

    def paint_event(self, painter: QPainter, event: Event, progress: float, before: V, after: V) -> bool:
        """True if the table has painted this moment of `event` itself, in place of the mode's marks."""
        return False


def table_of(game_id: str) -> type[Table[Any]]:
    return load_part(f"designer.{game_id}.play.table", Table)
