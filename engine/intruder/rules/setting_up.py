"""Setting up: the pieces as the scenario places them, and the deal (I5)."""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64

from engine.core.runtime.chance import Chance
from engine.core.runtime.tally import Tally
from engine.intruder.rules import house_narration, narration, terms
from engine.intruder.rules.counters import bring_known, bring_unseen, new_stack, turn_up
from engine.intruder.rules.crew import put_down
from engine.intruder.rules.interface import IntruderState
from engine.intruder.rules.intruders import gain_power, powers_due
from engine.intruder.rules.kinds import Profile
from engine.intruder.rules.position import Member, Position, item_of, room_of
from engine.intruder.rules.secrets import DEALT, PLACED, Heap, Secrets
from engine.intruder.rules.tables import Tables
from engine.intruder.rules.terms import INTRUDER, NOWHERE, UNKNOWN
from engine.intruder.rules.turns import begin_turn, conclude, goes_on


@final
class Placing:
    """A counter of the scenario. Its kind is `UNKNOWN` if it is to be dealt."""

    def __init__(self, room: i64, kind: i64, face_up: bool, name: i64) -> None:
        self.name = name
        self.room = room
        self.kind = kind
        self.face_up = face_up


@final
class Opening:
    """Starts games. It holds the scenario's secrets, which the `tables` must not, since a seat shows those."""

    def __init__(self, tables: Tables, intruders: i64, animals: i64, dummies: i64) -> None:
        self.tables = tables
        self.intruders = intruders
        self.animals = animals
        self.dummies = dummies
        self.placings: list[Placing] = []
        self.dealt: i64 = 0
        self.named_animals: list[int] = []
        # As `placed` numbers them.
        self.items = vec[i64]()
        self.position = Position(tables)
        self.position.crowd = vec[i64]([0] * len(tables.rooms))
        self.position.built = vec[i64]([0] * len(tables.items))
        self.position.deck = vec[i64]([0] * len(tables.powers))
        self.position.links = vec[i64]([link.start for link in tables.links])
        self.position.fates = vec[i64]([terms.NOT_YET] * len(tables.names))
        self.position.box = intruders + animals + dummies
        new_stack(self.position)  # DEALT
        new_stack(self.position)  # PLACED

    def add_member(self, profile: Profile, room: i64, items: list[int]) -> None:
        member = Member(len(self.position.crew), profile, room)
        for item in items:
            member.gain(item, 1)
        self.position.crew.append(member)
        self.position.crowd[room] += 1

    def add_newcomer(self, profile: Profile) -> None:
        member = Member(len(self.position.crew), profile, NOWHERE)
        member.status = terms.ABSENT
        self.position.crew.append(member)
        self.position.absent += 1

    def add_named_animal(self, name: i64) -> None:
        """To the pool."""
        self.named_animals.append(name)
        self.position.set_fate(name, terms.AT_LARGE)
        self.position.box += 1

    def add_item(self, item: i64) -> None:
        self.items = append(self.items, item)

    def add_counter(self, room: i64, kind: i64, face_up: bool, name: i64) -> None:
        self.placings.append(Placing(room, kind, face_up, name))
        self.position.set_fate(name, terms.AT_LARGE)
        if kind == UNKNOWN:
            self.dealt += 1
            self.position.box -= 1

    def set_life(self, stage: i64, deck: list[int], known: list[int]) -> None:
        """A later stage begins with the unknown powers of all stages up to it. Known powers come on top."""
        position = self.position
        position.stage = stage
        for reached in position.tables.stages[:stage]:
            position.unknown_powers += reached.new_powers
        for power in deck:
            position.deck[power] += 1
        for power in known + powers_due(position):
            gain_power(position, power)

    def start(self, chance: Chance, logged: bool, tally: Tally | None) -> IntruderState:
        secrets = Secrets(vec[i64]([UNKNOWN]), Heap(self.animals, self.dummies))
        state = IntruderState(chance, self.position.clone(), secrets)
        state.log = [] if logged else None
        state.tally = tally
        if self.tables.names:
            secrets.bearers = vec[i64]([0] * len(self.tables.names))
        self._deal(state)
        suspects = self.position.suspects
        if len(suspects) > 0:
            secrets.drawn = suspects[chance.between(0, len(suspects) - 1)]
            house_narration.secret_draw(state)
        for item in self.items:
            put_down(state, room_of(item), item_of(item))
        self.tables.triggers.begin(state)
        if goes_on(state, terms.AT_SETUP):
            begin_turn(state)
        if state.is_over():
            conclude(state)
        return state

    def _deal(self, state: IntruderState) -> None:
        """I5: all the pool's Intruders and named animals, and others at random. The rest lies in the not-used box."""
        places, intruders, named = self.dealt, self.intruders, self.named_animals[:]
        for placing in self.placings:
            if placing.kind != UNKNOWN and placing.face_up:
                counter = bring_known(state, placing.room, placing.kind, True, placing.name)
            elif placing.kind != UNKNOWN:
                counter = bring_unseen(state, placing.room, placing.kind, PLACED, placing.name)
            else:
                ticket = state.chance.between(1, places)
                if ticket <= intruders:
                    intruders -= 1
                    counter = bring_unseen(state, placing.room, INTRUDER, DEALT)
                elif ticket <= intruders + len(named):
                    counter = bring_unseen(state, placing.room, terms.ANIMAL, DEALT, named.pop(ticket - intruders - 1))
                else:
                    counter = bring_unseen(state, placing.room, state.secrets.box.draw(state.chance), DEALT)
                places -= 1
                if placing.face_up:
                    turn_up(state, counter)
            narration.secret_place(state, counter)
