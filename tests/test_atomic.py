"""A write that fails leaves the file that was there."""

import pytest

from course import InputError, write_my_rag
from course.cli.eval import _write
from course.views.uploads import save_upload


@pytest.mark.parametrize(
    "write",
    [
        lambda path: write_my_rag(path=path),
        lambda path: _write(path, "A report."),
        lambda path: save_upload(path.parent, path.name, b"New."),
    ],
)
def test_a_full_disk_destroys_nothing(tmp_path, monkeypatch, write):
    write_my_rag(path=(path := tmp_path / "good"))
    before = path.read_bytes()

    def fill_up(file, content):
        file.open("wb").close()
        raise OSError(28, "No space left on device")

    for method in "write_bytes", "write_text":
        monkeypatch.setattr(type(path), method, lambda file, content, **_: fill_up(file, content))
    with pytest.raises(InputError, match="No space left"):
        write(path)
    assert path.read_bytes() == before
