"""A study answers one question by playing games. It is a generator of ever better answers; close it to cancel."""

from collections import deque
from collections.abc import Generator
from dataclasses import dataclass
from typing import TypeVar


@dataclass(frozen=True, kw_only=True)
class Answer:
    """`progress` runs from 0 to 1. Only the last answer of a study is `finished`."""

    progress: float = 0.0
    finished: bool = False

    @property
    def games(self) -> int:
        """All that were played for it."""
        raise NotImplementedError


A = TypeVar("A", bound=Answer)

Study = Generator[A, None, None]


def final(study: Study[A]) -> A:
    return deque(study, maxlen=1)[0]
