"""python3 adapters_check.py PATHSCOPE

Audits each library through its adapter. Each program asks 40 queries on a map that changes between
them, and asserts that the library answers as it does without the adapter.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
# The error that each use must give, or None.
USES = {
    "pathfinding": {"four": None, "never": None, "one-wall": None, "always": None, "jps": None,
                    "breadth": None, "greedy": None, "weighted": None,
                    "no-clone": "false-no-path", "manhattan": "longer-path"},
    "easystar": {"sync": None, "async": None, "spread": None, "spread-over-edits": None,
                 "diagonals": "longer-path", "cheap-road": "longer-path"},
    "rot": {"4": None, "8": None, "odd-r": None, "even-r": None, "dijkstra": None,
            "kept-dijkstra": "illegal-move"},
    "networkx": {"astar": None, "dijkstra": None, "unweighted": None, "both-ways": None,
                 "multigraph": None, "squared": "longer-path"},
}


def main(pathscope: str) -> None:
    os.environ.update(NODE_PATH=f"{ROOT}/build/node_modules", PYTHONPATH=f"{ROOT}/src/recorders")
    with tempfile.TemporaryDirectory() as folder:
        for library, uses in USES.items():
            # Debian's packages are for its own Python, which need not be the first on the path.
            command = (["/usr/bin/python3", "-B", f"{HERE}/networkx_uses.py"]
                       if library == "networkx" else ["node", f"{HERE}/uses.js", library])
            ran = subprocess.run([*command, folder, *uses], capture_output=True, text=True,
                                 check=False)
            assert ran.returncode == 0 and not ran.stderr, ran.stderr
            for use, expected in uses.items():
                audit = json.loads(subprocess.run([pathscope, "audit", f"{folder}/{use}", "--json"],
                                                  stdout=subprocess.PIPE, check=False).stdout)
                errors = {finding["kind"] for finding in audit["findings"]
                          if finding["severity"] == "error"}
                assert len(audit["searches"]) == 40, (library, use, audit["summary"])
                assert expected in errors if expected else not errors, (library, use, errors)
                assert expected != "longer-path" or len(errors) == 1, (library, use, errors)
                print(f"{library} {use}: {expected}")


if __name__ == "__main__":
    main(*sys.argv[1:])
