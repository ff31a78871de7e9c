"""The cache is the user's own, and no run fails for want of it."""

import os
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from pbm.common.cache import cache_folder, remembered


@pytest.fixture
def usual(tmp_path, monkeypatch):
    """Where the cache goes if nothing is amiss. The second choice is home/pbm."""
    (tmp_path / "tmp").mkdir(mode=0o700)
    (tmp_path / "home").mkdir(mode=0o700)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "tmp"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home"))
    return tmp_path / "tmp" / f"pbm-cache-{os.geteuid()}"


def test_the_folder_is_closed_to_others(usual):
    usual.parent.chmod(0o1777)
    assert cache_folder() == usual
    assert usual.stat().st_mode & 0o777 == 0o700


@pytest.mark.parametrize("fault", ["group", "world", "link", "file", "parent", "owner"])
def test_a_folder_that_another_could_write_to_is_passed_over(usual, tmp_path, fault):
    if fault == "link":
        usual.symlink_to(tmp_path / "home")
    elif fault == "file":
        usual.touch()
    elif fault == "parent":
        usual.parent.chmod(0o777)
    elif fault == "owner":
        if os.geteuid() != 0:
            pytest.skip("Only root can give a folder away.")
        usual.mkdir(mode=0o700)
        os.chown(usual, 12345, -1)
    else:
        usual.mkdir()
        usual.chmod(0o770 if fault == "group" else 0o707)
    assert cache_folder() == tmp_path / "home" / "pbm"


def test_with_no_safe_folder_the_work_is_still_done(usual, tmp_path):
    usual.touch()
    (tmp_path / "home").chmod(0o777)
    assert cache_folder() is None
    assert remembered(None, b"a", int, lambda: 1) == 1
    assert remembered(tmp_path / "gone", b"a", int, lambda: 2) == 2


def test_a_result_is_kept_for_its_source(tmp_path):
    assert remembered(tmp_path, b"a", int, lambda: 1) == 1
    assert remembered(tmp_path, b"a", int, lambda: 2) == 1
    assert remembered(tmp_path, b"b", int, lambda: 3) == 3


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-1] + b"\x07"])
def test_a_damaged_result_is_replaced(tmp_path, damage):
    remembered(tmp_path, b"a", int, lambda: 1)
    (file,) = tmp_path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert remembered(tmp_path, b"a", int, lambda: 2) == 2
    assert remembered(tmp_path, b"a", int, lambda: 3) == 2


def test_runs_at_the_same_time_leave_one_whole_file(tmp_path):
    def run(_):
        return remembered(tmp_path, b"a", str, lambda: "x" * 100_000)

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(run, range(16))) == {"x" * 100_000}
    assert len(list(tmp_path.iterdir())) == 1
