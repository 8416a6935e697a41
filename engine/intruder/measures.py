"""What a batch of Intruder games counts for the lab."""

from collections.abc import Sequence

from engine.core.measures import Measure, Style, first_slots
from engine.intruder.rules import terms
from engine.intruder.rules.tables import Slots
from engine.intruder.scenario import roster, wording
from engine.intruder.scenario.effects import AddScore, KillCrew
from engine.intruder.scenario.model import Scenario

_MOST_TURNS = 200
_MOST_BARS = 120
_USUAL_CAUSES = 5
_NO_POWER = "No known power"
_FATES = {
    terms.FROZEN: "Frozen",
    terms.VENTED: "Vented",
    terms.BLASTER: "Blaster",
    terms.GAS: "Gas",
    terms.FLAMETHROWER: "Flamethrower",
    terms.IMPROVISED: "Improvised weapon",
    terms.DART: "Dart",
}


def _fates(scenario: Scenario) -> dict[int, str]:
    """The means of beating an Intruder, by their numbers."""
    rules, numbers = scenario.rules, roster.numbering_of(scenario).items
    own = [item for item, entry in rules.items.items() if entry.fights_as and numbers[item] not in _FATES]
    return _FATES | {numbers[item]: wording.item_title(rules, item) for item in own}


def _causes(scenario: Scenario) -> list[str]:
    """Those of the house rules are listed only where one of them can happen."""
    has_more = any(power.harms_on for power in scenario.rules.powers.values())
    has_more = has_more or any(isinstance(effect, KillCrew) for effect in roster.effects_of(scenario))
    return list(terms.CAUSES if has_more else terms.CAUSES[:_USUAL_CAUSES])


def _score_bars(scenario: Scenario) -> range:
    """The lowest score of each bar. A score beyond them, which only triggers can bring about, goes to the outermost."""
    score, pool = scenario.rules.score, scenario.pool
    intruders = pool.intruder + sum(counter.kind == "intruder" for counter in scenario.counters)
    intruders = max(intruders, scenario.rules.intruders.most)
    animals = pool.animal + len(scenario.named_animals) + sum(counter.kind == "animal" for counter in scenario.counters)
    awards = [effect.amount for effect in roster.effects_of(scenario) if isinstance(effect, AddScore)]
    rest = (animals * score.stowed, len(roster.everyone(scenario)) * score.death, score.ship_lost, *awards)
    low = intruders * min(0, score.frozen, score.killed) + sum(min(0, part) for part in rest)
    high = intruders * max(0, score.frozen, score.killed) + sum(max(0, part) for part in rest)
    return range(low, high + 1, 1 + (high - low) // _MOST_BARS)


def measures_of(scenario: Scenario) -> tuple[Measure, ...]:
    titles = tuple(room.title for room in scenario.rooms)
    places = tuple(room.id for room in scenario.rooms)
    bars = _score_bars(scenario)
    turns = min(scenario.turn_limit, _MOST_TURNS)

    def on_map(name: str, title: str, what: str, side: int) -> Measure:
        return Measure(name, title, "map", what, titles, places, side)

    def chart(name: str, title: str, style: Style, what: str, labels: list[str], side: int | None = None) -> Measure:
        return Measure(name, title, style, what, tuple(labels), side=side)

    scores = [str(low) if bars.step == 1 else f"{low} to {low + bars.step - 1}" for low in bars]
    rules = scenario.rules
    stages = [f"Stage {n + 1}" for n in range(len(rules.stages))]
    powers = [(power, power.replace("-", " ").capitalize()) for power in terms.POWERS[:-1]] + [("", _NO_POWER)]
    powers += [(own, wording.power_title(rules, own)) for own in rules.powers if own not in terms.POWERS]
    # One that is also gained by growing up comes up most in the games that go badly.
    cards = {power for power in scenario.powers if power in rules.powers and not rules.powers[power].from_stage}
    tolls = [str(n) for n in range(len(roster.everyone(scenario)) + 1)]
    return (
        on_map("deaths", "Crew deaths", "crew deaths", 0),
        on_map("beaten", "Intruders killed or frozen", "Intruder deaths and captures", 1),
        on_map("traffic", "Crew traffic", "crew moves", 0),
        on_map("prowling", "Intruder traffic", "Intruder moves", 1),
        on_map("encounters", "Encounters", "encounters", 1),
        on_map("attacks", "Intruder attacks", "Intruder attacks", 1),
        chart("score", "Score", "spread", "points", scores),
        chart("toll", "Deaths per game", "spread", "deaths", tolls, 0),
        chart("survivors", "Crew surviving by turn", "by-turn", "living crew", [str(n + 1) for n in range(turns)], 0),
        chart("causes", "Crew losses by cause", "totals", "crew deaths", _causes(scenario), 0),
        chart("fates", "How Intruders are beaten", "totals", "beaten Intruders", list(_fates(scenario).values()), 1),
        chart("stages", "Wins by life stage at the end", "wins", "life stages", stages),
        Measure(
            "powers",
            "Wins by power",
            "wins",
            "powers",
            tuple(label for _, label in powers),
            dealt=tuple(label for power, label in powers if power in cards),
        ),
    )


def slots_of(scenario: Scenario, measures: Sequence[Measure]) -> Slots:
    fates = list(_fates(scenario))
    fate_bars = [fates.index(means) if means in fates else 0 for means in range(max(_FATES) + 1)]
    return Slots(first_slots(measures), fate_bars, min(scenario.turn_limit, _MOST_TURNS), _score_bars(scenario))
