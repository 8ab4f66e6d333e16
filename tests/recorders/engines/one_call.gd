# godot3-server -s one_call.gd TRACE plays the game that engines_check.py describes. Without a trace, it answers pathscope check.
extends SceneTree

const Recorder = preload("res://pathscope_recorder.gd")
const MAP: Array = [[1, 1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 1]]


func flood(map: Array, start: Vector2, goal: Vector2):
	var paths: Dictionary = {start: [start]}
	var queue: Array = [start]
	while queue.size() > 0:
		var cell: Vector2 = queue.pop_front()
		for step in [Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT, Vector2.UP]:
			var near: Vector2 = cell + step
			if Rect2(0, 0, map[0].size(), map.size()).has_point(near) and map[near.y][near.x] != 0 and not paths.has(near):
				paths[near] = paths[cell] + [near]
				queue.append(near)
	return paths.get(goal)


func find_path(start: Vector2, goal: Vector2):
	return PoolVector2Array(flood(MAP, start, goal))


func play(recorder) -> void:
	recorder.tile_size = 10
	recorder.set_map(MAP)
	var finder = recorder.wrap(self, "find_path")
	for frame in range(240):
		recorder.position("cart", Vector2(5 + 0.8 * clamp(frame - 99, 0, 6), 5))
		recorder.position(7, Vector2(65, 15))
		recorder.position("lost", Vector2(NAN, 5))
		if frame == 1:
			var path = finder.find(Vector2(0, 0), Vector2(7, 0), "cart")
			recorder.agent = 7
			finder.find(Vector2(6, 1), Vector2(0, 1))
			finder.find(path[0], path[2])
		if frame >= 70:
			recorder.edit(Vector2(7, 1), 0)
		if frame >= 104:
			recorder.idle("cart")


func _init() -> void:
	var trace: String = Array(OS.get_cmdline_args())[-1]
	if trace.ends_with(".jsonl"):
		play(Recorder.new(null))
		var file: File = File.new()
		file.open(trace, File.WRITE)
		play(Recorder.new(file))
		file.close()
	else:
		Recorder.answer_check(self, "flood")
	quit()
