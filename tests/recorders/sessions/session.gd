# godot3-server -s session.gd MODE TRACE plays the session that check.py describes.
extends SceneTree


func is_free(cell: Vector2, is_shut: bool) -> bool:
	return abs(cell.x) <= 4 and abs(cell.y) <= 2 and (cell.x != 0 or (cell.y == 0 and not is_shut))


# Returns the search and its path.
func find(recorder, agent: int, is_shut: bool) -> Array:
	var start: Vector2 = Vector2(-4, agent - 1)
	var goal: Vector2 = Vector2(4, agent)
	var search = recorder.begin(start, goal, 'a "b"\t\\', agent)
	search.open(start, null, 0)
	var paths: Dictionary = {start: [start]}
	var queue: Array = [start]
	while queue.size() > 0:
		var cell: Vector2 = queue.pop_front()
		search.expand(cell)
		if cell == goal:
			break
		for step in [Vector2(1, 0), Vector2(0, 1), Vector2(-1, 0), Vector2(0, -1)]:
			var near: Vector2 = cell + step
			if is_free(near, is_shut) and not paths.has(near):
				paths[near] = paths[cell] + [near]
				queue.append(near)
				search.open(near, cell, 1.1 * paths[cell].size())
	return [search, paths.get(goal)]


func play(recorder) -> void:
	var wall: Array = [1, 1, 1, 1, 0, 1, 1, 1, 1]
	recorder.set_map([wall, wall, [1, 1, 1, 1, 1, 1, 1, 1, 1], wall, wall],
		{"moves": 4, "costs": [1.1, 2], "origin": "bottom-left", "offset": Vector2(-4, -2), "algorithm": "dijkstra"})
	var late: Array = []
	for frame in range(40):
		var is_shut: bool = frame % 10 >= 5
		recorder.frame = frame
		recorder.edit(Vector2(0, 0), 0 if is_shut else 1)
		var first: Array = find(recorder, 0, is_shut)
		for found in [find(recorder, 1, is_shut), find(recorder, 2, is_shut)] + late:
			found[0].path(found[1])
		late = [first]
	late[0][0].path(late[0][1])


func shuffle(recorder) -> void:
	seed(1)
	var running: Array = []
	var costs: Array = []
	for step in range(2000):
		if step % 100 == 0:
			costs = [2, 3, 4, 5]
			recorder.set_map([costs])
		var x: int = randi() % 4
		costs[x] = randi() % 6
		recorder.edit(Vector2(x, 0), costs[x])
		running.insert(randi() % (running.size() + 1), recorder.begin(Vector2(0, 0), Vector2(3, 0), "%d%d%d%d" % costs))
		while running.size() > randi() % 20:
			running.pop_front().path(null)


func _init() -> void:
	var arguments: Array = Array(OS.get_cmdline_args())
	var file: File = File.new()
	file.open(arguments[-1], File.WRITE)
	var recorder = preload("res://pathscope_recorder.gd").new(file)
	recorder.summary = arguments[-2] != "full"
	recorder.sample_every = 10
	recorder.slow_seconds = -1 if arguments[-2] == "slow" else 1000
	if arguments[-2] == "shuffled":
		shuffle(recorder)
	else:
		play(recorder)
	file.close()
	quit()
