"""Bad input raises a typed exception that names the cause."""

import pickle
import random
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import wazir
from wazir import CheckError, InputError, LimitError

NAMES = {**vars(wazir), "np": np, "Path": Path}


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        ("max(-3)", InputError, "'-3' is negative"),
        ("max('3x')", InputError, "a size looks like"),
        ("max('1..5')", InputError, "one size is needed"),
        ("max(10**10001)", LimitError, "10000"),
        ("max(1 << 10**8)", LimitError, "10000 digits"),
        ("max(2.5)", TypeError, "a board is a size"),
        ("max(None)", TypeError, "a board is a size"),
        ("max('')", InputError, "empty"),
        ("max([])", InputError, "empty"),
        ("max([3, 7])", InputError, "a row must be"),
        ("max(['...', '..'])", InputError, "row 2"),
        ("max([[0, 1]])", InputError, "free=0"),
        ("max(np.full((2, 2, 2), '.'))", InputError, "2 boards"),
        ("Board(np.array([[0, 256]]), free=0)", InputError, "not one mark"),
        ("Board(np.ma.masked_equal([[0, 1]], 1), free=0)", InputError, "not one mark"),
        ("Board([[0, float('nan')]], free=0)", InputError, "line 1"),
        ("max(Path('no such file'))", InputError, "can't read the board"),
        ("max(3, 'knigt')", InputError, "did you mean knight"),
        ("max(3, 'grasshopper')", InputError, "refused"),
        ("max(3, 4)", TypeError, "a piece is"),
        ("max(10**6, 'nightrider')", LimitError, "square by square"),
        ("max('@@')", InputError, "1,1 and the placed piece on 1,2 conflict"),
        ("max(3, threads=0)", InputError, "threads"),
        ("max(3, time_limit=float('nan'))", InputError, "time_limit"),
        ("max(3, memory='lots')", InputError, "500M"),
        ("max(3, torus=True)", TypeError, "torus"),
        ("max(10**9).placement()", LimitError, "pieces in a placement"),
        ("max(3).svg(layers='all')", InputError, "unknown layer"),
        ("Board(3, shape='sphere')", InputError, "'torus'"),
        ("Board(3, holes=[(0, 0)])", InputError, "count from 1"),
        ("Board(3, holes=(1, 2))", TypeError, "a square is"),
        ("Board(3, holes='a1')", TypeError, "list of squares"),
        ("Board(3, holes=['a1'], placed=['a1'])", InputError, "is a hole already"),
        ("Board(3, free=0)", InputError, "no marks"),
        ("dominate(3, targets=[])", InputError, "leave it out"),
        ("count(3, k=-1)", InputError, "negative"),
        ("count(3, k='most')", InputError, "max, min or each"),
        ("count(3, k='min')", InputError, "needs dominating"),
        ("export(3, format='lp', k='min')", InputError, "needs dominating"),
        ("count(3, total=True)", InputError, "needs dominating"),
        ("count(3, mod=0)", InputError, "modulus"),
        ("count(3, 'king', army='K')", InputError, "army"),
        ("count(3, army='K,Q', k=2)", InputError, "army"),
        ("count(3, parts=2)", InputError, "executor"),
        ("count(12, 'knight', memory='1M')", LimitError, "needs about"),
        ("count(17, 'knight', time_limit=0.01, memory='99G')", LimitError, "time limit"),
        ("count_part(3, index=0, parts=2)", InputError, "from 1"),
        ("merge([])", InputError, "part"),
        ("placements(3, k='each')", InputError, "for counts"),
        ("sample(3, n=-1)", InputError, "negative"),
        ("sample(3, seed=2**64)", InputError, "seed"),
        ("judge('@@')", CheckError, "conflict"),
        ("check('no such file')", InputError, "can't read the certificate"),
        ("number(3).find(10)", InputError, "numbered 1 to 9"),
        ("number(3).find(-1)", InputError, "negative"),
        ("number(10**9).tolist()", LimitError, "numbers in a table"),
        ("number('x.')", InputError, "without marks"),
        ("export(3, format='mps')", InputError, "dimacs, cnf, lp and opb"),
        ("export(3, format='lp', file='out.lp')", TypeError, "open text file"),
        ("graph(60, 'queen', memory='10M')", LimitError, "edges"),
    ],
)
def test_bad_input(call: str, kind: type[Exception], cause: str) -> None:
    with pytest.raises(kind) as raised:
        eval(call, NAMES)
    copy = pickle.loads(pickle.dumps(raised.value))
    assert type(copy) is kind and cause in str(copy)


@pytest.mark.filterwarnings("ignore::wazir.NotationWarning")
def test_random_arguments_never_panic() -> None:
    rng, answered = random.Random(1), 0
    junk: list[Any] = [0, 1, 3, -1, 2**64, 1.5, None, True, "", "é", "\0", "a1", "max", b"\xff"]
    junk += [[], [[]], [(1, 1)], (0, 2), "\ud800", "(9,9)", "K", "x.\n.@", [["."]], np.eye(2)]
    keywords = ["k", "mod", "army", "targets", "dominating", "distinct", "memory", "seed", "holes"]
    calls: list[Any] = [wazir.max, wazir.dominate, wazir.count, wazir.estimate, wazir.sample]
    for _ in range(3000):
        options = {key: rng.choice(junk) for key in rng.sample(keywords, rng.randrange(2))}
        call, piece = rng.choice([*calls, wazir.judge]), rng.choice(["W", "Q", rng.choice(junk)])
        try:
            call(rng.choice(junk), piece, time_limit=0.1, **options)
            answered += 1
        except (wazir.Error, TypeError, ValueError) as error:
            assert "fault" not in str(error)
    assert answered > 100
