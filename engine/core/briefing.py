"""A mission's objectives in the words of a briefing: the same for the editor, the playtest, the lab and print."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.core.expansion import OUT_OF_TIME, TURN_END, Expanded, counters_in, done_counter, expand, triggers_of
from engine.core.model import Scenario
from engine.core.objectives import (
    AddToCounter,
    AllOf,
    AnyOf,
    Condition,
    CounterIs,
    Not,
    SetCounter,
    Trigger,
    outcome_of,
)
from engine.core.stages import Objective, Stage, Step, mission_of
from engine.core.text import as_sentence, capital, in_words, listed, uncapital

# Counters that rest on counters are followed no deeper than this, and no further than so many triggers that set one.
_DEEPEST = 4
_MOST_WRITERS = 8


class Worded(Condition):
    """A condition that is only there to be read."""

    text: str
    opposite: str = ""
    tells_when: bool = False  # it speaks of ends of turn itself

    def sentence(self) -> str:
        return self.text

    def denial(self) -> str:
        return self.opposite or f"it has yet to happen that {self.text}"


class Line(NamedTuple):
    """A trigger in words. `winner` is whom it lets win, if it ends the game."""

    name: str
    text: str
    winner: int | None


class Wording:
    """Words for triggers, with what a counter stands for in place of the counter wherever that can be told."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        mission = mission_of(scenario)
        self._triggers = mission.objectives
        self._stages = {done_counter(number): number + 1 for number in range(len(mission.stages))}
        self._in_steps = set(counters_in(tuple(mission.stages)))
        self._writers: dict[str, list[tuple[Trigger, SetCounter | AddToCounter]]] = {}
        for trigger in self._triggers:
            for effect in trigger.effects:
                if isinstance(effect, SetCounter | AddToCounter):
                    self._writers.setdefault(effect.counter, []).append((trigger, effect))
        tests = [test for trigger in self._triggers for test in _counter_tests(trigger.condition)]
        unexplained = {test.counter for test in tests if self._meaning(test, 0) is None}
        self._unspoken = {test.counter for test in tests} - unexplained

    def _meaning(self, test: CounterIs, depth: int) -> Worded | None:
        is_unset = test.n == 0 and test.compare != "at-least"
        if test.counter in self._stages and (is_unset or (test.n == 1 and test.compare != "at-most")):
            done, open_ = (f"stage {self._stages[test.counter]} is {state}" for state in ("done", "not yet done"))
            return Worded(text=open_, opposite=done) if is_unset else Worded(text=done, opposite=open_)
        writers = self._writers.get(test.counter, [])
        if not 0 < len(writers) <= _MOST_WRITERS or depth >= _DEEPEST or test.counter in self._in_steps:
            return None
        if test.compare == "at-most" or test.n < 1 or any(not t.condition or t.turn for t, _ in writers):
            return None
        if any(test.counter in counters_in(trigger.condition) for trigger, _ in writers):
            return None
        if all(isinstance(effect, SetCounter) and effect.to == test.n for _, effect in writers):
            return Worded(text=listed([self._happened(trigger, depth) for trigger, _ in writers], "or"))
        adders = [trigger for trigger, effect in writers if isinstance(effect, AddToCounter) and effect.amount == 1]
        if len(adders) == len(writers) == test.n and all(trigger.once for trigger in adders):
            return Worded(text=listed([self._happened(trigger, depth) for trigger in adders]))
        if len(adders) != 1 or adders[0].once or adders[0].when != "turn-end" or test.compare != "at-least":
            return None
        held, others = adders[0].condition, [writer for writer in writers if writer[0] is not adders[0]]
        if held is None or not all(_is_reset(trigger, effect, held) for trigger, effect in others):
            return None
        turns = in_words(test.n, "turn") + " in a row" * (bool(others) and test.n > 1)
        text = f"{turns} {'has' if test.n == 1 else 'have'} ended while {self._told(held, depth + 1).sentence()}"
        return Worded(text=text, tells_when=True)

    def _happened(self, trigger: Trigger, depth: int) -> str:
        assert trigger.condition is not None
        moment = "" if trigger.when == trigger.always else f" {trigger.moments[trigger.when]}"
        return self._told(trigger.condition, depth + 1).past() + moment

    def _told(self, condition: Condition, depth: int) -> Condition:
        if isinstance(condition, AllOf | AnyOf):
            return condition.replace(of=tuple(self._told(part, depth) for part in condition.of))
        if isinstance(condition, Not):
            return condition.replace(of=self._told(condition.of, depth))
        meaning = self._meaning(condition, depth) if isinstance(condition, CounterIs) else None
        return meaning or self._scenario.titled(condition)

    def told(self, trigger: Trigger) -> Trigger:
        """Fit only for sentences. Effects on a counter that is never spoken of are left out."""
        spoken = (e for e in trigger.effects if not self._unspoken.intersection(counters_in(e)))
        condition = self._told(trigger.condition, 0) if trigger.condition else None
        if isinstance(condition, Worded) and condition.tells_when and trigger.winner() is not None:
            trigger = trigger.replace(when=trigger.always) if trigger.when == "turn-end" else trigger
        return trigger.replace(condition=condition, effects=tuple(map(self._scenario.titled, spoken)))

    def sentence(self, trigger: Trigger) -> str:
        """For its designer, who must also be told of one that only keeps a count."""
        told = self.told(trigger)
        return (told if told.effects else told.replace(effects=trigger.effects)).sentence()

    def lines(self) -> list[Line]:
        """The designer's own triggers, but for those that only keep a count which the others explain."""
        told = (self.told(trigger) for trigger in self._triggers)
        return [Line(trigger.title(), trigger.sentence(), trigger.winner()) for trigger in told if trigger.effects]


def _counter_tests(condition: Condition | None) -> Iterator[CounterIs]:
    if isinstance(condition, CounterIs):
        yield condition
    elif isinstance(condition, AllOf | AnyOf | Not):
        for part in [condition.of] if isinstance(condition, Not) else condition.of:
            yield from _counter_tests(part)


def _is_reset(trigger: Trigger, effect: SetCounter | AddToCounter, held: Condition) -> bool:
    is_opposite = isinstance(trigger.condition, Not) and trigger.condition.of == held
    return (
        is_opposite and trigger.when == "turn-end" and not trigger.once and effect == SetCounter(counter=effect.counter)
    )


def deadline_of(scenario: Scenario) -> int | None:
    """The turn at whose end an objective is sure to end the game, if the turn limit has not."""
    sure = (each for each in triggers_of(scenario) if each.when == TURN_END and each.condition is None)
    turns = (each.turn or 1 for each in sure if each.winner() is not None)
    return min((turn for turn in turns if turn <= dict(scenario)["turn_limit"]), default=None)


def last_turn(scenario: Scenario) -> int:
    return deadline_of(scenario) or int(dict(scenario)["turn_limit"])


def words_of(scenario: Scenario, part: Objective | Stage) -> str:
    """A step, proviso or whole stage, with no full stop."""
    return scenario.titled(part).sentence().removesuffix(".")


def small_print(scenario: Scenario, part: Objective, stage: int = 0, *, among_others: bool = False) -> list[str]:
    """What its own sentence leaves unsaid: the rule behind the designer's words, what counts, and what follows.

    `among_others`, each note names the step that it is about.
    """
    name, notes = f"“{words_of(scenario, part)}”", []
    if part.words.strip():
        rule = words_of(scenario, part.replace(words=""))
        notes.append(f"{name} means: {uncapital(rule)}" if among_others else rule)
    if isinstance(part, Step):
        if stage and part.goal(scenario).is_tally:
            notes.append(f"for {name}, " * among_others + f"count only from when stage {stage} is done")
        if part.effects:
            cue = f"when {name} is done," if among_others else "then"
            notes.append(f"{cue} {outcome_of(scenario.titled(part).effects)}")
    return list(map(as_sentence, notes))


def failure_clause(scenario: Scenario, part: Objective) -> str:
    """When it fails, as in "no flamer has a shot left". Empty if it cannot."""
    failure, titled = part.failure(scenario), scenario.titled(part).failure(scenario)
    if failure is None or titled is None:
        return ""
    mission = mission_of(scenario)
    sources: list[Trigger | Step] = [trigger for trigger in mission.objectives if trigger.when != trigger.set_up]
    sources += [step for stage in mission.stages for step in stage.steps if step != part]
    has_remedy = any(failure.is_remedy(effect) for source in sources for effect in source.effects)
    return titled.clause + " and nothing still to come can change that" * has_remedy


def _why_lost(scenario: Scenario, each: Expanded) -> str:
    assert each.source is not None
    stage = None if each.stage is None else mission_of(scenario).stages[each.stage]
    if stage and stage.is_choice and len(stage.steps) > 1:
        return f"no way is left to finish stage {(each.stage or 0) + 1}"
    if each.trigger.name == OUT_OF_TIME:
        return f"turn {each.trigger.turn} ends before they {scenario.titled(each.source).task()}"
    return failure_clause(scenario, each.source)


def ways_to_lose(scenario: Scenario) -> list[str]:
    """Clauses, one for each way in which a stage can become hopeless or overdue."""
    stages, clauses = mission_of(scenario).stages, []
    for each in expand(scenario):
        if each.role == "lost" and each.stage is not None:
            clause, stage = _why_lost(scenario, each), stages[each.stage]
            is_plain = each.trigger.name == OUT_OF_TIME or (stage.is_choice and len(stage.steps) > 1)
            clauses.append(
                clause if is_plain or stage is stages[-1] else f"stage {each.stage + 1} is still to do and {clause}"
            )
    return list(dict.fromkeys(clauses))


def losing_sentence(side: str, clauses: Sequence[str]) -> str:
    """As in "The Marines lose if A, or if B." Empty with no clause."""
    return f"The {side} lose if {', or if '.join(clauses)}." if clauses else ""


def as_told(scenario: Scenario, each: Expanded) -> Trigger:
    """A trigger as a card tells it: a step's has only the designer's effects, and names the step."""
    if not isinstance(each.source, Step):
        return each.trigger
    words, trigger = words_of(scenario, each.source), each.trigger
    done = Worded(text=f"“{words}” is done")
    return trigger.replace(name=words, when=trigger.always, turn=None, condition=done, effects=each.source.effects)


def ending_text(scenario: Scenario, reason: str) -> str | None:
    """Why the trigger of this name ends a game, as a sentence. None if there is no such trigger."""
    texts = []
    for each in expand(scenario):
        if each.trigger.name != reason:
            continue
        if each.role in ("lost", "broken"):
            texts.append(_why_lost(scenario, each))
        elif each.role == "written":
            told = Wording(scenario).told(each.trigger)
            return f"{capital(told.condition.sentence() if told.condition else f'{told.title()}, {told.moment()}')}."
        else:
            return f"“{words_of(scenario, each.source or mission_of(scenario).stages[each.stage or 0])}” is done."
    return f"{capital(', or '.join(dict.fromkeys(texts)))}." if texts else None
