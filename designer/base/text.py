"""Users' text, made fit for a label, a title or a page."""

import re

CONTROLS = re.compile("[\x00-\x1f\x7f\ufffe\uffff]")


def one_line(text: str) -> str:
    return " ".join(CONTROLS.sub(" ", text).split())
