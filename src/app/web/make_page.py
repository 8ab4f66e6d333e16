"""Joins the page, its scripts and the program into one HTML file.

make_page.py OUT.html PAGE.html ICON.svg PROGRAM.wasm.gz SCRIPT.js...
"""

import base64
import sys
from pathlib import Path


def main(out: Path, page: Path, icon: Path, program: Path, *scripts: Path) -> None:
    code = "\n".join(script.read_text(encoding="utf-8") for script in scripts)
    if "</script" in code.lower() or "<!--" in code:
        sys.exit("A script holds text that would end its element.")
    parts = {
        "@ICON@": base64.b64encode(icon.read_bytes()).decode(),
        "@PROGRAM@": base64.b64encode(program.read_bytes()).decode(),
        "@SCRIPTS@": code,
    }
    text = page.read_text(encoding="utf-8")
    for mark, part in parts.items():
        text = text.replace(mark, part)
    out.write_bytes(text.encode())


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
