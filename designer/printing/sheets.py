"""What a game brings to the print sheets. `designer/<game>/print/sheets.py` offers a subclass as its `PART`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from designer.base.lazy import load_part
from designer.base.text import one_line
from designer.base.theme import INK_SAVING, PAPER
from designer.canvas.renderer import Renderer, renderer_for
from designer.printing.blocks import Block, Item
from designer.printing.flow import Band
from designer.printing.options import DESIGNER, Options, copies
from designer.printing.page import body_of, paper_size
from designer.printing.text import POINT, Face, write
from engine.core.errors import DeckplanError
from engine.core.model import Scenario
from engine.core.objectives import Ending, Trigger
from engine.core.text import capital
from engine.games import game_of

S = TypeVar("S", bound=Scenario)


@dataclass(frozen=True)
class TokenFace:
    """One side of a counter: a picture on a ground of `colour`, over a caption."""

    paint: Callable[[QPainter, QRectF], None]
    colour: str
    caption: str = ""


@dataclass(frozen=True)
class Token:
    front: TokenFace
    back: TokenFace
    count: int = 1


def number_face(text: str, colour: str, caption: str) -> TokenFace:
    """A counter that shows a figure or a few letters."""

    def paint(painter: QPainter, box: QRectF) -> None:
        write(painter, box, text, Face(box.height() * 0.72 / POINT, colour, True, display=True), "centre", 0.3)

    return TokenFace(paint, colour, caption)


class Sheets(ABC, Generic[S]):
    """Without `secrets`, nothing that it gives may depend on what the players are not to know."""

    # What `Options.square` measures.
    SQUARE_NAME: ClassVar[str]
    # A counter's side, as a share of that.
    TOKEN_SHARE: ClassVar[float]
    # The side whose own copy shows the secrets of the set-up.
    KEEPER: ClassVar[str] = DESIGNER

    def __init__(self, scenario: S, options: Options) -> None:
        self.scenario = scenario
        self.options = options
        self.game = game_of(scenario)
        if options.copy not in (known := copies(self.game)):
            raise DeckplanError(f"{self.game.title} has no copy for “{options.copy}”; it has {', '.join(known)}")
        self.copy_title = known[options.copy]
        self.title = one_line(scenario.title) or "Untitled"
        self.theme = INK_SAVING if options.ink_saving else PAPER
        self.secrets = options.copy in (DESIGNER, self.KEEPER)
        self.renderer: Renderer[S] = renderer_for(scenario, self.theme, secrets=self.secrets)
        self.board: Renderer[S] = renderer_for(self.bare(), self.theme, secrets=False)
        self.paper = paper_size(options.paper)
        self.body = body_of(self.paper)

    @abstractmethod
    def facts(self) -> Sequence[tuple[str, str]]:
        """A few figures for the head of the mission sheet, each with what it counts."""

    @abstractmethod
    def mission(self) -> Iterator[Block]:
        """The mission sheet's text."""

    @abstractmethod
    def aid(self) -> Sequence[Band]: ...

    @abstractmethod
    def tokens(self) -> Iterator[Token]: ...

    def bare(self) -> S:
        """The scenario as its board is printed: without what counters stand for."""
        return self.scenario

    def paint_map(self, painter: QPainter, target: QRectF) -> None:
        """The mission sheet's map."""
        self.renderer.paint_fitted(painter, target)

    def objective(self, trigger: Trigger, sentence: str) -> Item:
        """In the colour of the side that it lets win."""
        winners = [effect.winner for effect in trigger.effects if isinstance(effect, Ending)]
        name = trigger.name if " " in trigger.name else trigger.name.replace("-", " ")
        lead = f"{capital(name.rstrip('.'))}."
        return Item(lead, sentence, self.theme.sides[winners[0]] if winners else "")


def sheets_for(scenario: Scenario, options: Options) -> Sheets[Any]:
    return load_part(f"designer.{scenario.game}.print.sheets", Sheets)(scenario, options)
