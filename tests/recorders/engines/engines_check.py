"""python3 engines_check.py PATHSCOPE mono|dotnet|godot

Plays a game and a scene under one runtime, and checks what is written and what pathscope finds.

The game searches in cells and moves in tenths of one. Its cart stands until frame 99, moves for six
frames and then rests on purpose. Agent 7 gets a path and never moves. A cell shuts in frame 70.

The scene is three squares in an L and an island, which a fifth square joins in frame 400. Of its
agents only "jammed" does wrong: others stop short, rest, take a link or cannot reach their goal.

For dotnet, set DOTNET_ROOT to the folder of an SDK.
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
SOURCE = HERE.parents[2] / "src"
RECORDERS = SOURCE / "recorders"
Command = list[object]


def run(*command: object) -> str:
    ran = subprocess.run([str(word) for word in command], capture_output=True, text=True,
                         stdin=subprocess.DEVNULL, timeout=300, check=False)
    assert ran.returncode == 0 and "SCRIPT ERROR" not in ran.stderr, (command, ran)
    return ran.stdout


def compile_csharp(runtime: str, name: str, *more: Path) -> Command:
    sources = [HERE / f"{name}.cs", RECORDERS / "PathscopeRecorder.cs", *more]
    if runtime == "mono":
        run("mcs", "-warnaserror", "-langversion:4", f"-out:{name}.exe", *sources)
        return ["mono", f"{name}.exe"]
    root = Path(os.environ["DOTNET_ROOT"])
    framework = max(root.glob("shared/Microsoft.NETCore.App/*"))
    references = [f"-r:{file}" for file in root.glob("packs/*NETCore.App.Ref/*/ref/*/*.dll")]
    run(root / "dotnet", max(root.glob("sdk/*/Roslyn/bincore/csc.dll")), "-warnaserror",
        f"-out:{name}.dll", *references, *sources)
    options = {"framework": {"name": framework.parent.name, "version": framework.name},
               "configProperties": {"System.Globalization.Invariant": True}}
    Path(f"{name}.runtimeconfig.json").write_text(json.dumps({"runtimeOptions": options}))
    return [root / "dotnet", f"{name}.dll"]


def prepare(runtime: str) -> tuple[Command, Command]:
    """Returns the commands of the game and the scene."""
    if runtime != "godot":
        component = RECORDERS / "unity" / "PathscopeNavMeshRecorder.cs"
        return (compile_csharp(runtime, "OneCall"),
                compile_csharp(runtime, "UnityScene", HERE / "UnityMock.cs", component))
    for script in (*HERE.glob("*.gd"), RECORDERS / "pathscope_recorder.gd",
                   SOURCE / "package" / "godot" / "agent_watcher.gd"):
        shutil.copy(script, ".")
    Path("project.godot").touch()
    godot: Command = ["env", f"HOME={Path.cwd()}", "godot3-server", "--path", Path.cwd(), "-s"]
    return [*godot, "one_call.gd"], [*godot, "godot_scene.gd"]


def play(pathscope: Path, command: Command, stuck: str) -> list[dict[str, Any]]:
    trace = Path("pathscope.jsonl").resolve()
    run(*command, trace)
    profile = json.loads(run(pathscope, "profile", trace, "--json"))
    assert [(error["cause"], str(error.get("agent"))) for error in profile["errors"]] == [
        ("stuck", stuck)], profile
    return [json.loads(line) for line in trace.read_text().splitlines()]


def check_game(lines: list[dict[str, Any]]) -> None:
    cart = [line for line in lines if line.get("agent") == "cart"]
    assert [line["frame"] for line in cart if "at" in line] == [0, 60, 99, 102, 105, 165, 225], cart
    assert [line["frame"] for line in cart if "idle" in line] == [104], cart
    assert [line.get("agent") for line in lines if "start" in line] == ["cart", 7, None], lines
    assert [line for line in lines if "edits" in line] == [{"frame": 70, "edits": [[7, 1, 0]]}]
    assert all("seconds" in line and "expanded" not in line for line in lines if "path" in line)


def check_scene(lines: list[dict[str, Any]]) -> None:
    assert len([line for line in lines if "graph" in line]) == 2, lines
    results = [line for line in lines if "path" in line]
    assert [(len(line["path"]), line.get("status")) for line in results] == [
        (3, None), (3, None), (3, None), (2, "partial"), (2, "partial"), (2, None)], results
    assert not any("seconds" in line for line in results), results


def main() -> None:
    pathscope = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        game, scene = prepare(sys.argv[2])
        check_game(play(pathscope, game, "7"))
        check_scene(play(pathscope, scene, "jammed 2"))
        checked = json.loads(run(pathscope, "check", "--queries", 40, "--json", "--", *game))
        assert checked["queries"] >= 40 and checked["failures"] == 0, checked
    print("passed")


if __name__ == "__main__":
    main()
