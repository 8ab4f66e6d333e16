#include "pathscope/workbench/detail/code_export/code_templates.hpp"

#include <array>

namespace pathscope::detail {

namespace {

constexpr CodeTemplate kCpp = {R"(// From pathscope: @FLAGS@
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <fstream>
#include <vector>

namespace tuned {
@TABLES@
// H, with its weight.
inline double heuristic(double x, double y, double start_x, double start_y, double goal_x, double goal_y) {
    static_cast<void>(start_x + start_y + goal_x + goal_y + x + y);
@VARIABLES@    return @ESTIMATE@;
}

// `order` counts up whenever a cell is opened or improved.
struct OpenCell {
    double x, y, g, f;
    long long order;
};

inline double tieRank(const OpenCell& cell, double start_x, double start_y, double goal_x, double goal_y) {
    static_cast<void>(cell.g + start_x + start_y + goal_x + goal_y);
    return @RANK@;
}

// Whether a leaves the open list before b. Sums of doubles miss a tie by a hair, hence the margin.
inline bool comesFirst(const OpenCell& a, const OpenCell& b, double start_x, double start_y, double goal_x, double goal_y) {
    if (std::abs(a.f - b.f) > @MARGIN@) return a.f < b.f;
    const double lead = tieRank(a, start_x, start_y, goal_x, goal_y) - tieRank(b, start_x, start_y, goal_x, goal_y);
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

// Call once, before any search. The file holds only while the walls and costs stay as they were.
inline bool loadLandmarks(const char* path) {
    std::ifstream file(path, std::ios::binary);
    tables().rows.resize(@CELLS@);
    tables().costs.resize(@COSTS@);
    file.read(reinterpret_cast<char*>(tables().rows.data()), @CELLS@LL * 4);
    file.read(reinterpret_cast<char*>(tables().costs.data()), @COSTS@LL * 8);
    return file.good();
}

inline int landmarkRow(double x, double y) { return tables().rows[static_cast<std::size_t>(@INDEX@)]; }

inline double landmarkBound(double x, double y, double goal_x, double goal_y) {
    if (landmarkRow(x, y) < 0 || landmarkRow(goal_x, goal_y) < 0) return 0;
    const double* here = tables().costs.data() + landmarkRow(x, y) * @COLUMNS@;
    const double* goal = tables().costs.data() + landmarkRow(goal_x, goal_y) * @COLUMNS@;
    double bound = 0;
    for (int i = 0; i < @COUNT@; ++i)
        bound = std::max(bound, std::max(here[i] - goal[i], goal[@REVERSE@ + i] - here[@REVERSE@ + i]));
    return bound;
}
)",
                               "    const double @NAME@ = @VALUE@;\n"};

constexpr CodeTemplate kCSharp = {R"(// From pathscope: @FLAGS@
using System;

public static class Tuned
{@TABLES@
    // H, with its weight.
    public static double Heuristic(double x, double y, double start_x, double start_y, double goal_x, double goal_y)
    {
@VARIABLES@        return @ESTIMATE@;
    }

    // `order` counts up whenever a cell is opened or improved.
    public struct OpenCell
    {
        public double x, y, g, f;
        public long order;
    }

    static double TieRank(OpenCell cell, double start_x, double start_y, double goal_x, double goal_y)
    {
        return @RANK@;
    }

    // Whether a leaves the open list before b. Sums of doubles miss a tie by a hair, hence the margin.
    public static bool ComesFirst(OpenCell a, OpenCell b, double start_x, double start_y, double goal_x, double goal_y)
    {
        if (Math.Abs(a.f - b.f) > @MARGIN@) return a.f < b.f;
        double lead = TieRank(a, start_x, start_y, goal_x, goal_y) - TieRank(b, start_x, start_y, goal_x, goal_y);
        return Math.Abs(lead) > @MARGIN@ ? lead < 0 : a.order @AGE@ b.order;
    }
}
)",
                                  R"(
    static readonly int[] rows = new int[@CELLS@];
    static readonly double[] costs = new double[@COSTS@];

    // Call once, before any search. The file holds only while the walls and costs stay as they were.
    public static void LoadLandmarks(byte[] file)
    {
        Buffer.BlockCopy(file, 0, rows, 0, rows.Length * 4);
        Buffer.BlockCopy(file, rows.Length * 4, costs, 0, costs.Length * 8);
    }

    static int LandmarkRow(double x, double y) { return rows[(int)(@INDEX@)]; }

    static double LandmarkBound(double x, double y, double goal_x, double goal_y)
    {
        int here = LandmarkRow(x, y) * @COLUMNS@, goal = LandmarkRow(goal_x, goal_y) * @COLUMNS@;
        if (here < 0 || goal < 0) return 0;
        double bound = 0;
        for (int i = 0; i < @COUNT@; ++i)
            bound = Math.Max(bound, Math.Max(costs[here + i] - costs[goal + i], costs[goal + @REVERSE@ + i] - costs[here + @REVERSE@ + i]));
        return bound;
    }
)",
                                  "        double @NAME@ = @VALUE@;\n"};

constexpr CodeTemplate kGdScript = {
    "# From pathscope: @FLAGS@\n"
    "extends RefCounted\n@TABLES@\n"
    "# H, with its weight.\n"
    "func heuristic(x: float, y: float, start_x: float, start_y: float, goal_x: float, goal_y: "
    "float) -> float:\n"
    "@VARIABLES@\treturn @ESTIMATE@\n\n"
    "func tie_rank(cell, start_x: float, start_y: float, goal_x: float, goal_y: float) -> float:\n"
    "\treturn @RANK@\n\n"
    "# Whether a leaves the open list before b. Each has x, y, g, f and order, which counts up\n"
    "# whenever a cell is opened or improved. Sums of floats miss a tie by a hair, hence the "
    "margin.\n"
    "func comes_first(a, b, start_x: float, start_y: float, goal_x: float, goal_y: float) -> "
    "bool:\n"
    "\tif abs(a.f - b.f) > @MARGIN@:\n"
    "\t\treturn a.f < b.f\n"
    "\tvar lead := tie_rank(a, start_x, start_y, goal_x, goal_y) - tie_rank(b, start_x, start_y, "
    "goal_x, goal_y)\n"
    "\treturn lead < 0 if abs(lead) > @MARGIN@ else a.order @AGE@ b.order\n",

    "\nvar rows := PackedInt32Array()\n"
    "var costs := PackedFloat64Array()\n\n"
    "# Call once, before any search. The file holds only while the walls and costs stay as they "
    "were.\n"
    "func load_landmarks(path: String) -> void:\n"
    "\tvar file := FileAccess.get_file_as_bytes(path)\n"
    "\trows = file.slice(0, @CELLS@ * 4).to_int32_array()\n"
    "\tcosts = file.slice(@CELLS@ * 4).to_float64_array()\n\n"
    "func landmark_row(x: float, y: float) -> int:\n"
    "\treturn rows[int(@INDEX@)]\n\n"
    "func landmark_bound(x: float, y: float, goal_x: float, goal_y: float) -> float:\n"
    "\tvar here := landmark_row(x, y) * @COLUMNS@\n"
    "\tvar goal := landmark_row(goal_x, goal_y) * @COLUMNS@\n"
    "\tif here < 0 or goal < 0:\n"
    "\t\treturn 0.0\n"
    "\tvar bound := 0.0\n"
    "\tfor i in @COUNT@:\n"
    "\t\tbound = max(bound, costs[here + i] - costs[goal + i], costs[goal + @REVERSE@ + i] - "
    "costs[here + @REVERSE@ + i])\n"
    "\treturn bound\n",

    "\tvar @NAME@: float = @VALUE@\n"};

} // namespace

const CodeTemplate& codeTemplate(Language language) {
    static constexpr std::array kTemplates = {kCpp, kCSharp, kGdScript};
    return kTemplates[static_cast<std::size_t>(language)];
}

} // namespace pathscope::detail
