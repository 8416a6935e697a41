"""What shared code may ask of a game. `engine.games` is the registry that hands one out."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Generic, TypeVar

from engine.core.briefing import Wording
from engine.core.changes import Change, ChangeKind, Stock
from engine.core.continuation import Continuation
from engine.core.editions import Edition
from engine.core.errors import DeckplanError, Unplayable
from engine.core.expansion import traced, triggers_of
from engine.core.fields import shapes
from engine.core.goals.causes import Explainer
from engine.core.goals.findings import ObjectiveCheck
from engine.core.goals.grounding import goals_of
from engine.core.goals.outline import Outline, outline_of
from engine.core.goals.runtime.domain import Domain
from engine.core.goals.runtime.planner import Planner
from engine.core.goals.runtime.situations import Goals
from engine.core.goals.runtime.ways import Preference
from engine.core.measures import Measure
from engine.core.model import Scenario, Secret
from engine.core.objectives import Effect, Message, Trigger
from engine.core.observer import FloorPlan, Observer
from engine.core.preferences import NO_SHORTCUTS, Remembered, Shortcuts, remembered_of
from engine.core.problems import Problem, errors_in
from engine.core.runtime.chance import Chance, Stream
from engine.core.runtime.state import DRAW, Bot, State
from engine.core.runtime.tally import Tally
from engine.core.runtime.triggers import Triggers
from engine.core.search.trial_games import Outcomes, TrialGames
from engine.core.search.way_trials import WayTrials
from engine.core.stages import Proviso, Stage, Step

S = TypeVar("S", bound=Scenario)

BOT_NAMES = ("random", "standard", "expert")
# A game counts as decided at once only if it is so after this many different set-ups.
_SET_UPS_TRIED = 3
_FEW_MOVES = 15_000  # of trial games: so few that a window may wait for them


@dataclass(frozen=True)
class Side:
    """`title` heads a column ("Marines"), and `wins` is a clause ("the Marines win"). The rules move a side that does
    not decide."""

    id: str
    title: str
    wins: str
    decides: bool = True

    @property
    def noun(self) -> str:
        """As it stands in a sentence: "Marines", "crew"."""
        return self.wins.split()[1]


# The name after a colon may hold a +, but never a space. It runs to the next "+no-", or with " + " to the next space.
_RESTRICTION = re.compile(r"[^+:\s]+(?::\s*\S+?(?=\+\s*no-|\s|$))?")
_SPACED_RESTRICTION = re.compile(r"[^+:\s]+(?::\S+)?")


@dataclass(frozen=True)
class BotSpec:
    """A bot as text names it: `standard`, `expert@400` (rollouts), `standard+no-cp+no-entry:A`."""

    name: str = "standard"
    restrictions: tuple[str, ...] = ()
    budget: int | None = None

    @classmethod
    def parse(cls, text: str) -> "BotSpec":
        head, _, rest = (part.strip() for part in text.partition("+"))
        restrictions = (_SPACED_RESTRICTION if " + " in text else _RESTRICTION).findall(rest)
        found = re.fullmatch(r"([a-z]+)(?:@([1-9][0-9]{0,5}))?", head.lower())
        if not found or found[1] not in BOT_NAMES:
            raise DeckplanError(f"there is no bot “{head}”; the bots are {', '.join(BOT_NAMES)}")
        return cls(found[1], tuple(restrictions), int(found[2]) if found[2] else None)

    def __str__(self) -> str:
        parts = [self.name + (f"@{self.budget}" if self.budget else ""), *self.restrictions]
        return (" + " if any("+no-" in part for part in parts) else "+").join(parts)


@dataclass(frozen=True)
class Restriction:
    """Something that a side's bot can be forbidden, to ask what it is worth."""

    id: str
    side: int
    title: str


@dataclass(frozen=True)
class Removal(Generic[S]):
    """The scenario without one of its parts, such as a door. `title` names the part."""

    title: str
    places: tuple[str, ...]
    scenario: S


class Setup(ABC):
    """A scenario turned into the tables that the rules run on. It starts any number of games."""

    measures: tuple[Measure, ...]

    def __init__(self, scenario: Scenario, shortcuts: Shortcuts) -> None:
        self._scenario = scenario
        self._shortcuts = shortcuts

    @abstractmethod
    def start(self, chance: Chance, *, logged: bool = False, tally: Tally | None = None) -> State:
        """A new game, played up to its first decision."""

    @abstractmethod
    def bot(self, side: int, spec: BotSpec) -> Bot:
        """A bot that can be seated at one game after another. `Game.check_bot` has passed `spec`."""

    @abstractmethod
    def domain(self) -> Domain:
        """The scenario in the planner's terms, made afresh."""

    @abstractmethod
    def trial_games(self) -> TrialGames:
        """Between `standard` bots of their own."""

    def way_trials(self, outcomes: Outcomes) -> WayTrials:
        return WayTrials(self.trial_games(), outcomes, *self._shortcuts)

    @cached_property
    def remembered(self) -> Remembered:
        return remembered_of(self._scenario, self._shortcuts)

    @cached_property
    def preference(self) -> Preference:
        """Unless it is remembered, the first bot waits for this, perhaps for seconds."""
        self.remembered.preference = found = self.remembered.preference or self.way_trials({}).best()
        return found

    @cached_property
    def _has_short_trials(self) -> bool:
        if found := self.way_trials({}).best_within(_FEW_MOVES):
            self.remembered.preference = found
        return found is not None

    def makes_bots_at_once(self) -> bool:
        return self.remembered.preference is not None or self._has_short_trials

    @cached_property
    def goals(self) -> Goals:
        return goals_of(self.domain())

    @cached_property
    def triggers(self) -> Triggers:
        return self.domain().triggers

    def planner(self, side: int) -> Planner:
        """One that weighs the ways to win as the standard bot does."""
        return Planner(self.goals, side)

    def after_set_up(self, seed: int) -> State:
        """A new game whose set-up has been played at random."""
        state, choices = self.start(Chance(seed)), Stream(seed)
        while not state.is_over() and state.phase_name() == "setup":
            moves = state.legal_moves()
            state.apply(moves[choices.below(len(moves))])
        return state

    def outlines(self, sides: Sequence[Side], start: State | None = None) -> tuple[Outline, ...]:
        """Each side's plan from `start` or, until set-up is over, as the game begins."""
        if start is None or start.phase_name() == "setup":
            start = self.after_set_up(0)
        return tuple(outline_of(self.planner(n), start, decides=side.decides) for n, side in enumerate(sides))

    def new_tally(self) -> Tally:
        return Tally(sum(len(measure.labels) for measure in self.measures), len(self.triggers.names))


class Game(ABC, Generic[S]):
    id: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]
    sides: ClassVar[tuple[Side, Side]]
    # Dotted paths of the values that are most worth sweeping or tuning, the best first.
    levers: ClassVar[tuple[str, ...]]
    # How many games Suggest plays: about what two cores manage in 45 seconds, on a quick scenario.
    suggest_games: ClassVar[int]
    change_kinds: ClassVar[tuple[ChangeKind, ...]]
    # The expert's rollouts in a playtest, where one game has all the time: a search may take about a second.
    playtest_budget: ClassVar[int]
    scenario_type: type[S]
    trigger_type: ClassVar[type[Trigger]]

    @abstractmethod
    def new_scenario(self) -> S:
        """What File > New begins with."""

    @abstractmethod
    def check_parts(self, scenario: S) -> list[Problem]:
        """Every error, and the warnings that need no planner. Never raises, whatever the scenario holds."""

    @abstractmethod
    def build(self, scenario: S, shortcuts: Shortcuts = NO_SHORTCUTS) -> Setup:
        """The tables of a scenario that has no errors."""

    @abstractmethod
    def choices(self, scenario: S, ref: str) -> Mapping[str, str]:
        """The values that a field marked `Ref(ref)` may hold, each with what a list calls it."""

    def sentence(self, scenario: S, trigger: Trigger) -> str:
        """The trigger in words, with things called as the map calls them."""
        return Wording(scenario).sentence(trigger)

    @property
    def stage_type(self) -> type[Stage]:
        stage: type[Stage] = shapes(self.scenario_type)["stages"].part(0).options[0]
        return stage

    def steps(self) -> Sequence[type[Step]]:
        """The templates of steps, in the order of the menu."""
        return shapes(self.stage_type)["steps"].part(0).options

    def provisos(self) -> Sequence[type[Proviso]]:
        return shapes(self.scenario_type)["throughout"].part(0).options

    @abstractmethod
    def restrictions(self, scenario: S) -> Sequence[Restriction]: ...

    @abstractmethod
    def removals(self, scenario: S) -> Sequence[Removal[S]]: ...

    @abstractmethod
    def continuation(self, scenario: S) -> Continuation[S]: ...

    @abstractmethod
    def changes(self, scenario: S) -> Iterable[Change[S]]:
        """The small edits that Suggest may try. Listing them must be cheap; they need not all be sound."""

    @abstractmethod
    def stocks(self, scenario: S) -> Iterable[Stock[S]]: ...

    @abstractmethod
    def floor_plan(self, scenario: S) -> FloorPlan: ...

    @abstractmethod
    def observer(self, scenario: S) -> Observer: ...

    @abstractmethod
    def place_name(self, scenario: S, place: str) -> str:
        """A place as a sentence would name it: "the junction at 4,7", "Hydroponics"."""

    @abstractmethod
    def own_endings(self, scenario: S) -> Sequence[str]:
        """How the game ends whatever its objectives are, as sentences."""

    @abstractmethod
    def reason_text(self, scenario: S, reason: str) -> str:
        """Why a game ended, as a sentence."""

    def usual_secret(self, scenario: S, effect: Effect) -> Secret | None:
        """For an effect that the designer has marked neither secret nor known. None if everyone knows of it."""
        return Secret() if isinstance(effect, Message) else None

    @abstractmethod
    def without_traces(self, known: S, whole: S) -> S:
        """`known` is `whole` less its secrets. This tidies up what they leave behind."""

    def explainer(self, scenario: S) -> Explainer:
        """Gives the cause, where the game has words for it, of a condition that the planner finds can never change."""
        return lambda condition: None

    def check(self, scenario: S) -> list[Problem]:
        problems, triggers = self.check_parts(scenario), triggers_of(scenario)
        if errors_in(problems) or not triggers:
            return problems
        setup = self.build(scenario)
        starts = [setup.after_set_up(seed) for seed in range(_SET_UPS_TRIED)]
        results = [*(side.wins for side in self.sides), "the game is a draw"]
        found = ObjectiveCheck(scenario, setup.domain(), starts, results, self.explainer(scenario))
        told = {problem.where for problem in problems}  # with a more exact cause than the planner knows
        return [*problems, *(problem for problem in traced(found.problems(), scenario) if problem.where not in told)]

    def prepare(self, scenario: S, shortcuts: Shortcuts = NO_SHORTCUTS) -> Setup:
        if errors := errors_in(self.check_parts(scenario)):
            raise Unplayable("; ".join(f"{problem.where}: {problem.message}" for problem in errors))
        return self.build(scenario, shortcuts)

    def editions(self) -> Sequence[Edition[S]]:
        return ()

    def side_number(self, side: str) -> int:
        ids = [known.id for known in self.sides]
        if side.lower() not in ids:
            raise DeckplanError(f"{self.title} has no side “{side}”; its sides are {' and '.join(ids)}")
        return ids.index(side.lower())

    def winner_id(self, winner: int) -> str:
        return "draw" if winner == DRAW else self.sides[winner].id

    def check_bot(self, scenario: S, side: int, spec: BotSpec) -> None:
        known = [restriction.id for restriction in self.restrictions(scenario) if restriction.side == side]
        for restriction in spec.restrictions:
            if restriction not in known:
                raise DeckplanError(
                    f"the {self.sides[side].id} bot has no restriction “{restriction}”; "
                    f"it has {', '.join(known) or 'none'}"
                )
