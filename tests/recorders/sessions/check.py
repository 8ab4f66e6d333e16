"""python3 check.py PATHSCOPE csharp|javascript|python|gdscript

Plays the same session in one language, in each mode, and checks what pathscope reads from it.

The map is 9x5 with y upward from -2, and x from -4. A wall at x = 0 has one door, at (0, 0), which
is shut in frames 5 to 9, 15 to 19 and so on. In each of 40 frames, agents 0, 1 and 2 search from
(-4, agent - 1) to (4, agent). The search of agent 0 ends a frame late, after newer edits.

The mode "shuffled" instead mixes edits, new maps, beginnings and ends at random, on a row of four
cells. Each search is named after the costs that the row had when it began.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
RECORDERS = HERE.parents[2] / "src" / "recorders"
SEARCHES = 120
Line = dict[str, Any]


def run(*command: object) -> str:
    ran = subprocess.run([str(word) for word in command], capture_output=True, text=True,
                         timeout=300, check=False)
    assert ran.returncode == 0, (command, ran.stdout[:3000], ran.stderr[:3000])
    return ran.stdout


def compile_csharp(name: str, folder: Path, *flags: str) -> Path:
    program = folder / f"{name}.exe"
    run("mcs", "-warnaserror", "-langversion:4", *flags, f"-out:{program}", HERE / f"{name}.cs",
        HERE / "GatedWriter.cs", RECORDERS / "PathscopeRecorder.cs")
    return program


def command_for(language: str, name: str, folder: Path) -> list[object]:
    if language == "csharp":
        return ["mono", compile_csharp(name.title(), folder)]
    if language == "javascript":
        return ["node", HERE / f"{name}.js"]
    if language == "python":
        return ["env", f"PYTHONPATH={RECORDERS}", sys.executable, "-B", HERE / f"{name}.py"]
    for script in (HERE / f"{name}.gd", RECORDERS / "pathscope_recorder.gd"):
        (folder / script.name).write_bytes(script.read_bytes())
    (folder / "project.godot").touch()
    return ["env", f"HOME={folder}", "godot3-server", "--path", folder, "-s", f"{name}.gd"]


def is_shut(frame: int) -> bool:
    return frame // 5 % 2 == 1


def check_lines(lines: list[Line], mode: str) -> list[Line]:
    """Returns the headers."""
    headers: list[Line] = []
    door = 1
    dropped_details = ended = 0
    # The door and the count of events of each search that is running, by its id.
    doors: dict[int, int] = {}
    events: dict[int, int] = {}
    for line in lines:
        if "pathscope_trace" in line:
            assert ("map" in line) == (not headers), line
            for x, y, door in line.get("edits", []):
                assert (x, y) == (0, 0), line
            assert door == (0 if is_shut(line["frame"]) else 1), line
            assert line["goal"] == [4, line["agent"]] and line["name"] == 'a "b"\t\\', line
            headers.append(line)
            assert line["search"] not in doors, line
            doors[line["search"]], events[line["search"]] = door, 0
        elif "path" in line:
            has_failed, count = doors.pop(line["search"]) == 0, events[line["search"]]
            assert (line["path"] is None) == has_failed and line["seconds"] >= 0, line
            is_wanted = mode != "summary" or has_failed or ended % 10 == 0
            assert (count > 0) == (is_wanted and not line.get("dropped")), line
            assert ("expanded" in line) == (count == 0), line
            if count == 0:
                assert line["expanded"] == 20 if has_failed else line["expanded"] > 20, line
            dropped_details += line.get("dropped", False)
            ended += 1
        else:
            events[line["search"]] += 1
    assert not doors, doors
    dropped = sum(header.get("dropped_searches", 0) for header in headers)
    assert len(headers) + dropped == SEARCHES, (len(headers), dropped)
    assert (dropped > 0) == (dropped_details > 0) == (mode == "drops"), (dropped, dropped_details)
    assert len({(header["frame"], header["agent"]) for header in headers}) == len(headers)
    return headers


def check_shuffled(lines: list[Line]) -> None:
    headers = [line for line in lines if "pathscope_trace" in line]
    assert len(headers) > 300 and any("edits" in header for header in headers)
    costs: list[int] = []
    for header in headers:
        if "map" in header:
            costs = [int(cost) for cost in header["map"][0]]
        for x, _, cost in header.get("edits", []):
            costs[x] = int(cost)
        assert "".join(map(str, costs)) == header["name"], header


def read_lines(trace: Path) -> list[Line]:
    text = trace.read_text(encoding="utf-8", errors="replace")
    return [json.loads(line) for line in text.splitlines()]


def check_reports(pathscope: str, trace: Path, headers: list[Line]) -> None:
    profile = json.loads(run(pathscope, "profile", trace, "--json"))
    assert profile["searches"] == len(headers), profile
    causes = {finding["cause"]: finding["searches"] for finding in profile["findings"]}
    assert causes["unreachable-goal"] == sum(is_shut(h["frame"]) for h in headers), causes
    for worst in profile["worst_frames"]:
        assert worst["searches"] == sum(h["frame"] == worst["frame"] for h in headers), worst
    audit = json.loads(run(pathscope, "audit", trace, "--json"))
    assert len(audit["searches"]) == len(headers)
    assert all(finding["severity"] != "error" for finding in audit["findings"]), audit["findings"]


def main(pathscope: str, language: str) -> None:
    modes = ["full", "summary", "slow"]
    if language in ("csharp", "javascript"):
        modes += ["later", "drops"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        command = command_for(language, "session", folder)
        for mode in modes:
            trace = folder / f"{mode}.jsonl"
            run(*command, mode, trace)
            lines = read_lines(trace)
            headers = check_lines(lines, mode)
            check_reports(pathscope, trace, headers)
            print(f"{mode}: {len(headers)} searches in {len(lines)} lines")
        run(*command, "shuffled", folder / "shuffled.jsonl")
        check_shuffled(read_lines(folder / "shuffled.jsonl"))
        if language == "csharp":
            print(run("mono", compile_csharp("Promises", folder)), end="")


if __name__ == "__main__":
    main(*sys.argv[1:])
