"""The player aid's rules for equipment, things on the board and options: each only where the scenario has it."""

from collections.abc import Iterator, Sequence

from designer.printing.blocks import Item
from designer.printing.rule_values import RuleValues
from designer.stealers.draw.counters import kind_title
from engine.core.expansion import triggers_of
from engine.core.fields import walk
from engine.stealers.scenario.equipment_objectives import LockDoor
from engine.stealers.scenario.model import Object, StealersScenario
from engine.stealers.scenario.ruleset import BLIP, Costs, UnitKind, Weapon
from engine.stealers.scenario.squares import Square


def lockable_doors(scenario: StealersScenario) -> set[Square]:
    return {*scenario.locked_doors, *(part.at for _, part in walk(triggers_of(scenario)) if isinstance(part, LockDoor))}


def costs_in_use(scenario: StealersScenario, kinds: Sequence[str], weapons: dict[str, Weapon]) -> list[str]:
    carrying = any(thing.portable or thing.carried for thing in scenario.objects)
    needs = {
        "exit": scenario.exits,
        "self_destruct": any(weapon.self_destruct for weapon in weapons.values()),
        "overwatch": any(weapon.overwatch for weapon in weapons.values()),
        "unjam": any(weapon.overwatch and weapon.jams for weapon in weapons.values()),
        "take": carrying,
        "drop": carrying,
        "hand": carrying,
        "marine_climb": scenario.ladders,
        "stealer_climb": scenario.ladders,
        "guard": scenario.rules.guard,
        "switch": any(scenario.rules.kinds[kind].second_weapon for kind in kinds),
    }
    return [cost for cost in Costs.model_fields if needs.get(cost, True)]


def _weapon_rules(rules: RuleValues, name: str, weapon: Weapon) -> Iterator[str]:
    def value(field: str) -> str:
        return rules.at("weapons", name, field)

    if weapon.reloads:
        yield f"Reloads: {value('reloads')}, at {value('reload_ap')} AP, back to {value('ammo')} rounds."
    if weapon.full_auto:
        yield (
            f"Full auto takes {value('full_auto_ap')} AP and {value('full_auto_rounds')} rounds: roll at every piece "
            f"and closed door in his arc, Marines too. {value('full_auto_score')} or more destroys. Repeat until "
            "nothing is destroyed. It is never an interrupt."
        )
    if weapon.bursts_after is not None:
        yield (
            f"Once it has fired more than {value('bursts_after')} rounds, a triple bursts it (roll once after full "
            f"auto). He dies, and so does each adjacent Stealer or blip on {value('burst_kills_stealer')} or more, "
            f"and Marine on {value('burst_kills_marine')}."
        )


def kind_rules(rules: RuleValues, name: str, kind: UnitKind, *, has_ladders: bool) -> Iterator[str]:
    def value(field: str) -> str:
        return rules.at("kinds", name, field)

    if kind.second_weapon:
        yield f"Can switch to the {kind.second_weapon} and back. Only the weapon in hand fires."
    if kind.flank_dice is not None or kind.flank_bonus is not None:
        dice = value("combat_dice" if kind.flank_dice is None else "flank_dice")
        bonus = value("combat_bonus" if kind.flank_bonus is None else "flank_bonus")
        yield f"Attacked from the side or behind: dice {dice}, bonus {bonus}."
    if kind.cuts_doors:
        yield "An attack breaks a closed door without a roll."
    if kind.parries:
        yield "Losing to an enemy straight ahead, or tied with a 6, he has its best die rolled again, once."
    if kind.extra_cp:
        yield f"Adds {value('extra_cp')} to each turn’s CP while on the board."
    if kind.psi:
        yield f"Has {value('psi')} psi for the game. After all dice of a close combat, each point spent adds 1."
    if kind.adds_lowest_die:
        yield "Scores its highest and lowest dice added."
    if kind.fireproof:
        yield "Fire does not kill it."
    if kind.dice_to_kill > 1:
        yield f"A shot kills it only if {value('dice_to_kill')} of the dice would."
    if has_ladders and (not kind.climbs or kind.climb):
        yield f"Climbs for {value('climb')} AP." if kind.climbs else "Cannot climb."


def special_rules(
    scenario: StealersScenario, rules: RuleValues, kinds: Sequence[str], weapons: dict[str, Weapon]
) -> Iterator[Item]:
    texts = [(name, _weapon_rules(rules, name, weapon)) for name, weapon in weapons.items()]
    texts += [
        (name, kind_rules(rules, name, scenario.rules.kinds[name], has_ladders=bool(scenario.ladders)))
        for name in kinds
    ]
    for name, sentences in texts:
        if text := " ".join(sentences):
            yield Item(f"{kind_title(name)}.", text)


def object_rules(objects: Sequence[Object]) -> Iterator[Item]:
    if any(thing.portable or thing.carried for thing in objects):
        yield Item(
            "Carrying.",
            "A Marine takes an object from his square, and holds one at most. He may hand it to a Marine edge to edge "
            "with him. It falls where he dies, and leaves by an exit with him.",
        )
    if any(thing.hits for thing in objects):
        yield Item(
            "Harming an object.",
            "Attack it as a door, while it is loose and no piece is on it. Fire destroys it. It is never shot.",
        )
    if any(thing.wanders for thing in objects):
        yield Item(
            "Wandering,", "while loose and unharmed, as the turn ends: each step to a random free square, edge to edge."
        )


def board_rules(scenario: StealersScenario) -> Iterator[Item]:
    yield from object_rules(scenario.objects)
    if scenario.consoles():
        yield Item("A console", "is used by a piece on its square, for the AP on the mission sheet.")
    if scenario.ladders:
        yield Item(
            "A ladder",
            "joins the two squares with its number. A climb is a step that keeps the facing and earns no free shot. "
            "Nothing is seen, shot or burnt through it.",
        )
    if lockable_doors(scenario):
        yield Item("A locked door", "cannot be opened or closed, but can be shot or broken.")


def blip_rules(scenario: StealersScenario, kinds: Sequence[str]) -> Iterator[Item]:
    # A placed blip's value is a secret, so only a decoy that this reader knows of brings its rule.
    if scenario.blips.bag.get(0) or any(piece.kind == BLIP and piece.value == 0 for piece in scenario.pieces):
        yield Item("A decoy,", "a blip of 0, is removed when it converts.")
    if ambush := scenario.ambush:
        yield Item(
            "Laying an ambush.",
            f"After the Stealers’ phase, if fewer than {ambush.most} counters are out, put one on a random clear "
            f"square, unseen and more than {ambush.distance} steps from each Marine. One in {ambush.one_in} is real.",
        )
    if any(scenario.rules.kinds[kind].ambush for kind in kinds):
        yield Item(
            "Ambush counters",
            "move as blips, but may step into sight or next to a Marine. When seen, a real one converts as a blip "
            "of 1. A false one draws a shot from each Marine on overwatch who sees it, and is removed.",
        )


def option_rules(scenario: StealersScenario) -> Iterator[Item]:
    rules = scenario.rules
    if rules.guard:
        yield Item(
            "Guard.",
            "Losing a close combat, he rolls his dice again, once. Overwatch, any action or the turn’s end ends it.",
        )
    options = {
        "Overwatch shots build sustained fire, and get it.": rules.overwatch_sustains,
        "A Marine’s turn earns the free shot as a step does.": rules.turn_and_shoot,
        "Clearing a jam leaves him on overwatch.": rules.unjam_keeps_overwatch,
        "Jams clear as the turn ends.": rules.jams_clear,
        "A piece that steps onto a burning square rolls for the fire again.": rules.fire_rolls_again,
    }
    if chosen := [text for text, is_on in options.items() if is_on]:
        yield Item("Also.", " ".join(chosen))
