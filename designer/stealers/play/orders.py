"""What the selected piece can be told to do: by a click on the map, and by the buttons and keys."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial

from designer.playtest.table import Choice, Host
from designer.stealers.draw.counters import compass
from designer.stealers.draw.furnishings import object_title
from designer.stealers.play.equipment import Equipment, burst_warning
from designer.stealers.play.figures import Figure, beside, distance
from designer.stealers.play.wording import cost_text, exactly, fight_text, percent, route_cost, thing_at
from engine.stealers import previews
from engine.stealers.rules.view import StealersView
from engine.stealers.scenario.model import StealersScenario
from engine.stealers.scenario.ruleset import BLIP
from engine.stealers.scenario.squares import FACINGS, Facing, place_of, square_of
from engine.stealers.walks import Reach, reach_of

ARROWS: dict[Facing, str] = {"N": "Up", "E": "Right", "S": "Down", "W": "Left"}


@dataclass(frozen=True)
class Order:
    """What a click would do: `moves`, over `path`, setting `burns` alight. With none, `text` says why not."""

    text: str
    moves: tuple[str, ...] = ()
    path: tuple[str, ...] = ()
    burns: tuple[str, ...] = ()
    odds: Fraction | None = None
    tag: str = ""


class Orders:
    """For one piece in one position. While the CP are hidden, nothing here depends on how many there are."""

    def __init__(self, host: Host[StealersView], scenario: StealersScenario, figure: Figure) -> None:
        self._host, self._scenario, self.figure = host, scenario, figure
        self._state, self._position, self._at = host.state, host.position, figure.handle
        self._cp: int | None = host.position["cp"]
        rules, kind = scenario.rules, figure.counter["kind"]
        self._is_blip = rules.is_blip(kind)
        self.weapon = rules.weapons.get(figure.counter.get("weapon", "")) or rules.weapon_of(kind)
        self.burns = self.weapon is not None and self.weapon.target == "section"

    def refusal(self, move: str) -> str:
        return previews.refusal(self._state, move, previews.ANY_CP if self._cp is None else self._cp)

    def _cost(self, move: str) -> str:
        price = previews.price(self._state, move)
        return cost_text(*price) if price else ""

    @cached_property
    def reach(self) -> Reach:
        hoped = max(0, self._scenario.rules.command_points.max - self._position["cp_spent"])
        return reach_of(self._state, self.figure.id, hoped if self._cp is None else self._cp)

    @cached_property
    def targets(self) -> dict[str, Order]:
        """The enemies that a click would shoot, burn or attack."""
        enemies = (p for p, other in self._position["pieces"].items() if other["side"] != self.figure.counter["side"])
        return {place: order for place in enemies if (order := self._against(place)).moves}

    @cached_property
    def breakables(self) -> dict[str, Order]:
        """The objects that a click would attack. A Marine's click walks him onto one where it can."""
        places = (thing.get("at", "") for thing in self._position["objects"].values() if "hits" in thing)
        is_marine = self.figure.counter["side"] == "marines"
        return {
            place: self.attack(place)
            for place in places
            if place in self.reach.attacks
            and place not in self._position["pieces"]
            and not (is_marine and place in self.reach.squares)
        }

    def _target_at(self, place: str) -> str:
        """The piece, the closed door or the object there, which is the order in which an attack meets them."""
        if place not in self._position["pieces"] and self._position["doors"].get(place) != "closed":
            for name, thing in self._position["objects"].items():
                if thing.get("at") == place and "hits" in thing:
                    return f"{object_title(self._scenario, name)} at {place}"
        return thing_at(self._position, place)

    @cached_property
    def flammable(self) -> list[str]:
        floor = map(place_of, self._scenario.floor()) if self.burns and not self.figure.lurks else ()
        return [place for place in floor if not self.refusal(f"flame {self._at} {place}")]

    # Clicks

    def at(self, place: str) -> Order:
        if place in self._position["pieces"]:
            return self._against(place)
        return self.breakables.get(place) or self.walk_to(place)

    def walk_to(self, place: str) -> Order:
        if route := self.reach.squares.get(place):
            return Order(f"Go here: {route_cost(route)}", route.moves, route.squares, tag=f"Go: {route_cost(route)}")
        if route := self.reach.doors.get(place):
            tag = f"Open: {route_cost(route)}"
            return Order(f"Open this door: {route_cost(route)}", route.moves, route.squares, tag=tag)
        return Order(self._why_not_there(place))

    def _why_not_there(self, place: str) -> str:
        if square_of(place) is None:
            return "Nothing goes back into a lurking area, and no Marine enters one (S6)."
        if self.figure.lurks and (reason := self.refusal(f"enter {self._at}")):
            return reason
        if place in self._position["locked"] and self._position["doors"].get(place) == "closed":
            return "This door is locked. It can still be shot or broken: right-click it."
        closed = self._position["doors"].get(place) == "closed"
        near = not self.figure.lurks and distance(self._at, place) == 1
        if near and (reason := self.refusal(f"{'door' if closed else 'move'} {self._at} {place}")):
            return reason
        if not self.figure.lurks and not self.reach.squares and (reason := self._why_stuck()):
            return reason
        if (decision := self._position["decision"]) and decision["kind"] == "interrupt":
            return "An interrupt is one action only (S29)."
        if self.figure.counter["kind"] == BLIP and place in previews.watched(self._state)[0]:
            return "A blip may not step where a Marine would see it (S17). Convert it first."
        if place in self._position["flames"]:
            return "A piece may step onto a burning square only from a burning one (S27)."
        return "Out of reach: the way is blocked, or takes more points than are left (S11)."

    def _why_stuck(self) -> str:
        facing = self.figure.counter.get("facing")
        if not facing and self.figure.counter["kind"] != BLIP:  # an ambush counter, which never converts by choice
            return ""
        return self.refusal(
            f"turn {self._at} {FACINGS[FACINGS.index(facing) - 1]}" if facing else f"convert {self._at}"
        )

    def _against(self, place: str) -> Order:
        fired = self.fire_at(place) if self.weapon and not self.figure.lurks else None
        route = self.reach.attacks.get(place)
        # Whoever has a gun does not want to be walked into a fight by a click.
        if fired is not None and (fired.moves or route is None or len(route.moves) > 1):
            return fired
        return self.attack(place)

    def attack(self, place: str) -> Order:
        if self._is_blip:
            return Order("A blip never attacks (S17)." + " Convert it first." * (self.figure.counter["kind"] == BLIP))
        if (route := self.reach.attacks.get(place)) is None:
            stuck = self.refusal(f"enter {self._at}") if self.figure.lurks else self._why_stuck()
            return Order(stuck or "Close combat needs an enemy straight ahead, and this one is out of reach (S21).")
        fight = previews.fight_odds(self._state, self.figure.id, place, route.squares[-1] if route.squares else None)
        text = f"Attack {self._target_at(place)}, for {route_cost(route)}: {fight_text(fight)}"
        return Order(text, route.moves, route.squares, odds=fight.wins, tag=f"Attack: {route_cost(route)}")

    def fire_at(self, place: str) -> Order:
        if square_of(place) is None:
            return Order("Marines neither see nor enter a lurking area (S6).")
        move = f"{'flame' if self.burns else 'shoot'} {self._at} {place}"
        if reason := self.refusal(move):
            return Order(reason)
        odds, cost = previews.shot_odds(self._state, self._at, place), self._cost(move)
        if self.burns:
            burns = tuple(previews.would_burn(self._state, place))
            text = f"Flame this section ({cost}): each piece in the fire dies {exactly(odds)}"
            return Order(text, (move,), burns=burns, odds=odds, tag=f"Flame: {cost}")
        text = f"Shoot {thing_at(self._position, place)} ({cost}): hits {exactly(odds)}"
        text += burst_warning(previews.burst_odds(self._state, self._at))
        return Order(text, (move,), odds=odds, tag=f"Shoot: {cost}")

    def step_to(self, place: str) -> Order:
        """One step as he faces, even where turning first would be cheaper."""
        move = f"move {self._at} {place}"
        if reason := "A step goes to a floor square (S11)." if square_of(place) is None else self.refusal(move):
            return Order(reason)
        return Order("Step here", (move,), (place,), tag=f"Step: {self._cost(move)}")

    def by_arrow(self, facing: Facing, *, sidestep: bool) -> str:
        """An arrow key turns the piece that way or, if it faces so already or has no facing, is a step."""
        if self.figure.lurks:
            return f"enter {self._at}"
        if not sidestep and self.figure.counter.get("facing", facing) != facing:
            return f"turn {self._at} {facing}"
        place = beside(self._at, facing)
        return f"{'door' if self._position['doors'].get(place) == 'closed' else 'move'} {self._at} {place}"

    # Buttons

    def _choice(self, text: str, move: str, key: str, icon: str, *places: str, odds: str = "", tip: str = "") -> Choice:
        detail = " · ".join(filter(None, [odds, self._cost(move)]))
        run = partial(self._host.play, move)
        return Choice(text, run, key, f"mdi6.{icon}", detail, tip, self.refusal(move), places=places)

    def choices(self, aim: Choice | None) -> list[Choice]:
        """`aim` stands for a weapon that is aimed on the map."""
        at, counter = self._at, self.figure.counter
        convert = [self._choice("Convert", f"convert {at}", "C", "eye-outline", tip="Show its Stealers (S18)")]
        if self.figure.lurks:
            return [self._choice("Enter", f"enter {at}", "E", "login"), *convert * (counter["kind"] == BLIP)]
        equipment = Equipment(self._host, self._scenario, self.figure, self._choice)
        if self._is_blip:
            return [*equipment.for_square(), *convert * (counter["kind"] == BLIP), self._door()]
        found = [
            *equipment.for_square(),
            *self._turns(counter["facing"]),
            self._door(),
            self._attack_ahead(counter["facing"]),
        ]
        if self.weapon is not None:
            found.append(aim or self._best_shot())
            if counter.get("jammed"):
                found.append(self._choice("Clear the jam", f"unjam {at}", "U", "wrench"))
            elif self.weapon.overwatch and counter["side"] == "marines":
                tip = "A free shot after each action of a Stealer in his sights (S25)"
                found.append(self._choice("Overwatch", f"overwatch {at}", "O", "eye-circle-outline", tip=tip))
            if self.weapon.self_destruct:
                section, tip = previews.section_of(self._state, at), "Destroys all in his own section, him too (S28)"
                found.append(self._choice("Self-destruct", f"self-destruct {at}", "Shift+X", "bomb", *section, tip=tip))
        found += equipment.for_arms(self.weapon)
        if counter["side"] == "marines" and any(place_of(way.at) == at for way in self._scenario.exits):
            found.append(self._choice("Leave by the exit", f"exit {at}", "X", "exit-run"))
        return found

    def _turns(self, facing: Facing) -> list[Choice]:
        ways = (
            ("left", -1, "Q", "rotate-left"),
            ("right", 1, "E", "rotate-right"),
            ("about", 2, "R", "arrow-u-down-left"),
        )
        turns = []
        for way, quarters, key, icon in ways:
            to = FACINGS[(FACINGS.index(facing) + quarters) % 4]
            tip = f"To face {compass(to)}. The arrow keys turn and step too"
            turns.append(self._choice(f"Turn {way}", f"turn {self._at} {to}", key, icon, beside(self._at, to), tip=tip))
        return turns

    def _door(self) -> Choice:
        doors = self._position["doors"]
        near = [door for door in doors if distance(self._at, door) == 1]
        if not near:
            return Choice("Door", self._host.refresh, "D", "mdi6.door", refusal="There is no door within reach (S11).")
        door = min(near, key=lambda door: (bool(self.refusal(f"door {self._at} {door}")), doors[door] != "closed"))
        return self.door_choice(door, "D")

    def door_choice(self, door: str, key: str = "") -> Choice:
        text = f"{'Open' if self._position['doors'][door] == 'closed' else 'Close'} the door"
        return self._choice(text, f"door {self._at} {door}", key, "door", door)

    def _attack_ahead(self, facing: Facing) -> Choice:
        move, ahead = f"attack {self._at}", beside(self._at, facing)
        if self.refusal(move):
            return self._choice("Attack", move, "A", "sword-cross")
        fight = previews.fight_odds(self._state, self.figure.id, ahead)
        tip = f"Close combat with {self._target_at(ahead)}: {fight_text(fight)}"
        return self._choice("Attack", move, "A", "sword-cross", ahead, odds=percent(fight.wins), tip=tip)

    def _best_shot(self) -> Choice:
        """An enemy before a door, then the best odds, then the nearest."""
        pieces, side = self._position["pieces"], self.figure.counter["side"]
        doors = [door for door, state in self._position["doors"].items() if state == "closed"]
        enemies = [place for place, other in pieces.items() if other["side"] != side and "facing" in other]
        shots = {place: self.fire_at(place) for place in (*enemies, *doors)}
        best = min(
            shots,
            key=lambda p: (not shots[p].moves, p not in pieces, -(shots[p].odds or 0), distance(self._at, p)),
            default=None,
        )
        if best is None or not shots[best].moves:
            reason = shots[best].text if best in enemies else "No enemy or closed door is in sight and fire arc (S22)."
            return Choice("Shoot", self._host.refresh, "S", "mdi6.crosshairs", refusal=reason)
        text, odds = f"Shoot {best if best in pieces else 'the door'}", percent(shots[best].odds or Fraction(0))
        return self._choice(text, shots[best].moves[0], "S", "crosshairs", best, odds=odds, tip=shots[best].text)
