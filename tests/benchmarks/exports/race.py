"""Times the exported C#, JavaScript and Python in their own runtimes, on Moving AI's maps.

    race.py PATHSCOPE MAP... [--queries N] [--prices]

Each races a plain A* of its language. The heuristics alone race inside PathFinding.js and NetworkX.
A map needs its .scen file beside it, and the race fails if a cost differs from that file's.
With --prices, it prints the prices by which code_runtime.cpp chooses a setting.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
RULES = ["--costs", "1,sqrt2"]
MANY = 16
# The settings that prices are worked out from, by the name of their file.
SAMPLES = {
    "astar": "--algorithm astar",
    "astar_landmarks": f"--landmarks {MANY}",
    "jps": "--algorithm jps",
    "jps_landmarks": f"--algorithm jps --landmarks {MANY}",
}


class Result(NamedTuple):
    build_seconds: float
    query_seconds: float
    expansions: float


def write_course(level: Path, count: int, folder: Path) -> tuple[list[float], int]:
    """Writes the size, the cells and the queries. Returns the true costs and the free cells."""
    rows = level.read_text().split()[7:]
    listed = [line.split() for line in Path(f"{level}.scen").read_text().splitlines()[1:] if line]
    # A query without a path is listed with a cost of 0.
    listed = [query for query in listed if float(query[8]) > 0]
    queries = [listed[(2 * i + 1) * len(listed) // (2 * count)] for i in range(count)]
    cells = [int(symbol in ".GS") for row in rows for symbol in row]
    lines = [f"{len(rows[0])} {len(rows)}", " ".join(map(str, cells))]
    (folder / "course").write_text("\n".join(lines + [" ".join(query[4:8]) for query in queries]))
    return [float(query[8]) for query in queries], sum(cells)


def export(program: str, level: Path, file: Path, flags: str, is_whole: bool) -> str:
    """Returns the flags of the setting that was written."""
    tunes = file.stem.startswith("tuned")
    words = ["tune", str(level), "--queries", "60", "--code"] if tunes else ["convert", str(level)]
    words += [str(file), *RULES, *flags.split(), *["--complete"] * is_whole]
    subprocess.run([program, *words], check=True, capture_output=True)
    if file.suffix == ".cs":
        file.write_text(f"namespace {file.stem} {{ {file.read_text()} }}")
    return file.read_text().partition("From pathscope: ")[2].splitlines()[0]


def run(command: list[str], folder: Path, true_costs: list[float]) -> dict[str, Result]:
    """A racer prints its name, the fields of Result, and the cost of each query."""
    packages = {"NODE_PATH": str(HERE.parents[2] / "build" / "node_modules")}
    out = subprocess.check_output(command, cwd=folder, env=os.environ | packages, text=True)
    results = {}
    for name, *words in map(str.split, out.splitlines()):
        numbers = list(map(float, words))
        if len(numbers) != 3 + len(true_costs) or any(
            abs(cost - true) > 1e-5 * true for cost, true in zip(numbers[3:], true_costs)
        ):
            sys.exit(f"The costs of {name} in {command[0]} differ from the true ones.")
        results[name] = Result(*numbers[:3])
    return results


def prices_of(results: dict[str, Result], suffix: str, free_cells: int) -> list[float]:
    """In nanoseconds, in the order of code_runtime.cpp."""
    prices = []
    for algorithm in ("astar", "astar" if suffix else "jps"):
        bare, guided = results[algorithm + suffix], results[f"{algorithm}_landmarks{suffix}"]
        each = bare.query_seconds / bare.expansions
        prices += [each, (guided.query_seconds / guided.expansions - each) / MANY]
    prices.append((guided.build_seconds - bare.build_seconds) / (MANY * free_cells))
    return [1e9 * price for price in prices]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("maps", nargs="+", type=Path)
    parser.add_argument("--queries", type=int, default=20)
    parser.add_argument("--prices", action="store_true")
    arguments = parser.parse_args()
    settings = SAMPLES if arguments.prices else {"astar": SAMPLES["astar"], "tuned": ""}
    prices: dict[str, list[list[float]]] = {}
    for level in arguments.maps:
        for extension, runtime in (("cs", ["mono", "race.exe"]),
                                   ("js", ["node", str(HERE / "racers.js")]),
                                   ("py", ["/usr/bin/python3", "-B", str(HERE / "racers.py")])):
            with tempfile.TemporaryDirectory() as scratch:
                folder = Path(scratch)
                # The compiled runtimes need more queries for a time that repeats.
                count = arguments.queries * (1 if extension == "py" else 5)
                true_costs, free_cells = write_course(level, count, folder)
                files = dict(settings)
                if extension != "cs":
                    files |= {f"{name}_heuristic": flags for name, flags in settings.items()
                              if "jps" not in name}
                written = {name: export(arguments.program, level, folder / f"{name}.{extension}",
                                        flags, "heuristic" not in name)
                           for name, flags in files.items()}
                if extension == "cs":
                    subprocess.run(["mcs", "-optimize", "-out:race.exe", str(HERE / "Racers.cs"),
                                    *(f"{name}.cs" for name in files)], cwd=folder, check=True)
                results = run(runtime + list(files), folder, true_costs)
            print(f"\n{level.name}, .{extension}, {count} queries: ms a query, speed-up, build ms")
            for name, (build, seconds, _) in results.items():
                print(f"  {name:26}{1000 * seconds:9.3f}"
                      f"{results['plain'].query_seconds / seconds:8.1f}x{1000 * build:9.0f}"
                      f"  {written.get(name, '')}", flush=True)
            for suffix in ("", "_heuristic"):
                if f"astar_landmarks{suffix}" in results:
                    measured = prices_of(results, suffix, free_cells)
                    prices.setdefault(extension + suffix, []).append(measured)
    for form, by_map in prices.items():
        print(form, [round(statistics.median(column)) for column in zip(*by_map)])


if __name__ == "__main__":
    main()
