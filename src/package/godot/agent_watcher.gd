# Records navigation agents by looking at them once a frame. It calls nothing that could start a search,
# so it sees no search's time. Wherever an agent may rightly leave its recorded path, it is written as idle.

# NavigationPathQueryResult3D.PATH_SEGMENT_TYPE_LINK, and the same in 2D.
const LINK: int = 1
# Godot has no flag for a unit that stops on purpose. One that stands this long and pushes against nothing has.
const RESTING_FRAMES: int = 30

var _recorder
var _watched: Array = []
var _agent_count: int = 0
var _graph_hash: int = 0
var _is_mesh_whole: bool = true
var _has_enter_costs: bool = false
# The navigation layers of the regions, as the keys.
var _layers: Dictionary = {}


class Watched:
	var agent
	var label: String
	var path = null
	# How many of its points are in the trace.
	var recorded: int = 0
	var at = null
	var standing_frames: int = 0


func _init(recorder) -> void:
	_recorder = recorder


func add(agent) -> void:
	for one in _watched:
		if is_instance_valid(one.agent) and one.agent == agent:
			return
	var added: Watched = Watched.new()
	_agent_count += 1
	added.agent = agent
	added.label = "%s %d" % [agent.get_parent().name, _agent_count]
	_watched.append(added)


# A region has a "mesh", its "vertices" in the world and its "layers", and may have a "travel_cost" and
# an "enter_cost". One without a mesh is empty. The count is that of all regions on the map.
func set_regions(regions: Array, count_on_map: int, margin: float) -> void:
	if _is_mesh_whole and regions.size() < count_on_map:
		push_warning("pathscope cannot read all regions of the navigation map, so paths are shown but not checked.")
	_is_mesh_whole = regions.size() >= count_on_map
	_has_enter_costs = false
	_layers = {}
	var faces: Array = []
	for number in range(regions.size()):
		var region: Dictionary = regions[number]
		if not region.has("mesh"):
			continue
		_has_enter_costs = _has_enter_costs or region.get("enter_cost", 0) > 0
		_layers[region["layers"]] = true
		for polygon in range(region["mesh"].get_polygon_count()):
			var corners: Array = []
			for index in region["mesh"].get_polygon(polygon):
				corners.append(region["vertices"][index])
			faces.append({"polygon": corners, "region": number, "cost": region.get("travel_cost", 1)})
	if faces.size() == 0:
		return
	var up: String = "z" if typeof(faces[0]["polygon"][0]) == TYPE_VECTOR2 else "y"
	# In a map of one region, a gap would join its pieces, which Godot does not.
	var graph: Dictionary = {"up": up, "join": "godot", "gap": margin if regions.size() > 1 else 0.0, "faces": faces}
	if graph.hash() != _graph_hash:
		_graph_hash = graph.hash()
		_recorder.set_graph(graph)


func watch() -> void:
	var alive: Array = []
	for one in _watched:
		if not is_instance_valid(one.agent) or not one.agent.is_inside_tree():
			continue
		alive.append(one)
		if one.agent.get_parent().has_method("to_global"):
			_watch(one, one.agent, one.agent.get_parent())
	_watched = alive


func _watch(one: Watched, agent, body) -> void:
	var at = body.global_transform.origin
	_recorder.position(one.label, at)
	var path = agent.get_current_navigation_path()
	if typeof(path) != typeof(one.path) or path != one.path:
		one.path = path
		one.standing_frames = 0
		_record_path(one, agent)
	var stands: bool = one.at != null and at.distance_to(one.at) < _recorder.graph_step / 100
	one.standing_frames = one.standing_frames + 1 if stands else 0
	one.at = at
	var pushes: bool = agent.velocity.length() > 0 or (body.has_method("is_on_wall") and body.is_on_wall())
	if (
		one.recorded == 0
		or agent.is_target_reached()
		or agent.get_current_navigation_path_index() >= one.recorded
		or at.distance_to(path[one.recorded - 1]) < agent.path_desired_distance
		or (one.standing_frames > RESTING_FRAMES and not pushes)
	):
		_recorder.idle(one.label)


func _record_path(one: Watched, agent) -> void:
	# The recorded mesh has no links, so a path is recorded as far as its first.
	var points: Array = Array(one.path)
	var link: int = Array(agent.get_current_navigation_result().path_types).find(LINK)
	if link >= 0:
		points.resize(link + 1)
	one.recorded = points.size()
	if points.size() == 0:
		return
	var arrives: bool = points[-1].distance_to(agent.target_position) <= agent.target_desired_distance
	var is_whole: bool = arrives and link < 0 and _is_mesh_whole
	var is_filtered: bool = _has_enter_costs
	for layers in _layers:
		is_filtered = is_filtered or (layers & agent.navigation_layers) == 0
	var goal = points[-1] if is_whole else agent.target_position
	var search = _recorder.begin(points[0], goal, "", one.label, {"algorithm": "filtered"} if is_filtered else {})
	search.is_timed = false
	search.path(points, "" if is_whole else "partial")
