# From pathscope: @FLAGS@
#
# For Godot 4.1 and later. It is an AStarGrid2D, and any cell_shape will do.
#
#     var grid := TunedGrid.new()
#     grid.set_up(Rect2i(0, 0, 64, 64))
#     grid.set_point_solid(Vector2i(3, 4))
#     grid.set_cost(Vector2i(5, 4), 3.0)
#     var path := grid.find_path(Vector2i(0, 0), Vector2i(9, 4))
#
# It has no tables, so any point may change at any time. Godot breaks ties by its own rule, so it may
# expand other cells than pathscope does.
#if CAVEAT
# @CAVEAT@
#endif
#if JUMPS
# With jumping, a path lists only the points at which it may turn, and Godot ignores weight scales.
# So set_cost turns jumping off when it meets terrain.
#endif
class_name TunedGrid
extends AStarGrid2D

# Godot has no weight for H. Scaling every step has the same effect, and needs no script. So a point's
# weight scale is its cost times this. It grows when ground gets cheaper than H allows for.
var _scale := 1.0
var _cheapest := 1.0


func _init() -> void:
	diagonal_mode = DIAGONAL_MODE_@DIAGONAL_MODE@
	default_compute_heuristic = HEURISTIC_@COMPUTE@
	default_estimate_heuristic = HEURISTIC_@ESTIMATE@
#if JUMPS
	jumping_enabled = true
#endif


# Makes all of an area plain ground. Call this in place of update(), after setting cell_size and the like.
func set_up(area: Rect2i) -> void:
	clear()
	region = area
	update()
	_scale = 1.0
	_cheapest = @CHEAPEST@
#if SCALED
	_rescale(@SCALE@)
#endif


# Use this in place of set_point_weight_scale. Plain ground costs 1, and 0 is a wall.
func set_cost(id: Vector2i, cost: float) -> void:
	set_point_solid(id, cost <= 0.0)
	if cost <= 0.0:
		return
#if JUMPS
	if cost != 1.0:
		jumping_enabled = false
#endif
	if cost < _cheapest:
		_rescale(_cheapest / cost)
		_cheapest = cost
	set_point_weight_scale(id, cost * _scale)


func find_path(from_id: Vector2i, to_id: Vector2i) -> Array[Vector2i]:
	return get_id_path(from_id, to_id)


func _rescale(factor: float) -> void:
	_scale *= factor
	for y in range(region.position.y, region.end.y):
		for x in range(region.position.x, region.end.x):
			set_point_weight_scale(Vector2i(x, y), get_point_weight_scale(Vector2i(x, y)) * factor)
#if OWN_DIAGONAL


func _compute_cost(from_id: Vector2i, to_id: Vector2i) -> float:
	var span := (to_id - from_id).abs()
	return maxi(span.x, span.y) + (@DIAGONAL_RATIO@ - 1.0) * mini(span.x, span.y)
#endif
