"""XML as other tools save it, read without trusting it."""

import re
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from engine.core.errors import FileError
from engine.formats.files import decode

_CODE_PAGE = re.compile(rb"""<\?xml[^>]*encoding=["'](iso-8859-\d+|windows-125\d|latin-?1)["']""", re.IGNORECASE)


def xml_text(content: bytes, file: object) -> str:
    """Saving in another Unicode encoding leaves the declaration as it was, so only old code pages count."""
    if declared := _CODE_PAGE.match(content):
        try:
            return content.decode(declared[1].decode())
        except (LookupError, UnicodeDecodeError):
            raise FileError(file, f"its text is not in {declared[1].decode()}, as its first line says") from None
    return decode(content, file).lstrip()


def parse_xml(content: bytes, file: object) -> Element:
    try:
        root: Element = ElementTree.fromstring(xml_text(content, file))
    except ParseError as failure:
        line, column = failure.position
        cause = str(failure).split(":")[0]
        raise FileError(file, f"line {line}, column {column + 1}: this is not valid XML: {cause}") from None
    except DefusedXmlException:
        raise FileError(file, "it declares XML entities, which Deckplan does not read") from None
    return root


def local_name(element: Element) -> str:
    """The tag without its namespace."""
    return element.tag.rpartition("}")[2]
