# godot3-server -s godot_scene.gd TRACE plays the scene that engines_check.py describes, for the add-on's watcher.
# The mesh is Godot 3's own. The agents are mocks with the names that Godot 4 has.
extends SceneTree

const START: Vector3 = Vector3(2, 0, 2)
const SHORE: Vector3 = Vector3(20, 0, 5)
const ISLAND: Vector3 = Vector3(35, 0, 5)
const ROUTE: Array = [START, Vector3(10, 0, 10), Vector3(13, 0, 18)]


class Agent:
	var name: String
	var global_transform: Transform = Transform(Basis(), START)
	var velocity: Vector3 = Vector3.ZERO
	var target_position: Vector3
	var target_desired_distance: float = 1.0
	var path_desired_distance: float = 1.0
	var navigation_layers: int = 1
	var path_types: Array = []
	var path: PoolVector3Array
	var index: int = 0

	# It is its own body, and its own query result.
	func get_parent(): return self
	func get_current_navigation_result(): return self
	func to_global(point): return point
	func is_inside_tree(): return true
	func is_on_wall(): return name == "jammed"
	func get_current_navigation_path(): return path
	func get_current_navigation_path_index(): return index
	func is_target_reached(): return global_transform.origin.distance_to(target_position) < target_desired_distance

	func step() -> void:
		if not is_target_reached():
			global_transform.origin = global_transform.origin.move_toward(path[index], 0.1)
		if global_transform.origin == path[index] and index + 1 < path.size():
			index += 1


func regions_at(corners: Array) -> Array:
	var mesh: NavigationMesh = NavigationMesh.new()
	mesh.vertices = PoolVector3Array([Vector3(0, 0, 0), Vector3(10, 0, 0), Vector3(10, 0, 10), Vector3(0, 0, 10)])
	mesh.add_polygon(PoolIntArray([0, 1, 2, 3]))
	var regions: Array = []
	for corner in corners:
		regions.append({"mesh": mesh, "vertices": Transform(Basis(), corner).xform(mesh.get_vertices()), "layers": 1})
	return regions


func spawn(watcher, name: String, path: Array) -> Agent:
	var agent: Agent = Agent.new()
	agent.name = name
	agent.path = PoolVector3Array(path)
	agent.target_position = path[-1]
	watcher.add(agent)
	return agent


func _init() -> void:
	var file: File = File.new()
	file.open(Array(OS.get_cmdline_args())[-1], File.WRITE)
	var recorder = preload("res://pathscope_recorder.gd").new(file)
	var watcher = preload("res://agent_watcher.gd").new(recorder)
	var corners: Array = [Vector3.ZERO, Vector3(10, 0, 0), Vector3(10, 0, 10), Vector3(30, 0, 0)]
	watcher.set_regions(regions_at(corners), 4, 0.25)
	var agents: Array = [spawn(watcher, "walker", ROUTE), spawn(watcher, "jammed", ROUTE), spawn(watcher, "resting", ROUTE),
		spawn(watcher, "jumper", [START, SHORE, ISLAND]), spawn(watcher, "stranded", [START, SHORE])]
	agents[0].target_desired_distance = 4
	agents[3].path_types = [0, 1, 1]
	agents[4].target_position = ISLAND
	for frame in range(500):
		recorder.frame = frame
		if frame == 400:
			watcher.set_regions(regions_at(corners + [Vector3(20, 0, 0)]), 5, 0.25)
			agents.append(spawn(watcher, "late", [START, ISLAND]))
		for agent in agents:
			if frame < {"jammed": 70, "resting": 15}.get(agent.name, 500):
				agent.step()
		watcher.watch()
	file.close()
	quit()
