"""python3 mishaps_check.py PATHSCOPE csharp|javascript|python|gdscript

Checks that one language's recorder loses nothing when things go wrong. The modes of its program:

values   A search without a world, with states, goals and a point. Then one in pixels, with infinite
         and huge costs, a link out of a wall, half an emoji and an H that is NaN.
throws   A search opens and expands its start, and throws. Nothing catches that.
hangs    It goes on expanding the start, until it is killed.
stalls   It hangs without calling the recorder.

A mode that ends in "later" writes later.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from check import command_for, compile_csharp, read_lines, run


def audit(pathscope: str, trace: Path) -> Any:
    ran = subprocess.run([pathscope, "audit", str(trace), "--json"], capture_output=True, text=True,
                         check=False)
    assert ran.returncode <= 1, ran.stderr
    return json.loads(ran.stdout)


def check_values(pathscope: str, trace: Path) -> None:
    header, *events = read_lines(trace)[:4]
    assert (header["goals"], header["goal_radius"]) == ([[9, 9, 9], [0, 0, 1.5]], 0.5), header
    assert not {"map", "graph", "moves", "costs", "corner_cutting"} & header.keys(), header
    assert events == [
        {"open": [0, 0, 0], "parent": None, "g": 2, "h": 1.5, "state": 0, "search": 1},
        {"expand": [0, 0, 0], "state": 0, "search": 1},
        {"open": [0, 0, 1.5], "parent": [0, 0, 0], "g": 3.5, "h": 0, "state": "late",
         "point": [1, 2, 3], "search": 1}], events
    assert len(audit(pathscope, trace)["searches"]) == 2
    second = trace.with_name("second")
    second.write_bytes(b"".join(trace.read_bytes().splitlines(True)[5:]))
    assert json.loads(run(pathscope, "solve", second, "--json"))["path"] == [[0, 0], [1, 0]]
    assert run(pathscope, "convert", second, "-").split() == ["SG###"]


def check_failures(pathscope: str, folder: Path, programs: dict[str, list[object]]) -> None:
    """The programs run side by side, since each that hangs takes a second."""
    running = {name: subprocess.Popen([*map(str, command), str(folder / name)],
                                      stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
               for name, command in programs.items()}
    try:
        for name, process in running.items():
            trace, wanted = folder / name, 1 if name == "stalls" else 3
            for _ in range(3000):
                if trace.exists() and trace.read_bytes().count(b"\n") >= wanted:
                    break
                time.sleep(0.02)
            process.kill()
            process.wait()
            assert trace.read_bytes().count(b"\n") >= wanted, name
            causes = [finding.get("cause") for finding in audit(pathscope, trace)["findings"]]
            if name.startswith("hangs"):
                assert "closed-set-broken" in causes, (name, causes)
            else:
                assert causes == ["never-ended"], (name, causes)
            print(f"{name}: {causes[0]}")
    finally:
        for process in running.values():
            process.kill()


def main(pathscope: str, language: str) -> None:
    modes = ["throws", "hangs", "stalls"]
    if language in ("csharp", "javascript"):
        modes += ["throws-later", "hangs-later"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        command = command_for(language, "mishaps", folder)
        run(*command, "values", folder / "values")
        check_values(pathscope, folder / "values")
        programs = {mode: [*command, mode] for mode in modes}
        if language == "csharp":
            (folder / "alone").mkdir()
            alone = compile_csharp("Mishaps", folder / "alone", "-define:NO_THREADS")
            programs["hangs-without-threads"] = ["mono", alone, "hangs-later"]
        check_failures(pathscope, folder, programs)


if __name__ == "__main__":
    main(*sys.argv[1:])
