"""Vectorised NumPy baseline. Usage: numpy_baseline.py WORKLOAD TRIALS THREADS

Each workload plays a batch of trials die by die, drops finished trials as it
goes, and adds to one histogram per metric. Narrow integers keep it in cache."""
import json
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

BINS, BATCH = 8200, 1 << 16
CRITICAL, SPECIAL, SUCCESS, FAILURE, SPECIAL_FAILURE, FUMBLE = range(6)
LOWEST = -64  # the chance in row 0 of GRADES


def grade(c: int, r: int) -> int:
    f = 100 - min(max(c, 0), 100)
    if r <= min(max(c, 5), 95):
        return CRITICAL if r <= max(1, (c + 10) // 20) else SPECIAL if r <= max(1, (c + 2) // 5) else SUCCESS
    if r > 100 - max(1, (f + 10) // 20):
        return FUMBLE
    return SPECIAL_FAILURE if r > 100 - max(1, (f + 2) // 5) else FAILURE


GRADES = np.array([[grade(c + LOWEST, r) for r in range(101)] for c in range(256)], np.int8)
TEACHER = np.array([90, 70, 50, 0, -30, -60], np.int16)[GRADES[40 - LOWEST]]
BONUS = np.array([0, 0, 0, -3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3])
POWER = [0, 2, 3, 5, 6, 7, 9]


def die(g: np.random.Generator, sides: int, shape: int | tuple[int, int]) -> np.ndarray:
    return g.integers(1, sides + 1, shape, np.int16)  # int8 is slower: it rejects more draws


def record(h: np.ndarray, values: np.ndarray) -> None:
    counts = np.bincount(values)
    h[:len(counts)] += counts


def chain(g: np.random.Generator, n: int, h: np.ndarray) -> None:
    for stage in range(1, 6):  # survivors are all alike, so only their number is kept
        alive = np.count_nonzero(die(g, 100, n) >= 10 * stage)
        h[0, 0] += n - alive
        h[1, stage - 1] += n - alive
        n = alive
    h[0, 50] += n
    h[1, 5] += n


def library(g: np.random.Generator, n: int, h: np.ndarray) -> None:
    weeks, attempts = np.zeros(n, np.int16), 0
    while n:
        weeks += np.maximum(1, die(g, 10, n) - 2)
        attempts += 1
        done = die(g, 100, n) <= 30
        record(h[0], weeks.compress(done))
        weeks = weeks.compress(~done)
        h[1, attempts] += n - len(weeks)
        n = len(weeks)


def research(g: np.random.Generator, n: int, h: np.ndarray) -> None:
    s, p, attempts = np.full(n, 45, np.int16), np.zeros(n, np.int16), 0
    while n:
        c = s + (10 - 30) + TEACHER.take(die(g, 100, n)) - p
        result = GRADES.take((c - LOWEST) * 101 + die(g, 100, n))
        attempts += 1
        rolls = 80 // s
        for k in range(rolls.max()):
            s += (die(g, 100, n) > np.minimum(s, 99)) & (k < rolls)
        done = result <= SUCCESS
        won = result.compress(done)
        h[0, 80 * attempts] += len(won)
        h[1, attempts] += len(won)
        for kind, sides, add in (CRITICAL, 6, 6), (SPECIAL, 3, 3), (SUCCESS, 6, 0):
            record(h[2], 14 + add + die(g, sides, np.count_nonzero(won == kind)))
        record(h[3], s.compress(done))
        s, result, n = s.compress(~done), result.compress(~done), n - len(won)
        p = np.zeros(n, np.int16)
        for worst in SPECIAL_FAILURE, FUMBLE:
            hurt = np.flatnonzero(result >= worst)
            p[hurt] += die(g, 6, len(hurt))


def build(g: np.random.Generator, n: int, h: np.ndarray) -> None:
    d = die(g, 6, (4, n))
    intel = d.sum(axis=0, dtype=np.int16) - d.min(axis=0)
    book = np.zeros((7, n), np.int8)  # book[l] counts the spells of level l
    book[1] = 5
    for spell in range(20):  # spells are independent: follow each through its checks
        level = die(g, 6, n)
        need = intel - level
        known = die(g, 20, n) <= need
        waiting = np.flatnonzero(~known)
        need = need.take(waiting)
        for _ in range(9 - spell // 2):
            failed = np.flatnonzero(die(g, 20, len(need)) > need)
            waiting, need = waiting.take(failed), need.take(failed)
        level[waiting] = 0
        for l in range(1, 7):
            book[l] += level == l
    # Bounded knapsack, all trials at once: best[w] is the most power within w slots.
    best = POWER[1] * np.minimum(np.arange(14, dtype=np.int8)[:, None], book[1])
    for l in range(2, 7):
        for k in range(13 // l):
            np.maximum(best[l:], best[:-l] + (book[l] > k) * np.int8(POWER[l]), out=best[l:])
    record(h[0], best[BONUS.take(intel) + 10, np.arange(n)])
    record(h[1], book.sum(axis=0, dtype=np.int8))


WORKLOADS = {
    "chain": (chain, ["damage", "stages"]),
    "library": (library, ["weeks", "attempts"]),
    "research": (research, ["hours", "attempts", "manifest", "skill"]),
    "build": (build, ["power", "known"]),
}


def prepare(workload: str, threads: int) -> Callable[[int], np.ndarray]:
    """Return a function from a trial count to the histograms."""
    play, metrics = WORKLOADS[workload]

    def worker(t: int, trials: int) -> np.ndarray:  # one stream per batch: the result does not depend on threads
        h = np.zeros((len(metrics), BINS), np.int64)
        for first in range(t * BATCH, trials, threads * BATCH):
            play(np.random.Generator(np.random.SFC64(first)), min(BATCH, trials - first), h)
        return h

    def simulate(trials: int) -> np.ndarray:
        with ThreadPoolExecutor(threads) as pool:
            return sum(pool.map(worker, range(threads), [trials] * threads))

    return simulate


if __name__ == "__main__":
    workload, trials, threads = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    simulate = prepare(workload, threads)
    start = time.perf_counter()
    hist = simulate(trials)
    seconds = time.perf_counter() - start
    means = dict(zip(WORKLOADS[workload][1], hist @ np.arange(BINS) / trials))
    print(json.dumps(dict(workload=workload, trials=trials, threads=threads, seconds=seconds, means=means)))
