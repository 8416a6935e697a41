"""XML as other tools save it, read without trusting it."""

from lxml import etree
from lxml.etree import _Element

from engine.core.errors import FileError

Element = _Element

# The bytes that may stand before a file's first character: a byte-order mark, UTF-16's zeros and white space.
_LEAD_IN = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"


def starts_with(content: bytes, sign: bytes) -> bool:
    """Tells XML (`<`) from JSON (`{`)."""
    return content.lstrip(_LEAD_IN).startswith(sign)


def parse_xml(content: bytes, file: object) -> Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        root = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as failure:
        line, column = failure.position
        cause = str(failure.msg).rpartition(", line ")[0].strip()
        raise FileError(file, f"line {line}, column {column}: this is not valid XML: {cause}") from None
    if (doctype := root.getroottree().docinfo.internalDTD) is not None and doctype.entities():
        raise FileError(file, "it declares XML entities, which Deckplan does not read")
    return root


def local_name(element: Element) -> str:
    """The tag without its namespace."""
    return str(element.tag).rpartition("}")[2]
