"""python3 networkx_uses.py FOLDER USE... writes a trace for each, as adapters_check.py says."""

import random
import sys
from typing import Any

import networkx  # type: ignore[import]

from pathscope_recorder import Recorder, record_networkx

FUNCTIONS = {"dijkstra": networkx.dijkstra_path, "unweighted": networkx.shortest_path,
             "both-ways": networkx.bidirectional_dijkstra}


def answer(find: Any, *args: object, **keywords: object) -> object:
    try:
        return find(*args, **keywords)
    except networkx.NetworkXNoPath:
        return None


def play(use: str, recorder: Recorder) -> None:
    dice = random.Random(1)
    graph = networkx.grid_2d_graph(12, 9)
    keywords: dict[str, object] = {}
    if use == "multigraph":
        graph = networkx.MultiDiGraph(networkx.relabel_nodes(graph, lambda node: f"room {node}"))
    elif use in ("astar", "squared"):
        power = 2 if use == "squared" else 1
        keywords["heuristic"] = lambda a, b: abs(a[0] - b[0]) ** power + abs(a[1] - b[1]) ** power
    elif use == "dijkstra":
        keywords["weight"] = lambda a, b, data: None if b[0] == 5 else data.get("weight", 1)
    plain = FUNCTIONS.get(use, networkx.astar_path)
    finds = [record_networkx(recorder, plain) for _ in range(2)]
    for query in range(40):
        graph.remove_node(dice.choice(list(graph)))
        for edge in dice.sample(list(graph.edges()), 5):
            graph.add_edge(*edge, weight=dice.uniform(1, 9))
        if query == 20 and use not in ("astar", "squared"):
            graph.add_edge((-1, -1), dice.choice(list(graph)), weight=0)
        find, ends = dice.choice(finds), dice.sample(list(graph), 2)
        assert answer(find, graph, *ends, **keywords) == answer(plain, graph, *ends, **keywords)


for name in sys.argv[2:]:
    with open(f"{sys.argv[1]}/{name}", "w", encoding="utf-8") as file:
        play(name, Recorder(file))
