"""Holds the heuristics that engine_code_test.cpp exports against NetworkX's own Dijkstra."""

import runpy
import unittest
from pathlib import Path
from typing import Any

import networkx  # type: ignore

check = unittest.TestCase()
rows = Path("map.txt").read_text().split()
graph = networkx.grid_2d_graph(len(rows[0]), len(rows))
networkx.set_edge_attributes(graph, 10, "weight")
whole = graph.copy()
graph.remove_nodes_from([(x, y) for x, y in whole if rows[y][x] == "#"])


def check_costs(on: Any, heuristic: Any) -> None:
    nodes = max(map(sorted, networkx.connected_components(on)), key=lambda part: len(part))
    for i in range(1, 31):
        ends = nodes[i * 37 % len(nodes)], nodes[i * 101 % len(nodes)]
        check.assertEqual(networkx.astar_path_length(on, *ends, heuristic),
                          networkx.dijkstra_path_length(on, *ends))


check_costs(graph, runpy.run_path("plain.py")["heuristic"])
tuned = runpy.run_path("tuned.py")
check.assertRaisesRegex(ValueError, "has not seen", tuned["heuristic"], (1, 1), (2, 2))
tuned["load_landmarks"]("tuned.landmarks", graph)
check_costs(graph, tuned["heuristic"])

check.assertRaisesRegex(ValueError, "without", tuned["load_landmarks"], "tuned.landmarks", whole)
check.assertRaisesRegex(ValueError, "another map", tuned["load_landmarks"], "map.txt", graph)
cheaper = graph.copy()
networkx.set_edge_attributes(cheaper, 1, "weight")
check.assertRaisesRegex(ValueError, "costlier", tuned["load_landmarks"], "tuned.landmarks", cheaper)

graph.remove_nodes_from(list(graph)[::13])
check_costs(graph, tuned["heuristic"])
tuned["load_landmarks"]("tuned.landmarks", graph)
