"""Who is selected, and where they can walk."""

from engine.intruder.rules.view import IntruderView
from engine.intruder.scenario.model import Scenario
from engine.intruder.walks import Walks


class Party:
    """The first of `members` is the one who acts; all of them walk. `load` is a counter that he is about to carry."""

    _position: IntruderView  # given by `follow`

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.members: list[str] = []
        self.load: str | None = None
        self._walks: dict[tuple[str, str | None], Walks] = {}

    @property
    def leader(self) -> str | None:
        return self.members[0] if self.members else None

    def follow(self, position: IntruderView) -> None:
        self._position, self._walks = position, {}
        self.members = [crew_id for crew_id in self.members if position["crew"][crew_id]["status"] == "aboard"]
        if self.load not in self.loads():
            self.load = None

    def choose(self, *members: str) -> None:
        self.members, self.load = list(members), None

    def toggle(self, crew_id: str) -> None:
        others = [other for other in self.members if other != crew_id]
        self.choose(*others, *[crew_id] * (others == self.members))

    def loads(self) -> list[str]:
        """The controlled Intruders in the leader's room, during crew movement."""
        if self.leader is None or self._position["phase"] != "crew":
            return []
        room = self._position["crew"][self.leader]["room"]
        return [key for key, one in self._position["counters"].items() if one["room"] == room and one["control"]]

    def walks(self, crew_id: str) -> Walks:
        key = (crew_id, self.load if crew_id == self.leader else None)
        if key not in self._walks:
            self._walks[key] = Walks(self.scenario, self._position, *key)
        return self._walks[key]

    def within_reach(self) -> dict[str, int]:
        """The rooms that all who have points left can get to, and the most that it costs any of them."""
        walkers = [crew_id for crew_id in self._walkers() if self._position["crew"][crew_id]["points"]]
        reaches = [{self._position["crew"][one]["room"]: 0, **self.walks(one).within_reach()} for one in walkers]
        common = set.intersection(*map(set, reaches)) if reaches else set()
        return {room: cost for room in common if (cost := max(reach[room] for reach in reaches))}

    def _walkers(self) -> list[str]:
        return self.members[:1] if self.load else self.members

    def moves_to(self, room: str) -> list[str]:
        """Each goes as far as he can. A lock that one has opened is open for the rest, keys or not."""
        moves: list[str] = []
        position = self._position
        for crew_id in sorted(self._walkers(), key=lambda one: not self.walks(one).to(room)):
            here = position["crew"][crew_id]["room"]
            for step in Walks(self.scenario, position, crew_id, self.load).towards(room):
                moves += step.moves
                if step.moves[0].startswith("unlock"):
                    position = _unlocked(position, here, step.room)
                here = step.room
        return moves


def _unlocked(position: IntruderView, start: str, end: str) -> IntruderView:
    links = position.get("links", [])
    shut = [link for link in links if link["state"] != "locked" or set(link["between"]) != {start, end}]
    return {**position, "locked": [room for room in position["locked"] if room != end], "links": shut}
