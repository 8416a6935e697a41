"""Users' text, made fit for a label, a title or a page."""

import re

CONTROLS = re.compile("[\x00-\x1f\x7f\ufffe\uffff]")

# Letters that read from right to left, and the marks that make others do so.
_RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff\u200f\u202b\u202e"
_RTL_LETTER, _LATIN_LETTER, _QUOTED = re.compile(f"[{_RTL}]"), re.compile("[A-Za-z]"), re.compile("“[^“”]*”")
# Whatever is quoted, or else a run of such words with the number that may end a name.
_INSERT = re.compile(rf"(?<=“)[^“”]*(?=”)|[{_RTL}](?:[^A-Za-z“”:;]*[{_RTL}])?(?: \d+)?")
_OPEN, _CLOSE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"


def one_line(text: str) -> str:
    return " ".join(CONTROLS.sub(" ", text).split())


def in_english(sentence: str) -> str:
    """One of our sentences, with users' right-to-left words isolated, so that they cannot reorder it."""
    if _OPEN in sentence or not _RTL_LETTER.search(sentence):
        return sentence
    return _INSERT.sub(lambda part: _OPEN + part[0] + _CLOSE if _RTL_LETTER.search(part[0]) else part[0], sentence)


def _is_mostly_rtl(line: str) -> bool:
    own = _QUOTED.sub("", line)
    return len(_RTL_LETTER.findall(own)) >= 2 * len(_LATIN_LETTER.findall(own))


def isolated(text: str) -> str:
    """As `in_english`, for text that may be ours or wholly a user's. A line of Hebrew or Arabic is left as it is."""
    if not _RTL_LETTER.search(text):
        return text
    return "\n".join(line if _is_mostly_rtl(line) else in_english(line) for line in text.split("\n"))
