# Writes your own search as a trace for pathscope. It uses only what Godot 3 and 4 share, so you open the file.
#
#     var file = FileAccess.open("user://searches.jsonl", FileAccess.WRITE)    # Godot 4
#     var file = File.new(); file.open("user://searches.jsonl", File.WRITE)    # Godot 3
#
#     var recorder = preload("res://pathscope_recorder.gd").new(file)
#     recorder.summary = true
#     recorder.set_map(rows, {"moves": 4, "costs": [1, 1]})
#
#     recorder.frame = Engine.get_frames_drawn()    # in each frame
#     recorder.edit(door, 0)                        # when a cell changes
#
#     var search = recorder.begin(start, goal, "patrol", unit.name)
#     search.open(cell, parent, g, h)    # whenever a cell gets a G; the start's parent is null
#     search.expand(cell)                # for each cell taken
#     search.path(cells)                 # from start to goal, or null
#
# A place is a vector of two or three numbers, or an id. Use a recorder from one thread only.

# The game's frame number, for the searches that begin from now on. It is left out while negative.
var frame: int = -1
# A summary keeps the events only of searches that fail, take over slow_seconds or are every Nth.
var summary: bool = false
var slow_seconds: float = 0.002
var sample_every: int = 100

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


class Search:
	var recorder
	# It joins the lines to their header, and is 0 once the search has ended.
	var id: int = 0
	var began: int = 0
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


# Changes one cell for the searches that begin from now on. A cost of 0 is a wall.
func edit(cell, cost: float) -> void:
	var key: Vector2 = Vector2(cell.x, cell.y)
	if not _has_map:
		push_error("Call set_map before edit.")
	elif not _edited_costs.has(key) or _edited_costs[key] != cost:
		_edited_costs[key] = cost
		_unwritten_edits[key] = [int(cell.x), int(cell.y), cost]


# The agent is who asked: a string or an integer. The query may have "goals", with a goal of null,
# and "goal_radius".
func begin(start, goal, label: String = "", agent = null, query: Dictionary = {}) -> Search:
	var header: Dictionary = {"pathscope_trace": 3, "start": start}
	if _last_id == 0:
		header["new_run"] = true
	if goal != null:
		header["goal"] = goal
	if label != "":
		header["name"] = label
	if frame >= 0:
		header["frame"] = frame
	if agent != null:
		header["agent"] = agent
	for keys in [query, _rules, _unwritten_world]:
		for key in keys:
			header[key] = keys[key]
	if _unwritten_edits.size() > 0:
		header["edits"] = _unwritten_edits.values()
	_unwritten_world = {}
	_unwritten_edits = {}

	var search: Search = Search.new()
	search.recorder = self
	if _free_ids.size() == 0:
		_last_id += 1
		_free_ids.append(_last_id)
	search.id = _free_ids.pop_back()
	header["search"] = search.id
	_file.store_string(_json(header) + "\n")
	_flush()
	search.began = _clock.get_ticks_usec()
	return search


func _end(search: Search, places, status: String) -> void:
	var seconds: float = (_clock.get_ticks_usec() - search.began) / 1000000.0
	var is_sampled: bool = sample_every > 0 and _ended % sample_every == 0
	_ended += 1
	var result: Dictionary = {"path": null, "seconds": seconds}
	if places != null:
		result["path"] = Array(places)
	if status != "":
		result["status"] = status
	var has_failed: bool = places == null or places.size() == 0
	# Once some events are in the file, the rest must follow.
	if summary and not (is_sampled or has_failed or seconds > slow_seconds or search.written > 0):
		result["expanded"] = search.expanded
		search.events = []
	_close(search.id, search.events, search.written, result)
	search.id = 0


# Writes the rest of a search. Its result is empty if it never ended.
func _close(id: int, events: Array, written: int, result: Dictionary) -> void:
	if _file.has_method("is_open") and not _file.is_open():
		return
	_write_events(id, events, written, events.size())
	if result.size() > 0:
		result["search"] = id
		_file.store_string(_json(result) + "\n")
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
		_file.store_string(line + ',"search":%d}\n' % id)


func _flush() -> void:
	if _file.has_method("flush"):
		_file.flush()
	elif _file.has_method("seek_end"):
		# Godot 3.2 has no flush, but a seek empties the buffer too.
		_file.seek_end()


# The engine's own JSON functions have other names in each version.
func _json(value) -> String:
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
