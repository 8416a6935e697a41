"""Small helpers for building sentences."""

from collections.abc import Sequence

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def uncapital(text: str) -> str:
    return text[:1].lower() + text[1:]


def listed(items: Sequence[str], word: str = "and") -> str:
    """As in "A, B and C"."""
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)


def the(name: str) -> str:
    """A place's name in a sentence: "the Control room", but "Deck 2" and "The Pit"."""
    first, last = name.lower().partition(" ")[0], name.rpartition(" ")[2]
    is_proper = first in ("the", "a", "an") or len(last) == 1 or last.isdecimal() or first.endswith(("'s", "’s"))
    return name if is_proper else f"the {name}"


def in_words(number: int, noun: str, plural: str = "", one: str = "", none: str = "no") -> str:
    """As in "an Intruder", "three Marines" and "18 Stealers". `one` stands in place of the article."""
    if number == 1:
        return f"{one or ('an' if noun[:1].lower() in 'aeiou' else 'a')} {noun}"
    words = (none, *_NUMBERS)
    return f"{words[number] if 0 <= number < len(words) else number} {plural or noun + 's'}"


def as_sentence(text: str) -> str:
    """With a capital, and a full stop unless a quotation has ended it."""
    return capital(text) + "." * (not text.endswith((".”", "!”", "?”")))
