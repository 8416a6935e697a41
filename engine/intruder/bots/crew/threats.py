"""Where the Intruders may be, now and after the counters have moved."""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.intruder.bots.chances import suspicion
from engine.intruder.bots.knowledge import ShipKnowledge
from engine.intruder.rules.links import can_be_broken, is_shut
from engine.intruder.rules.position import Position
from engine.intruder.rules.terms import FACES, NO_PREY


@final
class ThreatMap:
    def __init__(self, ship: ShipKnowledge) -> None:
        self.wanders = ship.wanders
        self.only_wanders = ship.only_wanders
        self.suspects = vec[i64]()  # the rooms that may hold an Intruder
        # By room: the Intruders to be expected there, in thousandths; and `FACES` times those there now or next turn.
        self.threat = vec[i64]([0] * ship.routes.size)
        self.risk = vec[i64]([0] * ship.routes.size)

    def update(self, position: Position) -> None:
        threat, risk, wanders = self.threat, self.risk, self.wanders
        if not self.only_wanders:
            for room in range(len(risk)):
                risk[room] = 0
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
                if not self.only_wanders and not counter.is_controlled():
                    self._spread(position, room, chance)
                elif not counter.is_controlled():
                    for face in range(FACES):
                        risk[wanders[room * FACES + face]] += chance
        self.suspects = suspects

    def _spread(self, position: Position, start: i64, chance: i64) -> None:
        """Over all the rooms that its moves can take it to. A stalker comes to whichever of them the crew choose."""
        numbers = position.numbers
        share = chance * (1 if numbers.prey == NO_PREY else numbers.stalks_on)
        reached = vec[i64]([start])
        done: i64 = 0
        for _ in range(1 + position.traits.extra_moves):
            edge = len(reached)
            while done < edge:
                for passage in position.tables.rooms[reached[done]].passages:
                    if passage.to not in reached and (
                        not is_shut(position, passage) or can_be_broken(position, passage)
                    ):
                        reached = append(reached, passage.to)
                        self.risk[passage.to] += share
                done += 1


def is_anyone_at_risk(ship: ShipKnowledge, position: Position) -> bool:
    """Whether an Intruder may be in a room with the crew, or wander into one."""
    if not ship.only_wanders:
        return True
    crowd, wanders = position.crowd, ship.wanders
    for counter in position.counters:
        near = crowd[counter.room]
        for face in range(FACES):
            near += crowd[wanders[counter.room * FACES + face]]
        if near > 0 and suspicion(position, counter) > 0:
            return True
    return False
