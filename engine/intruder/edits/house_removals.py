"""The scenario without each house rule that it uses (I26 to I30), for asking what each is worth."""

from collections.abc import Iterator

from engine.core.game import Removal
from engine.intruder.edits.links import change_links
from engine.intruder.scenario import ship, wording
from engine.intruder.scenario.kinds import Differences
from engine.intruder.scenario.model import Scenario


def house_removals(scenario: Scenario) -> Iterator[Removal[Scenario]]:
    rules, stalking = scenario.rules, scenario.rules.stalking
    if stalking.prey:
        yield Removal("stalking", (), scenario.replace(rules=rules.replace(stalking=stalking.replace(prey=None))))
    if stalking.slips_away_on:
        staying = rules.replace(stalking=stalking.replace(slips_away_on=0))
        yield Removal("slipping away", (), scenario.replace(rules=staying))
    for key, power in rules.powers.items():
        if power.from_stage:
            without = rules.replace(powers=rules.powers | {key: power.replace(from_stage=None)})
            title = f"the power “{wording.power_title(rules, key)}” from stage {power.from_stage}"
            yield Removal(title, (), scenario.replace(rules=without))
    for member in scenario.crew:
        if member.differs != Differences() and not member.items:  # his load may hang on his differences
            crew = tuple(each.replace(differs=Differences()) if each is member else each for each in scenario.crew)
            title = f"how {wording.person_title(rules, member)} differs from his role"
            yield Removal(title, (member.room,), scenario.replace(crew=crew))
    for index, link in enumerate(scenario.links):
        if link.state != "open" or link.one_way:
            one, other = (ship.room_title(scenario, end) for end in link.between)
            where = f"of the {link.kind} between {one} and {other}"
            if link.state != "open":
                what = {"locked": "lock", "sealed": "seal", "barred": "bar"}[link.state]
                yield Removal(f"the {what} {where}", link.between, change_links(scenario, [index], "state", "open"))
            if link.one_way:
                yield Removal(f"the one way {where}", link.between, change_links(scenario, [index], "one_way", False))
