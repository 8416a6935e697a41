"""The skeleton of every HTML report."""

from collections.abc import Iterable
from html import escape


def html_page(title: str, style: str, body: Iterable[str]) -> str:
    """A page that needs no other file. `title` is plain text; the lines of `body` are HTML."""
    lines = [
        '<!doctype html><html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(title)}</title><style>{style}</style></head><body>",
        *body,
        "</body></html>\n",
    ]
    return "\n".join(lines)
