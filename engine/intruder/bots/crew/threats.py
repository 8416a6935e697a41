"""Where the Intruders may be, now and after the counters have moved."""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.intruder.bots.chances import suspicion
from engine.intruder.bots.knowledge import ShipKnowledge
from engine.intruder.rules.position import Position
from engine.intruder.rules.terms import FACES


@final
class ThreatMap:
    def __init__(self, ship: ShipKnowledge) -> None:
        self.wanders = ship.wanders
        self.suspects = vec[i64]()  # the rooms that may hold an Intruder
        # By room: the Intruders to be expected there, in thousandths; and `FACES` times those there now or next turn.
        self.threat = vec[i64]([0] * ship.routes.size)
        self.risk = vec[i64]([0] * ship.routes.size)

    def update(self, position: Position) -> None:
        threat, risk, wanders = self.threat, self.risk, self.wanders
        for room in self.suspects:
            threat[room] = risk[room] = 0
            for face in range(FACES):
                risk[wanders[room * FACES + face]] = 0
        suspects = vec[i64](capacity=len(position.counters))
        for counter in position.counters:
            chance, room = suspicion(position, counter), counter.room
            if chance > 0:
                if threat[room] == 0:
                    suspects = append(suspects, room)
                threat[room] += chance
                risk[room] += FACES * chance
                if not counter.is_controlled():
                    for face in range(FACES):
                        risk[wanders[room * FACES + face]] += chance
        self.suspects = suspects


def is_anyone_at_risk(ship: ShipKnowledge, position: Position) -> bool:
    """Whether an Intruder may be in a room with the crew, or wander into one."""
    crowd, wanders = position.crowd, ship.wanders
    for counter in position.counters:
        near = crowd[counter.room]
        for face in range(FACES):
            near += crowd[wanders[counter.room * FACES + face]]
        if near > 0 and suspicion(position, counter) > 0:
            return True
    return False
