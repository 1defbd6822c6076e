import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from ledger_lint import files


@pytest.mark.parametrize("can_lock_folders", [True, False])
def test_the_lock_keeps_threads_apart_and_leaves_nothing_behind(
    folder, monkeypatch, tmp_path, can_lock_folders
):
    if not can_lock_folders:  # as on Windows and some network drives
        monkeypatch.setattr(files, "_lock_folder_itself", lambda *_: False)
        monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    file = folder.write("count", "0")

    def increase(_):
        with files.locked(file):
            number = int(file.read_text())
            time.sleep(0.002)
            files.replace_atomically(file, b"%d" % (number + 1))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(increase, range(20)))
    assert (file.read_text(), list(folder.path.iterdir())) == ("20", [file])


def test_a_file_that_an_editor_saved_meanwhile_is_not_replaced(folder):
    file = folder.write("a", "saved by an editor")
    assert not files.replace_atomically(file, b"ours", if_still=b"as we read it")
    assert file.read_text() == "saved by an editor"


@pytest.mark.parametrize("written", ["../outside", "a/../../outside", "..\\outside", "//host/share", "/"])
def test_a_path_from_a_file_cannot_leave_the_project(folder, written):
    assert files.confined(written, folder.path, [folder.path]) is None


@pytest.mark.parametrize(("piece", "times"), [("a\0b", 1), ("a\0/../b", 1), ("a", 40_000), ("😀", 20_000)])
def test_what_windows_cannot_take_as_a_path_leads_nowhere(folder, piece, times):
    assert files.confined(piece * times, folder.path, [folder.path], resolve=lambda path: path) is None
    assert files.confined(piece * times, folder.path, [folder.path]) is None


def test_a_windows_path_inside_the_project_is_followed(folder):
    assert files.confined("a\\..\\b\\c.tex", folder.path, [folder.path]) == folder.path / "b" / "c.tex"
