"""Measures how fast the odds are computed, compared with icepool. See docs/performance.md."""

import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from http.client import HTTPConnection
from urllib.parse import urlencode

import icepool

RUNS = 21
DUELS = {
    "The Harp, HP 48 and Luck 6 against HP 48": "book=harp&hero.dex=7&hero.hp=48&hero.luck=6&foe.dex=7&foe.hp=48",
    "Fighting Fantasy, 12/24/12 against 12/24": (
        "book=fighting-fantasy&hero.skill=12&hero.stamina=24&hero.luck=12&foe.skill=12&foe.stamina=24"
    ),
}
DICE: dict[str, Callable[[], icepool.Die]] = {
    "100d100": lambda: 100 @ icepool.d100,
    "100d20kh50": lambda: icepool.d20.highest(100, 50),
}


def time_request(server: HTTPConnection, path: str) -> tuple[float, dict]:
    """Returns the median time of a whole request in milliseconds, and its answer."""
    # Harp drops a connection that sat idle while icepool worked. The next request opens another.
    server.close()
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        server.request("GET", path, headers={"Accept": "application/json"})
        body = server.getresponse().read()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times), json.loads(body)


def report(server: HTTPConnection) -> None:
    for name, query in DUELS.items():
        ours, answer = time_request(server, f"/odds/fight?{query}")
        print(f"{name}: {ours:.1f} ms, for a chance of {answer['win_with_luck']:.4f}")
    for oracle in ["fights", "duels"]:
        with open(f"tests/data/{oracle}.json", encoding="utf-8") as file:
            queries = [urlencode(case["query"]) for case in json.load(file)["cases"]]
        times = sorted((time_request(server, f"/odds/fight?{query}")[0], query) for query in queries)
        print(f"{oracle}.json: median {times[len(times) // 2][0]:.1f} ms; slowest {times[-1][0]:.1f} ms, for {times[-1][1]}")
    for name, compute in DICE.items():
        ours, answer = time_request(server, f"/odds?dice={name}")
        start = time.perf_counter()
        die = compute()
        theirs = 1000 * (time.perf_counter() - start)
        assert abs(answer["mean"] - die.mean()) < 1e-9
        print(f"{name}: {ours:.1f} ms; icepool {icepool.__version__}, {theirs:.0f} ms; {theirs / ours:.0f} times faster")


def main() -> None:
    binary = os.path.join(os.environ.get("CARGO_TARGET_DIR", "target"), "release", "harp")
    with tempfile.TemporaryDirectory() as folder:
        command = [binary, "--listen", "127.0.0.1:0", "--db", os.path.join(folder, "harp.db")]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as harp:
            try:
                report(HTTPConnection(harp.stdout.readline().split("//")[1].strip()))
            finally:
                harp.terminate()


if __name__ == "__main__":
    main()
