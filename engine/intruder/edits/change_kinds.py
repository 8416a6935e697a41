"""The kinds of thing on a ship that Suggest may change."""

from engine.core.changes import ChangeKind

LINK = ChangeKind("link", "Doors and ducts", "map")
PASSAGE = ChangeKind("passage", "Corridors", "map")
EXIT = ChangeKind("exit", "Exits", "map")
TARGET = ChangeKind("target", "Special rooms", "map")
CREW = ChangeKind("crew", "Crew", "pieces")
ITEM = ChangeKind("item", "Items", "pieces")
COUNTER = ChangeKind("counter", "Counters", "pieces")
START = ChangeKind("start", "The start", "pieces")
CARD = ChangeKind("card", "Power cards", "values")

KINDS = (LINK, PASSAGE, EXIT, TARGET, CREW, ITEM, COUNTER, START, CARD)
