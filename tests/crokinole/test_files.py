from pathlib import Path

from crokinole.files import expand


def test_folders_and_wildcards(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in (
        "r10.jpg",
        "R2.HEIC",
        "r1",
        "[a]3.jpg",
        ".hidden.jpg",
        "r1.xmp",
        "r1.MOV",
        "Thumbs.db",
    ):
        (tmp_path / name).touch()
    assert [Path(path).name for path in expand(["."])] == ["[a]3.jpg", "r1", "R2.HEIC", "r10.jpg"]
    assert expand(["*.jpg", "[a]?.jpg", "none*"]) == ["[a]3.jpg", "r10.jpg", "[a]3.jpg", "none*"]
