"""Writes triggers as either game's files hold them, and rewrites them in other ways that play by the same rules."""

from random import Random
from typing import Any, TypeVar

from engine.core.data import from_data, to_data
from engine.core.expansion import triggers_of
from engine.core.goals.grounding import signature
from engine.core.model import Scenario
from engine.core.objectives import AllOf, AnyOf, Condition, Not, NoteNumber, Since, Trigger
from engine.formats.native.scenario_file import load_scenario
from engine.games import game_of

S = TypeVar("S", bound=Scenario)
Json = dict[str, Any]  # a trigger, condition or effect, as a file holds it

ENDINGS = {"marines-win", "stealers-win", "win", "lose", "draw"}


def objectives_of(scenario: Scenario) -> list[Json]:
    """With the stages written out as triggers."""
    return [to_data(trigger, whole=True) for trigger in triggers_of(scenario)]


def with_objectives(scenario: S, objectives: list[Json], **more: object) -> S:
    return from_data(
        type(scenario), to_data(scenario) | {"objectives": objectives, "stages": [], "throughout": []} | more
    )


def _whole_count(condition: Condition) -> Condition:
    if isinstance(condition, Since):
        return condition.of
    if isinstance(condition, Not):
        return condition.replace(of=_whole_count(condition.of))
    if isinstance(condition, AllOf | AnyOf):
        return condition.replace(of=tuple(map(_whole_count, condition.of)))
    return condition


def _from_the_start(trigger: Trigger) -> Trigger:
    effects = tuple(effect for effect in trigger.effects if not isinstance(effect, NoteNumber))
    return trigger.replace(condition=trigger.condition and _whole_count(trigger.condition), effects=effects)


def written_out(name: str) -> Scenario:
    """A scenario with triggers in place of its stages. A ship is then also won by clearing it.

    No file can hold the triggers of a stage that counts afresh, so it counts from the start of the game instead.
    """
    scenario = load_scenario(name)
    return with_objectives(scenario, [to_data(_from_the_start(each), whole=True) for each in triggers_of(scenario)])


def meaning(scenario: Scenario) -> object:
    """All that the bots are told of the objectives."""
    task = game_of(scenario).prepare(scenario).goals.task
    atoms = [
        (atom.fluent.key, atom.low, atom.high, [[needed.fluent.key for needed in each] for each in atom.precondition])
        for atom in task.atoms
    ]
    return [signature(operator) for operator in task.goals + task.operators], atoms


def counter(name: str, n: int = 1, compare: str = "at-least") -> Json:
    return {"test": "counter", "counter": name, "n": n, "compare": compare}


def turn(n: int, compare: str = "at-least") -> Json:
    return {"test": "turn", "n": n, "compare": compare}


def set_to(name: str, to: int) -> Json:
    return {"do": "set-counter", "counter": name, "to": to}


def add(name: str, amount: int = 1) -> Json:
    return {"do": "add-to-counter", "counter": name, "amount": amount}


def trigger(condition: Json | None, *effects: Json, **more: object) -> Json:
    return {"condition": condition, "effects": list(effects)} | more


def negation(condition: Json) -> Json:
    return {"test": "not", "of": condition}


def all_of(*conditions: Json) -> Json:
    return {"test": "all", "of": list(conditions)}


def any_of(*conditions: Json) -> Json:
    return {"test": "any", "of": list(conditions)}


def _comparisons(condition: Json) -> list[Json]:
    n = condition["n"]

    def compared(how: str, number: int) -> Json:
        return condition | {"compare": how, "n": number}

    if condition["compare"] == "exactly":
        return [all_of(compared("at-least", n), compared("at-most", n))]
    how, opposite, step = (
        ("at-least", "at-most", 1) if condition["compare"] == "at-least" else ("at-most", "at-least", -1)
    )
    split = any_of(compared("exactly", n), compared(how, n + step))
    # No comparison holds while the countdown is off, so it has no opposite.
    return [split] if condition["test"] == "countdown" else [split, negation(compared(opposite, n - step))]


def _rolls(condition: Json) -> bool:
    parts = condition.get("of", [])
    return condition["test"] == "roll" or any(map(_rolls, parts if isinstance(parts, list) else [parts]))


def reworded_condition(condition: Json, rng: Random) -> Json:
    if _rolls(condition):  # to repeat or move a roll changes which dice are thrown
        return condition
    if condition["test"] == "not":
        return negation(reworded_condition(condition["of"], rng))
    if condition["test"] in ("all", "any"):
        parts = [reworded_condition(part, rng) for part in condition["of"]]
        rng.shuffle(parts)
        dual = any_of if condition["test"] == "all" else all_of
        return rng.choice([condition | {"of": parts}, negation(dual(*map(negation, parts)))])
    late = {"test": "turn", "compare": "at-least", "n": 3}
    forms = [
        negation(negation(condition)),
        any_of(condition, all_of(condition, late)),
        any_of(all_of(condition, late), all_of(negation(late), condition)),
    ]
    return rng.choice(forms + 3 * _comparisons(condition) if "compare" in condition else forms)


def _ending(trigger: Json) -> str | None:
    return next((effect["do"] for effect in trigger["effects"] if effect["do"] in ENDINGS), None)


def _reworded_trigger(trigger: Json, rng: Random) -> list[Json]:
    condition = trigger.get("condition") or all_of()
    if trigger.get("turn") and rng.random() < 0.7:
        condition = all_of(condition, {"test": "turn", "compare": "exactly", "n": trigger["turn"]})
        trigger = trigger | {"turn": None}
    condition = reworded_condition(condition, rng)
    if not _ending(trigger):
        return [trigger | {"condition": condition}]
    parts = condition["of"] if condition["test"] == "any" and rng.random() < 0.5 else [condition]
    return [trigger | {"condition": part, "once": rng.random() < 0.5} for part in parts]


def reworded(scenario: S, rng: Random) -> S:
    objectives = [each for trigger in objectives_of(scenario) for each in _reworded_trigger(trigger, rng)]
    return with_objectives(scenario, objectives)


def _commute(first: Json, second: Json) -> bool:
    if first["when"] != second["when"] or (_ending(first) and _ending(first) == _ending(second)):
        return True
    return any(all(effect["do"] == "message" for effect in trigger["effects"]) for trigger in (first, second))


def reordered(scenario: S, rng: Random) -> S:
    """Triggers whose order is part of the rules keep it."""
    objectives = objectives_of(scenario)
    for _ in range(len(objectives) ** 3 if len(objectives) > 1 else 0):
        at = rng.randrange(len(objectives) - 1)
        if _commute(objectives[at], objectives[at + 1]):
            objectives[at], objectives[at + 1] = objectives[at + 1], objectives[at]
    return with_objectives(scenario, objectives)
