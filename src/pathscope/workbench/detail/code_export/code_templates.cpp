#include "pathscope/workbench/detail/code_export/code_templates.hpp"

#include <array>

namespace pathscope::detail {

namespace {

constexpr CodeTemplate kCpp = {
    R"(// From pathscope: @FLAGS@
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <fstream>
#include <vector>

namespace tuned {
@TABLES@
// H, with its weight.@NOTE@
inline double heuristic(@PARAMETERS@) {
    static_cast<void>(@PARAMETER_SUM@);
@VARIABLES@    return @ESTIMATE@;
}

// `order` counts up whenever a cell is opened or improved.
struct OpenCell {
    double @AXES@, g, f;
    long long order;
};

inline double tieRank(const OpenCell& cell, @QUERY@) {
    static_cast<void>(cell.g + @QUERY_SUM@);
    return @RANK@;
}

// Whether a leaves the open list before b. Sums of doubles miss a tie by a hair, hence the margin.
inline bool comesFirst(const OpenCell& a, const OpenCell& b, @QUERY@) {
    if (std::abs(a.f - b.f) > @MARGIN@) return a.f < b.f;
    const double lead = tieRank(a, @QUERY_NAMES@) - tieRank(b, @QUERY_NAMES@);
    return std::abs(lead) > @MARGIN@ ? lead < 0 : a.order @AGE@ b.order;
}

} // namespace tuned
)",
    R"(
struct Tables {
    std::vector<std::int32_t> rows;
    std::vector<double> costs;
};

inline Tables& tables() {
    static Tables loaded;
    return loaded;
}

// Call once, before any search. Returns false, and loads nothing, for the file of another map.
inline bool loadLandmarks(const char* path) {
    std::ifstream file(path, std::ios::binary);
    tables().rows.resize(@CELLS@);
    tables().costs.resize(@COSTS@);
    file.read(reinterpret_cast<char*>(tables().rows.data()), @CELLS@LL * 4);
    file.read(reinterpret_cast<char*>(tables().costs.data()), @COSTS@LL * 8);
    long long sum = 0;
    for (const std::int32_t row : tables().rows) sum = (sum * 31 + (row < 0 ? 0 : 1)) % 1000000007;
    if (file.good() && file.peek() == std::ifstream::traits_type::eof() && sum == @CHECKSUM@) return true;
    tables() = Tables();
    return false;
}

// It is -1 for a wall, outside the map and without tables, where H does without the landmarks.
inline int landmarkRow(@ROW_PARAMETERS@) {
    if (tables().rows.empty() || @OUTSIDE@) return -1;
    return tables().rows[static_cast<std::size_t>(@INDEX@)];
}

// Whether the tables have the walls of your map. They hold only while its costs stay the same, too.
template <class IsFree> bool landmarksFit(IsFree isFree) {
    @EVERY_PLACE@
        if (isFree(@HERE@) != (landmarkRow(@HERE@) >= 0)) return false;
    return true;
}

inline double landmarkBound(@BOUND_PARAMETERS@) {
    if (landmarkRow(@HERE@) < 0 || landmarkRow(@GOAL@) < 0) return 0;
    const double* here = tables().costs.data() + landmarkRow(@HERE@) * @COLUMNS@;
    const double* goal = tables().costs.data() + landmarkRow(@GOAL@) * @COLUMNS@;
    double bound = 0;
    for (int i = 0; i < @COUNT@; ++i)
        bound = std::max(bound, std::max(here[i] - goal[i], goal[@REVERSE@ + i] - here[@REVERSE@ + i]));
    return bound;
}
)",
    "    const double @NAME@ = @VALUE@;\n",
    "\ninline double @NAME@(@PARAMETERS@) {\n@VARIABLES@    return @VALUE@;\n}\n",
    R"(
// What the way costs at least, with no walls and none of the links below.
inline double overGround(@ENDS@) {
@VARIABLES@    return @ESTIMATE@;
}

// The entrance, the exit and the cost of each link that is cheaper than open ground.
const double links[@COUNT@][@COST@ + 1] = {
@LINKS@};

// The least cost to the goal from each entrance, by Dijkstra's algorithm over the links alone.
inline std::vector<double> onwardCosts(@GOAL_PARAMETERS@) {
    std::vector<double> onward(@COUNT@);
    std::vector<bool> settled(@COUNT@);
    for (std::size_t i = 0; i < @COUNT@; ++i) onward[i] = links[i][@COST@] + overGround(@EXIT@, @GOAL@);
    for (std::size_t left = @COUNT@; left > 0; --left) {
        std::size_t best = 0;
        for (std::size_t i = 0; i < @COUNT@; ++i)
            if (!settled[i] && (settled[best] || onward[i] < onward[best])) best = i;
        settled[best] = true;
        for (std::size_t i = 0; i < @COUNT@; ++i)
            onward[i] = std::min(onward[i], links[i][@COST@] + overGround(@EXIT@, @BEST_ENTRANCE@) + onward[best]);
    }
    return onward;
}

// Each thread keeps the onward costs of its last goal.
inline double throughLinks(@ENDS@) {
    static thread_local std::vector<double> onward, last_goal;
    if (onward.empty() || @GOAL_DIFFERS@) {
        onward = onwardCosts(@GOAL@);
        last_goal = {@GOAL@};
    }
    double least = overGround(@HERE@, @GOAL@);
    for (std::size_t i = 0; i < @COUNT@; ++i)
        if (onward[i] < least) least = std::min(least, overGround(@HERE@, @ENTRANCE@) + onward[i]);
    return least;
}
)",
    "    {@VALUES@},\n",
    "links[@ROW@][@COLUMN@]"};

constexpr CodeTemplate kCSharp = {
    R"(// From pathscope: @FLAGS@
using System;

public static class Tuned
{@TABLES@
    // H, with its weight.@NOTE@
    public static double Heuristic(@PARAMETERS@)
    {
@VARIABLES@        return @ESTIMATE@;
    }

    // `order` counts up whenever a cell is opened or improved.
    public struct OpenCell
    {
        public double @AXES@, g, f;
        public long order;
    }

    static double TieRank(OpenCell cell, @QUERY@)
    {
        return @RANK@;
    }

    // Whether a leaves the open list before b. Sums of doubles miss a tie by a hair, hence the margin.
    public static bool ComesFirst(OpenCell a, OpenCell b, @QUERY@)
    {
        if (Math.Abs(a.f - b.f) > @MARGIN@) return a.f < b.f;
        double lead = TieRank(a, @QUERY_NAMES@) - TieRank(b, @QUERY_NAMES@);
        return Math.Abs(lead) > @MARGIN@ ? lead < 0 : a.order @AGE@ b.order;
    }
}
)",
    R"(
    static readonly int[] rows = new int[@CELLS@];
    static readonly double[] costs = new double[@COSTS@];

    static bool isLoaded;

    // Call once, before any search. Throws for the file of another map.
    public static void LoadLandmarks(byte[] file)
    {
        long sum = 0;
        for (int i = 0; i < rows.Length && file.LongLength == @BYTES@L; ++i)
            sum = (sum * 31 + (BitConverter.ToInt32(file, i * 4) < 0 ? 0 : 1)) % 1000000007;
        if (file.LongLength != @BYTES@L || sum != @CHECKSUM@)
            throw new ArgumentException("These landmarks were made for another map.");
        isLoaded = true;
        Buffer.BlockCopy(file, 0, rows, 0, rows.Length * 4);
        Buffer.BlockCopy(file, rows.Length * 4, costs, 0, costs.Length * 8);
    }

    // It is -1 for a wall, outside the map and without tables, where H does without the landmarks.
    static int LandmarkRow(@ROW_PARAMETERS@)
    {
        return !isLoaded || @OUTSIDE@ ? -1 : rows[(int)(@INDEX@)];
    }

    // Whether the tables have the walls of your map. They hold only while its costs stay the same, too.
    public static bool LandmarksFit(Func<@KEY_TYPES@, bool> isFree)
    {
        @EVERY_PLACE@
            if (isFree(@HERE@) != (LandmarkRow(@HERE@) >= 0)) return false;
        return true;
    }

    static double LandmarkBound(@BOUND_PARAMETERS@)
    {
        int here = LandmarkRow(@HERE@) * @COLUMNS@, goal = LandmarkRow(@GOAL@) * @COLUMNS@;
        if (here < 0 || goal < 0) return 0;
        double bound = 0;
        for (int i = 0; i < @COUNT@; ++i)
            bound = Math.Max(bound, Math.Max(costs[here + i] - costs[goal + i], costs[goal + @REVERSE@ + i] - costs[here + @REVERSE@ + i]));
        return bound;
    }
)",
    "        double @NAME@ = @VALUE@;\n",
    "\n    static double @NAME@(@PARAMETERS@)\n    {\n@VARIABLES@        return @VALUE@;\n    }\n",
    R"(
    // What the way costs at least, with no walls and none of the links below.
    static double OverGround(@ENDS@)
    {
@VARIABLES@        return @ESTIMATE@;
    }

    // The entrance, the exit and the cost of each link that is cheaper than open ground.
    static readonly double[,] links = {
@LINKS@    };

    // Each thread keeps the least cost to its last goal from each entrance.
    [ThreadStatic] static double[] onward, last_goal;

    // Dijkstra's algorithm over the links alone.
    static void AimLinks(@GOAL_PARAMETERS@)
    {
        last_goal = new[] { @GOAL@ };
        onward = new double[@COUNT@];
        var settled = new bool[@COUNT@];
        for (int i = 0; i < @COUNT@; ++i) onward[i] = links[i, @COST@] + OverGround(@EXIT@, @GOAL@);
        for (int left = @COUNT@; left > 0; --left)
        {
            int best = 0;
            for (int i = 0; i < @COUNT@; ++i)
                if (!settled[i] && (settled[best] || onward[i] < onward[best])) best = i;
            settled[best] = true;
            for (int i = 0; i < @COUNT@; ++i)
                onward[i] = Math.Min(onward[i], links[i, @COST@] + OverGround(@EXIT@, @BEST_ENTRANCE@) + onward[best]);
        }
    }

    static double ThroughLinks(@ENDS@)
    {
        if (onward == null || @GOAL_DIFFERS@) AimLinks(@GOAL@);
        double least = OverGround(@HERE@, @GOAL@);
        for (int i = 0; i < @COUNT@; ++i)
            if (onward[i] < least) least = Math.Min(least, OverGround(@HERE@, @ENTRANCE@) + onward[i]);
        return least;
    }
)",
    "        { @VALUES@ },\n",
    "links[@ROW@, @COLUMN@]"};

constexpr CodeTemplate kGdScript = {
    R"(# From pathscope: @FLAGS@
extends RefCounted
@TABLES@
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
)",
    R"(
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

func landmark_bound(@BOUND_PARAMETERS@) -> float:
	var here := landmark_row(@HERE@) * @COLUMNS@
	var goal := landmark_row(@GOAL@) * @COLUMNS@
	if here < 0 or goal < 0:
		return 0.0
	var bound := 0.0
	for i in @COUNT@:
		bound = max(bound, costs[here + i] - costs[goal + i], costs[goal + @REVERSE@ + i] - costs[here + @REVERSE@ + i])
	return bound
)",
    "\tvar @NAME@: float = @VALUE@\n",
    "\nfunc @NAME@(@PARAMETERS@) -> float:\n@VARIABLES@\treturn @VALUE@\n",
    R"(
# What the way costs at least, with no walls and none of the links below.
func over_ground(@ENDS@) -> float:
@VARIABLES@	return @ESTIMATE@

# The entrance, the exit and the cost of each link that is cheaper than open ground.
const LINKS = [
@LINKS@]

# The least cost to the last goal from each entrance. Give each thread an object of its own.
var onward := PackedFloat64Array()
var last_goal := []

func aim_links(@GOAL_PARAMETERS@) -> void:
	last_goal = [@GOAL@]
	onward.resize(@COUNT@)
	var waiting: Array = range(@COUNT@)
	for i in @COUNT@:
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
	for i in @COUNT@:
		if onward[i] < least:
			least = min(least, over_ground(@HERE@, @ENTRANCE@) + onward[i])
	return least
)",
    "\t[@VALUES@],\n",
    "LINKS[@ROW@][@COLUMN@]"};

} // namespace

const CodeTemplate& codeTemplate(Language language) {
    static constexpr std::array kTemplates = {kCpp, kCSharp, kGdScript};
    return kTemplates[static_cast<std::size_t>(language)];
}

} // namespace pathscope::detail
