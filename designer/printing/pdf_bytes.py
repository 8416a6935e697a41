"""Mends two things in the PDF that Qt writes: it is dated, and hard to search."""

import re
import unicodedata

# In place of Qt's own metadata, which holds dates too.
NO_METADATA = b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"/></x:xmpmeta>'

_DATES = re.compile(rb"(?:/(?:Creation|Mod)Date \(D:[^)]*\)\n)+")
_OFFSETS = re.compile(rb"(?m)^\d{10}(?= \d{5} n)|(?<=startxref\n)\d+")
_LETTER_LISTS = re.compile(rb"> \[(?:<[0-9A-F]{4}> ?)+\]")
_STAND_INS = re.compile(rb"<(?:0009|2F[0-9A-F]{2})>")


def undated(pdf: bytes) -> bytes:
    """The table at the file's end gives the offset of every object, so it is moved up to match."""
    dates = _DATES.search(pdf)
    if dates is None:
        return pdf

    def moved(offset: re.Match[bytes]) -> bytes:
        at = int(offset[0])
        return b"%010d" % (at - len(dates[0]) * (at > dates.start()))

    table = pdf.rindex(b"\nxref\n")
    return pdf[: dates.start()] + pdf[dates.end() : table] + _OFFSETS.sub(moved, pdf[table:])


def _plain_letter(code: re.Match[bytes]) -> bytes:
    plain = unicodedata.normalize("NFKC", chr(int(code[0][1:-1], 16))).replace("\t", " ")
    return b"<%04X>" % ord(plain) if len(plain) == 1 and ord(plain) < 0x10000 else code[0]


def searchable(pdf: bytes) -> bytes:
    """Qt names a glyph by the first letter that has it: a space by the tab, a Chinese character by its radical."""
    return _LETTER_LISTS.sub(lambda letters: _STAND_INS.sub(_plain_letter, letters[0]), pdf)
