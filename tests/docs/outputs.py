"""python3 tests/docs/outputs.py PATHSCOPE [--refresh]

Runs the commands in the `console` blocks of the README and the docs, and compares what they print
with what the block shows. --refresh writes the new output into the pages instead. It also checks
that each link leads to a file and a heading, and that each picture is used.

Times may differ. A block whose last line is "..." shows only some paragraphs of the output.
The commands see the checkout's `tests` and the example session, `siege.jsonl.zst`.
"""

import difflib
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMMAND = re.compile(r"^\$ (?:build/)?pathscope (.*)\n((?:(?!\$ |```).*\n)*)", re.MULTILINE)
BLOCK = re.compile(r"^```console\n.*?^```", re.MULTILINE | re.DOTALL)
TIME = re.compile(r"\d[\d,.]* (?:ns|µs|ms|s)\b")
LINK = re.compile(r"\]\((?!https?:)([^)# ]*)#?([^) ]*)\)")
HEADING = re.compile(r"^#+ (.*)", re.MULTILINE)
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors_of(page: Path) -> list[str]:
    """Returns the names that GitHub gives to the page's headings."""
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in HEADING.findall(page.read_text(encoding="utf-8"))]


def link_problems() -> list[str]:
    problems = []
    unused = set((ROOT / "docs" / "images").iterdir())
    for page in PAGES:
        for path, anchor in LINK.findall(page.read_text(encoding="utf-8")):
            target = (page.parent / path).resolve() if path else page
            unused.discard(target)
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                problems.append(f"{page.name}: the link to {path}#{anchor} leads nowhere.")
    return problems + [f"No page uses {picture.name}." for picture in sorted(unused)]


def excerpt_of(printed: str, shown: str) -> str:
    """Picks the paragraph that has the same first two words as each shown one, or its position."""
    paragraphs = printed.rstrip("\n").split("\n\n")
    picked = []
    for position, old in enumerate(shown.split("\n\n")):
        alike = [new for new in ["...", *paragraphs] if new.split()[:2] == old.split()[:2]]
        picked += alike[:1] or paragraphs[position:position + 1]
    return "\n\n".join(picked)


def output_for(pathscope: Path, folder: Path, arguments: str, shown: str) -> str:
    """Returns what the block should show, which is `shown` if only its times differ."""
    printed = subprocess.run([str(pathscope), *shlex.split(arguments)], cwd=folder, text=True,
                             stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False).stdout
    if shown.endswith("\n...\n"):
        printed = excerpt_of(printed, shown.removesuffix("\n...\n")) + "\n...\n"
    return shown if TIME.sub("", printed) == TIME.sub("", shown) else printed


def main(pathscope: Path, refreshes: bool) -> int:
    commands = stale = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "tests").symlink_to(ROOT / "tests")
        shutil.copy(ROOT / "src/app/window/project/siege.jsonl.zst", folder)

        def rerun(command: "re.Match[str]") -> str:
            nonlocal commands
            commands += 1
            first_line = command[0].removesuffix(command[2])
            return first_line + output_for(pathscope, folder, command[1], command[2])

        for page in PAGES:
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
    problems = link_problems()
    sys.stdout.writelines(problem + "\n" for problem in problems)
    return 1 if commands == 0 or problems or (stale and not refreshes) else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:] == ["--refresh"]))
