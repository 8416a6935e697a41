"""What a crew member might do, and how each move is put to the player."""

from collections.abc import Iterator
from dataclasses import dataclass

from designer.intruder.draw import names, pieces
from designer.intruder.draw.heat import percent
from engine.intruder import previews
from engine.intruder.rules.interface import IntruderState
from engine.intruder.rules.view import IntruderView
from engine.intruder.scenario import kinds, ship, wording
from engine.intruder.scenario.model import Scenario
from engine.intruder.scenario.people import Capabilities, capabilities

_IN_SHORT = {
    "kills it": "kill",
    "puts it to sleep": "sleep",
    "wounds it": "wound",
    "he lives": "lives",
    "he needs no saving": "unhurt",
    "he must be saved": "hurt",
    "he dies": "dies",
    "no stowaway": "safe",
}
# Each verb's words, key and icon. `{0}` is the move's last word, as the player knows it.
_VERBS = {
    "move": ("Go to {0}", "", "walk"),
    "carry": ("Carry it to {0}", "C", "weight-lifter"),
    "take": ("Take the {0}", "T", "hand-back-right-outline"),
    "drop": ("Drop the {0}", "D", "arrow-down-bold-outline"),
    "build": ("Work on the {0}", "B", "hammer-wrench"),
    "unlock": ("Unlock {0}", "U", "lock-open-variant-outline"),
    "attack": ("Attack: {0}", "A", "crosshairs"),
    "defend": ("Defend: {0}", "", "shield-outline"),
    "cage": ("Cage it", "C", "grid"),
    "prod": ("Prod it", "R", "flash"),
    "catch": ("Catch the animal", "T", "paw"),
    "cage-animal": ("Cage the animal with {0}", "U", "paw"),
    "stow": ("Stow the caged animal", "S", "archive-arrow-down-outline"),
    "inventory": ("Take inventory", "I", "clipboard-list-outline"),
    "vent": ("Vent {0}", "X", "weather-windy"),
    "freeze": ("Switch on {0}", "F", "snowflake"),
    "arm": ("Arm the self-destruct", "M", "bomb"),
    "disarm": ("Stop the countdown", "M", "bomb-off"),
    "launch": ("Launch the shuttle", "L", "rocket-launch-outline"),
    "scan": ("Scan with the {0}", "Q", "radar"),
    "seal": ("Seal the way to {0}", "W", "door-closed-lock"),
    "unseal": ("Cut open the way to {0}", "K", "saw-blade"),
    "board": ("Board the shuttle", "B", "seat-passenger"),
}
_MEANINGS = {
    "carry": "Carried to an open freezer or an airlock, it is pushed in, and the carrier stays outside.",
    "unlock": "It locks itself again at the end of the turn.",
    "cage-animal": "Both use their action.",
    "inventory": "A counter in the not-used box is turned up and leaves the game.",
    "vent": "Everything in that room is lost to space, but an Intruder with fast reflexes.",
    "freeze": "Every Intruder in there is captured. Any of the crew in there die.",
    "arm": "Shuttles can launch once the countdown is far enough on.",
    "scan": "The face-down counters within its range are turned up.",
    "seal": "Nobody passes, crew or counter, until it is cut open or broken.",
    "board": "It costs no action. He leaves if the shuttle is launched in this interaction.",
}
_ROOM_VERBS = ("move", "carry", "unlock", "vent", "freeze", "seal", "unseal")


@dataclass(frozen=True)
class Offer:
    """`detail` is a cost or the odds, in a few letters. `places` begin with the actor's."""

    move: str
    text: str
    key: str
    icon: str
    detail: str
    tip: str
    places: tuple[str, ...]


class Offers:
    """Of one position."""

    def __init__(self, scenario: Scenario, state: IntruderState, position: IntruderView) -> None:
        self.scenario, self.state, self.position = scenario, state, position
        self.rooms = {room.id: room for room in scenario.rooms}
        self.people = pieces.people(scenario, position)
        self.titles = {crew_id: wording.person_title(scenario.rules, one) for crew_id, one in self.people.items()}

    def can(self, crew_id: str) -> Capabilities:
        person = self.people[crew_id]
        return capabilities(self.scenario.rules, person.role, person.differs)

    def crew_in(self, room: str) -> list[str]:
        return [crew_id for crew_id, member in self.position["crew"].items() if member.get("room") == room]

    def counters_in(self, room: str, shown: str | None = None) -> list[str]:
        """All of them, or those that lie face up as `shown`."""
        return [
            counter_id
            for counter_id, counter in self.position["counters"].items()
            if counter["room"] == room and (shown is None or (counter["face_up"] and counter["kind"] == shown))
        ]

    def is_pointless(self, move: str) -> bool:
        """Venting or freezing a room with no counter in it. Boarding, too, is nothing without a launch."""
        verb, *rest = move.split()
        return verb == "board" or (verb in ("vent", "freeze") and not self.counters_in(rest[-1]))

    def at_hand(self, crew_id: str) -> list[str]:
        """His legal moves, and those that his room and items suggest. Walking and carrying are done on the map."""
        room = self.position["crew"][crew_id]["room"]
        doors = [other for other, kind in ship.neighbours(self.scenario)[room].items() if kind in ship.DOORS]
        suggest = self._movement if self.position["phase"] == "crew" else self._interaction
        moves = [" ".join([verb, crew_id, *rest]) for verb, *rest in suggest(crew_id, room, doors)]
        for move in self.state.legal_texts():
            verb, *rest = move.split()
            if rest[:1] == [crew_id] and verb not in ("move", "carry"):
                moves.append(move)
        return list(dict.fromkeys(moves))

    def _movement(self, crew_id: str, room: str, doors: list[str]) -> Iterator[tuple[str, ...]]:
        yield from (("take", item) for item in self.position["items"].get(room, ()))
        if self.rooms[room].kind == "workshop":
            yield from (("build", item) for item, entry in self.scenario.rules.items.items() if entry.buildable)
        yield from (("unlock", other) for other in doors if other in self.position["locked"])
        for link in self.position.get("links", ()):
            verb = {"locked": "unlock", "sealed": "unseal"}.get(link["state"])
            if verb and room in link["between"]:
                yield from ((verb, other) for other in link["between"] if other != room)
        yield from (("drop", item) for item in self.position["crew"][crew_id]["items"])

    def _interaction(self, crew_id: str, room: str, doors: list[str]) -> Iterator[tuple[str, ...]]:
        crew, kind = self.position["crew"], self.rooms[room].kind
        held = {item: self.scenario.rules.items[item] for item in crew[crew_id]["items"]}
        weapons = sorted((item for item in held if held[item].fights_as), key=lambda item: not held[item].lethal)
        for intruder in self.counters_in(room, "intruder"):
            yield from ((entry.restrains_as, intruder) for entry in held.values() if entry.restrains_as)
            yield from (("attack", intruder, weapon) for weapon in (*weapons, kinds.IMPROVISED))
        yield from (("scan", item) for item, entry in held.items() if entry.scans)
        yield from (("catch", animal) for animal in self.counters_in(room, "animal"))
        if "animal" in held:
            helpers = (other for other in self.crew_in(room) if other != crew_id and "cage" in crew[other]["items"])
            yield from (("cage-animal", helper) for helper in helpers)
        for other in doors:
            if verb := {"freezer": "freeze", "airlock": "vent", "shuttle": "vent"}.get(self.rooms[other].kind):
                yield verb, other
        if "caged-animal" in held:
            yield ("stow",)
        console = "arm" if self.position["countdown"] is None else "disarm"
        if verb := {"lab": "inventory", "command": console, "computer": console, "shuttle": "launch"}.get(kind):
            yield (verb,)

    def offer(self, move: str) -> Offer:
        """Of any move but `end`."""
        verb, crew_id, *rest = move.split()
        (words, key, icon), rules = _VERBS[verb], self.scenario.rules
        room, last = self.position["crew"][crew_id]["room"], rest[-1] if rest else ""
        if verb in _ROOM_VERBS:
            named = self.rooms[last].title
        elif verb == "cage-animal":
            named = self.titles[last]
        else:
            named = wording.item_noun(rules, last) if last in rules.items else last
        text = words.format(named)
        if verb == "catch" and (name := self.position["counters"][last].get("name")):
            text = f"Catch {name}"
        elif verb == "launch" and rules.self_destruct.choose_passengers:
            text += "…"
        if verb in ("attack", "cage", "prod", "catch"):
            alike = self.counters_in(room, "animal" if verb == "catch" else "intruder")
            text += f" ({rest[0]})" * (len(alike) > 1)
        odds = previews.odds(self.state, self.position, move)
        lines = [f"{percent(float(chance))}: {outcome}" for outcome, chance in odds.items()]
        if verb not in _ROOM_VERBS and last in rules.items:
            lines.append(names.item_use(rules, last))
        tip = "\n".join(filter(None, [*lines, _MEANINGS.get(verb), self._aboard(crew_id) if verb == "launch" else ""]))
        places = (room, last) if verb in _ROOM_VERBS else (room,)
        return Offer(move, text, key, f"mdi6.{icon}", self._detail(verb, last, odds), tip, places)

    def _aboard(self, launcher: str) -> str:
        shuttles = self.scenario.rules.self_destruct
        if shuttles.choose_passengers:
            return f"You choose who takes its {names.counted(shuttles.shuttle_seats, 'seat')}."
        leaving = previews.passengers(self.position, launcher, shuttles.shuttle_seats)
        return f"It takes {', '.join(self.titles[crew_id] for crew_id in leaving)}."

    def _detail(self, verb: str, last: str, odds: previews.Odds) -> str:
        if verb in ("vent", "freeze"):
            if victims := self.crew_in(last):
                return f"kills {len(victims)} crew!"
            if not (inside := self.counters_in(last)):
                return "empty"
            if verb == "freeze":
                return "captures it" if self.counters_in(last, "intruder") else names.counted(len(inside), "counter")
        if "no effect" in odds:
            return "no effect"
        if odds:
            return ", ".join(f"{percent(float(one))} {_IN_SHORT.get(name, '')}".strip() for name, one in odds.items())
        cost: int | None = dict(self.scenario.rules.costs).get(verb)
        return "" if cost is None else names.counted(cost, "point") if cost else "free"
