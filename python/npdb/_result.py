"""A search's result, with the fields of the program's records."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count, groupby, takewhile
from typing import Any

from ._boards import Tiles, board_handle, board_text, one_board
from ._library import lib, owned

# In the order of npdb_result_figure.
_FIGURES = (
    "length",
    "lower_bound",
    "initial_h",
    "expanded",
    "generated",
    "max_depth",
    "peak_stored",
    "peak_open",
    "threads",
    "cost",
    "cost_lower_bound",
    "table_bytes",
)
_MOST_DRAWN_MOVES = 100000  # NPDB_MOST_DRAWN_MOVES


@dataclass(frozen=True)
class Result:
    """doc/results.md describes the fields. One that does not apply is None."""

    width: int = field(repr=False)
    height: int = field(repr=False)
    board: str
    goal: str = field(repr=False)
    status: str
    length: int | None
    moves: str | None
    optimal: bool
    lower_bound: int | None
    cost: float | None
    cost_lower_bound: float | None = field(repr=False)
    solutions: list[str] | None = field(repr=False)
    best_moves: list[str] | None = field(repr=False)
    initial_h: float | None = field(repr=False)
    expanded: int | None = field(repr=False)
    generated: int | None
    max_depth: int | None = field(repr=False)
    peak_stored: int | None = field(repr=False)
    peak_open: int | None = field(repr=False)
    seconds: float
    setup_seconds: float = field(repr=False)
    algorithm: str | None
    heuristic: str | None
    threads: int | None = field(repr=False)
    table_bytes: int | None = field(repr=False)
    options: dict[str, str] = field(repr=False)
    iterations: list[dict[str, float]] | None = field(repr=False)
    improvements: list[dict[str, float]] | None = field(repr=False)
    message: str | None
    _blank_moves: str = field(repr=False)

    def svg(self) -> str:
        """The solution as one animated picture."""
        caption = self.status if self.length is None else f"{self.length:,} move{'s' * (self.length != 1)}"
        caption += f", cost {self.cost:g}" if self.cost != self.length else ""
        caption += ", optimal" * self.optimal
        slides = self.options.get("cost") == "multi-tile"
        tiles, wanted = one_board(self.board, None), one_board(self.goal, None, is_goal=True)
        with board_handle(tiles) as board, board_handle(wanted) as goal:
            arguments = (board, goal, self._blank_moves.encode(), slides, caption.encode())
            with owned(lib.npdb_free, lib.npdb_board_svg, *arguments) as text:
                return ctypes.string_at(text).decode()

    def _repr_svg_(self) -> str | None:
        return self.svg() if len(self._blank_moves) <= _MOST_DRAWN_MOVES else None


@dataclass(frozen=True)
class Style:
    """The options that shape a record."""

    notation: str
    run_lengths: bool
    iterations: bool

    def write(self, board: Tiles, moves: str) -> str:
        if self.notation == "numbers":
            return " ".join(map(str, _tiles_moved(board, moves)))
        moves = moves.translate(str.maketrans("ULRD", "DRLU")) if self.notation == "tile" else moves
        if not self.run_lengths:
            return moves
        runs = ((move, len(list(run))) for move, run in groupby(moves))
        return "".join(f"{move}{length}" if length > 1 else move for move, length in runs)


def _tiles_moved(board: Tiles, moves: str) -> list[int]:
    steps = {"U": -board.shape[1], "L": -1, "R": 1, "D": board.shape[1]}
    tiles = board.ravel().tolist()
    blank, moved = tiles.index(0), []
    for move in moves:
        tiles[blank] = tiles[blank + steps[move]]
        moved.append(tiles[blank])
        blank += steps[move]
    return moved


def _text(value: bytes | None) -> str | None:
    return None if value is None else os.fsdecode(value)


def _number(value: float) -> float | None:
    return None if value < 0 else int(value) if value.is_integer() else value


def _rows(getter: Callable[..., bool], handle: int, **columns: Any) -> list[dict[str, Any]]:
    cells = {name: kind() for name, kind in columns.items()}
    pointers = [ctypes.byref(cell) for cell in cells.values()]
    filled = takewhile(lambda index: getter(handle, index, *pointers), count())
    return [{name: cell.value for name, cell in cells.items()} for _ in filled]


def read_result(handle: int, board: Tiles, goal: str, style: Style) -> Result:
    real, whole, text = ctypes.c_double, ctypes.c_uint64, ctypes.c_char_p
    figures: dict[str, Any] = {name: _number(lib.npdb_result_get_real(handle, i)) for i, name in enumerate(_FIGURES)}
    pairs = _rows(lib.npdb_result_option, handle, name=text, value=text)
    options = {pair["name"].decode(): os.fsdecode(pair["value"]) for pair in pairs}
    found = takewhile(lambda moves: moves is not None, (lib.npdb_result_moves(handle, index) for index in count()))
    blank_moves = [moves.decode() for moves in found]
    solutions = [style.write(board, moves) for moves in blank_moves]
    best_moves = _text(lib.npdb_result_best_moves(handle))
    iterations = style.iterations and _rows(
        lib.npdb_result_iteration, handle, bound=real, expanded=whole, generated=whole
    )
    return Result(
        width=board.shape[1],
        height=board.shape[0],
        board=board_text(board),
        goal=goal,
        status=lib.npdb_status_name(lib.npdb_result_status(handle)).decode(),
        moves=solutions[0] if solutions else None,
        optimal=lib.npdb_result_optimal(handle),
        solutions=solutions if solutions and "all" in options else None,
        best_moves=None if best_moves is None else [style.write(board, move) for move in best_moves],
        seconds=lib.npdb_result_seconds(handle),
        setup_seconds=lib.npdb_result_setup_seconds(handle),
        algorithm=_text(lib.npdb_result_algorithm(handle)),
        heuristic=_text(lib.npdb_result_heuristic(handle)),
        options={**options, "notation": style.notation},
        iterations=iterations or None,
        improvements=_rows(lib.npdb_result_improvement, handle, seconds=real, generated=whole, cost=real) or None,
        message=_text(lib.npdb_result_message(handle)),
        _blank_moves=blank_moves[0] if blank_moves else "",
        **figures,
    )
