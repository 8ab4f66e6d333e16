# Records a game's pathfinding for pathscope. It uses only what Godot 3 and 4 share, so you open the file.
#
#     var file = FileAccess.open("user://game.jsonl", FileAccess.WRITE)
#     var recorder = preload("res://pathscope_recorder.gd").new(file)
#     recorder.set_map(rows)                               # rows[y][x] is 0 for a wall
#     var finder = recorder.wrap(astar, "get_id_path")
#
#     var path = finder.find(start, goal, unit.name)       # in place of astar.get_id_path(start, goal)
#     recorder.position(unit.name, unit.position / 16)     # in each frame; or set recorder.tile_size
#     recorder.edit(door, 0)                               # when a cell changes
#
# In Godot 3, open the file with File.new(). To record what happens inside your own search:
#
#     var search = recorder.begin(start, goal, "patrol", unit.name)
#     search.open(cell, parent, g, h)    # whenever a cell gets a G; the start's parent is null
#     search.expand(cell)                # for each cell taken
#     search.path(cells)                 # from start to goal, or null
#
# A place is a vector of two or three numbers, or an id. Use a recorder from one thread only.

# The game's frame number. While it is negative, an agent's second position begins the next frame.
var frame: int = -1
# Who asks for the next search, unless that names somebody itself.
var agent = null
# For a game that searches in cells and moves in pixels. Positions are divided by it.
var tile_size: float = 1.0
# On a graph, how far an agent moves before its position is written again. On a map that is a fifth of a cell.
var graph_step: float = 0.2
# A summary keeps the events only of searches that fail, take over slow_seconds or are every Nth.
var summary: bool = false
var slow_seconds: float = 0.05
var sample_every: int = 100

# Writing an event takes several times as long as finding it. So a summary may write this many of
# failed and slow searches, and earns one more for each hundred that it sees.
const EVENT_ALLOWANCE: float = 20000.0
const MOST_SILENT_FRAMES: int = 60
# A search that has run for a second may never end, so its events are written early.
const LONG_MICROSECONDS: int = 1000000
const MOST_EARLY_EVENTS: int = 100000

var _file
var _clock
var _rules: Dictionary = {}
var _has_map: bool = false
var _has_edges: bool = false
var _has_units: bool = false
# What the next header must say of the world, and the latest edit of each cell.
var _unwritten_world: Dictionary = {}
var _unwritten_edits: Dictionary = {}
var _edited_costs: Dictionary = {}
var _free_ids: Array = []
var _last_id: int = 0
var _ended: int = 0
var _has_header: bool = false
var _allowance: float = EVENT_ALLOWANCE
# The frame that positions have counted to, from the first on.
var _counted_frame: int = -1
var _map_step: float = 0.2
var _tracks: Dictionary = {}
var _next_track_sweep: int = 0


# An agent's last position in the file, its latest report, and the last in which it stood.
class Track:
	var written = null
	var latest = null
	var stood = null
	var written_frame: int = -1
	var latest_frame: int = -1
	var stood_frame: int = -1
	var is_idle: bool = false


# A find-path function that records its calls.
class Finder:
	var recorder
	var target
	var method: String

	# Any further arguments of the function go in `more`.
	func find(start, goal, agent = null, more: Array = []):
		var search = recorder.begin(start, goal, "", agent)
		var arguments: Array = [start, goal] + more
		var result = target.callv(arguments) if method == "" else target.callv(method, arguments)
		# Every kind of array comes last among the types.
		if result == null or typeof(result) >= TYPE_ARRAY:
			search.path(result)
		else:
			search.path(null, "canceled")
		return result


class Search:
	var recorder
	# It joins the lines to their header, and is 0 once the search has ended.
	var id: int = 0
	var began: int = 0
	var is_timed: bool = true
	var expanded: int = 0
	# Each is its place, parent, G, H, state and point. An expansion has a G of null.
	var events: Array = []
	var written: int = 0

	# H includes any weight. A state, such as a time, tells apart the entries at one place. The point
	# is where this entry stands on its navmesh face.
	func open(place, parent, g: float, h: float = 0.0, state = null, point = null) -> void:
		events.append([place, parent, g, h, state, point])

	func expand(place, state = null) -> void:
		events.append([place, null, null, null, state, null])
		expanded += 1
		if expanded % 64 == 0 and id != 0:
			recorder._write_if_long(self)

	# A status such as "budget-spent" says that a path may exist all the same.
	func path(places, status: String = "") -> void:
		if id != 0:
			recorder._end(self, places, status)

	# A script's error ends the function that holds the search, which frees it.
	func _notification(what: int) -> void:
		if what == NOTIFICATION_PREDELETE and id != 0 and recorder != null:
			recorder._close(id, events, written, {})


# The file is anything with store_string.
func _init(file) -> void:
	_file = file
	_clock = OS
	if Engine.has_singleton("Time"):
		_clock = Engine.get_singleton("Time")


# Rows hold numbers, with 0 for a wall, and the top one comes first. The rules are the keys of a
# trace's header, and the audit works out those left out. Without a map, the events are the world.
func set_map(rows: Array, rules: Dictionary = {}) -> void:
	var map: Array = []
	for row in rows:
		var costs: Array = []
		for cost in row:
			costs.append(float(cost))
		map.append(costs)
	_rules = rules.duplicate(true)
	_unwritten_world = {"map": map}
	# Edges and units hold in the file until they are replaced.
	_has_edges = _has_edges or _rules.has("edges")
	if _has_edges:
		_unwritten_world["edges"] = _rules.get("edges", [])
		_rules.erase("edges")
	if _has_units:
		_rules["cell_size"] = _rules.get("cell_size", 1)
		_rules["world_origin"] = _rules.get("world_origin", [0, 0])
	_has_units = _rules.has("cell_size") or _rules.has("world_origin")
	_unwritten_edits = {}
	_edited_costs = {}
	_has_map = true
	var size = _rules.get("cell_size", 1)
	_map_step = 0.2 * (size if typeof(size) in [TYPE_INT, typeof(0.5)] else min(size[0], size[1]))


# Takes the place of the map. It has the keys of a header's "graph": nodes and edges, or faces.
func set_graph(graph: Dictionary) -> void:
	set_map([])
	_unwritten_world.erase("map")
	_unwritten_world["graph"] = graph.duplicate(true)
	_has_map = false


# Changes one cell for the searches that begin from now on. A cost of 0 is a wall.
func edit(cell, cost: float) -> void:
	var key: Vector2 = Vector2(cell.x, cell.y)
	if not _has_map:
		push_error("Call set_map before edit.")
	elif not _edited_costs.has(key) or _edited_costs[key] != cost:
		_edited_costs[key] = cost
		_unwritten_edits[key] = [int(cell.x), int(cell.y), cost]
		if _counted_frame >= 0:
			_write_world()


# Returns an object whose find(start, goal, agent) calls the method and records the query, the path
# and the time. In Godot 4, a Callable alone will do.
func wrap(target, method: String = "") -> Finder:
	var finder: Finder = Finder.new()
	finder.recorder = self
	finder.target = target
	finder.method = method
	return finder


# Where an agent is, once a frame. It writes only if the agent has moved a fifth of a cell, and once
# in 60 frames.
func position(who, point) -> void:
	var at = point * (1.0 / tile_size)
	if is_nan(0.0 * at.length_squared()):
		return
	var track: Track = _track_of(who)
	if _counted_frame < 0 or track.latest_frame == _counted_frame:
		_counted_frame += 1
	if _unwritten_world.size() + _unwritten_edits.size() > 0:
		_write_world()
	var now: int = frame if frame >= 0 else _counted_frame
	var step: float = _map_step if _has_map else graph_step
	var is_new: bool = typeof(track.latest) != typeof(at) or now < track.latest_frame
	if is_new or at.distance_to(track.latest) < step / 10:
		track.stood = at
		track.stood_frame = now
	track.latest = at
	track.latest_frame = now
	if not is_new and at.distance_to(track.written) < step and now - track.written_frame < MOST_SILENT_FRAMES:
		return
	# The end of a pause goes first, so that the agent does not seem to creep away.
	if track.stood_frame > track.written_frame and track.stood_frame < now:
		_write_report(who, track.stood_frame, '"at":' + _position_json(track.stood))
	track.written = at
	track.written_frame = now
	_write_report(who, now, '"at":' + _position_json(at))


# The agent has stopped following its path on purpose, until its next search.
func idle(who) -> void:
	var track: Track = _track_of(who)
	if not track.is_idle:
		track.is_idle = true
		_write_report(who, int(max(0, _current_frame())), '"idle":true')


# Answers `pathscope check` until it has no more questions. The method gets a map, a start and a goal,
# and returns a path or null. map[y][x] is 0 for a wall, and otherwise the cell's cost.
static func answer_check(target, method: String) -> void:
	var line: String = _read_question()
	while line != "":
		var map: Array = []
		for row in _list_in(line, "map"):
			map.append([])
			for tile in row:
				map[-1].append(0 if tile == "#" else 1 if tile == "." else int(tile))
		var ends: Array = _list_in(line, "start") + _list_in(line, "goal")
		var path = target.call(method, map, Vector2(int(ends[0]), int(ends[1])), Vector2(int(ends[2]), int(ends[3])))
		print(_json({"path": null if path == null else Array(path)}))
		line = _read_question()


# Who asked is a string or an integer. The query may have "goals", with a goal of null,
# and "goal_radius".
func begin(start, goal, label: String = "", who = null, query: Dictionary = {}) -> Search:
	var header: Dictionary = _take_header()
	header["start"] = start
	if goal != null:
		header["goal"] = goal
	if label != "":
		header["name"] = label
	if who != null or agent != null:
		header["agent"] = who if who != null else agent
		agent = null
		if _tracks.has(str(header["agent"])):
			_tracks[str(header["agent"])].is_idle = false
	for key in query:
		if not header.has(key):
			header[key] = query[key]

	var search: Search = Search.new()
	search.recorder = self
	if _free_ids.size() == 0:
		_last_id += 1
		_free_ids.append(_last_id)
	search.id = _free_ids.pop_back()
	header["search"] = search.id
	_write(_json(header))
	_flush()
	search.began = _clock.get_ticks_usec()
	return search


func _current_frame() -> int:
	return frame if frame >= 0 else _counted_frame


# A header with the rules, and all that the file lacks of the world.
func _take_header() -> Dictionary:
	var header: Dictionary = {"pathscope_trace": 3}
	if not _has_header:
		header["new_run"] = true
	_has_header = true
	if _current_frame() >= 0:
		header["frame"] = _current_frame()
	for keys in [_rules, _unwritten_world]:
		for key in keys:
			header[key] = keys[key]
	if _unwritten_edits.size() > 0:
		header["edits"] = _unwritten_edits.values()
	_unwritten_world = {}
	_unwritten_edits = {}
	return header


# Writes a new map or edits ahead of the next search, so that the replay shows them in their frame.
func _write_world() -> void:
	if _unwritten_world.size() > 0:
		_write(_json(_take_header()))
	else:
		_write('{"frame":%d,"edits":%s}' % [_current_frame(), _json(_unwritten_edits.values())])
		_unwritten_edits = {}


func _track_of(who) -> Track:
	var key: String = str(who)
	if _tracks.has(key):
		return _tracks[key]
	# Gone agents are looked for only when the table has doubled, which costs constant time on average.
	if _tracks.size() >= _next_track_sweep:
		for other in _tracks.keys():
			if abs(_current_frame() - _tracks[other].latest_frame) > MOST_SILENT_FRAMES:
				_tracks.erase(other)
		_next_track_sweep = 2 * _tracks.size() + 64
	_tracks[key] = Track.new()
	return _tracks[key]


func _write_report(who, at_frame: int, member: String) -> void:
	_write('{"frame":%d,"agent":%s,%s}' % [at_frame, _json(who), member])


# Three decimals are enough, and rounding down never leaves a cell.
static func _position_json(at) -> String:
	var rounded = (at * 1000.0).floor()
	if typeof(at) == TYPE_VECTOR2:
		return "[%.3f,%.3f]" % [rounded.x / 1000.0, rounded.y / 1000.0]
	return "[%.3f,%.3f,%.3f]" % [rounded.x / 1000.0, rounded.y / 1000.0, rounded.z / 1000.0]


func _end(search: Search, places, status: String) -> void:
	var seconds: float = (_clock.get_ticks_usec() - search.began) / 1000000.0
	var is_sampled: bool = sample_every > 0 and _ended % sample_every == 0
	_ended += 1
	var result: Dictionary = {"path": null}
	if search.is_timed:
		result["seconds"] = seconds
	if places != null:
		result["path"] = Array(places)
	if status != "":
		result["status"] = status
	var count: int = search.events.size()
	var is_wanted: bool = places == null or places.size() == 0 or seconds > slow_seconds
	_allowance = min(EVENT_ALLOWANCE, _allowance + count / 100.0)
	# Once some events are in the file, the rest must follow.
	if summary and count > 0 and not is_sampled and search.written == 0:
		if is_wanted and _allowance > 0:
			_allowance -= count
		else:
			result["expanded"] = search.expanded
			search.events = []
			if is_wanted:
				result["dropped"] = true
	_close(search.id, search.events, search.written, result)
	search.id = 0


# Writes the rest of a search. Its result is empty if it never ended.
func _close(id: int, events: Array, written: int, result: Dictionary) -> void:
	_write_events(id, events, written, events.size())
	if result.size() > 0:
		result["search"] = id
		_write(_json(result))
	_flush()
	_free_ids.append(id)


func _write_if_long(search: Search) -> void:
	var end: int = int(min(search.events.size(), MOST_EARLY_EVENTS))
	if end > search.written and _clock.get_ticks_usec() - search.began > LONG_MICROSECONDS:
		_write_events(search.id, search.events, search.written, end)
		_flush()
		search.written = end


func _write_events(id: int, events: Array, first: int, end: int) -> void:
	for at in range(first, end):
		var event: Array = events[at]
		var line: String = '{"expand":' + _json(event[0])
		if event[2] != null:
			var values: Array = [_json(event[0]), _json(event[1]), _json(event[2]), _json(event[3])]
			line = '{"open":%s,"parent":%s,"g":%s,"h":%s' % values
		if event[4] != null:
			line += ',"state":' + _json(event[4])
		if event[5] != null:
			line += ',"point":' + _json(event[5])
		_write(line + ',"search":%d}' % id)


# A file that could not be opened, or has been closed, is no reason to stop the game.
func _is_open() -> bool:
	return _file != null and (not _file.has_method("is_open") or _file.is_open())


func _write(line: String) -> void:
	if _is_open():
		_file.store_string(line + "\n")


func _flush() -> void:
	if not _is_open():
		return
	if _file.has_method("flush"):
		_file.flush()
	elif _file.has_method("seek_end"):
		# Godot 3.2 has no flush, but a seek empties the buffer too.
		_file.seek_end()


# Returns "" at the end of the input.
static func _read_question() -> String:
	# From Godot 4.4 on it takes a size, and before that it must get none.
	var arguments = null
	for method in OS.get_method_list():
		if method["name"] == "read_string_from_stdin":
			arguments = [1024] if method["args"].size() > 0 else []
	var line: String = ""
	while not line.ends_with("}"):
		var output: Array = []
		if arguments != null:
			output = [OS.callv("read_string_from_stdin", arguments)]
		else:
			# Godot 3.2 cannot open a pipe, but a child can read it.
			OS.callv("execute", ["head", ["-n", "1"], true, output])
		if output[0] == "":
			return ""
		line += output[0].strip_edges()
	return line


# The items of a list of numbers or of plain words, in a line of JSON.
static func _list_in(line: String, key: String) -> Array:
	var first: int = line.find("[", line.find('"%s"' % key)) + 1
	return Array(line.substr(first, line.find("]", first) - first).replace('"', "").replace(" ", "").split(","))


# The engine's own JSON functions have other names in each version.
static func _json(value) -> String:
	var type: int = typeof(value)
	if type == TYPE_NIL:
		return "null"
	if type == TYPE_BOOL or type == TYPE_INT:
		return str(value).to_lower()
	if type == typeof(0.5):
		# JSON has no infinity or NaN, so they are written as text.
		if is_nan(value) or is_inf(value):
			return '"%s"' % str(value)
		if abs(value) > 1e18:
			return "3.4e38" if value > 0 else "-3.4e38"
		return ("%.12f" % value).rstrip("0").trim_suffix(".")
	# In Godot 4, the type after Vector2 is Vector2i. In Godot 3 it is Rect2.
	if type == TYPE_VECTOR2 or (type == TYPE_VECTOR2 + 1 and type != TYPE_RECT2):
		return _json([value.x, value.y])
	# The same goes for Vector3i and Transform2D.
	if type == TYPE_VECTOR3 or (type == TYPE_VECTOR3 + 1 and type != TYPE_TRANSFORM2D):
		return _json([value.x, value.y, value.z])
	var items: String = ""
	if type == TYPE_ARRAY:
		for item in value:
			items += "," + _json(item)
		return "[" + items.trim_prefix(",") + "]"
	if type == TYPE_DICTIONARY:
		for key in value:
			items += "," + _json(str(key)) + ":" + _json(value[key])
		return "{" + items.trim_prefix(",") + "}"
	var text: String = str(value).replace("\\", "\\\\").replace('"', '\\"')
	if text.strip_escapes() != text:
		for code in range(1, 32):
			text = text.replace(char(code), "\\u%04x" % code)
	return '"' + text + '"'
