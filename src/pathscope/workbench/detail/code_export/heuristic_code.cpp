#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/grid/detail/worlds/graph_data.hpp"
#include "pathscope/search/detail/options/settings.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/workbench/detail/code_export/code_limits.hpp"
#include "pathscope/workbench/detail/code_export/code_writers.hpp"
#include "pathscope/workbench/detail/code_export/heuristic_formula.hpp"

namespace pathscope::detail {

namespace {

using Names = std::vector<std::string>;

/// The pieces of code that are repeated, and so are not in a template's file.
struct Syntax {
    std::string_view indent;
    std::string_view function;
    std::string_view linkRow;
    std::string_view linkValue;
    std::string_view parameter;
    std::string_view landmarkFunction;
    std::string_view linkFunction;
};

Syntax syntaxOf(Language language) {
    switch (language) {
    case Language::Cpp:
        return {"    ",
                "\ninline double @NAME@(@PARAMETERS@) {\n@VARIABLES@    return @VALUE@;\n}\n",
                "    {@VALUES@},\n",
                "links[@ROW@][@COLUMN@]",
                "@C_TYPE@ @NAME@",
                "landmarkBound",
                "throughLinks"};
    case Language::CSharp:
        return {"        ",
                "    static double @NAME@(@PARAMETERS@)\n    {\n@VARIABLES@        return "
                "@VALUE@;\n    }\n\n",
                "        { @VALUES@ },\n",
                "links[@ROW@, @COLUMN@]",
                "@C_TYPE@ @NAME@",
                "LandmarkBound",
                "ThroughLinks"};
    case Language::GdScript:
        return {"\t",
                "\nfunc @NAME@(@PARAMETERS@) -> float:\n@VARIABLES@\treturn @VALUE@\n",
                "\t[@VALUES@],\n",
                "LINKS[@ROW@][@COLUMN@]",
                "@NAME@: @TYPE@",
                "landmark_bound",
                "through_links"};
    default:
        return {"    ",
                "\n\ndef @NAME@(@PARAMETERS@) -> float:\n@VARIABLES@    return @VALUE@\n",
                "    (@VALUES@),\n",
                "",
                "@NAME@: @TYPE@",
                "_landmark_bound",
                "_through_links"};
    }
}

/// Writes the code for one map in one language.
class CodeWriter {
public:
    CodeWriter(const Prepared& map, Language language)
        : map_(map), graph_(map.grid->graph()), language_(language), syntax_(syntaxOf(language)) {}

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
            {"CAVEAT", codeCaveat(map_, language_, CodeScope::Heuristic)},
            {"PLACES", placesById()},
            {"RANK", tieRank()},
            {"MARGIN", formatDigits(1e-7 * smallCost, 3)},
            {"AGE", tieRuleOf(map_.options) == TieRule::Oldest ? "<" : ">"}};
        const Blanks tables = map_.landmarks ? landmarks() : links();
        blanks.insert(blanks.end(), tables.begin(), tables.end());
        const bool hasLinks = !map_.landmarks && !tables.empty();
        const bool usesMath = std::ranges::any_of(blanks, [](const auto& blank) {
            return blank.first != "RANK" && blank.second.find("math.") != std::string::npos;
        });
        return fillIn(codeTemplate(language_, CodeScope::Heuristic,
                                   {{"LANDMARKS", map_.landmarks != nullptr},
                                    {"LINKS", hasLinks},
                                    {"GRAPH", graph_ != nullptr},
                                    {"USES_MATH", usesMath}}),
                      blanks);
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
            name = fillIn(syntax_.parameter, {{"NAME", name},
                                              {"TYPE", isWhole ? "int" : "float"},
                                              {"C_TYPE", isWhole ? "int" : "double"}});
        }
        return join(parameters, ", ");
    }

    std::string spell(std::string_view formula) const { return spellMath(formula, language_); }

    std::string callOfTable() const {
        const std::string here = join(map_.landmarks ? tableKey("") : places({""}), ", ");
        const std::string goal = join(map_.landmarks ? tableKey("goal_") : places({"goal_"}), ", ");
        std::string arguments = concat(here, ", ", goal);
        if (language_ == Language::Python)
            arguments = map_.landmarks ? "u, v" : concat('(', here, "), (", goal, ')');
        return concat(map_.landmarks ? syntax_.landmarkFunction : syntax_.linkFunction, '(',
                      arguments, ')');
    }

    std::string variables(std::string_view formula) const {
        Blanks known = formulaVariables(map_);
        known.emplace_back("bound", callOfTable());
        return declareVariables(known, formula, language_, syntax_.indent);
    }

    /// The entries of a Python dict, since NetworkX passes only a node's id.
    std::string placesById() const {
        std::string entries;
        if (graph_ == nullptr || language_ != Language::Python) return entries;
        std::size_t index = 0;
        for (const GraphNode& node : graph_->nodes())
            entries +=
                concat("    ", stringLiteral(node.id), ": (", realLiteral(node.at.x), ", ",
                       realLiteral(node.at.y), ", ", realLiteral(node.at.z), ", ", index++, "),\n");
        return entries;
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
            const std::string declared =
                declareVariables(known, "goal_x goal_y dq dr", language_, syntax_.indent);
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
        if (graph_ != nullptr) return {{"node", 0, static_cast<int>(placeCountOf(map_)) - 1}};
        const CellRect area =
            CellRect::spanning(map_.coordinates().toUser({0, 0}),
                               map_.coordinates().toUser(map_.grid->bounds().end - Cell{1, 1}));
        return {{"y", area.min.y, area.end.y - 1}, {"x", area.min.x, area.end.x - 1}};
    }

    std::string isOutside() const {
        Names tests;
        for (const auto& [name, least, most] : keyRanges())
            tests.insert(tests.end(), {concat(name, " < ", least), concat(name, " > ", most)});
        return join(tests, language_ == Language::Python ? " or " : " || ");
    }

    /// The heads of the loops over every place.
    std::string everyPlace() const {
        std::string loops;
        std::string indent = "\t";
        for (const auto& [name, least, most] : keyRanges()) {
            loops += language_ == Language::GdScript
                         ? concat(indent, "for ", name, " in range(", least, ", ", most + 1, "):\n")
                         : concat("for (int ", name, " = ", least, "; ", name, " <= ", most, "; ++",
                                  name, ") ");
            indent += '\t';
        }
        return language_ == Language::GdScript ? loops + indent : std::string(trim(loops));
    }

    Blanks landmarks() const {
        Blanks blanks = landmarkFileBlanks(map_);
        blanks.insert(blanks.end(), {{"ROW_PARAMETERS", declare(tableKey(""))},
                                     {"BOUND_PARAMETERS", concat(declare(tableKey("")), ", ",
                                                                 declare(tableKey("goal_")))},
                                     {"HERE_KEY", join(tableKey(""), ", ")},
                                     {"GOAL_KEY", join(tableKey("goal_"), ", ")},
                                     {"INDEX", tableIndex()},
                                     {"KEY_TYPES", graph_ != nullptr ? "int" : "int, int"},
                                     {"OUTSIDE", isOutside()},
                                     {"EVERY_PLACE", everyPlace()}});
        return blanks;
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
    Syntax syntax_;
};

} // namespace

Result<std::string> writeHeuristic(const Prepared& map, Language language,
                                   FormulaTranslator translate) {
    return CodeWriter(map, language).file(translate);
}

} // namespace pathscope::detail
