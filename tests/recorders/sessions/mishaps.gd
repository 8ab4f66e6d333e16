# godot3-server -s mishaps.gd MODE TRACE does what mishaps_check.py describes.
extends SceneTree


func record_values(recorder) -> void:
	var start: Vector3 = Vector3(0, 0, 0)
	var goal: Vector3 = Vector3(0, 0, 1.5)
	var search = recorder.begin(start, null, "", null, {"goals": [Vector3(9, 9, 9), goal], "goal_radius": 0.5})
	search.open(start, null, 2, 1.5, 0)
	search.expand(start, 0)
	search.open(goal, start, 3.5, 0, "late", Vector3(1, 2, 3))
	search.path([start, goal])

	recorder.set_map([[1, 1, INF, 99999, 1]], {"cell_size": 16, "edges": [[[2, 0], [4, 0], 5], [[0, 0], [4, 0], INF]]})
	recorder.edit(Vector2(4, 0), INF)
	search = recorder.begin(Vector2(8, 8), Vector2(24, 8), "half " + char(0xD83D))
	search.open(Vector2(8, 8), null, 0, NAN)
	search.expand(Vector2(8, 8))
	search.open(Vector2(24, 8), Vector2(8, 8), INF)
	search.path([Vector2(8, 8), Vector2(24, 8)])


func fail(recorder, mode: String) -> void:
	recorder.set_map([[1, 1]])
	var search = recorder.begin(Vector2(0, 0), Vector2(1, 0))
	search.open(Vector2(0, 0), null, 0, 1)
	search.expand(Vector2(0, 0))
	if mode == "throws":
		search.the_search_has_a_bug()
	while mode != "throws":
		OS.delay_msec(1)
		if mode != "stalls":
			search.expand(Vector2(0, 0))


func _init() -> void:
	var arguments: Array = Array(OS.get_cmdline_args())
	var file: File = File.new()
	file.open(arguments[-1], File.WRITE)
	var recorder = preload("res://pathscope_recorder.gd").new(file)
	recorder.summary = arguments[-2] != "values"
	if recorder.summary:
		fail(recorder, arguments[-2])
	else:
		record_values(recorder)
	file.close()
	quit()
