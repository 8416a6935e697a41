import pytest

from engine.core.errors import FileError
from engine.formats.xml_text import parse_xml, starts_with


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [("UTF-8", "utf-8"), ("UTF-8", "utf-8-sig"), ("UTF-8", "utf-16"), ("UTF-16", "utf-16"), ("windows-1252", "cp1252")],
)
def test_xml_reads_as_editors_save_it(declared, encoding):
    content = f'<?xml version="1.0" encoding="{declared}"?>\r\n<a>É<!-- remark -->pave</a>'.encode(encoding)
    assert starts_with(content, b"<")
    assert parse_xml(content, "a.xml").text == "Épave"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"<a>\n<b></a>", r"line 2, column \d+: this is not valid XML"),
        (b'<!DOCTYPE a [<!ENTITY e "x">]><a/>', "entities"),
    ],
)
def test_bad_xml_is_refused_with_the_place(content, cause):
    with pytest.raises(FileError, match=f"a.xml: .*{cause}"):
        parse_xml(content, "a.xml")
