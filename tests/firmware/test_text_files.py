import codecs

import pytest

from boardside.firmware.text_files import read_text_file, write_atomically

TEXT = '# ¿Qué? \u201cÑandú\u201d\ntitle = "€"\n'


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("text", [TEXT, TEXT + " ", "a = 1"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, text):
    (tmp_path / "file").write_bytes(text.encode(encoding))
    assert read_text_file(tmp_path / "file") == text


@pytest.mark.parametrize(
    "data",
    [codecs.BOM_UTF16_BE + "\na = 1".encode("utf-16-be"), b"# \x81\xff\na = 1", b"\xef\xbb\xbf# \xe9\na = 1"],
)
def test_odd_bytes_in_a_comment_spoil_nothing(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    assert read_text_file(tmp_path / "file").endswith("\na = 1")


def test_a_write_that_fails_leaves_the_old_file(tmp_path):
    write_atomically(path := tmp_path / "file", b"old", 0o600)
    (tmp_path / "file.tmp").mkdir()
    with pytest.raises(IsADirectoryError):
        write_atomically(path, b"new")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"old", 0o600)
