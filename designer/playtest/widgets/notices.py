"""What the card beside the map tells: the briefing, the scenario's messages and the ending."""

from collections.abc import Callable, Sequence

from designer.playtest.model.controller import GameController
from designer.playtest.model.wording import endings_of, stages_of, verdict
from designer.playtest.table import Choice, Prompt
from designer.playtest.widgets.choices import Card
from engine.core.events import EVERYONE, Event
from engine.core.runtime.state import NOBODY
from engine.secrets import known_to


def _messages(events: Sequence[Event]) -> list[str]:
    return [event.text for event in events if event.kind == "message" and event.only_for == EVERYONE]


def briefing_of(playing: GameController) -> list[str]:
    """Its paragraphs. Where the designer wrote none, the objectives say what there is to do."""
    scenario = known_to(playing.session.scenario, playing.viewpoint.reader)
    sides = [number for number, side in enumerate(playing.game.sides) if side.decides]
    if playing.viewer != NOBODY or len(sides) == 1:
        words = [playing.table.briefing(sides[0] if playing.viewer == NOBODY else playing.viewer).strip()]
    else:
        texts = {playing.game.sides[side].title: playing.table.briefing(side).strip() for side in sides}
        words = [f"{title}: {text}" for title, text in texts.items() if text]
    if any(words):
        return words
    endings = [*endings_of(scenario), *playing.game.own_endings(scenario)]
    return list(filter(None, [scenario.summary, *stages_of(scenario), *endings]))


class Notices:
    """A message stays until it is put away, or until a person has moved and there is a newer one."""

    def __init__(
        self, card: Card, playing: GameController, again: Sequence[Choice], changed: Callable[[], None]
    ) -> None:
        self._card, self._playing, self._again, self._changed = card, playing, again, changed
        self._heading = ""
        self._paragraphs: list[str] = []
        self._read = False
        self._briefed: set[int] = set()
        self.is_briefing = False

    def _show(
        self, heading: str, paragraphs: list[str], more: Sequence[Choice] = (), *, briefing: bool = False
    ) -> None:
        self._heading, self._paragraphs, self._read, self.is_briefing = heading, paragraphs, False, briefing
        close = Choice("Close" if more else "Got it", self.dismiss, "Esc", primary=not more)
        self._card.tell(Prompt(heading, "\n\n".join(paragraphs), [*more, close]))
        self._changed()

    def dismiss(self) -> None:
        self._paragraphs, self.is_briefing = [], False
        self._card.tell(None)
        self._changed()

    def brief(self) -> None:
        self._show(self._playing.session.scenario.title, briefing_of(self._playing), briefing=True)

    def greet(self) -> None:
        """Brief a person who is about to make the first move of his side."""
        playing, side = self._playing, self._playing.viewer
        if side in self._briefed or side not in playing.session.people() or playing.hands_over:
            return
        self._briefed.add(side)
        if all(step.side != side for step in playing.session.steps):
            paragraphs = [*briefing_of(playing), *_messages(playing.events)]
            self._show(playing.session.scenario.title, paragraphs, briefing=True)

    def moved(self, events: Sequence[Event], by_person: bool) -> None:
        playing, state = self._playing, self._playing.state
        self._read = self._read or by_person
        news = _messages(events)
        if state.is_over():
            why = playing.game.reason_text(playing.session.scenario, state.reason)
            self._show(verdict(playing.game, state.winner), [why, *news], self._again)
        elif news and self._paragraphs and not self._read and playing.session.people():
            self._show(self._heading, [*self._paragraphs, *news], briefing=self.is_briefing)
        elif news:
            self._show(f"Turn {state.turn}", news)
        elif by_person and self.is_briefing and not _messages(playing.events):
            self.dismiss()
        elif by_person:
            self.is_briefing = False
