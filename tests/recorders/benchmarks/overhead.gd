# godot3-server -s tests/recorders/benchmarks/overhead.gd TRACE times a search with and without a summary.
extends SceneTree

const Recorder = preload("../../../src/recorders/pathscope_recorder.gd")
const SIZE: int = 64

var walls: Dictionary = {}


# A breadth-first search, which does little for each cell, so that the recorder's share shows.
func find(recorder, start: Vector2, goal: Vector2) -> void:
	var search = recorder.begin(start, goal) if recorder else null
	var costs: Dictionary = {start: 0}
	var queue: Array = [start]
	for cell in queue:
		if search:
			search.expand(cell)
		if cell == goal:
			break
		for step in [Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT, Vector2.UP]:
			var near: Vector2 = cell + step
			if not walls.has(near) and not costs.has(near):
				costs[near] = costs[cell] + 1
				queue.append(near)
				if search:
					search.open(near, cell, costs[near])
	if search:
		search.path([start, goal] if costs.has(goal) else null)


func _init() -> void:
	seed(1)
	var free: Array = []
	for y in range(SIZE):
		for x in range(SIZE):
			if min(x, y) == 0 or max(x, y) == SIZE - 1 or randi() % 5 == 0:
				walls[Vector2(x, y)] = true
			else:
				free.append(Vector2(x, y))
	var file: File = File.new()
	file.open(Array(OS.get_cmdline_args())[-1], File.WRITE)
	var recorder = Recorder.new(file)
	recorder.summary = true
	var times: Array = [0.0, 0.0]
	for _query in range(300):
		var ends: Array = [free[randi() % free.size()], free[randi() % free.size()]]
		for mode in range(2):
			var began: int = OS.get_ticks_usec()
			find(recorder if mode == 1 else null, ends[0], ends[1])
			times[mode] += OS.get_ticks_usec() - began
	print("%.1f ms a search, and %.2f times that with a summary" % [times[0] / 300000, times[1] / times[0]])
	quit()
