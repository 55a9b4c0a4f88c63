"""Labels 8-puzzles, fits a small model, searches with it, and compares it with the tables."""

import numpy as np
import numpy.typing as npt

import npdb

Array = npt.NDArray[np.float64]
Boards = npt.NDArray[np.int64]


def features(boards: Boards) -> Array:
    """For each two neighbouring cells, which tiles they hold."""
    flat = boards.reshape(len(boards), 9)
    pairs = [(0, 1), (1, 2), (3, 4), (4, 5), (6, 7), (7, 8), (0, 3), (1, 4), (2, 5), (3, 6), (4, 7), (5, 8)]
    columns = np.stack([81 * i + 9 * flat[:, a] + flat[:, b] for i, (a, b) in enumerate(pairs)], axis=1)
    table = np.zeros((len(boards), 81 * len(pairs)))
    np.put_along_axis(table, columns, 1, axis=1)
    return table


# Exact labels, for boards at every distance.
boards = npdb.generate("3x3", count=10000, distance=(0, 31), seed=1)
labels = npdb.distances(boards)

# Ridge regression.
x = features(boards)
weights = np.linalg.solve(x.T @ x + np.eye(x.shape[1]), x.T @ labels)


def model(boards: Boards) -> Array:
    return np.maximum(features(boards) @ weights, 0)


tests = npdb.generate("3x3", count=50, seed=2)
optima = npdb.distances(tests)
heuristics = {"model": model, "manhattan": "manhattan", "tables": "pdb:1,2,3,4/5,6,7,8"}
print("heuristic  expanded  too long by  proven")
for name, heuristic in heuristics.items():
    results = npdb.solve_many(tests, algorithm="astar", heuristic=heuristic, batch_size=8)
    expanded = np.mean([result.expanded for result in results])
    excess = np.mean([result.length for result in results] - optima)
    print(f"{name:9} {expanded:9.0f} {excess:12.2f} {sum(result.optimal for result in results):7}")
