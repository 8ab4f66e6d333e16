# From pathscope: @FLAGS@
#
# For an A* that is written in GDScript. Called from AStarGrid2D, a script costs more than it saves.
extends RefCounted
#if LANDMARKS

var rows := PackedInt32Array()
var costs := PackedFloat64Array()

# Call once, before any search. Returns false, and loads nothing, for the file of another map.
func load_landmarks(path: String) -> bool:
	var file := FileAccess.get_file_as_bytes(path)
	var read := file.slice(0, @CELLS@ * 4).to_int32_array()
	var sum := 0
	for row in read:
		sum = (sum * 31 + (0 if row < 0 else 1)) % 1000000007
	if file.size() != @BYTES@ or sum != @CHECKSUM@:
		push_error("These landmarks were made for another map.")
		return false
	rows = read
	costs = file.slice(@CELLS@ * 4).to_float64_array()
	return true

# It is -1 for a wall, outside the map and without tables, where H does without the landmarks.
func landmark_row(@ROW_PARAMETERS@) -> int:
	if rows.is_empty() || @OUTSIDE@:
		return -1
	return rows[int(@INDEX@)]

# Whether the tables hold for your map. You may add walls and raise costs. A wall of theirs that is
# gone fails this check. Cheaper ground breaks them too, which it cannot see.
func landmarks_fit(is_free: Callable) -> bool:
@EVERY_PLACE@if is_free.call(@HERE_KEY@) and landmark_row(@HERE_KEY@) < 0: return false
	return true

func landmark_bound(@BOUND_PARAMETERS@) -> float:
	var here := landmark_row(@HERE_KEY@) * @COLUMNS@
	var goal := landmark_row(@GOAL_KEY@) * @COLUMNS@
	if here < 0 or goal < 0:
		return 0.0
	var bound := 0.0
	for i in @COUNT@:
		bound = max(bound, costs[here + i] - costs[goal + i], costs[goal + @REVERSE@ + i] - costs[here + @REVERSE@ + i])
	return bound
#endif
#if LINKS

# What the way costs at least, with no walls and none of the links below.
func over_ground(@ENDS@) -> float:
@GROUND_VARIABLES@	return @GROUND_ESTIMATE@

# The entrance, the exit and the cost of each link that is cheaper than open ground.
const LINKS = [
@LINKS@]

# The least cost to the last goal from each entrance. Give each thread an object of its own.
var onward := PackedFloat64Array()
var last_goal := []

func aim_links(@GOAL_PARAMETERS@) -> void:
	last_goal = [@GOAL@]
	onward.resize(@LINK_COUNT@)
	var waiting: Array = range(@LINK_COUNT@)
	for i in @LINK_COUNT@:
		onward[i] = LINKS[i][@COST@] + over_ground(@EXIT@, @GOAL@)
	while not waiting.is_empty():
		var best: int = waiting[0]
		for i in waiting:
			if onward[i] < onward[best]:
				best = i
		waiting.erase(best)
		for i in waiting:
			onward[i] = min(onward[i], LINKS[i][@COST@] + over_ground(@EXIT@, @BEST_ENTRANCE@) + onward[best])

func through_links(@ENDS@) -> float:
	if last_goal != [@GOAL@]:
		aim_links(@GOAL@)
	var least := over_ground(@HERE@, @GOAL@)
	for i in @LINK_COUNT@:
		if onward[i] < least:
			least = min(least, over_ground(@HERE@, @ENTRANCE@) + onward[i])
	return least
#endif
@FUNCTIONS@
# H, with its weight.@NOTE@
func heuristic(@PARAMETERS@) -> float:
@VARIABLES@	return @ESTIMATE@

func tie_rank(cell, @QUERY@) -> float:
	return @RANK@

# Whether a leaves the open list before b. Each has @AXES@, g, f and order, which counts up
# whenever a cell is opened or improved. Sums of floats miss a tie by a hair, hence the margin.
func comes_first(a, b, @QUERY@) -> bool:
	if abs(a.f - b.f) > @MARGIN@:
		return a.f < b.f
	var lead := tie_rank(a, @QUERY_NAMES@) - tie_rank(b, @QUERY_NAMES@)
	return lead < 0 if abs(lead) > @MARGIN@ else a.order @AGE@ b.order
