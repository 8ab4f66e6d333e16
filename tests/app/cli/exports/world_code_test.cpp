#include "app/formats/formula.hpp"
#include "pathscope/search/detail/heuristics/estimator.hpp"
#include "pathscope/search/detail/open_lists/open_entry.hpp"
#include "pathscope/search/detail/prepared.hpp"
#include "pathscope/workbench/detail/code_export/code_export.hpp"
#include "support/program.hpp"
#include "support/random_world.hpp"
#include <algorithm>
#include <array>

namespace pathscope::test {

TEST_SUITE_BEGIN("cli");

namespace {

constexpr const char* kTypedFormula =
    "--formula 'straight * dx + diagonal * dy + abs(x - start_y) + abs(y + goal_x)'";

/// Three programs, in C++, C# and Python, that print what many exported files give.
class ExportHosts {
public:
    void add(const Scene& scene, Dice& dice) {
        const auto map = valueOf(prepare(scene.grid, scene.options));
        const std::string name = concat("World", expected_.size());
        const std::string cpp =
            valueOf(exportCode(*map, Language::Cpp, CodeScope::Heuristic, app::translateFormula));
        // Each file has the same names, so each goes in a namespace.
        folder_.write(name + ".hpp", concat("// ", name, '\n', cpp));
        includes_ +=
            concat("#define tuned ", name, "\n#include \"", name, ".hpp\"\n#undef tuned\n");
        classes_ += concat("namespace ", name, " {\n",
                           valueOf(exportCode(*map, Language::CSharp, CodeScope::Heuristic,
                                              app::translateFormula)),
                           "}\n");
        if (map->landmarks) {
            folder_.write(name, exportLandmarks(*map));
            cpp_ += concat("if (!", name, "::loadLandmarks(\"", name, "\")) return 1;\n");
            cSharp_ += concat(name, ".Tuned.LoadLandmarks(System.IO.File.ReadAllBytes(\"", name,
                              "\"));\n");
        }
        const bool hasPython = addPython(scene, *map, name);
        const auto anyCell = [&] {
            return Cell{dice.below(scene.grid.graph() != nullptr
                                       ? static_cast<int>(scene.grid.graph()->nodes().size())
                                       : scene.grid.width()),
                        dice.below(scene.grid.height())};
        };
        for (const Cell goal : {scene.goal, anyCell()}) {
            Estimator estimator;
            REQUIRE(estimator.aim(map, {scene.start, goal}));
            const std::string query =
                concat(placeOf(scene, scene.start), ", ", placeOf(scene, goal));
            for (int left = 4; left > 0; --left) {
                const Cell cell = anyCell();
                const std::string nodes =
                    scene.grid.graph() != nullptr
                        ? concat(", ", Graph::indexOf(cell), ", ", Graph::indexOf(goal))
                        : "";
                const std::string arguments =
                    concat('(', placeOf(scene, cell), ", ", query, nodes, ')');
                expect(concat(name, "::heuristic", arguments),
                       concat(name, ".Tuned.Heuristic", arguments),
                       map->scale.toCost(estimator(cell)), cpp);
                if (hasPython && isNode(*map, cell) && isNode(*map, goal))
                    python_ += concat("assert math.isclose(", name, ".heuristic(",
                                      nodeOf(scene, cell), ", ", nodeOf(scene, goal), "), ",
                                      formatExact(expected_.back().first),
                                      ", rel_tol=1e-6, abs_tol=1e-6)\n");
            }
            const TieBreaker ties =
                tieBreakerFor(scene.options, scene.grid.data(), scene.start, goal);
            const std::array cells{anyCell(), anyCell()};
            const auto entry = [&](std::uint32_t index) {
                return OpenEntry{
                    5, ties.rank(cells[index], Fixed{index}), index, ties.age(index), {}};
            };
            const auto fields = [&](std::size_t index) {
                return concat(placeOf(scene, cells[index]), ", ", index, ", 5, ", index);
            };
            const auto boxed = [&](std::size_t index) {
                return concat("Make<", name, ".Tuned.OpenCell>(", fields(index), ')');
            };
            expect(concat(name, "::comesFirst({", fields(0), "}, {", fields(1), "}, ", query,
                          ") ? 1.0 : 0.0"),
                   concat(name, ".Tuned.ComesFirst(", boxed(0), ", ", boxed(1), ", ", query,
                          ") ? 1.0 : 0.0"),
                   entry(0).comesBefore(entry(1)) ? 1 : 0, cpp);
        }
    }

    void check() const {
        folder_.write("host.py", "import math, networkx\n" + python_);
        const Outcome python = folder_.run("/usr/bin/python3 -B host.py");
        CHECK_MESSAGE(python.status == 0, python.errors);
        folder_.write("host.cpp",
                      concat("#include <cstdio>\n", includes_, "int main() {\n", cpp_, "}\n"));
        folder_.write("host.cs",
                      concat(classes_, kCSharpHelpers, "static void Main() {\n", cSharp_, "} }\n"));
        for (const std::string command :
             {"c++ -std=c++11 -Wall -Wextra -Werror host.cpp -o host && ./host",
              "mcs -warnaserror host.cs && mono host.exe"}) {
            CAPTURE(command);
            const Outcome outcome = folder_.run(command);
            REQUIRE_MESSAGE(outcome.status == 0, outcome.errors, outcome.out);
            const auto numbers = split(outcome.out, "\n");
            REQUIRE(numbers.size() == expected_.size());
            for (std::size_t i = 0; i < numbers.size(); ++i)
                REQUIRE_MESSAGE(parseNumber(numbers[i]).value_or(-1) ==
                                    Approx(expected_[i].first).epsilon(1e-6),
                                expected_[i].second);
        }
    }

private:
    static constexpr auto kCSharpHelpers = R"(class Host {
static void Print(double value) { System.Console.WriteLine(value.ToString("R", System.Globalization.CultureInfo.InvariantCulture)); }
static T Make<T>(params double[] values) where T : new() {
    object made = new T();
    int next = 0;
    foreach (var field in typeof(T).GetFields()) field.SetValue(made, System.Convert.ChangeType(values[next++], field.FieldType));
    return (T)made;
}
)";

    static std::string placeOf(const Scene& scene, Cell cell) {
        if (scene.grid.graph() == nullptr) return concat(scene.coordinates().toUser(cell));
        const GraphPoint at = scene.grid.graph()->nodeAt(cell).at;
        return concat(formatExact(at.x), ',', formatExact(at.y), ',', formatExact(at.z));
    }

    static bool isNode(const Prepared& map, Cell cell) { return map.grid->isFree(cell); }

    static std::string nodeOf(const Scene& scene, Cell cell) {
        if (const Graph* graph = scene.grid.graph()) return stringLiteral(graph->nodeAt(cell).id);
        return concat('(', placeOf(scene, cell), ')');
    }

    /// NetworkX does not pass the start, so a formula of it has no code.
    bool addPython(const Scene& scene, const Prepared& map, const std::string& name) {
        if (contains(scene.options.formula, "start_")) return false;
        folder_.write(name + ".py", valueOf(exportCode(map, Language::Python, CodeScope::Heuristic,
                                                       app::translateFormula)));
        python_ += concat("import ", name, '\n');
        if (!map.landmarks) return true;
        python_ += "graph = networkx.DiGraph()\n";
        ArcBuffer buffer;
        map.grid->bounds().forEach([&](Cell cell) {
            if (!isNode(map, cell)) return;
            python_ += concat("graph.add_node(", nodeOf(scene, cell), ")\n");
            for (const Arc& arc : map.ground->edgesFrom(map.ground->nodeAt(cell), buffer))
                python_ += concat("graph.add_edge(", nodeOf(scene, cell), ", ",
                                  nodeOf(scene, map.ground->cellOf(arc.node)),
                                  ", weight=", formatExact(map.scale.toCost(arc.cost)), ")\n");
        });
        python_ += concat(name, ".load_landmarks('", name, "', graph)\n");
        return true;
    }

    void expect(const std::string& cpp, const std::string& cSharp, double value,
                const std::string& code) {
        cpp_ += concat("std::printf(\"%.12f\\n\", ", cpp, ");\n");
        cSharp_ += concat("Print(", cSharp, ");\n");
        expected_.emplace_back(value, concat(cpp, " of\n", code));
    }

    ScratchFolder folder_;
    std::string includes_;
    std::string classes_;
    std::string cpp_;
    std::string cSharp_;
    std::string python_;
    /// Each value, and where it comes from.
    std::vector<std::pair<double, std::string>> expected_;
};

Scene withFlags(Scene scene, std::string_view flags) {
    scene.options.formulaReader = app::optionsWithFormulas().formulaReader;
    scene.options = valueOf(withSettings(scene.options, valueOf(parseFlags(flags))));
    return scene;
}

} // namespace

TEST_CASE("in every world, the exported C++, C# and Python give pathscope's own H and order") {
    ExportHosts hosts;
    int withLinks = 0;
    forEachSeed(160, [&](Dice& dice) {
        Scene scene = randomWorld(dice, 7);
        scene = withFlags(
            scene,
            dice.pick({"--heuristic links", "--heuristic links", "--landmarks 2", "--landmarks 3",
                       "--heuristic octile", "--heuristic manhattan", "--heuristic chebyshev",
                       "--heuristic euclidean", "--heuristic euclidean-squared", kTypedFormula}));
        if (scene.grid.graph() != nullptr && dice.below(4) == 0)
            scene = withFlags(scene, "--formula 'dz + abs(z + start_z - goal_z)'");
        if (scene.options.heuristic == Heuristic::Links && scene.start != scene.goal)
            scene.options.edges.push_back(
                {scene.world().placeOf(scene.start), scene.world().placeOf(scene.goal), 0.125});
        scene.options.weight = dice.pick({1.0, 1.25});
        scene.options.ties = static_cast<TieRule>(dice.below(5));
        withLinks += contains(valueOf(exportCode(*prepared(scene).data(), Language::GdScript,
                                                 CodeScope::Heuristic, app::translateFormula)),
                              "func through_links")
                         ? 1
                         : 0;
        hosts.add(scene, dice);
    });
    CHECK(withLinks > 12);

    Dice dice(1);
    for (const char* layout : {"odd-r", "even-r", "odd-q", "even-q", "axial"}) {
        for (const char* origin : {"top-left", "bottom-left"}) {
            Scene scene = sceneOf("S.....\n......\n......\n......\n.....G",
                                  concat("--hex ", layout, " --origin ", origin));
            scene.options.offset = scene.offset = {-3, -2};
            hosts.add(scene, dice);
        }
        std::string function = concat("hex_", layout);
        std::ranges::replace(function, '-', '_');
        hosts.add(withFlags(sceneOf("S....\n.....\n.....\n....G"),
                            concat("--formula '", function, "(x - 3, y / 3 - 5, goal_x, goal_y)'")),
                  dice);
    }
    hosts.check();
}

TEST_CASE("the exported code knows more links than its table lists") {
    Scene scene;
    scene.grid = valueOf(Grid::filled(30, 30));
    scene.options.heuristic = Heuristic::Links;
    Dice dice(1);
    for (int link = 0; link < 400; ++link)
        scene.options.edges.push_back({{link % 10, dice.below(30)},
                                       {20 + link % 10, dice.below(30)},
                                       20.0 + dice.below(100)});
    REQUIRE(prepared(scene).data()->space->shortcuts().unlistedShare() < 1);
    ExportHosts hosts;
    for (int left = 3; left > 0; --left) hosts.add(scene, dice);
    hosts.check();
}

TEST_SUITE_END();

} // namespace pathscope::test
