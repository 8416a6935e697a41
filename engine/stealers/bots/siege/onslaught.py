"""Tactics that leave each choice to the instinct."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from engine.core.runtime.chance import Stream, derive
from engine.stealers.bots.atlas import filled
from engine.stealers.bots.hive import Hive, turn_of
from engine.stealers.bots.siege.instinct import CHOSEN, SCORE_ONE, Judge
from engine.stealers.bots.siege.lines import WAYS, Lines, mark_of
from engine.stealers.bots.siege.options import CLOSE, CONVERT, GO, OPEN, STAY, STRIKE, Option, Options
from engine.stealers.bots.siege.senses import Senses
from engine.stealers.bots.tactics import Tactics
from engine.stealers.rules import moves
from engine.stealers.rules.blips import why_not_reinforcing
from engine.stealers.rules.board import FAR, NONE, OPEN_DOOR, PIECE
from engine.stealers.rules.moves import choice
from engine.stealers.rules.position import Piece
from engine.stealers.rules.tables import ENDLESS

_FAVOUR: Final[i64] = 100 * SCORE_ONE
_CP_FEAR: Final[i64] = 5


@final
class Onslaught(Tactics):
    def __init__(self, hive: Hive, lines: Lines, judge: Judge) -> None:
        super().__init__(hive)
        self.lines = lines
        self.judge = judge
        self.senses = Senses(hive, lines, judge)
        self.stream = Stream(derive(hive.stream.bits(), turn_of(hive.seat)))
        self.surveyed_for: i64 = NONE

    def _survey(self) -> None:
        mark = mark_of(self.position) * 1024 + (turn_of(self.hive.seat) & 1023)
        if mark != self.surveyed_for:
            self.surveyed_for = mark
            self.lines.survey(self.hive)
        self.hive.prowl.cp_fear = _CP_FEAR

    def _plan_from(self, start: i64, piece: Piece, is_sentry: bool, is_thwarted: bool) -> None:
        position = self.position
        if is_thwarted and piece.is_blip and not piece.has_stepped:
            self.converts = True
            return
        self._survey()
        lifted = i64(0) if piece.square == NONE else PIECE
        position.cells[start] ^= lifted
        options = Options(self.hive, self.lines, piece, start)
        options.gather()
        if len(options.found) > 1:
            self._follow(self._best_of(options), options.points)
        position.cells[start] ^= lifted

    def _best_of(self, options: Options) -> Option:
        self.senses.read_scene(options.piece, options.start)
        best, most = i64(0), -ENDLESS
        for index in range(len(options.found)):
            self.senses.read_option(options, options.found[index])
            score = self.judge.score(self.stream, self.hive.style.waywardness)
            if score > most:
                best, most = index, score
        self.judge.record(CHOSEN - best)
        return options.found[best]

    def _follow(self, option: Option, points: i64) -> None:
        if option.deed == CONVERT:
            self.converts = True
        elif option.deed == OPEN or option.deed == CLOSE:
            self.door, self.facing, self.goes_on = option.target, option.facing, True
        elif option.deed != STAY:
            self.goal, self.facing, self.path = option.square, option.facing, option.path
            self.strikes = option.deed == STRIKE
            self.goes_on = option.deed == GO and option.spent < points and self._could_shut_itself_in(option)

    def _could_shut_itself_in(self, option: Option) -> bool:
        position = self.position
        for direction in range(i64(8)):
            if position.holds(position.board.beside(option.square, direction), OPEN_DOOR):
                return True
        return False

    def reinforce(self) -> i64:
        hive, position = self.hive, self.position
        entries = vec[i64](
            [
                entry
                for entry in range(i64(len(position.tables.entries)))
                if why_not_reinforcing(position, entry) is None and not hive.restrictions.barred_entries[entry]
            ]
        )
        if len(entries) < 2:
            return hive.reinforce()
        self._survey()
        shortest = filled(WAYS, FAR)
        for entry in entries:
            for which in range(WAYS):
                shortest[which] = min(shortest[which], self.lines.ways[which][position.tables.entries[entry].square])
        self.senses.read_scene(position.pieces[position.subject], NONE)
        best, most = i64(0), -ENDLESS
        for index in range(len(entries)):
            self.senses.read_entry(entries[index], shortest)
            score = self.judge.score(self.stream, hive.style.waywardness)
            score += _FAVOUR if entries[index] == hive.style.favourite_entry else i64(0)
            if score > most:
                best, most = index, score
        self.judge.record(CHOSEN - best)
        return choice(moves.REINFORCE, entries[best])
