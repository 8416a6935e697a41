"""What a game brings to the print sheets. `designer/<game>/print/sheets.py` offers a subclass as its `PART`."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from designer.base.lazy import load_part
from designer.base.text import one_line
from designer.base.theme import INK_SAVING, PAPER
from designer.canvas.renderer import Renderer, renderer_for
from designer.printing.blocks import Block, Item, Prose
from designer.printing.columns import Band
from designer.printing.options import Options
from designer.printing.page import Banner, Frame, body_of, paper_size
from designer.printing.text import POINT, Style, write
from designer.printing.tiling import Ink, Tiling
from engine.core.briefing import Wording, losing_sentence, small_print, ways_to_lose, words_of
from engine.core.model import Scenario
from engine.core.objectives import Trigger, outcome_of
from engine.core.stages import Stage, mission_of
from engine.core.text import as_sentence, capital
from engine.games import game_of
from engine.secrets import PLAYERS, copies, hidden_triggers, known_to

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

    @property
    def captions(self) -> tuple[str, str]:
        return self.front.caption, self.back.caption


def number_face(text: str, colour: str, caption: str) -> TokenFace:
    """A counter that shows a figure or a few letters."""

    def paint(painter: QPainter, box: QRectF) -> None:
        write(painter, box, text, Style(box.height() * 0.72 / POINT, colour, True, display=True), "centre", 0.3)

    return TokenFace(paint, colour, caption)


@dataclass(frozen=True)
class Secret:
    """What a fold-over card says."""

    outside: Sequence[Block]
    inside: Sequence[Block]


class Sheets(ABC, Generic[S]):
    """`scenario` is what this copy's reader may know. Only what is sealed or handed out may show more of `whole`."""

    # What `Options.square` measures.
    SQUARE_NAME: ClassVar[str]
    # A counter's side, as a share of that.
    TOKEN_SHARE: ClassVar[float]
    # A sentence for the page of cards.
    WHO_KEEPS_CARDS: ClassVar[str]

    def __init__(self, scenario: S, options: Options) -> None:
        self.whole, self.scenario = scenario, known_to(scenario, options.copy)
        self.options = options
        self.game = game_of(scenario)
        self.copy_title = copies(self.game)[options.copy]
        self.title = one_line(scenario.title) or "Untitled"
        self.theme = INK_SAVING if options.ink_saving else PAPER
        self.renderer: Renderer[S] = renderer_for(self.scenario, self.theme)
        self.board: Renderer[S] = renderer_for(self.bare(known_to(scenario, PLAYERS)), self.theme)
        self.paper = paper_size(options.paper)
        self.body = body_of(self.paper)

    @cached_property
    def tiling(self) -> Tiling:
        ink, options = Ink(self.board), self.options
        if options.board_pages is None:
            return ink.tiling(self.paper, options.square, options.overlap)
        return ink.fitted(self.paper, options.square, options.overlap, options.board_pages)

    @property
    def square(self) -> float:
        """In millimetres. Counters shrink with a board that is fitted on its pages."""
        return self.options.square if self.options.board_pages is None else self.tiling.square

    def frame(self, title: str) -> Frame:
        banner = Banner(self.body, self.theme, f"{self.game.title} · {title}", self.title)
        return Frame(title, self.paper, self.theme, banner)

    @abstractmethod
    def facts(self) -> Sequence[tuple[str, str]]:
        """A few figures for the head of the mission sheet, each with what it counts."""

    @abstractmethod
    def mission(self) -> Iterator[Block]:
        """The mission sheet's text."""

    @abstractmethod
    def aid(self) -> Sequence[Band]: ...

    @abstractmethod
    def tokens_of(self, scenario: S) -> Iterator[Token]: ...

    @property
    def token_side(self) -> int:
        """In millimetres."""
        return max(round(self.square * self.TOKEN_SHARE), 8)

    def tokens(self) -> Iterator[Token]:
        return self.tokens_of(self.scenario)

    @property
    def has_cards(self) -> bool:
        """Where each side has a copy, only the second side's player keeps cards."""
        return self.options.copy != self.game.sides[0].id

    def secret_tokens(self) -> Iterator[Token]:
        """The counters that the table needs beyond those which the reader knows of."""
        known: Counter[tuple[str, str]] = Counter()
        for token in self.tokens():
            known[token.captions] += token.count
        for token in self.tokens_of(self.whole) if self.has_cards else ():
            printed = min(known[token.captions], token.count)
            known[token.captions] -= printed
            yield replace(token, count=token.count - printed)

    def secrets(self) -> Iterator[Secret]:
        """A card for each trigger with effects that the reader may not know."""
        if self.has_cards:
            yield from map(self.secret, hidden_triggers(self.whole, self.options.copy))

    def secret(self, trigger: Trigger) -> Secret:
        told = Wording(self.scenario).told(trigger)
        outcome = outcome_of(self.whole.titled(trigger).effects)
        inside = Item(f"{told.title()}.", as_sentence(outcome), self._colour(trigger.winner()))
        return Secret([Prose(f"{capital(told.cue())}.")], [inside])

    def briefing(self, side: str) -> Sequence[Block]:
        """What only this side may know, where two play."""
        return ()

    def bare(self, scenario: S) -> S:
        """The scenario as its board is printed: without what counters stand for."""
        return scenario

    def paint_map(self, painter: QPainter, target: QRectF) -> None:
        """The mission sheet's map."""
        self.renderer.paint_fitted(painter, target)

    def _colour(self, winner: int | None) -> str:
        return "" if winner is None else self.theme.sides[winner]

    def _stage(self, number: int, stage: Stage, is_alone: bool) -> Item:
        scenario, notes = self.scenario, ["Do them in any order."] * (not stage.is_choice)
        for step in stage.steps:
            notes += small_print(scenario, step, number, among_others=len(stage.steps) > 1)
        lead = f"{words_of(scenario, stage)}."
        return Item(lead, " ".join(notes), self._colour(0), None if is_alone else number + 1)

    def objectives(self, losses: Sequence[str]) -> Iterator[Block]:
        """The stages, the provisos, the ways to lose and the designer's own triggers. `losses` are the game's own."""
        scenario, mission, side = self.scenario, mission_of(self.scenario), self.game.sides[0]
        if len(mission.stages) > 1:
            yield Prose(
                f"{capital(side.wins)} by doing these in order. Each counts only once those before it are done."
            )
        elif mission.stages:
            yield Prose(f"{capital(side.wins)} as soon as this is done:")
        yield from (self._stage(n, stage, len(mission.stages) == 1) for n, stage in enumerate(mission.stages))
        for proviso in mission.throughout:
            text = " ".join([*small_print(scenario, proviso), "This holds throughout, or the game is lost."])
            yield Item(f"{words_of(scenario, proviso)}.", text, self._colour(0))
        lines = sorted(Wording(scenario).lines(), key=lambda line: line.winner is None)
        yield from (Item(f"{line.name}.", line.text, self._colour(line.winner)) for line in lines)
        yield Item("Defeat.", losing_sentence(side.noun, [*ways_to_lose(scenario), *losses]), self._colour(1))


def sheets_for(scenario: Scenario, options: Options) -> Sheets[Any]:
    return load_part(f"designer.{scenario.game}.print.sheets", Sheets)(scenario, options)
