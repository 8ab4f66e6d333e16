# From pathscope: @FLAGS@
#
# For Godot 4.1 and later. Set it up as any AStarGrid2D:
#
#     var grid := TunedGrid.new()
#     grid.region = Rect2i(0, 0, 64, 64)
#     grid.update()
#     grid.set_point_solid(Vector2i(3, 4))
#if LANDMARKS
#     grid.build_landmarks()  # And again whenever a wall or a weight scale changes.
#endif
#     var path := grid.find_path(Vector2i(0, 0), Vector2i(9, 4))
#
# A straight step costs 1 here, times the weight scale of the point that it enters. Godot breaks
# ties by its own rule, so it may expand other cells than pathscope does.
#if JUMPS
# With jumping, a path lists only the points at which it may turn.
#endif
class_name TunedGrid
extends AStarGrid2D

const WEIGHT := @WEIGHT@
const DIAGONAL := @DIAGONAL_RATIO@
#if FITS_GROUND

# Lower this to the least weight scale of your map, if that is less, or paths may be too long.
var least_weight_scale := @CHEAPEST@
#endif
#if USES_START

var _start := Vector2i.ZERO
#endif
#if LANDMARKS
const LANDMARKS := @LANDMARKS@
const STEPS: Array[Vector2i] = [
	Vector2i(0, -1), Vector2i(1, 0), Vector2i(0, 1), Vector2i(-1, 0),
#if FOUR
#else
	Vector2i(1, -1), Vector2i(1, 1), Vector2i(-1, 1), Vector2i(-1, -1),
#endif
]

# For each landmark, every point's cost to it. With weight scales, also the costs from it.
var _costs_to: Array[PackedFloat64Array] = []
var _costs_from: Array[PackedFloat64Array] = []
var _built_for := Rect2i()
var _cheapest := 1.0
#endif


func _init() -> void:
	diagonal_mode = DIAGONAL_MODE_@DIAGONAL_MODE@
#if JUMPS
	jumping_enabled = true
#endif


func find_path(from_id: Vector2i, to_id: Vector2i) -> Array[Vector2i]:
#if USES_START
	_start = from_id
#endif
	return get_id_path(from_id, to_id)
#if OWN_DIAGONAL


func _compute_cost(from_id: Vector2i, to_id: Vector2i) -> float:
	var offset_to := (to_id - from_id).abs()
	return maxi(offset_to.x, offset_to.y) + (DIAGONAL - 1.0) * mini(offset_to.x, offset_to.y)
#endif


func _estimate_cost(from_id: Vector2i, end_id: Vector2i) -> float:
#if USES_START
	var estimate := _distance(from_id.x, from_id.y, _start.x, _start.y, end_id.x, end_id.y)
#else
	var estimate := _distance(from_id.x, from_id.y, end_id.x, end_id.y)
#endif
#if FITS_GROUND
	estimate *= minf(1.0, least_weight_scale / @CHEAPEST@)
#endif
#if LANDMARKS
	estimate *= _cheapest
	if _built_for != region:
		return WEIGHT * estimate
	var here := _index_of(from_id)
	var there := _index_of(end_id)
	for i in _costs_to.size():
		estimate = max(estimate, _costs_to[i][here] - _costs_to[i][there], _costs_from[i][there] - _costs_from[i][here])
#endif
	return WEIGHT * estimate


#if USES_START
func _distance(x: float, y: float, start_x: float, start_y: float, goal_x: float, goal_y: float) -> float:
#else
func _distance(x: float, y: float, goal_x: float, goal_y: float) -> float:
#endif
@VARIABLES@	return (@ESTIMATE@) / @STRAIGHT_COST@
#if LANDMARKS


# Each landmark is the point that is farthest from the earlier ones, in each part of the map.
func build_landmarks() -> void:
	var count := region.size.x * region.size.y
	var part_of := PackedInt32Array()
	part_of.resize(count)
	part_of.fill(-1)
	var sources := PackedInt32Array()
	var is_uniform := true
	var costs := _unreached(count)
	_cheapest = INF
	for index in count:
		if is_point_solid(_id_of(index)):
			continue
		_cheapest = minf(_cheapest, get_point_weight_scale(_id_of(index)))
		is_uniform = is_uniform and get_point_weight_scale(_id_of(index)) == 1.0
		if part_of[index] < 0:
			for reached in _flood(PackedInt32Array([index]), true, costs):
				part_of[reached] = sources.size()
			sources.append(index)

	_costs_to.clear()
	_costs_from.clear()
	var nearest := costs
#if PINNED
	var pinned: Array[Vector2i] = [@PINNED@]
#endif
	for landmark in LANDMARKS:
		for index in count:
			if part_of[index] >= 0 and nearest[index] > nearest[sources[part_of[index]]]:
				sources[part_of[index]] = index
#if PINNED
		if landmark < pinned.size() and _is_free(pinned[landmark]):
			sources[part_of[_index_of(pinned[landmark])]] = _index_of(pinned[landmark])
#endif
		var costs_to := _unreached(count)
		var costs_from := costs_to if is_uniform else _unreached(count)
		_flood(sources, true, costs_to)
		if not is_uniform:
			_flood(sources, false, costs_from)
		for index in count:
			nearest[index] = costs_to[index] if landmark == 0 else minf(nearest[index], costs_to[index])
		_costs_to.append(costs_to)
		_costs_from.append(costs_from)
	_built_for = region


func _unreached(count: int) -> PackedFloat64Array:
	var costs := PackedFloat64Array()
	costs.resize(count)
	costs.fill(1e30)
	return costs


# Lowers `costs` to each point's cost to or from the nearest source, and returns the points reached.
# Points wait in buckets one cheap step wide, and come again if they are improved.
func _flood(sources: PackedInt32Array, is_to: bool, costs: PackedFloat64Array) -> PackedInt32Array:
	var reached := PackedInt32Array()
	var width := maxf(_cheapest, 0.25)
	var buckets := {0: Array(sources)}
	var bucket := 0
	for source in sources:
		costs[source] = 0.0
	while not buckets.is_empty():
		var waiting: Array = buckets.get(bucket, [])
		while not waiting.is_empty():
			var index: int = waiting.pop_back()
			if int(costs[index] / width) != bucket:
				continue
			reached.append(index)
			var id := _id_of(index)
			for step in STEPS:
				if not _can_step(id, step):
					continue
				var other := _index_of(id + step)
				var length := 1.0 if step.x == 0 or step.y == 0 else DIAGONAL
				var cost := costs[index] + length * get_point_weight_scale(id if is_to else id + step)
				if cost < costs[other] - 1e-9:
					costs[other] = cost
					var place := int(cost / width)
					if not buckets.has(place):
						buckets[place] = []
					buckets[place].append(other)
		buckets.erase(bucket)
		bucket += 1
	return reached


func _can_step(id: Vector2i, step: Vector2i) -> bool:
	if step.x == 0 or step.y == 0:
		return _is_free(id + step)
	var walls_beside := int(not _is_free(id + Vector2i(step.x, 0))) + int(not _is_free(id + Vector2i(0, step.y)))
	return _is_free(id + step) and walls_beside <= @WALLS_BESIDE@


func _is_free(id: Vector2i) -> bool:
	return is_in_boundsv(id) and not is_point_solid(id)


func _index_of(id: Vector2i) -> int:
	return (id.y - region.position.y) * region.size.x + id.x - region.position.x


func _id_of(index: int) -> Vector2i:
	return region.position + Vector2i(index % region.size.x, floori(float(index) / region.size.x))
#endif
