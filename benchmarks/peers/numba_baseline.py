"""Direct, die-by-die Numba baseline. Usage: numba_baseline.py WORKLOAD TRIALS THREADS"""
import json
import sys
import time
from collections.abc import Callable

import numpy as np
from numba import njit, prange, set_num_threads, uint64 as u64

Stream = tuple[int, int, int, int]
BINS, BLOCK = 8200, 1 << 16
CRITICAL, SPECIAL, SUCCESS, FAILURE, SPECIAL_FAILURE, FUMBLE = range(6)
LOWEST = -64  # the chance in row 0 of GRADES


def grade(c: int, r: int) -> int:
    f = 100 - min(max(c, 0), 100)
    if r <= min(max(c, 5), 95):
        return CRITICAL if r <= max(1, (c + 10) // 20) else SPECIAL if r <= max(1, (c + 2) // 5) else SUCCESS
    if r > 100 - max(1, (f + 10) // 20):
        return FUMBLE
    return SPECIAL_FAILURE if r > 100 - max(1, (f + 2) // 5) else FAILURE


GRADES = np.array([[grade(c + LOWEST, r) for r in range(101)] for c in range(256)], np.uint8)
TEACHER = np.array([90, 70, 50, 0, -30, -60])[GRADES[40 - LOWEST]]
BONUS = np.array([0, 0, 0, -3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3])
POWER = np.array([0, 2, 3, 5, 6, 7, 9])


@njit(error_model="numpy")
def die(g: Stream, sides: int) -> tuple[Stream, int]:
    """Return (new state, 1..sides): xoshiro256++ and Lemire's unbiased method.

    The state is a tuple, so it stays in registers; np.random is several times slower."""
    a, b, c, d = g
    n = u64(sides)
    while True:
        x = a + d
        x = (x << u64(23) | x >> u64(41)) + a
        t = b << u64(17)
        c ^= a; d ^= b; b ^= c; a ^= d; c ^= t
        d = d << u64(45) | d >> u64(19)
        m = (x >> u64(32)) * n
        if m & u64(0xFFFFFFFF) >= u64(1 << 32) % n:
            return (a, b, c, d), np.int64(m >> u64(32)) + 1


@njit(inline="always")
def record(h: np.ndarray, metric: int, v: int) -> None:
    h[metric, u64(min(v, BINS - 1))] += 1


@njit
def chain(g: Stream, n: int, h: np.ndarray) -> None:
    for _ in range(n):
        passed = 0
        while passed < 5:
            g, r = die(g, 100)
            if r < 10 * (passed + 1):
                break
            passed += 1
        record(h, 0, 50 if passed == 5 else 0)
        record(h, 1, passed)


@njit
def library(g: Stream, n: int, h: np.ndarray) -> None:
    for _ in range(n):
        weeks, attempts, r = 0, 0, 100
        while r > 30:
            g, d = die(g, 10)
            weeks += max(1, d - 2)
            attempts += 1
            g, r = die(g, 100)
        record(h, 0, weeks)
        record(h, 1, attempts)


@njit
def research(g: Stream, n: int, h: np.ndarray) -> None:
    for _ in range(n):
        s, p, attempts = 45, 0, 0
        while True:
            g, r = die(g, 100)
            c = s + 10 - 30 + TEACHER[r] - p
            g, r = die(g, 100)
            result = GRADES[u64(c - LOWEST), r]
            attempts += 1
            start, left = s, 80
            while left >= start:  # floor(80 / s) rolls
                g, r = die(g, 100)
                s += r > min(s, 99)
                left -= start
            if result <= SUCCESS:
                break
            p = 0
            for _ in range(result - FAILURE):  # 0, 1 or 2 dice
                g, r = die(g, 6)
                p += r
        if result == SPECIAL:
            g, r = die(g, 3)
            r += 3
        else:
            g, r = die(g, 6)
            r += 6 * (result == CRITICAL)
        record(h, 0, 80 * attempts)
        record(h, 1, attempts)
        record(h, 2, 14 + r)
        record(h, 3, s)


@njit
def knapsack(book: np.ndarray, slots: int) -> int:
    best = POWER[1] * np.minimum(np.arange(slots + 1), book[1])
    for l in range(2, 7):
        for _ in range(min(book[l], slots // l)):
            for w in range(slots, l - 1, -1):
                best[w] = max(best[w], best[w - l] + POWER[l])
    return best[slots]


@njit
def build(g: Stream, n: int, h: np.ndarray) -> None:
    book, pending = np.zeros(7, np.int64), np.zeros(20, np.uint32)
    memo = np.zeros((14, 14, 7, 5, 4, 3, 3), np.uint8)  # knapsack answers by capped book
    for _ in range(n):
        total, low, waiting = 0, 6, 0
        for _ in range(4):
            g, r = die(g, 6)
            total, low = total + r, min(low, r)
        intel = total - low
        book[:] = 0
        book[1] = 5
        for _ in range(10):
            kept = 0
            for i in range(waiting):
                l = pending[u64(i)]
                g, r = die(g, 20)
                ok = r + l <= intel
                book[l] += ok; pending[u64(kept)] = l; kept += not ok
            for _ in range(2):
                g, new = die(g, 6)
                g, r = die(g, 20)
                ok = r + new <= intel
                book[new] += ok; pending[u64(kept)] = new; kept += not ok
            waiting = kept
        slots = max(0, BONUS[intel] + 10)
        key = (slots, min(book[1], 13), min(book[2], 6), min(book[3], 4),
               min(book[4], 3), min(book[5], 2), min(book[6], 2))
        if memo[key] == 0:
            memo[key] = knapsack(book, slots)
        record(h, 0, memo[key])
        record(h, 1, 25 - waiting)


WORKLOADS = {
    "chain": (chain, ["damage", "stages"]),
    "library": (library, ["weeks", "attempts"]),
    "research": (research, ["hours", "attempts", "manifest", "skill"]),
    "build": (build, ["power", "known"]),
}


def prepare(workload: str, threads: int) -> Callable[[int], np.ndarray]:
    """Compile, then return a function from a trial count to the histograms."""
    loop, metrics = WORKLOADS[workload]
    set_num_threads(threads)

    @njit(parallel=True)
    def run(trials: int, seeds: np.ndarray, h: np.ndarray) -> None:  # one stream per block: the result does not depend on threads
        for t in prange(len(h)):
            for b in range(t, len(seeds), len(h)):
                g = (seeds[b, 0], seeds[b, 1], seeds[b, 2], seeds[b, 3])
                loop(g, min(BLOCK, trials - b * BLOCK), h[t])

    def simulate(trials: int) -> np.ndarray:
        seeds = np.random.PCG64(1).random_raw((-(-trials // BLOCK), 4))
        h = np.zeros((threads, len(metrics), BINS), np.int64)
        run(trials, seeds, h)
        return h.sum(axis=0)

    simulate(1)
    return simulate


if __name__ == "__main__":
    workload, trials, threads = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    simulate = prepare(workload, threads)
    start = time.perf_counter()
    hist = simulate(trials)
    seconds = time.perf_counter() - start
    means = dict(zip(WORKLOADS[workload][1], hist @ np.arange(BINS) / trials))
    print(json.dumps(dict(workload=workload, trials=trials, threads=threads, seconds=seconds, means=means)))
