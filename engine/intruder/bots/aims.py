"""What a scenario's objectives ask of the crew. `engine.intruder.aims` reads it from the triggers."""

from typing import Final, final

from mypy_extensions import i64

NEVER: Final[i64] = 100_000


@final
class Post:
    """So many crew, or so many of an item, are wanted in a room. `what` is a role (or any), or the item."""

    def __init__(self, room: i64, what: i64, count: i64) -> None:
        self.room = room
        self.what = what
        self.count = count


@final
class Task:
    """Posts that must all be filled for one way to win. If it `lasts`, they must stay filled for a while."""

    def __init__(self, lasts: bool) -> None:
        self.lasts = lasts
        self.visits: list[Post] = []
        self.deliveries: list[Post] = []


@final
class Aims:
    def __init__(self, deadline: i64) -> None:
        # The last turn, and whether it ends in a loss.
        self.deadline = deadline
        self.lateness_loses = False
        # The crew lose at this many deaths, and at this many Intruders killed.
        self.fatal_deaths: i64 = NEVER
        self.fatal_kills: i64 = NEVER
        # The rest are ways to win.
        self.captures: i64 = 0
        self.animals: i64 = 0
        self.escape = False
        self.endure = False
        self.tasks: list[Task] = []
