#include "pathscope/workbench/detail/code_export/code_export.hpp"

#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/search/detail/heuristics/landmarks.hpp"
#include "pathscope/search/detail/options/settings.hpp"

#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include "pathscope/workbench/detail/code_export/heuristic_formula.hpp"
#include <bit>

namespace pathscope::detail {

namespace {

/// The cells of a grid, or the nodes of a graph without the cells that pad it.
std::size_t placeCount(const GridData& grid) { return World(grid, {}, {}).placeCount(); }

using Names = std::vector<std::string>;

/// The pieces of code that are repeated, and so are not in a template's file.
struct Syntax {
    std::string_view variable;
    std::string_view function;
    std::string_view linkRow;
    std::string_view linkValue;
};

/// In the order of Language.
constexpr std::array<Syntax, 3> kSyntaxes = {
    {{"    const double @NAME@ = @VALUE@;\n",
      "\ninline double @NAME@(@PARAMETERS@) {\n@VARIABLES@    return @VALUE@;\n}\n",
      "    {@VALUES@},\n", "links[@ROW@][@COLUMN@]"},
     {"        double @NAME@ = @VALUE@;\n",
      "    static double @NAME@(@PARAMETERS@)\n    {\n@VARIABLES@        return @VALUE@;\n    "
      "}\n\n",
      "        { @VALUES@ },\n", "links[@ROW@, @COLUMN@]"},
     {"\tvar @NAME@: float = @VALUE@\n",
      "\nfunc @NAME@(@PARAMETERS@) -> float:\n@VARIABLES@\treturn @VALUE@\n", "\t[@VALUES@],\n",
      "LINKS[@ROW@][@COLUMN@]"}}};

/// Writes the code for one map in one language.
class CodeWriter {
public:
    CodeWriter(const Prepared& map, Language language)
        : map_(map), graph_(map.grid->graph()), language_(language),
          syntax_(kSyntaxes[static_cast<std::size_t>(language)]) {}

    Result<std::string> file(FormulaTranslator translate) const {
        const auto formula = formulaOf(map_, language_, translate);
        if (!formula) return formula.error();
        const Names query = places({"start_", "goal_"});
        Names parameters = places({"", "start_", "goal_"});
        if (graph_ != nullptr) parameters.insert(parameters.end(), {"node", "goal_node"});
        const double smallCost = graph_ != nullptr ? graph_->data().typicalCost
                                                   : map_.options.movement.straight *
                                                         std::min(1.0, map_.terrain.cheapest);
        Blanks blanks = {
            {"FLAGS", flagsInComment(map_)},
            {"FUNCTIONS", hexFunctions(*formula)},
            {"NOTE",
             graph_ != nullptr ? " Nodes are numbered from 0, in the order of the graph." : ""},
            {"PARAMETERS", declare(parameters)},
            {"PARAMETER_SUM", join(parameters, " + ")},
            {"QUERY", declare(query)},
            {"QUERY_NAMES", join(query, ", ")},
            {"QUERY_SUM", join(query, " + ")},
            {"AXES", join(places({""}), ", ")},
            {"VARIABLES", variables(*formula)},
            {"ESTIMATE", concat(realLiteral(map_.options.weight), " * (", spell(*formula), ')')},
            {"RANK", tieRank()},
            {"MARGIN", formatDigits(1e-7 * smallCost, 3)},
            {"AGE", tieRuleOf(map_.options) == TieRule::Oldest ? "<" : ">"}};
        const Blanks tables = map_.landmarks ? landmarks() : links();
        blanks.insert(blanks.end(), tables.begin(), tables.end());
        std::vector<std::string_view> sections;
        if (!tables.empty()) sections.emplace_back(map_.landmarks ? "LANDMARKS" : "LINKS");
        return fillIn(codeTemplate(language_, CodeScope::Heuristic, sections), blanks);
    }

private:
    std::size_t axisCount() const { return graph_ != nullptr ? 3 : 2; }

    /// The names of the coordinates of some places: x, y, goal_x, goal_y.
    Names places(std::initializer_list<std::string_view> prefixes) const {
        Names names;
        for (const std::string_view prefix : prefixes)
            for (const char axis : std::string_view("xyz", axisCount()))
                names.push_back(concat(prefix, axis));
        return names;
    }

    /// What the landmark tables know a place by.
    Names tableKey(std::string_view prefix) const {
        return graph_ != nullptr ? Names{concat(prefix, "node")} : places({prefix});
    }

    std::string declare(Names parameters) const {
        for (std::string& name : parameters) {
            const bool isWhole = name.ends_with("node");
            name = language_ == Language::GdScript ? concat(name, isWhole ? ": int" : ": float")
                                                   : concat(isWhole ? "int " : "double ", name);
        }
        return join(parameters, ", ");
    }

    std::string spell(std::string_view formula) const { return spellMath(formula, language_); }

    std::string callOfTable() const {
        constexpr std::array kLandmarks = {"landmarkBound", "LandmarkBound", "landmark_bound"};
        constexpr std::array kLinks = {"throughLinks", "ThroughLinks", "through_links"};
        const auto index = static_cast<std::size_t>(language_);
        if (!map_.landmarks)
            return concat(kLinks[index], '(', join(places({"", "goal_"}), ", "), ')');
        return concat(kLandmarks[index], '(', join(tableKey(""), ", "), ", ",
                      join(tableKey("goal_"), ", "), ')');
    }

    std::string variable(std::string_view name, const std::string& value) const {
        return fillIn(syntax_.variable, {{"NAME", std::string(name)}, {"VALUE", spell(value)}});
    }

    /// Declares only the variables that the formula uses, since compilers warn of unused ones.
    std::string variables(std::string_view formula) const {
        Blanks known = formulaVariables(map_);
        known.emplace_back("bound", callOfTable());
        std::string code;
        for (const auto& [name, value] : known)
            if (formula.find(name) != std::string_view::npos) code += variable(name, value);
        return code;
    }

    /// Defines the hex distances that a typed formula calls. They round their arguments.
    std::string hexFunctions(std::string_view formula) const {
        constexpr std::array kNames = {"hex_odd_r", "hex_even_r", "hex_odd_q", "hex_even_q",
                                       "hex_axial"};
        std::string code;
        for (std::size_t index = 0; index < kNames.size(); ++index) {
            if (formula.find(kNames[index]) == std::string_view::npos) continue;
            Blanks known = axialVariables(static_cast<HexLayout>(index + 1));
            known.insert(known.begin(), {{"x", "@floor@(from_x + 0.5)"},
                                         {"y", "@floor@(from_y + 0.5)"},
                                         {"goal_x", "@floor@(to_x + 0.5)"},
                                         {"goal_y", "@floor@(to_y + 0.5)"}});
            std::string declared;
            for (const auto& [name, value] : known) declared += variable(name, value);
            code += fillIn(syntax_.function,
                           {{"NAME", kNames[index]},
                            {"PARAMETERS", declare({"from_x", "from_y", "to_x", "to_y"})},
                            {"VARIABLES", declared},
                            {"VALUE", spell(kHexSteps)}});
        }
        return code;
    }

    std::string tieRank() const {
        const TieRule rule = tieRuleOf(map_.options);
        if (rule == TieRule::HighG || rule == TieRule::LowG)
            return rule == TieRule::HighG ? "-cell.g" : "cell.g";
        if (rule != TieRule::Straight) return "0.0";
        const auto cross = [](char a, char b) {
            return concat("(cell.", a, " - goal_", a, ") * (start_", b, " - goal_", b,
                          ") - (start_", a, " - goal_", a, ") * (cell.", b, " - goal_", b, ')');
        };
        if (graph_ == nullptr) return spell(concat("@abs@(", cross('x', 'y'), ')'));
        return spell(concat("@sqrt@(@pow@(", cross('x', 'y'), ", 2.0) + @pow@(", cross('y', 'z'),
                            ", 2.0) + @pow@(", cross('z', 'x'), ", 2.0))"));
    }

    std::string tableIndex() const {
        if (graph_ != nullptr) return "node";
        const Cell corner = map_.coordinates().toUser({0, 0});
        const auto less = [](const char* name, int value) {
            return value == 0 ? name
                              : concat('(', name, value < 0 ? " + " : " - ", std::abs(value), ')');
        };
        const std::string row = map_.options.origin == Origin::TopLeft
                                    ? less("y", corner.y)
                                    : concat('(', corner.y, " - y)");
        return concat(row, " * ", map_.grid->width(), " + ", less("x", corner.x));
    }

    /// The least and the most of each coordinate by which the tables know a place.
    std::vector<std::tuple<const char*, int, int>> keyRanges() const {
        if (graph_ != nullptr) return {{"node", 0, static_cast<int>(placeCount(*map_.grid)) - 1}};
        const CellRect area =
            CellRect::spanning(map_.coordinates().toUser({0, 0}),
                               map_.coordinates().toUser(map_.grid->bounds().end - Cell{1, 1}));
        return {{"y", area.min.y, area.end.y - 1}, {"x", area.min.x, area.end.x - 1}};
    }

    std::string isOutside() const {
        Names tests;
        for (const auto& [name, least, most] : keyRanges())
            tests.push_back(concat(name, " < ", least, " || ", name, " > ", most));
        return join(tests, " || ");
    }

    /// The heads of the loops over every place, in C++ and C#.
    std::string everyPlace() const {
        Names loops;
        for (const auto& [name, least, most] : keyRanges())
            loops.push_back(concat("for (int ", name, " = ", least, "; ", name, " <= ", most,
                                   "; ++", name, ')'));
        return join(loops, " ");
    }

    /// Tells the table of these walls from another of the same size.
    std::int64_t checksumOfRows() const {
        std::int64_t sum = 0;
        for (std::size_t index = 0; index < placeCount(*map_.grid); ++index)
            sum = (sum * 31 + (map_.grid->cells()[index].isWall() ? 0 : 1)) % 1'000'000'007;
        return sum;
    }

    Blanks landmarks() const {
        const Landmarks& tables = *map_.landmarks;
        return {
            {"CELLS", concat(placeCount(*map_.grid))},
            {"COSTS", concat(tables.rowCount() * tables.columns())},
            {"ROW_PARAMETERS", declare(tableKey(""))},
            {"BOUND_PARAMETERS", concat(declare(tableKey("")), ", ", declare(tableKey("goal_")))},
            {"HERE_KEY", join(tableKey(""), ", ")},
            {"GOAL_KEY", join(tableKey("goal_"), ", ")},
            {"INDEX", tableIndex()},
            {"KEY_TYPES", graph_ != nullptr ? "int" : "int, int"},
            {"OUTSIDE", isOutside()},
            {"CHECKSUM", concat(checksumOfRows())},
            {"BYTES",
             concat(4 * placeCount(*map_.grid) + 8 * tables.rowCount() * tables.columns())},
            {"EVERY_PLACE", everyPlace()},
            {"COLUMNS", concat(tables.columns())},
            {"COUNT", concat(tables.count())},
            {"REVERSE", concat(tables.columns() - tables.count())}};
    }

    std::string coordinatesOf(Cell cell) const {
        const Cell user = map_.coordinates().toUser(cell);
        if (graph_ == nullptr) return concat(realLiteral(user.x), ", ", realLiteral(user.y));
        const GraphPoint at = graph_->nodeAt(cell).at;
        return concat(realLiteral(at.x), ", ", realLiteral(at.y), ", ", realLiteral(at.z));
    }

    /// The coordinates of an end of a link, read from the table. End 0 is the entrance, and 1 the
    /// exit.
    std::string linkEnd(const char* row, std::size_t end) const {
        Names values(axisCount());
        for (std::size_t axis = 0; axis < values.size(); ++axis)
            values[axis] = fillIn(syntax_.linkValue,
                                  {{"ROW", row}, {"COLUMN", concat(end * axisCount() + axis)}});
        return join(values, ", ");
    }

    Blanks links() const {
        const Shortcuts& shortcuts = map_.ground->shortcuts();
        if (map_.options.chosenHeuristic() != Heuristic::Links || shortcuts.listed().empty())
            return {};
        std::string rows;
        for (const Shortcut& link : shortcuts.listed())
            rows +=
                fillIn(syntax_.linkRow,
                       {{"VALUES", concat(coordinatesOf(link.from), ", ", coordinatesOf(link.to),
                                          ", ", realLiteral(map_.scale.toCost(link.cost)))}});
        Names differs = places({"goal_"});
        for (std::size_t axis = 0; axis < differs.size(); ++axis)
            differs[axis] += concat(" != last_goal[", axis, ']');
        const std::string ground = openGroundFormula(map_, shortcuts.unlistedShare());
        return {{"ENDS", declare(places({"", "goal_"}))},
                {"GROUND_VARIABLES", variables(ground)},
                {"GROUND_ESTIMATE", spell(ground)},
                {"LINKS", rows},
                {"LINK_COUNT", concat(shortcuts.listed().size())},
                {"COST", concat(2 * axisCount())},
                {"GOAL_PARAMETERS", declare(places({"goal_"}))},
                {"GOAL_DIFFERS", join(differs, " || ")},
                {"HERE", join(places({""}), ", ")},
                {"GOAL", join(places({"goal_"}), ", ")},
                {"ENTRANCE", linkEnd("i", 0)},
                {"EXIT", linkEnd("i", 1)},
                {"BEST_ENTRANCE", linkEnd("best", 0)}};
    }

    const Prepared& map_;
    const Graph* graph_;
    Language language_;
    const Syntax& syntax_;
};

template <class Bits> void appendLittleEndian(std::string& bytes, Bits bits) {
    for (std::size_t byte = 0; byte < sizeof(Bits); ++byte)
        bytes += static_cast<char>(bits >> 8 * byte);
}

} // namespace

Result<std::string> exportHeuristic(const Prepared& map, Language language,
                                    FormulaTranslator translate) {
    return CodeWriter(map, language).file(translate);
}

Result<std::string> exportCode(const Prepared& map, Language language, CodeScope scope,
                               FormulaTranslator translate) {
    return scope == CodeScope::Pathfinder ? exportPathfinder(map, language, translate)
                                          : exportHeuristic(map, language, translate);
}

std::string exportLandmarks(const Prepared& map) {
    std::string bytes;
    for (std::uint32_t index = 0; index < placeCount(*map.grid); ++index)
        appendLittleEndian(bytes, map.landmarks->rowOf(map.grid->cellAt(index)));
    for (std::size_t row = 0; row < map.landmarks->rowCount(); ++row)
        for (std::size_t column = 0; column < map.landmarks->columns(); ++column)
            appendLittleEndian(bytes, std::bit_cast<std::uint64_t>(
                                          map.scale.toCost(map.landmarks->cost(row, column))));
    return bytes;
}

} // namespace pathscope::detail
