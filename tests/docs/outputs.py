"""python3 tests/docs/outputs.py PATHSCOPE [--refresh]

Runs the commands in the `console` blocks of the README and the docs, and compares what they print
with what the block shows. --refresh writes the new output into the pages instead.

Times may differ. A last line of "..." stands for the rest of the output, after a blank line.
The commands run beside the files in this folder, and see the checkout's `tests`.
"""

import difflib
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
COMMAND = re.compile(r"^\$ (?:build/)?pathscope (.*)\n((?:(?!\$ |```).*\n)*)", re.MULTILINE)
BLOCK = re.compile(r"^```console\n.*?^```", re.MULTILINE | re.DOTALL)
TIME = re.compile(r"\d[\d,.]* (?:ns|µs|ms|s)\b")


def output_for(pathscope: Path, folder: Path, arguments: str, shown: str) -> str:
    """Returns what the block should show, which is `shown` if only its times differ."""
    printed = subprocess.run([str(pathscope), *shlex.split(arguments)], cwd=folder, text=True,
                             stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False).stdout
    paragraphs, count = printed.split("\n\n"), shown.count("\n\n") + 1
    if shown.endswith("\n...\n") and len(paragraphs) > count:
        printed = "\n\n".join(paragraphs[:count]) + "\n...\n"
    return shown if TIME.sub("", printed) == TIME.sub("", shown) else printed


def main(pathscope: Path, refreshes: bool) -> int:
    commands = stale = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(shutil.copytree(HERE, Path(name) / "docs"))
        (folder / "tests").symlink_to(ROOT / "tests")

        def rerun(command: "re.Match[str]") -> str:
            nonlocal commands
            commands += 1
            first_line = command[0].removesuffix(command[2])
            return first_line + output_for(pathscope, folder, command[1], command[2])

        for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
            old = page.read_text(encoding="utf-8")
            new = BLOCK.sub(lambda block: COMMAND.sub(rerun, block[0]), old)
            if new == old:
                continue
            stale += 1
            sys.stdout.writelines(difflib.unified_diff(
                old.splitlines(True), new.splitlines(True), page.name, "what is printed", n=1))
            if refreshes:
                page.write_text(new, encoding="utf-8")
    print(f"{commands} commands were run, and {stale} pages were stale.")
    return 1 if commands == 0 or (stale and not refreshes) else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:] == ["--refresh"]))
