"""Reads the cues of a decision off the board. Nothing here depends on where north is, or on the Marines' CP."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.stealers.bots import prowl
from engine.stealers.bots.atlas import filled
from engine.stealers.bots.hive import Hive
from engine.stealers.bots.odds import ONE, SHIFT
from engine.stealers.bots.siege import cues, lines
from engine.stealers.bots.siege.instinct import FULL, Judge
from engine.stealers.bots.siege.lines import BESETS_WITHIN, UNGUARDED, WAYS, Lines
from engine.stealers.bots.siege.options import CONVERT, LURK, STAY, STRIKE, Option, Options
from engine.stealers.rules.blips import blips_to_come, must_wait
from engine.stealers.rules.board import CLOSED_DOOR, DOOR, FAR, FIRE, NONE, OBSTACLE, PIECE
from engine.stealers.rules.position import SET_UP, Piece

_A_STEALER: Final[i64] = 3  # as amounts of a cue
_A_STEP: Final[i64] = 3


def _range_of(reach: i64) -> i64:
    """0 to 12: exact while a Stealer could strike from there, and then ever coarser."""
    if reach <= 7:
        return reach - 1
    return 7 if reach <= 9 else 8 if reach <= 12 else 9 if reach <= 18 else 10 if reach <= 24 else 11 + reach // FAR


def _band_of(reach: i64) -> i64:
    return 0 if reach <= 3 else 1 if reach <= 6 else 2 if reach <= 12 else 3 if reach <= 18 else 4


def _way_to_sanctum(steps: i64) -> i64:
    return 0 if steps == 0 else 5 if steps >= FAR else min(_band_of(steps) + 1, 4)


def _gun_of(marine: Piece) -> i64:
    if marine.ammo == 0:
        return 0
    return 1 if marine.kind.weapon.burns else 2 if marine.jammed else 4 if marine.overwatch else 3


@final
class Senses:
    def __init__(self, hive: Hive, defence: Lines, judge: Judge) -> None:
        self.hive = hive
        self.position = hive.position
        self.defence = defence
        self.judge = judge
        self.crowds = vec[i64]()  # for each Marine, the other Stealers who beset him

    def _strength_of(self, piece: Piece) -> i64:
        return self.hive.seat.value_of(piece) if piece.is_blip else i64(1)

    def read_scene(self, piece: Piece, start: i64) -> None:
        """`start` is `NONE` for a blip that has yet to be placed."""
        judge = self.judge
        judge.open_scene()
        judge.note(cues.ALWAYS)
        self._read_marines()
        self._read_ground()
        self._read_swarm(piece, start)
        self._read_muster()
        judge.grade(cues.ACTOR, self.hive.seat.value_of(piece) if piece.is_blip else i64(0), 3)
        if start == NONE:
            judge.note(cues.PLACING)
        else:
            self._read_piece(piece, start)
        judge.close_scene()

    def _read_marines(self) -> None:
        judge, position, lore = self.judge, self.position, self.hive.lore
        turns_left = lore.aims.deadline - self.hive.seat.turn()
        fuel: i64 = 0
        watchers: i64 = 0
        jammed: i64 = 0
        stepped: i64 = 0
        has_vital = False
        for marine in position.marines:
            fuel += min(marine.ammo, 12) if marine.kind.weapon.burns else i64(0)
            watchers += 1 if marine.overwatch else 0
            jammed += 1 if marine.jammed else 0
            stepped += 1 if marine.has_stepped else 0
            has_vital = has_vital or lore.aims.vital[marine.kind.number] != 0
        judge.grade(cues.TURNS_LEFT, turns_left, 9)
        judge.grade(cues.TURNS_GONE, self.hive.seat.turn() - 1, 4)
        judge.grade(cues.TO_KILL, len(position.marines) - lore.aims.fewest_marines, 4)
        judge.grade(cues.SQUAD, len(position.marines) - 1, 6)
        judge.note(cues.HAS_SANCTUM, lore.has_sanctum)
        judge.note(cues.HAS_VITAL, has_vital)
        judge.grade(cues.FUEL, fuel, 6)
        judge.note(cues.FUEL_LASTS, fuel > 0 and fuel >= turns_left)
        judge.note(cues.FIRE_BURNS, len(position.fires) > 0)
        judge.grade(cues.CP_UNSPENT, position.numbers.most_cp - position.cp_spent, 6)
        judge.grade(cues.INFLOW, min(position.blips_per_turn, blips_to_come(position)), 3)
        judge.grade(cues.ON_OVERWATCH, watchers, 4)
        judge.grade(cues.JAMMED, jammed, 2)
        judge.grade(cues.ON_THE_MOVE, stepped, 3)

    def _read_ground(self) -> None:
        position, defence, open_sides = self.position, self.defence, self.hive.atlas.open_sides()
        flanks: i64 = 0
        for marine in position.marines:
            for side in range(i64(4)):
                if side != marine.facing and open_sides[marine.square] & (1 << side):
                    flanks += 1 if defence.reach(position.board.beside(marine.square, side * 2)) < FAR else 0
        nearest = FAR
        for entry in position.tables.entries:
            nearest = min(nearest, defence.reach(entry.square))
        self.judge.grade(cues.OPEN_FLANKS, flanks, 4)
        self.judge.note(cues.ENTRY_REACH + _band_of(nearest))

    def _read_swarm(self, actor: Piece, start: i64) -> None:
        judge, defence = self.judge, self.defence
        crowds, bands = filled(len(defence.marines) + 1, 0), filled(5, 0)
        own_front = NONE if start == NONE or defence.reach(start) == FAR else defence.fronts[start] >> 2
        fresh: i64 = 0
        fresh_here: i64 = 0
        unmoved: i64 = 0
        in_lane: i64 = 0
        under_flame: i64 = 0
        nearest = FAR
        for piece in self.position.swarm + self.position.lurkers:
            square, strength = self.hive.square_of(piece), self._strength_of(piece)
            reach = defence.reach(square) + (1 if piece.square == NONE else 0)
            bands[_band_of(reach)] += strength
            nearest = min(nearest, defence.ways[UNGUARDED][square])
            is_fresh = piece is not actor and not piece.finished and not piece.waiting
            unmoved += strength if is_fresh else i64(0)
            if reach > BESETS_WITHIN:
                continue
            bearing, front = i64(0) if piece.square == NONE else defence.bearing_on(square), defence.fronts[square] >> 2
            in_lane += strength if bearing & lines.LANE else i64(0)
            under_flame += strength if bearing & lines.FLAME else i64(0)
            if piece is not actor:
                crowds[front] += strength
                if is_fresh and reach <= piece.ap:
                    fresh += strength
                    fresh_here += strength if front == own_front else i64(0)
        fronts: i64 = 0
        for crowd in crowds:
            fronts += min(crowd, 1)
        for band in range(len(bands)):
            judge.measure(cues.SWARM + band, bands[band] * _A_STEALER)
        judge.measure(cues.SWARM_IN_LANE, in_lane * _A_STEALER)
        judge.measure(cues.SWARM_UNDER_FLAME, under_flame * _A_STEALER)
        judge.grade(cues.FRONTS, fronts, 3)
        judge.grade(cues.FRESH, fresh, 6)
        judge.grade(cues.FRESH_HERE, fresh_here, 4)
        judge.grade(cues.UNMOVED, (unmoved + 1) // 2, 4)
        if self.hive.lore.has_sanctum:
            judge.note(cues.SANCTUM_THREAT + _way_to_sanctum(nearest))
        self.crowds = crowds

    def _read_muster(self) -> None:
        """Where the Stealers stand, counted under the cues themselves."""
        defence, first = self.defence, cues.READY
        counts = filled(cues.SWARM_LURKING + 1 - first, 0)
        for piece in self.position.swarm + self.position.lurkers:
            square, strength, lurks = self.hive.square_of(piece), self._strength_of(piece), piece.square == NONE
            reach, rests = defence.reach(square) + (1 if lurks else 0), piece.finished or piece.waiting or piece.ap == 0
            counts[(cues.AT_REST if rests else cues.READY) + min(_range_of(reach), 10) - first] += strength
            if lurks:
                counts[cues.SWARM_LURKING - first] += strength
            elif reach <= BESETS_WITHIN:
                bearing, front = defence.bearing_on(square), defence.fronts[square]
                if rests and bearing & (lines.LINE | lines.STEP_FROM_LINE):
                    counts[(cues.SWARM_IN_LINE if bearing & lines.LINE else cues.SWARM_NEAR_LINE) - first] += strength
                if front & 3 != defence.marines[front >> 2].facing:
                    counts[cues.SWARM_ON_FLANKS + (1 if rests else 0) - first] += strength
                counts[cues.SWARM_VEILED - first] += strength if piece.is_blip else i64(0)
        for index in range(len(counts)):
            self.judge.measure(first + index, counts[index] * _A_STEALER * 2)

    def _read_piece(self, piece: Piece, start: i64) -> None:
        judge, defence, hive = self.judge, self.defence, self.hive
        judge.grade(cues.POINTS, piece.ap, 6)
        judge.note(cues.ACTIVE, piece.number == self.position.active)
        judge.grade(cues.HERE_REACH, _range_of(defence.reach(start)), 12)
        if piece.square == NONE:
            judge.note(cues.LURKS)
        else:
            bearing = defence.bearing_on(start)
            judge.note(cues.HERE_AIMED_AT, hive.prowl.watch[start] & prowl.AIMED_AT != 0)
            judge.note(cues.HERE_LANE, bearing & lines.LANE != 0)
            judge.note(cues.HERE_FLAME, bearing & lines.FLAME != 0)
        if defence.reach(start) < FAR:
            marine, side = defence.marines[defence.fronts[start] >> 2], defence.fronts[start] & 3
            prowess = hive.lore.prowess[(self.position.tables.hidden if piece.is_blip else piece.kind).number]
            judge.note(cues.HERE_GUN + _gun_of(marine))
            judge.note(cues.HERE_FLANK, side != marine.facing)
            judge.measure(cues.HERE_ODDS, (prowess.slays(marine.kind.number, 1, True) * 2 - ONE) * FULL * 2 >> SHIFT)
            judge.grade(cues.HERE_RUN, hive.atlas.runs[marine.square * 4 + side], 6)
            judge.grade(cues.HERE_GAUNTLET, defence.gauntlet(start), 6)

    def read_option(self, options: Options, option: Option) -> None:
        judge, piece, square = self.judge, options.piece, option.square
        judge.open_option()
        judge.note(cues.DEED + option.deed)
        self._read_way(option)
        for which in range(WAYS):
            way = self.defence.ways[which]
            judge.measure(cues.GAIN + which, (way[options.start] - way[square]) * _A_STEP)
        if option.deed == STRIKE:
            self._read_blow(piece, option)
        self._read_front(square)
        if option.deed == CONVERT:
            judge.grade(cues.CONVERTS_AT, _range_of(self.defence.reach(square)), 12)
        if options.enters and (option.deed == STAY or option.deed == CONVERT):
            judge.note(cues.STAYS_OUT)
            return
        self._read_cover(square, self.hive.prowl.watch[square])
        room = self._read_company(square)
        if option.deed == CONVERT:
            judge.measure(cues.CRAMPED, max(self._strength_of(piece) - 1 - room, i64(0)) * FULL)
        elif option.facing != prowl.ANY_FACING:
            judge.note(cues.POISED, options.poise(square, option.facing) > 0)

    def read_entry(self, entry: i64, shortest: vec[i64]) -> None:
        """`shortest` has each way's length from the entry point that is best by it."""
        judge, position = self.judge, self.position
        square = position.tables.entries[entry].square
        judge.open_option()
        judge.note(cues.DEED + LURK)
        for which in range(WAYS):
            judge.measure(cues.DETOUR + which, (self.defence.ways[which][square] - shortest[which]) * 2)
        queue: i64 = 0
        for lurker in position.lurkers:
            queue += 1 if lurker.entry == entry else 0
        judge.grade(cues.QUEUE, queue, 4)
        judge.note(cues.WAITS, position.phase != SET_UP and must_wait(position, entry))
        self._read_front(square)
        self._read_cover(square, self.hive.prowl.watch_on(position, square))
        self._read_company(square)

    def _read_way(self, option: Option) -> None:
        judge, risk = self.judge, ONE - option.alive
        judge.measure(cues.SPENT, option.spent * _A_STEP)
        if risk > 0:
            judge.measure(cues.RISK, risk * FULL >> SHIFT)
            judge.grade(cues.RISKY, risk * 5 >> SHIFT, 3)
        exposed: i64 = 0
        opens = False
        for step in option.path:
            exposed += 1 if self.hive.prowl.watch[step >> 3] & prowl.AIMED_AT else 0
            opens = opens or self.position.holds(step >> 3, CLOSED_DOOR)
        judge.measure(cues.EXPOSED, exposed * _A_STEP * 2)
        judge.note(cues.OPENS, opens)

    def _read_blow(self, piece: Piece, option: Option) -> None:
        judge, lore, marine = self.judge, self.hive.lore, self.position.pieces[option.target]
        from_front = (option.facing + 2) & 3 == marine.facing
        slays = option.alive * lore.prowess[piece.kind.number].slays(marine.kind.number, option.blows, from_front)
        judge.measure(cues.SLAYS, slays * FULL >> (2 * SHIFT))
        judge.grade(cues.BLOWS, option.blows - 1, 3)
        judge.note(cues.FLANKS, not from_front)
        judge.note(cues.VICTIM_GUN + _gun_of(marine))
        judge.note(cues.VICTIM_VITAL, lore.aims.vital[marine.kind.number] != 0)

    def _read_front(self, square: i64) -> None:
        judge, defence, lore = self.judge, self.defence, self.hive.lore
        judge.grade(cues.REACH, _range_of(defence.reach(square)), 12)
        if lore.has_sanctum:
            judge.note(cues.TO_SANCTUM + _way_to_sanctum(defence.ways[UNGUARDED][square]))
        if defence.reach(square) < FAR:
            front, side = defence.fronts[square] >> 2, defence.fronts[square] & 3
            marine = defence.marines[front]
            judge.note(cues.GUN + _gun_of(marine))
            judge.note(cues.FLANK, side != marine.facing)
            judge.note(cues.VITAL, lore.aims.vital[marine.kind.number] != 0)
            judge.grade(cues.CROWD, self.crowds[front], 6)
            judge.grade(cues.RUN, lore.atlas.runs[marine.square * 4 + side], 6)
            judge.grade(cues.GAUNTLET, defence.gauntlet(square), 6)

    def _read_cover(self, square: i64, watch: i64) -> None:
        judge, atlas, bearing = self.judge, self.hive.atlas, self.defence.bearing_on(square)
        judge.note(cues.SEEN, watch & prowl.SEEN != 0)
        judge.note(cues.AIMED_AT, watch & prowl.AIMED_AT != 0)
        judge.note(cues.BESIDE, watch & prowl.BESIDE_MARINE != 0)
        judge.note(cues.LANE, bearing & lines.LANE != 0)
        judge.note(cues.LINE, bearing & lines.LINE != 0)
        judge.note(cues.STEP_FROM_LINE, bearing & lines.STEP_FROM_LINE != 0)
        judge.note(cues.FLAME, bearing & lines.FLAME != 0)
        judge.note(cues.FLAME_SOON, bearing & lines.FLAME_SOON != 0)
        judge.note(cues.AMONG_MARINES, bearing & lines.AMONG_MARINES != 0)
        if bearing >= lines.WATCHERS:
            judge.grade(cues.WATCHED, bearing // lines.WATCHERS - 1, 1)
        judge.note(cues.NARROW, atlas.narrow[square] != 0)
        judge.note(cues.ON_ENTRY, atlas.is_entry[square] != 0)
        judge.note(cues.DOORWAY, self.position.holds(square, DOOR))
        judge.note(cues.BURNING, self.position.holds(square, FIRE))

    def _read_company(self, square: i64) -> i64:
        """Returns the number of free squares beside it."""
        judge, position, defence, links = self.judge, self.position, self.defence, self.hive.links
        room: i64 = 0
        follows = leads = False
        slot = square * 9
        while links[slot] >= 0:
            other = links[slot] >> 3
            slot += 1
            if not position.holds(other, OBSTACLE | FIRE):
                room += 1
            elif position.holds(other, PIECE) and defence.reach(other) < FAR:
                follows = follows or defence.reach(other) < defence.reach(square)
                leads = leads or defence.reach(other) > defence.reach(square)
        bunch: i64 = 0
        for other in position.board.sections[position.board.section_of[square]]:
            bunch += 1 if position.holds(other, PIECE) and defence.reach(other) < FAR else 0
        judge.grade(cues.BUNCH, bunch, 4)
        judge.grade(cues.ROOM, room, 3)
        judge.note(cues.FOLLOWS, follows)
        judge.note(cues.LEADS, leads)
        return room
