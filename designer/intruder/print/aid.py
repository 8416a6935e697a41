"""The Intruder player aid. Every number and table on it is the scenario's own."""

from collections.abc import Callable, Iterator
from itertools import groupby

from designer.intruder.draw import names
from designer.intruder.print import contents
from designer.intruder.print.house_rules import house_rules
from designer.intruder.print.mat import mat_of
from designer.printing.blocks import Block, Changed, Heading, Item, Prose, Table
from designer.printing.columns import Band
from designer.printing.rule_values import RuleValues
from engine.core.fields import title_of
from engine.core.text import capital, listed
from engine.intruder.scenario import kinds, roster, ship, wording
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.people import Capabilities, capabilities
from engine.intruder.scenario.ruleset import CombatRow, Stage


def _who(scenario: Scenario, test: Callable[[Capabilities], bool]) -> str:
    """The roles that pass, and the people who differ from theirs in this."""
    rules, roles = scenario.rules, contents.roles_of(scenario)
    able = [role for role in roles if test(capabilities(rules, role))]
    also: list[str] = []
    but: list[str] = []
    for person in roster.everyone(scenario):
        if test(capabilities(rules, person.role, person.differs)) != (person.role in able):
            (but if person.role in able else also).append(wording.person_title(rules, person))
    titles = ["anyone"] if able == roles else [wording.role_title(rules, role) for role in able]
    return (listed([*titles, *also], "or") or "nobody") + (f" but {listed(but)}" if but else "")


def _who_may(scenario: Scenario, ability: str) -> str:
    return _who(scenario, lambda can: ability in can.abilities)


def _items(scenario: Scenario, test: Callable[[kinds.ItemType], object]) -> list[str]:
    rules = scenario.rules
    return [wording.item_noun(rules, item) for item in contents.items_of(scenario) if test(rules.items[item])]


def _combat(scenario: Scenario, rules: RuleValues) -> Iterator[Block]:
    rows = []
    for die in scenario.rules.crew_action:
        row: list[str] = [die]
        for weapon in CombatRow.model_fields:
            results = [rules.at(table, die, weapon) for table in ("crew_action", "self_defence")]
            cell = " / ".join(results)
            row.append(Changed(cell) if any(isinstance(result, Changed) for result in results) else cell)
        rows.append(row)
    yield Heading("Combat: crew action / self-defence")
    yield Table(["Die", *(title_of(CombatRow, weapon) for weapon in CombatRow.model_fields)], rows, 0)
    gas = f" Gas is used up by one roll.{rules.mark('house')}" if scenario.rules.actions.gas_used_up else ""
    yield Prose(
        "IK: the Intruder is killed. IS: it falls asleep. IC: it cowers, so this attack fails; it stays, uncontrolled. "
        "CK: the crew member is killed. Immunity cancels all but CK, for every weapon that shares the column. "
        f"Anyone can improvise a weapon; a prod is none.{gas}",
        note=True,
    )


def _stages(scenario: Scenario, rules: RuleValues) -> Iterator[Block]:
    columns = {field: title_of(Stage, field) for field in Stage.model_fields}
    table = rules.table("stages", "Stage", sorted(scenario.rules.stages), columns)
    yield Heading("Life stages")
    yield Table(table.header, table.rows, 0)


def _powers(scenario: Scenario) -> Iterator[Block]:
    rules = scenario.rules
    yield Heading("Powers")
    yield Prose(
        "All Intruders share one life stage and one set of powers. The mission sheet deals the first. Each growth "
        "adds the new stage’s: move so many from the deck to Unknown powers, unseen, while any are left. They do "
        "nothing until they are turned up. Then they last all game."
        + " An undrawn power goes straight to Known powers when its stage comes."
        * any(rules.powers[power].from_stage for power in contents.powers_of(scenario))
    )
    for power in contents.powers_of(scenario):
        entry = rules.powers[power]
        text = names.power_use(rules, power) + " Use the resistant column." * entry.resists_blasters
        if entry.multiplies:
            text += (
                " When it is turned up, and at each later growth, a new Intruder hides in a random room of those "
                f"where counters started, up to {rules.intruders.most} in a game. It stays face down until the next "
                "interaction."
            )
        yield Item(wording.power_title(rules, power) + " (house rule)" * (entry != kinds.POWERS.get(power)) + ".", text)


def _turn(scenario: Scenario, rules: RuleValues) -> Iterator[Block]:
    stalks = " But see Stalking, in the house rules." * bool(scenario.rules.stalking.prey)
    steps = {
        "Counters move.": "Each contact, animal and Intruder on the board, face up or down, rolls a die and takes that "
        "exit. It stays if that is a door into a locked room; a duct passes the lock. A caged or prodded Intruder "
        f"stays. A sleeper that is neither stays too, and wakes on {rules['intruders.wakes_on']}.{stalks}",
        "First interaction.": "",
        "Crew move,": f"with {rules['costs.points']} points each, spent in any order among them and never saved. "
        "Counters do not stop them, and are not turned up yet.",
        "Metamorphosis.": "Roll once, found or not, to grow a stage. Growing adds unknown powers, ends sleep and "
        "prodding, and destroys its cage.",
        "Second interaction.": "",
        "Self-destruct.": "A running countdown moves on one box, even in the turn that started it. Then rooms lock "
        "again, and the turn marker moves on.",
    }
    yield Heading("The turn")
    yield Prose(
        "You play the crew, with one six-sided die. “On 3” means a roll of 3 or less; a roll on 0 is not made. "
        "Check the objectives after each crew move or action and each numbered phase, unless they name a moment."
    )
    yield from (Item(lead, text, number=number) for number, (lead, text) in enumerate(steps.items(), 1))


def _interaction(scenario: Scenario, rules: RuleValues) -> Iterator[Block]:
    steps = {
        "Turn up": "the counters in each room with crew. Dummies leave the game. Do steps 2 to 4 for each "
        "Intruder there.",
        "Roll": "whether it attacks, unless it is controlled. If so, draw its victim at random from the crew there.",
        "Reveal": "all unknown powers, attack or not.",
        "The victim": "picks any weapon that he holds, or improvises, and rolls self-defence. With no result, or a "
        "cancelled one, roll whether it kills him (see Life stages). The dead drop what they held.",
        "Each crew member,": "wherever he is and attacked or not, may then take one action, in any order.",
    }
    yield Heading("An interaction")
    yield from (Item(lead, text, number=number) for number, (lead, text) in enumerate(steps.items(), 1))
    if scenario.rules.restrictions.panic:
        refuge = next((room.title for room in scenario.rooms if room.kind == "command"), "")
        yield Item(
            f"Panic{rules.mark('reported')}",
            "comes after the actions, if an Intruder’s attack ended in a death (by CK too)"
            + ", unless the countdown runs" * scenario.rules.self_destruct.stops_panic
            + (f". All the crew go at once to {refuge}, with their items" if refuge else "")
            + ". Uncontrolled face-up Intruders hide, loose animals turn face down, and each face-down counter rolls "
            "for an exit once.",
        )
    yield Item(
        "Hiding.",
        f"Shuffle it face down in its room with {rules['intruders.hides_among']} counters from the not-used box, or "
        "all that are left. Otherwise a face-up counter stays face up.",
    )
    yield Item(
        "Control.",
        "An Intruder is controlled while it is asleep, caged or prodded. It then neither moves nor attacks. Prodding "
        "ends as soon as the prodder leaves its room without it, drops the prod or dies.",
    )


def _moving(scenario: Scenario, rules: RuleValues) -> Iterator[Block]:
    costs = scenario.rules.costs
    yield Heading("Crew movement")
    published = ("move", "carry", "build", "take", "drop", "unlock")
    yield Table(("Action", "Points"), [(title_of(type(costs), cost), rules.at("costs", cost)) for cost in published])
    yield Item("Moving.", "The crew use doors, never ducts. “Next to” means joined by a door. A room holds any number.")
    carriers = _who_may(scenario, "carry")
    yield Item(
        "Carrying an Intruder",
        f"one room{f', by {carriers}' * (carriers != 'anyone')}. Only a controlled one can be carried, and one that is "
        "only prodded only by its prodder. Several may carry it in turn. It is pushed into an airlock or an unlocked "
        "freezer, and the carrier stays outside.",
    )
    large, lethal = _items(scenario, lambda item: item.size == "large"), _items(scenario, lambda item: item.lethal)
    takers = _who_may(scenario, "take_lethal")
    yield Item(
        "Holding:",
        f"{rules['carrying.small']} small items, or {rules['carrying.small_with_large']} small and "
        f"{rules['carrying.large']} large ({', '.join(dict.fromkeys([*large, 'caged animal']))}). A caught animal is "
        "small; dropped, it is a face-up counter again. To hand over, drop and take."
        + f" Lethal weapons ({', '.join(lethal)}) are picked up by {takers}."
        * bool(lethal and takers != "anyone"),
    )
    if works := [_work(scenario, item) for item in contents.buildable(scenario)]:
        yield Item(
            "Building,",
            f"by {_who_may(scenario, 'build')}, in a workshop: {'; '.join(works)}.{rules.mark('house')} Each time that "
            "anyone works counts as one turn of work: put a Work marker there. The finished item lies in the workshop.",
        )
    locked = {room.kind for room in scenario.rooms if room.id in ship.locked_rooms(scenario)}
    if locks := [_keys(scenario, kind) for kind in scenario.rules.locks if kind in locked]:
        yield Item(
            "Unlocking,",
            f"from the next room, for the rest of the turn. {'. '.join(locks)}. A lock stops entry by a door, never "
            "leaving.",
        )


def _work(scenario: Scenario, item: str) -> str:
    rules = scenario.rules
    (turns, most), builders = rules.work_for(item), names.role_list(rules, rules.items[item].built_by)
    only = f", and only by {builders}" if builders else ""
    return f"{wording.item_noun(rules, item)}, {names.counted(turns, 'turn')} of work (at most {most} a game{only})"


def _keys(scenario: Scenario, kind: str) -> str:
    return f"{names.ROOM_KINDS[kind]}: {_who(scenario, lambda can: kind in can.unlocks)}"


def _actions(scenario: Scenario, rules: RuleValues) -> Iterator[Block]:
    restrictions, shuttles = scenario.rules.restrictions, scenario.rules.self_destruct
    mild = listed(_items(scenario, lambda item: item.fights_as and not item.lethal), "or")
    early = f" Before stage {rules['actions.lethal_from_stage']}, " + (f"only with: {mild}." if mild else "nobody may.")
    stowaway = f" If any Intruder aboard is uncontrolled, roll: it stows away on {rules['self_destruct.stowaway_on']}."
    seats = "whom you choose" if shuttles.choose_passengers else "by their order under “What the crew hold”"
    rows = [
        (
            "Attack",
            "attack",
            "with a face-up Intruder",
            "Roll crew action, with a weapon that he holds or an improvised one."
            + early * restrictions.no_early_lethal,
        ),
        (
            "Cage, prod",
            "restrain",
            "with a face-up Intruder that is not caged, holding an empty cage or a prod",
            "Roll by its life stage. If it works, put the cage or a Prodded marker on it. He keeps a prod.",
        ),
        (
            "Catch",
            "catch",
            f"with a face-up animal, holding at most {rules['actions.catch_holding']} small item and nothing large",
            f"He holds the animal on {rules['actions.catch_on']}.",
        ),
        (
            "Cage an animal",
            "",
            "Two in a room, one with an animal and one with an empty cage",
            "Both use their action. Turn the cage over.",
        ),
        (
            "Vent",
            "vent",
            "next to an airlock or shuttle bay",
            "Turn up its counters and, if one is an Intruder, all unknown powers. Crew, items and counters in it are "
            "lost, but not a shuttle, nor an Intruder that survives venting.",
        ),
        (
            "Freeze",
            "vent",
            "next to a freezer, locked or not",
            "Intruders in it are captured. Crew in it die, and other counters go.",
        ),
        (
            "Stow (2nd)",
            "stow",
            "in a lab, with a caged animal",
            "It goes to the permanent cages, and he keeps the cage.",
        ),
        (
            "Inventory (2nd)",
            "inventory",
            "in a lab",
            "One counter in the not-used box is turned up and leaves the game.",
        ),
        (
            "Arm (2nd)",
            "arm",
            "in a command or computer room",
            "The countdown starts at box 0. At its last, all aboard die.",
        ),
        ("Disarm (2nd)", "disarm", "in such a room", "It is reset, and cannot start again this turn."),
        (
            "Launch (2nd)",
            "launch",
            f"in a shuttle bay, past box {rules['self_destruct.launch_past']}",
            f"Its one shuttle takes {rules['self_destruct.shuttle_seats']}: he, and others there {seats}."
            + stowaway * restrictions.stowaways,
        ),
    ]
    cells = [
        (action, f"{capital(_who_may(scenario, ability))}, {where}" if ability else where, result)
        for action, ability, where, result in rows
    ]
    if scanners := _items(scenario, lambda item: item.scans):
        scan = "Turn up the counters in its range, but no powers. Dummies leave the game."
        cells.append(("Scan", f"Whoever holds and may use: {listed(scanners, 'or')}", scan))
    yield Heading("Actions")
    yield Table(("Action", "Who, and where", "What happens"), cells, 3)
    yield Prose("(2nd): in the second interaction only. “With” a counter means in its room.", note=True)


def _exits(scenario: Scenario) -> Iterator[Block]:
    titles = {room.id: room.title for room in scenario.rooms}
    yield Heading("Where counters go")
    yield Prose("On any other roll, a counter stays. The board shows the same as dice by the doors.", note=True)
    for room, exits in sorted(ship.ways_out(scenario).items(), key=lambda entry: titles[entry[0]].casefold()):
        ways = []
        for way, run in groupby(enumerate(exits, 1), key=lambda face: face[1]):
            first, *more = (face for face, _ in run)
            if way.room != room:
                kind = f" ({way.kind})" * (way.kind != "door")
                ways.append(f"{first}{f'–{more[-1]}' if more else ''} {titles[way.room]}{kind}")
        yield Item(f"{titles[room]}:", ", ".join(ways) or "always stays")


def aid_of(scenario: Scenario, counter_side: float) -> list[Band]:
    rules = RuleValues(scenario, scenario.rules)
    score: list[Block] = [Heading("Score"), rules.listing("score", ("For", "Points"))]
    text = [*_turn(scenario, rules), *_interaction(scenario, rules), *_moving(scenario, rules), *_powers(scenario)]
    tables = [*_combat(scenario, rules), *_stages(scenario, rules), *_actions(scenario, rules)]
    key = rules.key("Other numbers are from the player aid for Intruder (Task Force Games, 1980).")
    return [
        Band([*text, *score, *house_rules(scenario)]),
        Band([*tables, key], 1),
        Band(list(_exits(scenario)), 3),
        Band(list(mat_of(scenario, counter_side)), 1),
    ]
