# Records a debug build's navigation to user://pathscope.jsonl. This file has all that needs Godot 4.
extends Node

const Recorder = preload("pathscope_recorder.gd")
const AgentWatcher = preload("agent_watcher.gd")
const TRACE: String = "user://pathscope.jsonl"

var _recorder: Recorder
var _watcher: AgentWatcher
var _regions: Array[Node] = []
# The first agent's map is the one that is recorded.
var _map: RID
var _server: Object
var _is_mesh_stale: bool = true


func _ready() -> void:
	var file: FileAccess = FileAccess.open(TRACE, FileAccess.WRITE) if OS.is_debug_build() else null
	set_physics_process(file != null)
	if file == null:
		return
	print("pathscope records to ", ProjectSettings.globalize_path(TRACE))
	_recorder = Recorder.new(file)
	_recorder.frame = 0
	_watcher = AgentWatcher.new(_recorder)
	# The game's own nodes move first.
	process_physics_priority = 1000
	get_tree().node_added.connect(_notice)
	for node in get_tree().root.find_children("*", "", true, false):
		_notice(node)


func _notice(node: Node) -> void:
	if node is NavigationAgent2D or node is NavigationAgent3D:
		_add_agent.call_deferred(node)
	elif node is NavigationRegion2D or node is NavigationRegion3D or node.is_class("TileMapLayer"):
		if not node in _regions:
			_regions.append(node)
			node.tree_exiting.connect(func() -> void: _regions.erase(node), CONNECT_ONE_SHOT)


func _add_agent(agent: Variant) -> void:
	if not is_instance_valid(agent) or not agent.is_inside_tree():
		return
	if not _map.is_valid():
		_map = agent.get_navigation_map()
		_server = Engine.get_singleton("NavigationServer2D" if agent is NavigationAgent2D else "NavigationServer3D")
		_server.connect("map_changed", _on_map_changed)
		_recorder.graph_step = 4.0 if agent is NavigationAgent2D else 0.2
	if agent.get_navigation_map() == _map:
		_watcher.add(agent)
	else:
		push_warning("pathscope records one navigation map, and %s is on another." % agent.get_path())


func _on_map_changed(map: RID) -> void:
	_is_mesh_stale = _is_mesh_stale or map == _map


# Frames are counted here, so that none pass while the game is paused.
func _physics_process(_delta: float) -> void:
	_recorder.frame += 1
	if _map.is_valid() and _is_mesh_stale:
		_is_mesh_stale = false
		var regions: Array = []
		for node in _regions:
			regions.append_array(_regions_of(node))
		var enabled: Array = _server.map_get_regions(_map).filter(_server.region_get_enabled)
		var margin: float = _server.map_get_edge_connection_margin(_map)
		_watcher.set_regions(regions, enabled.size(), margin if _server.map_get_use_edge_connections(_map) else 0.0)
	_watcher.watch()


# Returns the node's regions on the recorded map, as AgentWatcher.set_regions takes them.
func _regions_of(node: Variant) -> Array:
	if not node.enabled or node.get_navigation_map() != _map:
		return []
	if node.is_class("TileMapLayer"):
		return _regions_of_tiles(node)
	var mesh: Variant = node.navigation_polygon if node is NavigationRegion2D else node.navigation_mesh
	if mesh == null:
		return [{}]
	return [{
		"mesh": mesh,
		"vertices": node.global_transform * mesh.get_vertices(),
		"travel_cost": node.travel_cost,
		"enter_cost": node.enter_cost,
		"layers": node.navigation_layers,
	}]


# Each tile is a region of its own.
func _regions_of_tiles(tiles: Variant) -> Array:
	var regions: Array = []
	if not tiles.navigation_enabled or tiles.tile_set == null:
		return regions
	for cell in tiles.get_used_cells():
		var tile: TileData = tiles.get_cell_tile_data(cell)
		var flags: int = tiles.get_cell_alternative_tile(cell)
		var placing: Transform2D = tiles.global_transform.translated_local(tiles.map_to_local(cell))
		for layer in (tiles.tile_set.get_navigation_layers_count() if tile != null else 0):
			var mesh: NavigationPolygon = tile.get_navigation_polygon(
				layer,
				(flags & TileSetAtlasSource.TRANSFORM_FLIP_H) != 0,
				(flags & TileSetAtlasSource.TRANSFORM_FLIP_V) != 0,
				(flags & TileSetAtlasSource.TRANSFORM_TRANSPOSE) != 0
			)
			if mesh != null and mesh.get_polygon_count() > 0:
				var layers: int = tiles.tile_set.get_navigation_layer_layers(layer)
				regions.append({"mesh": mesh, "vertices": placing * mesh.get_vertices(), "layers": layers})
	return regions
