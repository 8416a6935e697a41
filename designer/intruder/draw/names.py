"""What the window calls the game's things, and what it says of them."""

from collections import Counter
from collections.abc import Iterable, Iterator

from engine.core.text import listed
from engine.intruder.scenario import kinds, wording
from engine.intruder.scenario.people import Capabilities, capabilities
from engine.intruder.scenario.ruleset import Rules
from engine.intruder.scenario.terms import Ability, LinkKind, LinkState

ROOM_KINDS = {
    "room": "Room",
    "corridor": "Corridor",
    "command": "Command",
    "lab": "Lab",
    "workshop": "Workshop",
    "arms": "Arms room",
    "computer": "Computer",
    "freezer": "Freezer",
    "airlock": "Airlock",
    "shuttle": "Shuttle bay",
}
ROOM_USES = {
    "room": "An ordinary room.",
    "corridor": "A passage. It plays like any other room.",
    "command": "The crew run here in a panic. Command starts the self-destruct here.",
    "lab": "Science stows caged animals here, and looks into the not-used box.",
    "workshop": "Engineers build prods and flamethrowers here.",
    "arms": "A place to keep weapons, normally behind a lock that only Command opens.",
    "computer": "A second place to start or stop the self-destruct, normally locked.",
    "freezer": "Carry an Intruder in and freeze it, to take it alive.",
    "airlock": "All that is inside can be vented from the next room.",
    "shuttle": "The way out, once the countdown runs. It can also be vented.",
}
LINK_KINDS: dict[LinkKind, str] = {
    "door": "Door",
    "duct": "Duct",
    "crawlway": "Crawlway",
    "ladder": "Ladder",
    "shaft": "Shaft",
}
LINK_USES: dict[LinkKind, str] = {
    "door": "Crew and counters use it.",
    "duct": "Only counters use it, and it passes a room’s lock.",
    "crawlway": "A duct that the crew can crawl through, for more points. It passes a room’s lock.",
    "ladder": "A door between decks, which costs the crew more points.",
    "shaft": "Only an Intruder uses it, and it passes a room’s lock.",
}
LINK_STATES: dict[LinkState, str] = {"open": "Open", "locked": "Locked", "sealed": "Sealed", "barred": "Barred"}
# What follows "may".
ABILITIES: dict[Ability, str] = {
    "attack": "attack",
    "take_lethal": "take lethal weapons",
    "restrain": "cage and prod",
    "carry": "carry an Intruder",
    "catch": "catch animals",
    "build": "build",
    "stow": "stow animals",
    "inventory": "take inventory",
    "vent": "vent and freeze",
    "arm": "start the countdown",
    "disarm": "stop the countdown",
    "launch": "launch a shuttle",
    "unlock": "unlock",
    "crawl": "use crawlways",
}
_ROLE_USES = {
    "command": "Opens every lock, attacks, and starts the self-destruct.",
    "science": "Stows animals and takes inventory in the lab. Never attacks, and picks up no lethal weapon.",
    "engineer": "Attacks, and builds prods and flamethrowers in a workshop.",
}
_ITEM_USES = {
    "dart": "Small. Puts an Intruder to sleep.",
    "blaster": "Small and lethal.",
    "gas": "Small and lethal. It is used up by one roll.",
    "prod": "Small. Herds an Intruder, so that it can be carried.",
    "flamethrower": "Large and lethal, and a danger to its user.",
    "cage": "Large. Holds a young Intruder, or an animal.",
    "animal": "Small. A lab animal that has been caught.",
    "caged-animal": "Large. Science can stow it in a lab, for a point.",
}
COUNTER_USES = {
    "": "Dealt from the pool as the game begins: the Intruder, an animal or a dummy.",
    "intruder": "Always an Intruder, on top of those in the pool.",
    "animal": "Always a lab animal.",
    "dummy": "Always nothing. It leaves the game when the crew meet it.",
}
COUNTERS = {"": "Hidden counter", "intruder": "Intruder", "animal": "Animal", "dummy": "Dummy"}
PHASES = {
    "counters": "counter movement",
    "first-interaction": "first interaction",
    "crew": "crew movement",
    "metamorphosis": "metamorphosis",
    "second-interaction": "second interaction",
    "self-destruct": "self-destruct",
}


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def item_list(rules: Rules, items: Iterable[str]) -> str:
    """As in "2 × dart gun, cage"."""
    return ", ".join(
        f"{number} × " * (number > 1) + wording.item_noun(rules, item) for item, number in Counter(items).items()
    )


def role_list(rules: Rules, roles: Iterable[str]) -> str:
    return listed([wording.role_title(rules, role) for role in roles], "or")


def item_use(rules: Rules, item: str) -> str:
    entry = rules.items.get(item)
    if entry is None:
        return "The rules have no such item."
    if entry == kinds.ITEMS.get(item):
        return _ITEM_USES[item]
    parts = "; it ".join(wording.item_parts(entry)) or "does nothing by itself"
    users = f" Only {role_list(rules, entry.used_by)} may use it." if entry.used_by else ""
    return f"{entry.size.capitalize()}. It {parts}.{users}" + " It can be built." * entry.buildable


def power_use(rules: Rules, power: str) -> str:
    entry = rules.powers[power]
    parts = "; it ".join(wording.power_parts(rules, entry)) or "gains nothing"
    return f"It {parts}." + (f" It has this from stage {entry.from_stage}, undrawn." if entry.from_stage else "")


def _differences(own: Capabilities, usual: Capabilities) -> Iterator[str]:
    for lead, abilities in (("May", own.abilities - usual.abilities), ("May not", usual.abilities - own.abilities)):
        if words := [words for ability, words in ABILITIES.items() if ability in abilities]:
            yield f"{lead} {listed(words, 'and' if lead == 'May' else 'or')}."
    if rooms := [title for kind, title in ROOM_KINDS.items() if kind in own.unlocks - usual.unlocks]:
        yield f"Unlocks: {', '.join(rooms)}."
    if own.points != usual.points:
        yield f"Has {counted(own.points, 'point')} a turn."
    if (own.small, own.small_with_large, own.large) != (usual.small, usual.small_with_large, usual.large):
        large = f", or {own.small_with_large} small and {own.large} large" if own.large else ", and nothing large"
        yield f"Carries {counted(own.small, 'small item')}{large}."


def role_use(rules: Rules, role: str) -> str:
    if role not in rules.roles:
        return "The rules have no such role."
    if rules.roles[role] == kinds.ROLES.get(role):
        return _ROLE_USES[role]
    plain = capabilities(rules.replace(roles={}), role)
    return " ".join(_differences(capabilities(rules, role), plain)) or "Does only what anyone may."


def person_use(rules: Rules, role: str, differs: kinds.Differences) -> str:
    """How he differs from his role. Empty if he does not."""
    return " ".join(_differences(capabilities(rules, role, differs), capabilities(rules, role)))


def name_mark(name: str) -> str:
    """What is written on a named counter: its first word that is no article, cut to fit."""
    return next((word for word in name.split() if word.lower() not in ("a", "an", "the")), "")[:6]


def crew_mark(crew_id: str) -> str:
    """What is written on a crew member's counter: the number that ends his id, or else its first letters."""
    number = crew_id[len(crew_id.rstrip("0123456789")) :]
    return number[-3:] or crew_id[:2].capitalize()
