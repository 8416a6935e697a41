"""Draws scenarios until the bots can bring one to a win rate. Every budget is in games, so the result repeats."""

import random
from collections.abc import Generator
from concurrent.futures import wait
from contextlib import closing
from dataclasses import dataclass, field, replace

from engine.analysis.running.batch import Batch, play
from engine.analysis.running.summary import Summary
from engine.analysis.running.trial import Trial
from engine.analysis.running.workers import Workers
from engine.analysis.statistics import DRAWS_WORTH_TELLING, Rate
from engine.analysis.studies.study import Answer, Study
from engine.analysis.studies.target import Target
from engine.core.errors import DeckplanError
from engine.core.generator import ANY, SIZES, Dial, Draft
from engine.core.model import Model, Scenario
from engine.core.paths import with_value
from engine.core.preferences import NO_SHORTCUTS, Shortcuts
from engine.core.runtime.state import DRAW
from engine.core.text import capital
from engine.games import GAME_IDS, game_named, game_of, generator_of

LOWEST_TARGET, HIGHEST_TARGET = 0.1, 0.9

# A setting is dropped after any of these rounds that shows it to be off the target.
_ROUNDS = (24, 72, 200, 400)
# One that lasts is played on fresh seeds, until about so many games count. Within 3.5 points there, it is within 8 by
# almost three standard errors.
_PROOF_GAMES = 1000
_TOLERANCE = 0.035
_MOST_DRAFTS = 200
_USUAL_GAMES = 2500  # for the progress bar
# A draft is no game worth playing if more than this share drag on to the turn limit, or are over by this turn.
_DULL_SHARE, _TOO_SOON = 0.08, 3
_HEARTBEAT_SECONDS = 0.05


@dataclass(frozen=True)
class Request:
    """What to generate. `target` is the first side's share of all games, or of the `decided` ones.

    With no `forces`, it has the game's usual ones.
    """

    game: str
    seed: int = 1
    target: float = 0.5
    size: str = "medium"
    objective: str = ANY
    forces: str | None = None
    box: Model | None = None
    decided: bool = False

    def __post_init__(self) -> None:
        _check_choice("game", self.game, list(GAME_IDS))
        generator = generator_of(self.game)
        _check_choice("size", self.size, list(SIZES))
        _check_choice("objective", self.objective, [ANY, *generator.objectives])
        if self.forces is not None:
            _check_choice("forces", self.forces, list(generator.forces))
        if not LOWEST_TARGET <= self.target <= HIGHEST_TARGET:
            raise DeckplanError(f"the target must be from {LOWEST_TARGET} to {HIGHEST_TARGET}, not {self.target}")
        if self.box is not None and not generator.uses_box:
            raise DeckplanError(f"a map for {self.game} is not laid from a box of tiles")

    def rate_in(self, summary: Summary) -> Rate:
        return Target(self.target, self.decided).rate(summary)


def _check_choice(what: str, chosen: str, choices: list[str]) -> None:
    if chosen not in choices:
        raise DeckplanError(f"unknown {what} “{chosen}”; choose from {', '.join(choices)}")


@dataclass(frozen=True, kw_only=True)
class Generated(Answer):
    """Once it is `finished` there is a `scenario`, and `summary` is of its games on fresh seeds."""

    request: Request
    played: int = 0
    drafts: int = 0
    scenario: Scenario | None = None
    summary: Summary = field(default_factory=Summary)

    @property
    def games(self) -> int:
        return self.played

    @property
    def rate(self) -> Rate:
        return self.request.rate_in(self.summary)

    @property
    def sentence(self) -> str:
        wins, draws = capital(game_named(self.request.game).sides[0].wins), self.summary.rate(DRAW).value
        drawn = f", not counting the {draws:.0%} drawn" if self.request.decided else f", and {draws:.0%} are drawn"
        return (
            f"{wins} {self.rate.value:.0%} of {self.summary.games:,} games between standard bots"
            f"{drawn if draws >= DRAWS_WORTH_TELLING else ''}. Skill is not yet checked. "
            f"A game lasts about {self.summary.mean_turns:.0f} turns."
        )


def _set(scenario: Scenario, dial: Dial, setting: int) -> Scenario:
    for path, value in dial[setting].items():
        scenario = with_value(scenario, path, value)
    return scenario


def draw(request: Request, number: int) -> Draft | None:
    """The request's draft of this number, or None if `check` finds fault with it. A worker runs this."""
    generator, rng = generator_of(request.game), random.Random(f"{request.seed} {number}")
    objective = rng.choice(list(generator.objectives)) if request.objective == ANY else request.objective
    forces = request.forces or next(iter(generator.forces))
    draft = generator.draft(rng.getrandbits(63), objective, request.size, forces, request.box)
    return None if has_problems(draft.scenario) else draft


def has_problems(scenario: Scenario) -> bool:
    return bool(game_of(scenario).check(scenario))


def _is_dull(summary: Summary) -> bool:
    too_soon = summary.games - summary.reached(_TOO_SOON + 1)
    return _is_hopeless(summary) or max(too_soon, summary.reasons().get("turn-limit", 0)) > _DULL_SHARE * summary.games


def _lost_at_once(summary: Summary) -> Rate:
    at_once = (count.games for end, count in summary.endings.items() if end.winner == 1 and end.turns <= _TOO_SOON)
    return Rate(sum(at_once), summary.games)


def _is_hopeless(summary: Summary) -> bool:
    """The first side loses at once too often, or mostly gives up. A weaker enemy and less time may mend that."""
    return _lost_at_once(summary).value > _DULL_SHARE or 2 * summary.wins.draws > summary.games


def _is_overrun(summary: Summary) -> bool:
    """Whether the first side surely loses at once too often. That is too hard, whatever the rate."""
    return _lost_at_once(summary).interval[0] > _DULL_SHARE


class _Search:
    """Each of its generators yields answers while it works, and returns its result."""

    def __init__(self, request: Request, workers: Workers) -> None:
        self.request, self.workers = request, workers
        self.answer = Generated(request=request)
        self.seeds = random.Random(f"games {request.seed}")

    def _play(self, batch: Batch, games: int) -> Generator[Generated, None, Summary]:
        before, batch.goal = self.answer.played - batch.summary.games, games
        with closing(play([batch], self.workers)) as playing:
            for _ in playing:
                played = before + batch.summary.games
                self.answer = replace(self.answer, played=played, progress=played / (played + _USUAL_GAMES / 2))
                yield self.answer
        return batch.summary

    def _fresh_batch(self, scenario: Scenario, shortcuts: Shortcuts = NO_SHORTCUTS) -> Batch:
        return Batch(Trial(scenario, seed=self.seeds.getrandbits(63), shortcuts=shortcuts))

    def _measure(self, scenario: Scenario) -> Generator[Generated, None, Summary]:
        """As few games as show on which side of the target it lies; or, if it seems to be on it, the proof."""
        batch = self._fresh_batch(scenario, Shortcuts(is_rough=True))
        for games in _ROUNDS:
            summary = yield from self._play(batch, games)
            rate = self.request.rate_in(summary)
            miss = abs(rate.value - self.request.target)
            if _is_overrun(summary) or miss > (_TOLERANCE if games == _ROUNDS[-1] else rate.margin):
                return summary
        if _is_dull(summary):
            return summary
        return (yield from self._play(self._fresh_batch(scenario), _PROOF_GAMES * summary.games // rate.games))

    def _balance(self, draft: Draft) -> Generator[Generated, None, tuple[Scenario, Summary] | None]:
        """Bisects each dial in turn. The next one goes on from the hardest setting that was still too easy."""
        scenario, target = draft.scenario, self.request.target
        for dial in draft.dials:
            low, high = 0, len(dial)
            while low < high:
                middle = (low + high) // 2
                tried = _set(scenario, dial, middle)
                summary = yield from self._measure(tried)
                rate = self.request.rate_in(summary).value
                is_on_target = abs(rate - target) <= _TOLERANCE
                if _is_overrun(summary) or (is_on_target and _is_hopeless(summary)):
                    high = middle
                elif is_on_target:
                    return None if _is_dull(summary) or has_problems(tried) else (tried, summary)
                else:
                    low, high = (middle + 1, high) if rate > target else (low, middle)
            if low == 0:
                break
            scenario = _set(scenario, dial, low - 1)
        return None

    def _draw(self, number: int) -> Generator[Generated, None, Draft | None]:
        self.answer = replace(self.answer, drafts=number + 1)
        future = self.workers.executor.submit(draw, self.request, number)
        try:
            while not wait([future], _HEARTBEAT_SECONDS).done:
                if self.workers.check:
                    self.workers.check()
                yield self.answer
            return future.result()
        finally:
            future.cancel()

    def run(self) -> Study[Generated]:
        yield self.answer
        for number in range(_MOST_DRAFTS):
            draft = yield from self._draw(number)
            if draft and (found := (yield from self._balance(draft))):
                yield replace(self.answer, scenario=found[0], summary=found[1], progress=1.0, finished=True)
                return
            if self.answer.played >= generator_of(self.request.game).most_games:
                break
        raise DeckplanError(
            f"none of {self.answer.drafts} maps came to {self.request.target:.0%} in {self.answer.played:,} games; "
            "try another seed, size, objective or forces"
        )


def generating(request: Request, workers: Workers) -> Study[Generated]:
    """Raises DeckplanError if its budget runs out."""
    return _Search(request, workers).run()
