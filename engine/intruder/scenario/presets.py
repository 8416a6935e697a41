"""Ready-made house rules, to offer when a ship is made. docs/performance.md has how the bots fare under them."""

from engine.core.editions import Edition
from engine.core.fields import walk
from engine.intruder.scenario.kinds import BLANK, POWERS, PowerType
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.objectives import Deaths
from engine.intruder.scenario.ruleset import Stalking
from engine.intruder.scenario.templates import LoseNoMore

_STALKERS_POWERS = {
    "hunter": PowerType(name="Hunter", from_stage=1, wounds=2, breaks_locks_on=4, immune_to_improvised=True),
    "thick-hide": PowerType(name="Thick hide", from_stage=2, wounds=1),
    "swift": PowerType(name="Swift", from_stage=3, extra_moves=1),
    "acid-blood": PowerType(name="Acid blood", from_stage=4, harms_on=1),
    "frenzy": PowerType(name="Frenzy", from_stage=5, extra_attacks=1),
}
_STALKERS_DECK = (*(key for key, power in POWERS.items() if not power.multiplies), BLANK)
_SPARE_DUMMIES = 14


def stalker(scenario: Scenario) -> Scenario:
    """Its powers come with its stages, so that a later one is always worse, and a lock or a countdown is no refuge.

    A crew that can spend all its lives wears any one Intruder down, so a ship with no limit on deaths gets one.
    """
    rules, pool = scenario.rules, scenario.pool
    own = [key for key, power in rules.powers.items() if key not in POWERS and not power.multiplies]
    known = tuple(power for power in scenario.known_powers if power in (*_STALKERS_DECK, *own))
    has_limit = any(
        isinstance(part, LoseNoMore | Deaths) for _, part in walk((scenario.throughout, scenario.objectives))
    )
    return scenario.replace(
        throughout=scenario.throughout if has_limit else (*scenario.throughout, LoseNoMore()),
        powers=(*_STALKERS_DECK, *(power for power in scenario.powers if power in own)),
        known_powers=known,
        pool=pool.replace(intruder=min(1, pool.intruder), dummy=max(pool.dummy, _SPARE_DUMMIES)),
        rules=rules.replace(
            powers=rules.powers | _STALKERS_POWERS,
            stalking=Stalking(prey="loneliest", stalks_on=3, slips_away_on=4, slip_moves=2),
            intruders=rules.intruders.replace(most=1),
            restrictions=rules.restrictions.replace(no_early_lethal=False),
            self_destruct=rules.self_destruct.replace(stops_panic=False, choose_passengers=True),
        ),
    )


PRESETS = (
    Edition(
        "stalker",
        "Stalker",
        "One Intruder that never multiplies. It hunts the loneliest, breaks locks, takes several wounds and slips "
        "away. Bare hands cannot hurt it, and it is worse at every stage. The crew may lose no more than three.",
        stalker,
    ),
)
