"""Who can pass along a link (I1, I2, I30)."""

from mypy_extensions import i64

from engine.intruder.rules.position import Member, Position
from engine.intruder.rules.tables import Link, Passage
from engine.intruder.rules.terms import BARRED, CRAWLWAY, LOCKED, MAY_CRAWL, SEALED


def is_shut(position: Position, passage: Passage) -> bool:
    """By a lock, seal or bar of its own, or by the lock of the room ahead."""
    return position.links[passage.link.number] >= LOCKED or (passage.link.is_door and position.is_locked(passage.to))


def can_be_broken(position: Position, passage: Passage) -> bool:
    return position.traits.breaks_locks_on > 0 and position.links[passage.link.number] != BARRED


def fits(member: Member, link: Link, is_carrying: bool) -> bool:
    """Whether he can use a link of its kind. Nobody carries an Intruder through a crawlway."""
    return link.is_door or (link.kind == CRAWLWAY and not is_carrying and member.profile.may(MAY_CRAWL))


def way_for(position: Position, member: Member, room: i64, is_carrying: bool) -> Passage | None:
    """The cheapest open way from his room to the next."""
    best: Passage | None = None
    for passage in position.tables.rooms[member.room].passages:
        is_open = passage.to == room and fits(member, passage.link, is_carrying) and not is_shut(position, passage)
        if is_open and (best is None or passage.link.cost < best.link.cost):
            best = passage
    return best


def why_no_way(position: Position, member: Member, room: i64, is_carrying: bool) -> str | None:
    if way_for(position, member, room, is_carrying) is not None:
        return None
    here = position.tables.rooms[member.room]
    for passage in here.passages:
        if passage.to == room and fits(member, passage.link, is_carrying):
            state = position.links[passage.link.number]
            if state == BARRED:
                return "The way to {room} is barred (I30)."
            if state == SEALED:
                return "The way to {room} is sealed, and must first be cut open (I25)."
            if state == LOCKED:
                return "The way to {room} has a lock of its own (I30)."
            return "{room} is locked, and a lock stops entry by a door (I2)."
    for link in links_between(position, member.room, room):
        if fits(member, link, is_carrying):
            return "The way between here and {room} leads only in the other direction (I30)."
        if is_carrying:
            return "An Intruder cannot be carried through a crawlway (I30)."
        return "{who} does not use crawlways (I26)."
    return "{who} is not next to {room}: no door joins the two rooms (I1)."


def links_between(position: Position, room: i64, other: i64) -> list[Link]:
    """The doors, ladders and crawlways, whichever way they lead."""
    return [link for link in position.tables.rooms[room].crew_links if link.one == other or link.other == other]
