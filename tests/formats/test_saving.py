from pathlib import Path

from ecscript.formats.saving import write_whole


def test_a_link_in_place_of_the_partial_file_is_not_followed():
    Path("mine.txt").write_text("keep")
    Path(".new.txt.partial").symlink_to("mine.txt")
    write_whole(Path("new.txt"), b"new")
    assert (Path("mine.txt").read_text(), Path("new.txt").read_text()) == ("keep", "new")
