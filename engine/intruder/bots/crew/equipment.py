"""Using items that neither fight nor restrain (I25), and choosing who boards a shuttle (I33)."""

from mypy_extensions import i64

from engine.intruder.bots.chances import suspicion
from engine.intruder.bots.crew.team import Team
from engine.intruder.rules import moves, terms
from engine.intruder.rules.equipment import sealing_item, unseen_within
from engine.intruder.rules.moves import END, move_of
from engine.intruder.rules.position import Member
from engine.intruder.rules.terms import ABOARD, NO_ITEM, NO_NAME


def scan(team: Team) -> i64:
    """With an action that has no better use, wherever a counter in range may be one that they are looking for."""
    position, agenda = team.position, team.agenda
    if not agenda.limits.may_meet:
        return END
    for item in position.tables.scanning_items:
        for member in position.crew:
            if member.status == ABOARD and not member.acted and member.wields(item):
                for counter in unseen_within(position, member.room, position.tables.items[item].scans):
                    if suspicion(position, counter) > 0 or agenda.wanted_name != NO_NAME:
                        return move_of(moves.SCAN, member, item)
    return END


def barricade(team: Team) -> i64:
    """Crew who only have to hold out seal themselves in, once they are together where every way in can be sealed."""
    position, agenda = team.position, team.agenda
    if agenda.hunt is not None or agenda.errands or agenda.is_safe or team.is_evacuating:
        return END
    for agent in team.agents:
        member = agent.member
        item = sealing_item(position, member)
        if item == NO_ITEM or position.crowd[member.room] < position.aboard() or team.threats.threat[member.room] > 0:
            continue
        ways = [way for way in team.routes.entrances(member.room) if position.links[way.link.number] < terms.SEALED]
        if ways and all(way.link.is_door or way.link.kind == terms.CRAWLWAY for way in ways):
            nearest = ways[0]
            for way in ways:
                nearest = way if team.threats.risk[way.to] > team.threats.risk[nearest.to] else nearest
            move = move_of(moves.SEAL, member, nearest.to)
            if not moves.why_not(position, move):
                return move
    return END


def seat_rank(team: Team, member: Member) -> i64:
    """0 for one who must leave, 2 for one who had better not, and 1 for the rest."""
    if member.number in team.agenda.must_leave:
        return 0
    return 2 if member.number in team.agenda.limits.left_behind else 1


def boarding(team: Team, launcher: Member) -> i64:
    """The next to take a seat before he launches, or `END`. One who had better stay goes only to make up the number."""
    position, agenda = team.position, team.agenda
    others = [member for member in position.crew if member.room == launcher.room and member is not launcher]
    seated = 1 + len([member for member in others if member.has_boarded])
    if seated >= min(position.numbers.shuttle_seats, agenda.limits.most_escapers):
        return END
    for rank in range(3 if seated < agenda.escapers else 2):
        for member in others:
            if not member.has_boarded and seat_rank(team, member) == rank:
                return move_of(moves.BOARD, member)
    return END
