"""Items that differ from others of their kind: one that is partly used (I25), or a named animal (I31).

Hands and rooms only count items. Each such item also has a `Tag`, which follows it. Of several of a kind, one takes the
best and gives up the worst: a named one is the best, and a worn one the worst.
"""

from librt.vecs import append, remove
from mypy_extensions import i64

from engine.intruder.rules.position import Member, Position, Tag, placed
from engine.intruder.rules.terms import NO_ITEM, NO_NAME, NO_ONE, NOWHERE


def _worth(tag: Tag) -> i64:
    """Beside an item with no tag, at 0."""
    return 1 if tag.name != NO_NAME else -tag.spent


def _untag(position: Position, holder: i64, room: i64, item: i64, count: i64, best: bool) -> Tag | None:
    """Take the tag of the best or the worst of `count` items off the table. None if that item has no tag."""
    found: Tag | None = None
    sign: i64 = 1 if best else -1
    for tag in position.tags:
        if tag.holder == holder and tag.room == room and tag.item == item:
            count -= 1
            if found is None or sign * _worth(tag) > sign * _worth(found):
                found = tag
    if found is None or (count > 0 and sign * _worth(found) < 0):
        return None
    position.tags = [tag for tag in position.tags if tag is not found]
    return found


def give_up(position: Position, member: Member, item: i64, best: bool) -> Tag | None:
    """It leaves his hands. Pass the result on to wherever it goes."""
    tag = _untag(position, member.number, NOWHERE, item, member.count(item), best) if position.tags else None
    member.lose(item)
    return tag


def receive(position: Position, member: Member, item: i64, tag: Tag | None) -> None:
    member.gain(item, 1)
    if tag is not None:
        position.tags = [*position.tags, Tag(member.number, NOWHERE, item, tag.spent, tag.name)]


def pick_up(position: Position, room: i64, item: i64) -> Tag | None:
    tag: Tag | None = None
    if position.tags:
        count = len([each for each in position.lying if each == placed(room, item)])
        tag = _untag(position, NO_ONE, room, item, count, True)
    position.lying = remove(position.lying, placed(room, item))
    return tag


def lay(position: Position, room: i64, item: i64, tag: Tag | None) -> None:
    position.lying = append(position.lying, placed(room, item))
    if tag is not None:
        position.tags = [*position.tags, Tag(NO_ONE, room, item, tag.spent, tag.name)]


def name_tag(name: i64) -> Tag | None:
    """For a counter that becomes an item."""
    return None if name == NO_NAME else Tag(NO_ONE, NOWHERE, 0, 0, name)


def name_on(tag: Tag | None) -> i64:
    return NO_NAME if tag is None else tag.name


def untag_all(position: Position, holder: i64, room: i64, fate: i64) -> None:
    """All that one holds, or all that lies in a room, leaves the ship. That settles the fate of named animals."""
    gone = [tag for tag in position.tags if tag.holder == holder and tag.room == room]
    position.tags = [tag for tag in position.tags if tag not in gone]
    for tag in gone:
        position.set_fate(tag.name, fate)


def spend(position: Position, member: Member, item: i64) -> bool:
    """Spend one use of an item. Returns whether that was its last."""
    uses = position.tables.items[item].uses
    if uses == 0:
        return False
    tag = give_up(position, member, item, False)
    spent = 1 if tag is None else tag.spent + 1
    if spent < uses:
        receive(position, member, item, Tag(NO_ONE, NOWHERE, item, spent, name_on(tag)))
    return spent >= uses


def _beats(position: Position, item: i64, other: i64) -> bool:
    return other == NO_ITEM or position.tables.items[item].bonus > position.tables.items[other].bonus


def bonus_item(position: Position, member: Member, roll: i64) -> i64:
    """The item that he can use with the best bonus to a roll, or `NO_ITEM`."""
    best, items = NO_ITEM, position.tables.items
    for item in position.tables.bonus_items:
        if items[item].bonus_to == roll and member.wields(item) and _beats(position, item, best):
            best = item
    return best


def bonus_to(position: Position, member: Member, roll: i64) -> i64:
    item = bonus_item(position, member, roll)
    return i64(0) if item == NO_ITEM else position.tables.items[item].bonus


def saving_item(position: Position, member: Member) -> i64:
    """The first that he can use, or `NO_ITEM`."""
    for item in position.tables.saving_items:
        if member.wields(item):
            return item
    return NO_ITEM


def restraint_of(position: Position, member: Member, restraint: i64) -> i64:
    """What he would cage or prod with: of those that he can use, the one with the best bonus. Or `NO_ITEM`."""
    best, items = NO_ITEM, position.tables.items
    for item in position.tables.restraining_items:
        if items[item].restrains == restraint and member.wields(item) and _beats(position, item, best):
            best = item
    return best
