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
# A cell is a Vector2 or a Vector2i. Use a recorder from one thread only.

# The game's frame number, for the searches that begin from now on. It is left out while negative.
var frame: int = -1
# A summary keeps the events only of searches that fail, take over slow_seconds or are every Nth.
var summary: bool = false
var slow_seconds: float = 0.002
var sample_every: int = 100

var _file
var _clock
var _ground = null
var _ground_in_file = null
var _has_edges_in_file: bool = false
var _ended: int = 0


# A map and its edits.
class Ground:
	var rows: Array = []
	var rules: Dictionary = {}
	# Each is [x, y, cost before, cost after].
	var edits: Array = []
	# The rows as JSON before any edit, and how many edits the file has.
	var json: String = ""
	var written: int = 0


class Search:
	var recorder
	var ground
	var edit_count: int = 0
	var header: Dictionary = {}
	var began: int = 0
	var expanded: int = 0
	# Each event takes four entries: the cell, the parent, G and H. An expansion has a G of null.
	var events: Array = []

	# H includes any weight.
	func open(cell, parent, g: float, h: float = 0.0) -> void:
		events.append(cell)
		events.append(parent)
		events.append(g)
		events.append(h)

	func expand(cell) -> void:
		events.append(cell)
		events.resize(events.size() + 3)
		expanded += 1

	# A status such as "budget-spent" says that a path may exist all the same.
	func path(cells, status: String = "") -> void:
		recorder._end(self, cells, status)


# The file is anything with store_string.
func _init(file) -> void:
	_file = file
	_clock = OS
	if Engine.has_singleton("Time"):
		_clock = Engine.get_singleton("Time")


# Rows hold numbers, with 0 for a wall, and the top one comes first. The rules are the keys of a
# trace's header, and the audit works out those left out.
func set_map(rows: Array, rules: Dictionary = {}) -> void:
	_ground = Ground.new()
	for row in rows:
		var costs: Array = []
		for cost in row:
			costs.append(float(cost))
		_ground.rows.append(costs)
	_ground.rules = rules.duplicate(true)
	_ground.json = _json(_ground.rows)


# Changes one cell for the searches that begin from now on. A cost of 0 is a wall.
func edit(cell, cost: float) -> void:
	if _ground == null:
		push_error("Call set_map before edit.")
		return
	var rows: Array = _ground.rows
	var offset = _ground.rules.get("offset", [0, 0])
	var x: int = int(cell.x - offset[0])
	var y: int = int(cell.y - offset[1])
	if _ground.rules.get("origin", "") == "bottom-left":
		y = rows.size() - 1 - y
	if y < 0 or y >= rows.size() or x < 0 or x >= rows[y].size():
		push_error("The cell " + _json(cell) + " is outside the map.")
	elif cost != 0 and not (cost >= 0.001 and cost <= 10000):
		push_error("A cost is 0 for a wall, or from 0.001 to 10000.")
	elif rows[y][x] != cost:
		_ground.edits.append([int(cell.x), int(cell.y), rows[y][x], cost])
		rows[y][x] = cost


# The agent is who asked: a string or an integer.
func begin(start, goal, label: String = "", agent = null) -> Search:
	if _ground == null:
		push_error("Call set_map before begin.")
		return null
	var search: Search = Search.new()
	search.recorder = self
	search.ground = _ground
	search.edit_count = _ground.edits.size()
	search.header = {"pathscope_trace": 2, "start": start, "goal": goal}
	if label != "":
		search.header["name"] = label
	if frame >= 0:
		search.header["frame"] = frame
	if agent != null:
		search.header["agent"] = agent
	search.began = _clock.get_ticks_usec()
	return search


func _end(search: Search, cells, status: String) -> void:
	var seconds: float = (_clock.get_ticks_usec() - search.began) / 1000000.0
	var is_sampled: bool = sample_every > 0 and _ended % sample_every == 0
	_ended += 1
	var result: Dictionary = {"path": null, "seconds": seconds}
	if cells != null:
		result["path"] = Array(cells)
	if status != "":
		result["status"] = status
	_write_header(search)
	if not summary or is_sampled or cells == null or cells.size() == 0 or seconds > slow_seconds:
		_write_events(search.events)
	else:
		result["expanded"] = search.expanded
	_file.store_string(_json(result) + "\n")
	if _file.has_method("flush"):
		_file.flush()


func _write_header(search: Search) -> void:
	var ground = search.ground
	var header: Dictionary = search.header
	var map: String = ""
	for key in ground.rules:
		header[key] = ground.rules[key]
	if _has_edges_in_file and not header.has("edges"):
		header["edges"] = []
	_has_edges_in_file = ground.rules.has("edges")
	if ground != _ground_in_file:
		map = ',"map":' + ground.json
		ground.written = 0
		_ground_in_file = ground
	var edits: Array = []
	while ground.written < search.edit_count:
		var done: Array = ground.edits[ground.written]
		edits.append([done[0], done[1], done[3]])
		ground.written += 1
	# A search that ended late undoes the edits that are newer than it.
	while ground.written > search.edit_count:
		ground.written -= 1
		var undone: Array = ground.edits[ground.written]
		edits.append([undone[0], undone[1], undone[2]])
	if edits.size() > 0:
		header["edits"] = edits
	_file.store_string(_json(header).trim_suffix("}") + map + "}\n")


func _write_events(events: Array) -> void:
	for at in range(0, events.size(), 4):
		var cell: String = _json(events[at])
		if events[at + 2] == null:
			_file.store_string('{"expand":%s}\n' % cell)
		else:
			var values: Array = [cell, _json(events[at + 1]), _json(events[at + 2]), _json(events[at + 3])]
			_file.store_string('{"open":%s,"parent":%s,"g":%s,"h":%s}\n' % values)


# The engine's own JSON functions have other names in each version.
func _json(value) -> String:
	var type: int = typeof(value)
	if type == TYPE_NIL:
		return "null"
	if type == TYPE_BOOL or type == TYPE_INT:
		return str(value).to_lower()
	if type == typeof(0.5):
		# JSON has no infinity or NaN. The largest float stands for them, and the audit then reports it.
		if is_nan(value) or is_inf(value) or abs(value) > 1e18:
			return "3.4e38"
		return ("%.12f" % value).rstrip("0").trim_suffix(".")
	# In Godot 4, the type after Vector2 is Vector2i. In Godot 3 it is Rect2.
	if type == TYPE_VECTOR2 or (type == TYPE_VECTOR2 + 1 and type != TYPE_RECT2):
		return "[%d,%d]" % [value.x, value.y]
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
