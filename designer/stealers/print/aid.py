"""The Stealers player aid. Every number on it is the scenario's own."""

from collections.abc import Iterator

from designer.printing.blocks import Block, Heading, Item, Prose, Table, tally
from designer.printing.columns import Band
from designer.printing.rule_values import RuleValues, UnmarkedValues
from designer.stealers.draw.counters import kind_title
from designer.stealers.print.counters import kinds_in_play, weapons_carried
from designer.stealers.print.equipment_aid import (
    blip_rules,
    board_rules,
    costs_in_use,
    kind_rules,
    option_rules,
    special_rules,
)
from designer.stealers.print.tracks import tracks_of
from engine.core.briefing import last_turn
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.ruleset import Weapon

_MOVING = {
    "ap": "AP",
    "forward": "Step forward",
    "sideways": "Step sideways",
    "backward": "Step back",
    "turn": "Turn 90°",
    "about_turn": "Turn 180°",
    "combat_dice": "Combat dice",
    "combat_bonus": "Combat bonus",
    "breaks_door": "Breaks a door on",
    "weapon": "Weapon",
}


def _units(rules: RuleValues, kinds: list[str], blips: list[str]) -> Table:
    table = rules.table("kinds", "Unit", [kind for kind in kinds if kind not in blips], _MOVING)
    rows = list(table.rows)
    for blip in blips:
        step = rules.at("kinds", blip, "forward", empty="–")
        rows.append([kind_title(blip), rules.at("kinds", blip, "ap"), step, step, step, *["–"] * (len(_MOVING) - 4)])
    return Table(table.header, rows)


def profile_of(scenario: StealersScenario, name: str) -> str:
    """What the aid would say of a kind, in a few lines for a card."""
    rules = UnmarkedValues(scenario, scenario.rules)
    values = "; ".join(f"{heading}: {rules.at('kinds', name, field)}" for field, heading in _MOVING.items())
    special = kind_rules(rules, name, scenario.rules.kinds[name], has_ladders=bool(scenario.ladders))
    return " ".join([f"{values}.", *special])


def _weapons(rules: RuleValues, weapons: dict[str, Weapon]) -> Table:
    rows = []
    for name, weapon in weapons.items():
        value = {field: rules.at("weapons", name, field, empty="any") for field in Weapon.model_fields}
        sustained = (
            f"+{value['sustained_step']} a miss, to +{value['sustained_fire']}" if weapon.sustained_fire else "–"
        )
        watch = f"within {value['overwatch_range']}" + (", jams" if weapon.jams else "") if weapon.overwatch else "–"
        plain = (value[field] for field in ("target", "ap", "dice", "kill_score", "range", "ammo"))
        rows.append([kind_title(name), *plain, sustained, value["move_and_shoot"], watch])
    header = [
        "Hits",
        "AP a shot",
        "Dice",
        "Kills on",
        "Range",
        "Shots",
        "Sustained fire",
        "Move and shoot",
        "Overwatch",
    ]
    return Table(["Weapon", *header], rows)


def _turn(scenario: StealersScenario, rules: RuleValues, costs: list[str]) -> Iterator[Block]:
    lurking = f"at entry points that hold fewer than {rules['lurking.max_blips']}"
    clock = f"{rules['clock.seconds']} s, and {rules['clock.per_sergeant']} s more for each sergeant"
    points = scenario.rules.command_points
    drawn = (f"{rules['command_points.min']} to " if points.min < points.max else "") + rules["command_points.max"]
    redraw = " With a sergeant on the board you may draw again, once, and keep the second." * scenario.rules.redraw_cp
    steps = {
        "Command.": f"Draw {drawn} command points (CP), in secret.{redraw} A CP pays for an AP of any Marine, "
        "finished or not.",
        "Marines.": f"One acts at a time, and is finished once another acts. The clock allows {clock}.",
        "Reinforcements.": f"Place this turn’s blips ({scenario.blips.per_turn}) {lurking}. With a Marine within "
        f"{rules['lurking.wait_distance']} steps, they wait a turn.",
        "Stealers.": "Blips and Stealers act, one at a time.",
        "End.": "Check for victory. Clear flames, overwatch, sustained fire and CP. Every piece gets its AP back.",
    }
    yield Heading("The turn")
    yield from (Item(lead, text, number=number) for number, (lead, text) in enumerate(steps.items(), 1))
    yield Heading("Other actions")
    yield rules.listing("costs", ("Action", "AP"), costs)


def _moving(rules: RuleValues) -> Iterator[Block]:
    house = rules.mark("house")
    yield Heading("Moving and seeing")
    yield Item("Steps", f"keep the facing. A diagonal one may cut a corner, but not pass between two obstacles.{house}")
    yield Item(
        "Doors",
        "are within reach in a piece’s front three squares, and all round a blip. Take the counter off an open one.",
    )
    yield Item(
        "Sight",
        "covers a Marine’s front half, and his fire arc the front quarter. Walls, closed doors, pieces and fire block "
        f"the line from centre to centre.{house}",
    )
    yield Heading("Blips")
    yield Item("Hidden.", "A blip never steps into a Marine’s sight or next to him, never attacks and is never shot.")
    yield Item(
        "Converting.",
        "A blip that has not moved may convert; one that is seen must. The first Stealer takes its square, and the "
        "rest go next to it: placed by the Marine player if it was seen. They keep its AP.",
    )


def _fighting(weapons: dict[str, Weapon]) -> Iterator[Block]:
    held = weapons.values()
    yield Heading("Fighting")
    yield Item(
        "Close combat,",
        "straight ahead. The best single die wins. A winning attacker kills; a winning defender kills only if it faces "
        "him. A defender that wins or ties may turn to face him.",
    )
    if any(weapon.target == "one" for weapon in held):
        yield Item("Shooting,", "at a Stealer or closed door in sight and fire arc. Any one die can kill.")
    if any(weapon.sustained_fire for weapon in held):
        yield Item(
            "Sustained fire.", "Each paid miss adds to the next shot at that target, until he does anything else."
        )
    if any(weapon.move_and_shoot for weapon in held):
        yield Item("Move and shoot.", "A shot directly after his own step is free, and gets no bonus.")
    if any(weapon.overwatch for weapon in held):
        jams = " Any double jams the weapon." * any(weapon.jams for weapon in held)
        text = f"A free shot after each action of a Stealer in sight and arc.{jams} Acting or being attacked ends it."
        yield Item("Overwatch.", text)
    if any(weapon.target == "section" for weapon in held):
        yield Item(
            "Fire",
            "fills the target’s section, never his own, as far as closed doors. Roll for each piece in it. Only a "
            "piece that is in fire may step into fire.",
        )
    if any(weapon.self_destruct for weapon in held):
        yield Item(
            "Self-destruct,", "with a shot left: every piece and door in his section is destroyed, and it burns."
        )
    yield Item("Interrupt.", "After a Stealer’s action, one Marine who sees it may take one action, paid in CP.")


def aid_of(scenario: StealersScenario) -> list[Band]:
    rules = RuleValues(scenario, scenario.rules)
    kinds = kinds_in_play(scenario) or list(scenario.rules.kinds)
    blips = list(filter(scenario.rules.is_blip, kinds))
    carried = weapons_carried(scenario, kinds)
    weapons = {name: weapon for name, weapon in scenario.rules.weapons.items() if name in carried}
    tables: list[Block] = [Heading("Units"), _units(rules, kinds, blips)]
    tables.append(Prose("Steps and turns are in action points (AP). Forward and back are three squares each.", True))
    if weapons:
        tables += [Heading("Weapons"), _weapons(rules, weapons)]
    text = [*_turn(scenario, rules, costs_in_use(scenario, kinds, weapons)), *_moving(rules)]
    text += [*blip_rules(scenario, kinds), *_fighting(weapons), *option_rules(scenario)]
    for heading, items in (
        ("Special weapons and units", list(special_rules(scenario, rules, kinds, weapons))),
        ("Things on the board", list(board_rules(scenario))),
    ):
        text += [Heading(heading), *items] if items else []
    if tracks := list(tracks_of(scenario)):
        text += [Heading("Tick off as spent"), *tracks]
    foot: list[Block] = [Heading("Turns"), tally(last_turn(scenario))]
    foot.append(rules.key("Other numbers are from the Sulk Players’ Manual."))
    return [Band(tables, 1), Band(text), Band(foot, 1)]
