"""python3 calls_check.py PATHSCOPE

Checks wrap, position, idle and answer_check in each scripting language. The modes of its program:

play     Prints the trace of PLAY, and sets no frame. Agent 7 asks for a path in frame 1, stands at
         (5, 5) until frame 99, and then walks 1 a frame. A door shuts in frame 103, and from frame
         105 on the agent is idle.
queue    Prints the trace of a correct game in a row of 9 cells, whose searches answer later. In
         frame 0, agents 1 and 2 ask for a path from end to end. The request of 1 is dropped. 2 gets
         its path in frame 200, and only then walks. A door shuts in frame 290, somebody asks in
         291, and it opens in 292, so that the answer in 293 leads through it. A last request waits
         while the same map is set again. Then a function that stores its path is called twice.
asserts  Checks what is particular to the language, by itself.
check    Answers with the start and the goal, or with no path where the start is a wall.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
RECORDERS = HERE.parents[2] / "src" / "recorders"
PLAY = [
    {"pathscope_trace": 3, "new_run": True, "frame": 0, "cell_size": 10, "map": ["...", "..."]},
    {"frame": 0, "agent": 7, "at": [5, 5]},
    {"pathscope_trace": 3, "frame": 1, "agent": 7, "start": [5, 5], "goal": [25, 5],
     "cell_size": 10},
    {"path": [[5, 5], [15, 5], [25, 5]]},
    {"frame": 60, "agent": 7, "at": [5, 5]},
    {"frame": 100, "agent": 7, "at": [6, 5]},
    {"frame": 101, "agent": 7, "at": [7, 5]},
    {"frame": 103, "agent": 7, "at": [9, 5]},
    {"frame": 103, "edits": [[1, 1, 0]]},
    {"frame": 105, "agent": 7, "at": [11, 5]},
    {"frame": 105, "agent": 7, "idle": True},
]
QUERIES = [{"pathscope_trace": 3, "map": ["..", "#."], "start": start, "goal": [1, 0]}
           for start in ([0, 0], [0, 1])]
ANSWERS = [
    {"open": [0, 0], "parent": None, "g": 0, "h": 1}, {"expand": [0, 0]},
    {"path": [[0, 0], [1, 0]]}, {"path": None},
]


def lines_of(text: str) -> list[Any]:
    lines = [json.loads(line) for line in text.splitlines() if line.startswith("{")]
    return [{key: value for key, value in line.items()
             if key not in ("search", "seconds", "offset")} for line in lines]


def run(command: list[str]) -> str:
    ran = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert ran.returncode == 0, (command, ran.stdout[:3000], ran.stderr[:3000])
    return ran.stdout


def check_answers(command: list[str]) -> None:
    """Each query waits for the answer to the one before, which must therefore be flushed."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          text=True) as program:
        assert program.stdin and program.stdout
        text = ""
        for count, query in enumerate(QUERIES, 1):
            print(json.dumps(query), file=program.stdin, flush=True)
            while text.count('"path"') < count:
                line = program.stdout.readline()
                assert line, text
                text += line
    assert program.returncode == 0 and lines_of(text) == ANSWERS, text


def check_queue(pathscope: str, trace: Path) -> None:
    audit = json.loads(run([pathscope, "audit", str(trace), "--json"]))
    assert audit["findings"] == [], audit["findings"]
    lines = lines_of(trace.read_text(encoding="utf-8"))
    assert [len(line["path"]) for line in lines if line.get("path")] == [9, 9], lines
    assert [(line["frame"], line["agent"]) for line in lines if "idle" in line] == [
        (60, 1), (60, 2)], lines


def main(pathscope: str) -> None:
    os.environ.update(PYTHONPATH=str(RECORDERS), LUA_PATH=f"{RECORDERS}/?.lua")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder
        shutil.copy(HERE / "calls.lua", f"{folder}/main.lua")
        Path(folder, "conf.lua").write_text(
            "function love.conf(t) t.modules = {timer = true} end", encoding="utf-8")
        commands = {"node": ["node", f"{HERE}/calls.js"],
                    "python": [sys.executable, "-B", f"{HERE}/calls.py"],
                    "lua5.1": ["lua5.1", f"{HERE}/calls.lua"],
                    "lua5.4": ["lua5.4", f"{HERE}/calls.lua"], "love": ["love", folder]}
        for name, command in commands.items():
            trace = run([*command, "play"])
            assert lines_of(trace) == PLAY, trace
            Path(folder, "trace").write_text(trace, encoding="utf-8")
            assert json.loads(run([pathscope, "profile", f"{folder}/trace", "--json"]))[
                "errors"] == []
            Path(folder, "trace").write_text(run([*command, "queue"]), encoding="utf-8")
            check_queue(pathscope, Path(folder, "trace"))
            run([*command, "asserts"])
            check_answers([*command, "check"])
            print(name)


if __name__ == "__main__":
    main(*sys.argv[1:])
