"""The GIL, signals, forks, and the command that the package installs."""

import multiprocessing
import os
import signal
import subprocess
import sys
import sysconfig
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest
import wazir

SCRIPT = [str(Path(sysconfig.get_path("scripts"), "wazir"))]
MODULE = [sys.executable, "-m", "wazir"]
forks = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


@pytest.mark.parametrize(
    "call",
    [
        "wazir.max(60, 'nightrider')",
        "wazir.dominate(30, 'knight', threads=1)",
        "wazir.count(24, 'queen', k='n', threads=2)",
        "wazir.count(34)",
        "sum(1 for _ in wazir.placements(12))",
        "next(wazir.placements(22, 'queen', k=11, dominating=True))",
    ],
)
def test_ctrl_c_stops_the_work(call: str) -> None:
    # The timer is Python code, so it fires only if the GIL is free.
    timer = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            eval(call)
    finally:
        timer.cancel()
    time.sleep(0.2)
    before = time.process_time()
    time.sleep(0.2)
    assert time.process_time() - before < 0.05, "the work goes on"
    assert wazir.count(6, "knight", k=2, threads=2) == 550


def test_a_handler_that_does_not_raise_loses_nothing() -> None:
    seen = []
    previous = signal.signal(signal.SIGUSR1, lambda *_: seen.append(wazir.count(2)))
    threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGUSR1)).start()
    stopped = wazir.max(60, "nightrider", time_limit=0.5)
    signal.signal(signal.SIGUSR1, previous)
    assert seen == [7]
    with pytest.raises(wazir.LimitError, match="time limit"):
        int(stopped)


def test_threads_share_the_package() -> None:
    sizes = [*range(8)] * 20
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(wazir.count, sizes)) == list(map(wazir.count, sizes))


def _counted(side: int) -> tuple[int, wazir.Optimum]:
    return wazir.count(side, "queen", k="n", threads=2), wazir.max(side, "camel", threads=2)


@forks
def test_a_forked_child_starts_its_own_threads() -> None:
    expected = _counted(10)
    with ProcessPoolExecutor(2, multiprocessing.get_context("fork")) as pool:
        assert list(pool.map(_counted, [10, 10], timeout=120)) == [expected] * 2
        with pytest.raises(wazir.InputError, match="negative"):
            pool.submit(wazir.max, -1).result()


@forks
def test_a_forked_child_does_not_wait_for_an_inherited_iterator() -> None:
    endless = wazir.placements(12)
    next(endless)
    if (child := os.fork()) == 0:
        try:
            next(endless)
        except wazir.InputError:
            os._exit(0)
        finally:
            os._exit(1)
    assert os.waitpid(child, 0)[1] == 0 and next(endless)


def test_work_under_way_does_not_hold_up_the_exit() -> None:
    code = "import wazir; endless = wazir.placements(12); next(endless)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")


def test_work_past_ulimit_is_refused() -> None:
    code = "import wazir; print(wazir.count(11, 'Q', k='n', threads=64)); wazir.count(44)"
    command = ["sh", "-c", 'ulimit -v 400000; exec "$0" -c "$1"', sys.executable, code]
    done = subprocess.run(command, capture_output=True, timeout=120)
    assert done.stdout == b"2680\n" and b"wazir.LimitError" in done.stderr


def test_the_command_leaves_an_ignored_ctrl_c_ignored() -> None:
    command = ["sh", "-c", 'trap "" INT; exec "$0" max', *SCRIPT]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdin and child.stdout
        child.stdin.write(b"7\n")
        child.stdin.flush()
        assert child.stdout.readline() == b"25\n"
        child.send_signal(signal.SIGINT)
        assert child.communicate(b"8 9\n", timeout=120)[0] == b"32\n41\n"


@pytest.mark.parametrize("command", [SCRIPT, MODULE])
def test_the_command(command: list[str]) -> None:
    def run(arguments: str, given: str = "") -> tuple[int, str]:
        words = command + arguments.split()
        done = subprocess.run(words, input=given, capture_output=True, text=True)
        assert "Traceback" not in done.stderr
        return done.returncode, done.stdout

    assert run("max", "7 8") == (0, "25\n32\n")
    assert run("--version") == (0, f"wazir {wazir.__version__}\n")
    assert run("check --board -", "@@") == (1, "")
    assert run("max -3") == run("max --what") == (2, "")
    assert run("count 12 -p knight --memory 1M") == (3, "")
    assert run("export 3 --format cnf -k 2") == (0, wazir.export(3, format="cnf", k=2))
    assert run("list 5 --sample 1 --seed 9") == (0, f"{wazir.sample(5, seed=9)[0]}\n")
    with open("/dev/full", "w") as full:
        assert subprocess.run([*command, "max", "3"], stdout=full).returncode == 4


@pytest.mark.parametrize(
    ("ending", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (0, 0)]
)
def test_a_signal_or_a_closed_pipe_ends_the_command(ending: int, status: int) -> None:
    pipe = subprocess.PIPE
    with subprocess.Popen([*SCRIPT, "max", "1..999999999999"], stdout=pipe, stderr=pipe) as child:
        assert child.stdout and child.stdout.readline() == b"1\n"
        if ending:
            child.send_signal(ending)
        else:
            child.stdout.close()
            child.stdout = None
        _, said = child.communicate(timeout=120)
    assert (child.returncode, said) == (status, b"error: interrupted\n" if ending else b"")
