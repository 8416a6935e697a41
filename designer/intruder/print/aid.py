"""The Intruder player aid. Every number and table on it is the scenario's own."""

from collections.abc import Iterator
from itertools import groupby

from designer.intruder.draw import names
from designer.printing.blocks import Block, Changed, Heading, Item, Prose, Table, Track, tally
from designer.printing.columns import Band
from designer.printing.rule_values import RuleValues
from engine.core.fields import title_of
from engine.intruder.scenario import ship
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.ruleset import CombatRow, Stage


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
        "IK: the Intruder is killed. IS: it falls asleep. IC: it cowers. CK: the crew member is killed. Immunity "
        f"cancels all but CK.{gas}",
        note=True,
    )


def _stages(scenario: Scenario, rules: RuleValues) -> Iterator[Block]:
    columns = {field: title_of(Stage, field) for field in Stage.model_fields}
    table = rules.table("stages", "Stage", sorted(scenario.rules.stages), columns)
    yield Heading("Life stages")
    yield Table(table.header, table.rows, 0)
    yield Prose("“On 3” means a die roll of 3 or less. A roll on 0 is not made.", note=True)


def _turn(rules: RuleValues) -> Iterator[Block]:
    steps = {
        "Counters move.": "Each rolls a die and takes that exit, unless it is a door into a locked room. A caged or "
        f"prodded Intruder stays; a sleeper stays, and wakes on {rules['intruders.wakes_on']}.",
        "First interaction.": "",
        "Crew move,": f"with {rules['costs.points']} points each.",
        "Metamorphosis.": "Roll to grow a stage. Growing ends sleep and prodding, and destroys its cage.",
        "Second interaction.": "",
        "Self-destruct.": "A running countdown moves on one box. Then rooms lock again.",
    }
    yield Heading("The turn")
    yield from (Item(lead, text, number=number) for number, (lead, text) in enumerate(steps.items(), 1))


def _interaction(scenario: Scenario, rules: RuleValues) -> Iterator[Block]:
    steps = {
        "Turn up": "the counters in each room with crew. Dummies leave the game.",
        "Roll": "whether each uncontrolled Intruder there attacks, and draw its victim at random.",
        "Draw": "all its unknown powers, attack or not.",
        "The victim": "picks a weapon and rolls self-defence. With no result, roll whether it kills him.",
        "Each crew member": "then takes one action.",
    }
    yield Heading("An interaction")
    yield from (Item(lead, text, number=number) for number, (lead, text) in enumerate(steps.items(), 1))
    if scenario.rules.restrictions.panic:
        yield Item(
            f"Panic{rules.mark('reported')}",
            "follows a death in an attack, unless the countdown runs. All run to the command room. Uncontrolled "
            "Intruders hide, loose animals turn face down, and each face-down counter moves once.",
        )
    yield Item("Hiding.", f"Shuffle it face down with up to {rules['intruders.hides_among']} counters from the box.")
    yield Item(
        "Multiplies.",
        "When drawn, and at each growth, a new Intruder hides where a random counter started, up to "
        f"{rules['intruders.most']} in a game.",
    )


def _moving(scenario: Scenario, rules: RuleValues) -> Iterator[Block]:
    restrictions = scenario.rules.restrictions
    costs = rules.listing("costs", ("Action", "Points"))
    yield Heading("Crew movement")
    yield Table(costs.header, costs.rows[1:])
    yield Item(
        "Carrying:",
        f"{rules['carrying.small']} small items, or {rules['carrying.small_with_large']} small and "
        f"{rules['carrying.large']} large (cage, flamethrower)."
        + (f" Science takes no blaster, gas or flamethrower.{rules.mark('reported')}" * restrictions.science_no_lethal),
    )
    yield Item(
        "Building,",
        f"by Engineers in a workshop: a prod takes {rules['building.prod_turns']} turns of work (at most "
        f"{rules['building.most_prods']} a game), a flamethrower {rules['building.flamethrower_turns']} (at most "
        f"{rules['building.most_flamethrowers']}).",
    )
    locks = []
    for kind, lock in scenario.rules.locks.items():
        if lock.locked and any(room.kind == kind for room in scenario.rooms):
            roles = [title for role, title in names.ROLES.items() if dict(lock)[role]]
            locks.append(f"{names.ROOM_KINDS[kind]}: {'anyone' if len(roles) == 3 else ' or '.join(roles) or 'nobody'}")
    if locks:
        yield Item("Unlocking,", f"from the next room. {'. '.join(locks)}.")


def _actions(scenario: Scenario, rules: RuleValues) -> Iterator[Block]:
    restrictions = scenario.rules.restrictions
    darts = f" Before stage {rules['actions.lethal_from_stage']}, darts only." * restrictions.no_early_lethal
    stowaway = f" An uncontrolled Intruder stows away on {rules['self_destruct.stowaway_on']}." * restrictions.stowaways
    rows = [
        ("Attack", "Command or Engineer", f"Roll on the combat table.{darts}"),
        ("Cage, prod", "Holding an empty cage, or a prod", "Roll by its life stage. It is then controlled."),
        (
            "Catch",
            f"Holding at most {rules['actions.catch_holding']} small, and nothing large",
            f"He holds the animal on {rules['actions.catch_on']}.",
        ),
        ("Cage an animal", "Two, with an animal and an empty cage", "Both use their action."),
        (
            "Vent",
            "Next to an airlock or shuttle bay",
            "Draw powers. All in it is lost, but an Intruder with fast reflexes.",
        ),
        ("Freeze", "Next to a freezer", "Intruders in it are captured. Crew in it die, and other counters go."),
        ("Stow (2nd)", "Science, in a lab", "A caged animal is stowed, and he keeps the cage."),
        ("Inventory (2nd)", "Science, in a lab", "One counter in the not-used box is turned up and leaves the game."),
        ("Arm (2nd)", "Command, in a command or computer room", "The countdown starts at box 0."),
        ("Disarm (2nd)", "Command or Science, in such a room", "It stops, and cannot start again this turn."),
        (
            "Launch (2nd)",
            f"In a shuttle bay, past box {rules['self_destruct.launch_past']}",
            f"It takes {rules['self_destruct.shuttle_seats']}.{stowaway}",
        ),
    ]
    yield Heading("Actions")
    yield Table(("Action", "Who, and where", "What happens"), rows, 3)
    yield Prose("(2nd): in the second interaction only.", note=True)


def _tracks(scenario: Scenario, rules: RuleValues) -> Iterator[Block]:
    countdown = scenario.rules.self_destruct
    boxes = [
        (str(box), "Explodes" if box == countdown.explodes_at else "Launch" * (box > countdown.launch_past))
        for box in range(countdown.explodes_at + 1)
    ]
    yield Heading("Life stage")
    yield Track([(stage, "Start" * (int(stage) == scenario.start_stage)) for stage in sorted(scenario.rules.stages)])
    yield Heading("Countdown")
    yield Track(boxes)
    yield Prose(f"The ship explodes on reaching box {rules['self_destruct.explodes_at']}.", note=True)
    yield Heading("Turns")
    yield tally(scenario.turn_limit)


def _exits(scenario: Scenario) -> Iterator[Block]:
    titles = {room.id: room.title for room in scenario.rooms}
    yield Heading("Where counters go")
    yield Prose("On any other roll, a counter stays. The board shows the same as dice by the doors.", note=True)
    for room, exits in sorted(ship.exit_tables(scenario).items(), key=lambda entry: titles[entry[0]].casefold()):
        ways = []
        for other, run in groupby(enumerate(exits, 1), key=lambda face: face[1]):
            first, *more = (face for face, _ in run)
            if other is not None:
                ways.append(f"{first}{f'–{more[-1]}' if more else ''} {titles[other]}")
        yield Item(f"{titles[room]}:", ", ".join(ways) or "always stays")


def aid_of(scenario: Scenario) -> list[Band]:
    rules = RuleValues(scenario, scenario.rules)
    score: list[Block] = [Heading("Score"), rules.listing("score", ("For", "Points"))]
    text = [*_turn(rules), *_moving(scenario, rules), *_interaction(scenario, rules), *score]
    tables = [*_combat(scenario, rules), *_stages(scenario, rules)]
    overleaf = [*_actions(scenario, rules), *_tracks(scenario, rules)]
    key = rules.key("Other numbers are from the player aid for Intruder (Task Force Games, 1980).")
    return [Band(text), Band([*tables, key, *overleaf], 1), Band(list(_exits(scenario)), 3)]
