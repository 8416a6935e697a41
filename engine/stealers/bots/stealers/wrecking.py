"""What a Stealer may attack besides Marines: objects that its side wants destroyed, and whatever bars its way."""

from typing import final

from mypy_extensions import i64

from engine.stealers.bots.routes import UNREACHABLE
from engine.stealers.bots.stealers.swarm import Swarm
from engine.stealers.rules.board import BLOCKED, CLOSED_DOOR
from engine.stealers.rules.objects import breakable_on
from engine.stealers.rules.odds import MOST_SHOTS, ONE, SHIFT
from engine.stealers.rules.position import LOOSE
from engine.stealers.rules.tables import Kind


@final
class Wreck:
    """One attack harms it with `chance`. A barrier has a `toll`, and is worth the way that it opens."""

    def __init__(self, square: i64, chance: i64, hits: i64, toll: i64) -> None:
        self.square = square
        self.chance = chance
        self.hits = hits
        self.toll = toll

    def share_done(self, attacks: i64) -> i64:
        """Of its destruction, in parts of `ONE`, and less for each attack more."""
        stands = ONE
        for _ in range(min(attacks, MOST_SHOTS)):
            stands = stands * (ONE - self.chance // self.hits) >> SHIFT
        return ONE - stands


def wrecks_for(swarm: Swarm, kind: Kind) -> list[Wreck]:
    position, armoury, cargo = swarm.position, swarm.knowledge.armoury, swarm.agenda.cargo
    found: list[Wreck] = []
    for number in cargo.targets:
        thing = position.objects[number]
        if thing.status == LOOSE and thing.hits > 0:
            found.append(Wreck(thing.square, armoury.hits(kind, thing.rules), thing.hits, 0))
    for square in swarm.book.barriers:
        toll, crate = swarm.book.barrier_toll(kind, square), breakable_on(position, square)
        if toll < UNREACHABLE and position.holds(square, CLOSED_DOOR):
            found.append(Wreck(square, armoury.odds[kind.number].breaks_door, 1, toll))
        elif (
            toll < UNREACHABLE
            and crate is not None
            and position.holds(square, BLOCKED)
            and int(crate.rules.number) not in cargo.precious
        ):
            found.append(Wreck(square, armoury.hits(kind, crate.rules), crate.hits, toll))
    return [wreck for wreck in found if wreck.chance > 0]
