"""Presets of the rules: what a later edition of the board game changes (S46)."""

from engine.core.editions import Edition
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.ruleset import Rules


def third_edition(rules: Rules) -> Rules:
    """Each change is a setting of its own. The designer's own kinds and weapons follow the usual ones."""
    return rules.replace(
        guard=True,
        overwatch_sustains=True,
        turn_and_shoot=True,
        unjam_keeps_overwatch=True,
        jams_clear=True,
        redraw_cp=True,
        fire_rolls_again=True,
        weapons={
            name: weapon.replace(sustained_fire=min(weapon.sustained_fire, 1)) for name, weapon in rules.weapons.items()
        },
        kinds={
            name: kind.replace(sideways=1) if kind.side == "stealers" and kind.sideways else kind
            for name, kind in rules.kinds.items()
        },
    )


THIRD_EDITION = Edition[StealersScenario](
    "third-edition",
    "Third edition",
    "Guard, a second draw of the CP, nimbler Stealers, and sustained fire that stops at +1.",
    lambda scenario: scenario.replace(rules=third_edition(scenario.rules)),
)
