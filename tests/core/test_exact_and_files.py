import pytest

from nlpnotes.core.files import write_text
from nlpnotes.core.numbers import as_number


@pytest.mark.parametrize("bad", [float("nan"), float("inf"), "1/0", "one", None, "1e999999999"])
def test_what_is_no_finite_number_is_refused_at_once(bad):
    with pytest.raises(ValueError, match="not a finite number"):
        as_number(bad, True)


def test_a_failed_write_leaves_the_old_file_whole(tmp_path):
    def pieces():
        yield "new"
        raise OSError("disk full")

    path = tmp_path / "model"
    path.write_text("old")
    with pytest.raises(OSError, match="disk full"):
        write_text(path, pieces())
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_private_file_stays_private(tmp_path):
    path = tmp_path / "model"
    path.touch(mode=0o600)
    write_text(path, "new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)
