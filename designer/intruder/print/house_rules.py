"""The house rules (I25 to I33) as a table needs them. Each is printed only if the scenario uses it."""

from collections.abc import Iterator

from designer.intruder.draw import names
from designer.intruder.print import contents
from designer.printing.blocks import Block, Heading, Item, Table
from engine.core.text import capital, listed
from engine.intruder.scenario import kinds, roster, ship, wording
from engine.intruder.scenario.model import Scenario

_SHUT = {
    "locked": "A locked way stops crew and counters in both directions. Unlock it from either end; it locks again at "
    "the end of the turn.",
    "sealed": "A sealed way stops crew and counters. Anyone may cut it open from either end, for {unseal} points.",
    "barred": "A barred way stops everyone, until an objective opens it. Nothing breaks it.",
}


def _stalking(scenario: Scenario) -> Iterator[Block]:
    stalking = scenario.rules.stalking
    if stalking.prey:
        prey = "the nearest room with crew (of several, the one with the fewest)"
        if stalking.prey == "loneliest":
            prey = "the room with the fewest crew (of several, the nearest)"
        senses = f" It senses crew only within {names.counted(stalking.senses, 'room')}." if stalking.senses else ""
        yield Item(
            "Stalking.",
            f"As counters move, each face-down counter and each uncontrolled face-up Intruder finds its prey: {prey}; "
            "if still tied, the one with whoever comes first under “What the crew hold”. Count rooms along links of "
            f"any kind that are not shut to it.{senses} Then roll. On {stalking.stalks_on} it moves one room along the "
            "shortest way there, or stays if it is there; of equal ways, take the next room that is first in the "
            "alphabet. Otherwise, or with no prey, roll again and take that exit. Face-up animals, and all counters "
            "in a panic, just roll for an exit.",
        )
    if stalking.slips_away_on:
        moves = f", and then each of those counters rolls for an exit {names.counted(stalking.slip_moves, 'time')}"
        moves += ", without stalking" * bool(stalking.prey)
        moves += ". Crew do not stop it, but being turned up does" * (stalking.slip_moves > 1)
        yield Item(
            "Slipping away.",
            "As an interaction closes, after any panic, roll for each uncontrolled face-up Intruder against which "
            f"anyone rolled in it, to attack, defend, cage or prod. On {stalking.slips_away_on} it hides"
            f"{moves * bool(stalking.slip_moves)}.",
        )


def _power_parts(scenario: Scenario) -> Iterator[Block]:
    powers = [scenario.rules.powers[power] for power in contents.powers_of(scenario)]
    if any(power.wounds for power in powers):
        yield Item(
            "Wounds.",
            "Add up the wounds that its known powers let it survive. Until it has so many Wound markers, an IK only "
            "gives it one. The next IK kills. A wound in self-defence stops that attack: do not roll for the kill. "
            "While it hides, keep its markers in the Wounds box, so that they do not give it away.",
        )
    if any(power.extra_moves for power in powers):
        yield Item(
            "More moves.",
            "Once the power is known, each face-down counter makes them too. A counter stops once a move ends in a "
            "room with crew.",
        )
    if any(power.extra_attacks or power.extra_victims for power in powers):
        yield Item(
            "More attacks or victims.",
            "Each further victim is another of the crew there, drawn at random. Each further attack has its own roll. "
            "All end once it cowers, is controlled or dies.",
        )
    if any(power.breaks_locks_on for power in powers):
        yield Item(
            "Breaking locks.",
            "Once the power is known, a lock or seal does not count as shut. A face-down counter or Intruder that "
            "comes to one rolls, and stays if it fails. If it succeeds, turn it up: a dummy leaves the game, an "
            "animal stays, and an Intruder passes. What it breaks stays open: mark it.",
        )


def _items(scenario: Scenario) -> Iterator[Block]:
    rules = scenario.rules
    own = {
        item: rules.items[item] for item in contents.items_of(scenario) if rules.items[item] != kinds.ITEMS.get(item)
    }
    yield from (Item(f"{wording.item_title(rules, item)}.", names.item_use(rules, item)) for item in own)
    notes = {
        "Each roll, scan, seal or rescue with an item spends a use, as does a failed roll to cage or prod: add a Used "
        "marker. After its last, it leaves the game.": any(entry.uses for entry in own.values()),
        "A bonus to cage, prod or catch allows the roll even where the number is 0.": any(
            entry.bonus and entry.bonus_to in ("cage", "prod", "catch") for entry in own.values()
        ),
        "Of several bonuses to one roll only the best counts, and a die never goes below 1.": any(
            entry.bonus for entry in own.values()
        ),
        "A scan counts rooms along links of any kind, shut or not, in either direction.": any(
            entry.scans for entry in own.values()
        ),
        f"Sealing the way to the next room costs {names.counted(rules.costs.seal, 'point')} as the crew move.": any(
            entry.seals for entry in own.values()
        ),
    }
    if text := " ".join(note for note, is_used in notes.items() if is_used):
        yield Item("Using items.", text)
    if weapons := {item: entry for item, entry in own.items() if entry.fights_as == "own"}:
        rows = [
            [wording.item_title(rules, item), *map(" / ".join, zip(entry.crew_action, entry.self_defence, strict=True))]
            for item, entry in weapons.items()
        ]
        yield Table(
            ["Action / defence", *"123456"], [[row[0], *(c.replace("-", "–") for c in row[1:])] for row in rows]
        )


def _people(scenario: Scenario) -> Iterator[Block]:
    rules = scenario.rules
    for role in contents.roles_of(scenario):
        if rules.roles[role] != kinds.ROLES.get(role):
            yield Item(f"{wording.role_title(rules, role)}.", names.role_use(rules, role))
    for person in roster.everyone(scenario):
        if own := names.person_use(rules, person.role, person.differs):
            yield Item(f"{wording.person_title(rules, person)}.", own)
    if secret := scenario.secret_person:
        titles = roster.person_titles(scenario)
        among = listed([titles.get(person, person) for person in secret.among]) or "the crew"
        yield Item(
            f"{capital(secret.name)}.",
            f"This is the objectives’ “secret person”. Shuffle the Secret chits, and deal one face down to each of "
            f"{among}. Look at a chit only when an "
            f"objective or a card would apply if that person were {secret.name}. Roll its die, if any, once and "
            "first. Looking does not unmask him: when an objective does, turn them all up.",
        )
    if roster.counter_names(scenario):
        yield Item("A named counter", "is an ordinary one of its kind. Keep it with the cage when it is caged.")
    if rules.self_destruct.choose_passengers:
        yield Item("Boarding.", "You choose who in the bay joins the launcher. It costs them no action.")


def _links(scenario: Scenario) -> Iterator[Block]:
    rules, used = scenario.rules, {link.kind for link in scenario.links}
    if "crawlway" in used:
        crawl = f"is a duct that the crew can pass too, for {rules.costs.crawl} points, but not with an Intruder."
        yield Item("A crawlway", crawl)
    if "ladder" in used:
        yield Item("A ladder", f"is a door that costs the crew {rules.costs.climb} points.")
    if "shaft" in used:
        yield Item(
            "A shaft",
            "is a duct for Intruders only. Turn up a face-down counter that would take it: a dummy leaves the game, "
            "and an animal stays where it is.",
        )
    states = contents.link_states(scenario)
    if shut := " ".join(text.format(unseal=rules.costs.unseal) for state, text in _SHUT.items() if state in states):
        yield Item("Shut ways.", shut)
    for link in scenario.links:
        notes = ["one way only"] * link.one_way + [f"starts {link.state}"] * (link.state != "open")
        notes += [f"{names.role_list(rules, link.unlocked_by)} may unlock it"] * bool(link.unlocked_by)
        notes += [f"{names.counted(link.cost, 'point')} to pass"] if link.cost else []
        if notes:
            ends = (" to " if link.one_way else " – ").join(ship.room_title(scenario, end) for end in link.between)
            yield Item(f"{ends}:", f"{link.kind}, {', '.join(notes)}.")


def house_rules(scenario: Scenario) -> list[Block]:
    blocks = [*_stalking(scenario), *_power_parts(scenario), *_items(scenario), *_people(scenario), *_links(scenario)]
    return [Heading("House rules of this ship"), *blocks] if blocks else []
