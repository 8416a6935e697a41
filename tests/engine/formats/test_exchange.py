import pytest

from engine.core.errors import FileError
from engine.formats.exchange import import_file

VTT = b'{"format": 0.3, "resolution": {}, "line_of_sight": []}'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.dd2vtt", VTT),
        ("a.json", VTT),
        ("a.csv", b"1,1,-1\n1,0,1\n"),
        ("a.csv", b"Salle;\xe9"),
        ("a.png", b"\x89PNG"),
    ],
)
def test_a_file_of_another_format_is_told_which_are_read(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(FileError, match=r"sulkweb mission \(.json\), Tiled map \(.tmx, .tmj\), GraphML \(.graphml\)"):
        import_file(tmp_path / name)
