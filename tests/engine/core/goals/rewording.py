"""Other ways of writing a scenario's objectives that play by the same rules. They work on either game's JSON."""

from engine.core.data import from_data, to_data
from engine.core.goals.grounding import signature
from engine.games import game_of

ENDINGS = {"marines-win", "stealers-win", "win", "lose", "draw"}


def objectives_of(scenario):
    return to_data(scenario, whole=True)["objectives"]


def with_objectives(scenario, objectives, **more):
    return from_data(type(scenario), to_data(scenario) | {"objectives": objectives} | more)


def meaning(scenario):
    """All that the bots are told of the objectives."""
    task = game_of(scenario).prepare(scenario).goals.task
    atoms = [
        (atom.fluent.key, atom.low, atom.high, [[needed.fluent.key for needed in each] for each in atom.precondition])
        for atom in task.atoms
    ]
    return [signature(operator) for operator in task.goals + task.operators], atoms


def negation(condition):
    return {"test": "not", "of": condition}


def all_of(*conditions):
    return {"test": "all", "of": list(conditions)}


def any_of(*conditions):
    return {"test": "any", "of": list(conditions)}


def _comparisons(condition):
    n = condition["n"]

    def compared(how, number):
        return condition | {"compare": how, "n": number}

    if condition["compare"] == "exactly":
        return [all_of(compared("at-least", n), compared("at-most", n))]
    how, opposite, step = (
        ("at-least", "at-most", 1) if condition["compare"] == "at-least" else ("at-most", "at-least", -1)
    )
    split = any_of(compared("exactly", n), compared(how, n + step))
    # No comparison holds while the countdown is off, so it has no opposite.
    return [split] if condition["test"] == "countdown" else [split, negation(compared(opposite, n - step))]


def reworded_condition(condition, rng):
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


def _ending(trigger):
    return next((effect["do"] for effect in trigger["effects"] if effect["do"] in ENDINGS), None)


def _reworded_trigger(trigger, rng):
    condition = trigger.get("condition") or all_of()
    if trigger.get("turn") and rng.random() < 0.7:
        condition = all_of(condition, {"test": "turn", "compare": "exactly", "n": trigger["turn"]})
        trigger = trigger | {"turn": None}
    condition = reworded_condition(condition, rng)
    if not _ending(trigger):
        return [trigger | {"condition": condition}]
    parts = condition["of"] if condition["test"] == "any" and rng.random() < 0.5 else [condition]
    return [trigger | {"condition": part, "once": rng.random() < 0.5} for part in parts]


def reworded(scenario, rng):
    objectives = [each for trigger in objectives_of(scenario) for each in _reworded_trigger(trigger, rng)]
    return with_objectives(scenario, objectives)


def _commute(first, second):
    if first["when"] != second["when"] or (_ending(first) and _ending(first) == _ending(second)):
        return True
    return any(all(effect["do"] == "message" for effect in trigger["effects"]) for trigger in (first, second))


def reordered(scenario, rng):
    """Triggers whose order is part of the rules keep it."""
    objectives = objectives_of(scenario)
    for _ in range(len(objectives) ** 3 if len(objectives) > 1 else 0):
        at = rng.randrange(len(objectives) - 1)
        if _commute(objectives[at], objectives[at + 1]):
            objectives[at], objectives[at + 1] = objectives[at + 1], objectives[at]
    return with_objectives(scenario, objectives)
