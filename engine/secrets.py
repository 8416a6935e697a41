"""The one rule for what a reader may know of a scenario.

Whatever shows a scenario to players (the playtest window, a sheet, a thumbnail, a report, an export) takes it from
`known_to`, and so cannot give away what is left out here. `State.view` does the same for a position.
"""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from engine.core.briefing import as_told
from engine.core.errors import DeckplanError
from engine.core.expansion import expand
from engine.core.fields import default_of, shapes
from engine.core.game import Game
from engine.core.model import Model, Scenario, Secret
from engine.core.objectives import Effect, Ending, Message, Trigger
from engine.core.runtime.state import NOBODY
from engine.core.stages import Step
from engine.core.text import as_sentence, listed
from engine.games import game_of

S = TypeVar("S", bound=Scenario)

# A reader is one of these, or a side's id. The players know what every side knows.
PLAYERS, DESIGNER = "players", "designer"


def copies(game: Game[Any]) -> dict[str, str]:
    """Each reader, with the title of their copy. Where two play, each side is a reader."""
    sides = game.sides if all(side.decides for side in game.sides) else ()
    return {PLAYERS: "Players’ copy", **{s.id: f"{s.title}’ copy" for s in sides}, DESIGNER: "Designer’s copy"}


def reader_of(game: Game[Any], side: int) -> str:
    """The reader who has the view of a side's number, or of NOBODY."""
    if side == NOBODY:
        return DESIGNER
    return game.sides[side].id if game.sides[side].id in copies(game) else PLAYERS


def secret_of(effect: Effect, scenario: Scenario) -> Secret | None:
    """None if everyone knows of the effect beforehand."""
    if effect.secrecy == "usual":
        return game_of(scenario).usual_secret(scenario, effect)
    return Secret() if effect.secrecy == "secret" else None


def secret_notes(scenario: Scenario, effects: Sequence[Effect]) -> list[str]:
    """For the designer: which of a trigger's or step's effects are secret, and from whom."""
    kept: dict[str, list[str]] = {}
    for effect in effects:
        if secret := secret_of(effect, scenario):
            others = [side.title for side in game_of(scenario).sides if side.id != secret.known_to]
            clause = "the message" if isinstance(effect, Message) else scenario.titled(effect).sentence()
            kept.setdefault(listed(others) if secret.known_to else "players", []).append(clause)
    return [
        as_sentence(f"secret from the {whom}" + f": {listed(some)}" * (len(some) < len(effects)))
        for whom, some in kept.items()
    ]


def _is_hidden(secret: Secret | None, reader: str) -> bool:
    return secret is not None and reader not in (DESIGNER, secret.known_to)


def hidden_triggers(scenario: Scenario, reader: str) -> Iterator[Trigger]:
    """Each trigger that has effects which `reader` may not know, with only those effects."""
    told = {each.path: as_told(scenario, each) for each in expand(scenario) if each.role in ("written", "done")}
    for trigger in told.values():
        hidden = tuple(effect for effect in trigger.effects if _is_hidden(secret_of(effect, scenario), reader))
        if hidden:
            yield trigger.replace(effects=hidden)


class _Redaction:
    def __init__(self, scenario: Scenario, reader: str) -> None:
        self._scenario, self._reader = scenario, reader
        self._renamed = 0

    def _known(self, effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(e for e in effects if not _is_hidden(secret_of(e, self._scenario), self._reader))

    def _trigger(self, trigger: Trigger) -> Trigger | None:
        """One that is wholly secret goes, with its name and condition. One that is partly so loses its name, unless
        that is the reason for an ending which the reader knows of."""
        known = self._known(trigger.effects)
        if known == trigger.effects:
            return trigger
        if not known and not trigger.is_on_the_map():
            return None
        if any(isinstance(effect, Ending) for effect in known):
            return trigger.replace(effects=known)
        self._renamed += 1
        return trigger.replace(name=f"event {self._renamed}", effects=known)

    def apply(self, value: Any) -> Any:
        if isinstance(value, tuple) and value and isinstance(value[0], Model):
            kept = (self._trigger(item) if isinstance(item, Trigger) else item for item in value)
            return tuple(self.apply(item) for item in kept if item is not None)
        if isinstance(value, dict):
            return {key: self.apply(entry) for key, entry in value.items()}
        if not isinstance(value, Model):
            return value
        if isinstance(value, Step):
            value = value.replace(effects=self._known(value.effects))
        fields, changes = dict(value), {}
        for name, shape in shapes(type(value)).items():
            secret = shape.mark(Secret)
            is_hidden = secret is not None and _is_hidden(secret, self._reader) and not fields.get(secret.unless)
            shown = default_of(type(value), name) if is_hidden else self.apply(fields[name])
            if shown != fields[name]:
                changes[name] = shown
        return value.replace(**changes) if changes else value


def known_to(scenario: S, reader: str) -> S:
    """The scenario without what `reader` may not know: `players`, `designer`, or in Stealers a side."""
    game = game_of(scenario)
    if reader not in (readers := copies(game)):
        raise DeckplanError(f"{game.title} has no copy for “{reader}”; it has {', '.join(readers)}")
    if reader == DESIGNER:
        return scenario
    known: S = game.without_traces(_Redaction(scenario, reader).apply(scenario), scenario)
    return known
