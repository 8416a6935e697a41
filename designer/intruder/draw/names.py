"""What the window calls the game's things, and what it says of them."""

from collections import Counter
from collections.abc import Iterable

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
ROLES = {"command": "Command", "science": "Science", "engineer": "Engineer"}
ROLE_USES = {
    "command": "Opens every lock, attacks, and starts the self-destruct.",
    "science": "Stows animals and takes inventory in the lab. Never attacks, and picks up no lethal weapon.",
    "engineer": "Attacks, and builds prods and flamethrowers in a workshop.",
}
ITEM_USES = {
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
ITEMS = {
    "dart": "Dart",
    "blaster": "Blaster",
    "gas": "Gas",
    "prod": "Prod",
    "flamethrower": "Flamethrower",
    "cage": "Cage",
    "animal": "Caught animal",
    "caged-animal": "Caged animal",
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
POWERS = {
    "fast-reflexes": "Fast reflexes",
    "blaster-resistant": "Blaster-resistant",
    "gas-immune": "Immune to gas",
    "fire-immune": "Immune to fire",
    "dart-immune": "Immune to darts",
    "multiplies": "Multiplies",
    "none": "No power",
}


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def item_list(kinds: Iterable[str]) -> str:
    """As in "2 × dart, cage"."""
    return ", ".join(
        f"{number} × " * (number > 1) + ITEMS.get(kind, kind).lower() for kind, number in Counter(kinds).items()
    )


def crew_mark(crew_id: str) -> str:
    """What is written on a crew member's counter: the number that ends his id, or else its first letters."""
    number = crew_id[len(crew_id.rstrip("0123456789")) :]
    return number[-3:] or crew_id[:2].capitalize()


def crew_title(crew_id: str, name: str, role: str) -> str:
    """As the log has it."""
    return name or f"{ROLES[role]} {crew_id}"
