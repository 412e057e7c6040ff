"""Counts in parts, on executors and in checkpoints."""

import multiprocessing
import os
import signal
import subprocess
import sys
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pytest
import wazir
from distributed import Client, LocalCluster


def test_parts_merge_in_python_and_in_the_command(tmp_path: Path) -> None:
    parts = [wazir.count_part(8, "queen", k="each", index=index, parts=3) for index in (1, 2, 3)]
    expected = wazir.count(8, "queen", k="each")
    assert wazir.merge(parts[::-1] + parts[:1]) == expected
    path = tmp_path / "all.parts"
    path.write_text("".join(parts))
    assert wazir.merge([path]) == expected
    printed = subprocess.check_output([sys.executable, "-m", "wazir", "merge", path])
    assert list(map(int, printed.split())) == expected
    with pytest.raises(wazir.Error, match="missing"):
        wazir.merge(parts[1:])
    with pytest.raises(wazir.Error, match="item 2"):
        wazir.merge([parts[0], parts[1][:-9], parts[2]])


def test_threads_and_processes(problems: list[tuple[wazir.Board, wazir.Piece]]) -> None:
    with ThreadPoolExecutor(2) as threads:
        for board, piece in problems:
            spread = wazir.count(board, piece, k="each", executor=threads, parts=3)
            assert spread == wazir.count(board, piece, k="each")
        assert wazir.verify(8, "queen", k=8, distinct=True, executor=threads).value == 12
        guards = wazir.count(2, dominating=True, targets=iter(["a1"]), mod=9, executor=threads)
        assert guards == 14 % 9
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as processes:
        assert wazir.count(8, executor=processes, parts=6) == 660647962955
        with pytest.raises(wazir.LimitError, match="needs about"):
            wazir.count(12, "knight", executor=processes, parts=2, memory="1M")


class Idle(ThreadPoolExecutor):
    """Never gets round to its work."""

    def __init__(self) -> None:
        super().__init__()
        self.futures: list[Future[Any]] = []

    def submit(self, *_: Any, **__: Any) -> Future[Any]:
        self.futures.append(Future())
        return self.futures[-1]


def test_a_time_limit_cancels_the_waiting_parts() -> None:
    with pytest.raises(wazir.LimitError, match="time limit"):
        wazir.count(8, executor=(idle := Idle()), parts=5, time_limit=0.01)
    assert [future.cancelled() for future in idle.futures] == [True] * 5


@pytest.mark.parametrize("executor", ["ThreadPoolExecutor", "ProcessPoolExecutor"])
def test_ctrl_c_stops_the_parts_that_run(executor: str, tmp_path: Path) -> None:
    # Each part would take days, and leaving the block waits for those that run.
    code = f"""if True:
        import concurrent.futures, signal, wazir
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        with concurrent.futures.{executor}(2) as executor:
            signal.alarm(1)
            wazir.count(23, "queen", k="n", executor=executor, parts=8)
    """
    command, variables = [sys.executable, "-c", code], os.environ | {"TMPDIR": str(tmp_path)}
    done = subprocess.run(command, env=variables, capture_output=True, timeout=120)
    assert done.stderr.endswith(b"KeyboardInterrupt\n")
    assert not list(tmp_path.iterdir())


def test_dask_outlives_a_killed_worker(tmp_path: Path) -> None:
    victim = tmp_path / "victim"

    def dying_once(function: Any, *arguments: Any) -> Any:
        """The first worker to finish part 5 is killed, with that part and its earlier ones."""
        part = function(*arguments)
        if arguments[2] == 5 and not victim.exists():
            victim.write_text(str(os.getpid()))
            os.kill(os.getpid(), signal.SIGKILL)
        return part

    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address=None,
        local_directory=tmp_path,
    )
    with cluster, Client(cluster) as client:
        workers = set(client.run(os.getpid).values())
        executor = client.get_executor()
        assert wazir.count(8, "queen", k="n", executor=executor, parts=4) == 92
        submit = executor.submit
        executor.submit = lambda *arguments: submit(dying_once, *arguments)
        assert wazir.count(11, "queen", k="n", executor=executor, parts=12) == 2680
    assert int(victim.read_text()) in workers


def test_a_checkpoint_resumes_and_refuses_another_problem(tmp_path: Path) -> None:
    path, expected = tmp_path / "run.state", wazir.count(8, "knight")
    with pytest.raises(wazir.LimitError):
        wazir.count(8, "knight", checkpoint=path, time_limit=0)
    assert wazir.verify(8, "knight", checkpoint=str(path)).value == expected
    saved = path.read_bytes()
    with pytest.raises(wazir.InputError, match="another problem"):
        wazir.count(10, "knight", checkpoint=path)
    assert path.read_bytes() == saved
    command = [
        sys.executable,
        "-m",
        "wazir",
        "count",
        "8",
        "-p",
        "knight",
        "--checkpoint",
        str(path),
    ]
    assert int(subprocess.check_output(command)) == expected
    part = wazir.count_part(6, index=1, parts=1, verify=True, checkpoint=tmp_path / "part.state")
    assert wazir.merge([part]) == wazir.count(6)
