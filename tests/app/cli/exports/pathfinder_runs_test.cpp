#include "app/cli/exports/export_support.hpp"
#include "app/formats/document.hpp"
#include "pathscope/analysis/detail/tuning/query_batch.hpp"
#include "pathscope/grid/detail/editing/generators.hpp"
#include "support/random_scene.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("cli");

namespace {

/// Writes whole pathfinders in each language, with a script of queries and edits for each. Then it
/// runs them, and compares their answers with pathscope's.
class PathfinderRuns {
public:
    /// The code is made for `level`, and then given `grid`.
    void begin(const Grid& level, const Grid& grid, std::string_view flags, Cell offset = {}) {
        name_ = concat("Case", ++cases_);
        flags_ = flags;
        grid_ = grid;
        options_ = exportOptions(flags);
        options_.offset = offset;
        hasEdits_ = false;
        const auto code = [&](Language language) {
            return valueOf(codeFor(level, options_, language));
        };
        folder_.write(name_ + ".cs",
                      concat("namespace ", name_, " {\n", code(Language::CSharp), "}\n"));
        folder_.write(name_ + ".py", code(Language::Python));
        const Language script = cases_ % 2 == 0 ? Language::JavaScript : Language::JavaScriptModule;
        folder_.write(concat(name_, '.', choiceOf(script).name), code(script));
        least_.clear();
        std::vector<double> costs;
        grid.data().bounds().forEach([&](Cell cell) {
            costs.push_back(grid.at(coordinates().toGrid(cell + offset)).cost());
            least_.push_back(grid.at(cell).cost());
        });
        scripts_[name_] = concat(grid.width(), ' ', grid.height(), '\n', join(costs, " "), '\n');
    }

    /// The answers are to be those of another setting than the code's.
    void expectCostsOf(std::string_view flags) { options_ = exportOptions(flags); }

    void setCost(Cell cell, double cost) {
        const Cell user = coordinates().toUser(cell);
        scripts_[name_] += concat(user.x, ' ', user.y, ' ', cost, '\n');
        grid_.set(cell, Terrain::withCost(cost).value_or(Terrain::wall()));
        hasEdits_ = true;
        double& least = least_[grid_.data().indexOf(cell)];
        if (cost == 0 || (least > 0 && cost >= least)) return;
        least = cost;
        isStale_ = true;
    }

    void ask(std::size_t count, std::uint64_t seed) {
        const PreparedMap map = valueOf(PreparedMap::prepare(grid_, options_));
        const bool hasLandmarks = options_.chosenHeuristic() == Heuristic::Landmarks;
        // After an edit, the landmarks and the scale of H are not those of a new map. With
        // landmarks, only pathscope's jumps may bend.
        const bool expandsTheSame = hasLandmarks
                                        ? !hasEdits_ && options_.algorithm != Algorithm::JumpPoints
                                        : !hasEdits_ || options_.heuristic.has_value();
        Search search;
        for (const Query query : valueOf(randomQueries(grid_, options_, count, seed))) {
            const Query user{coordinates().toUser(query.start), coordinates().toUser(query.goal)};
            scripts_[name_] +=
                concat(user.start.x, ' ', user.start.y, ' ', user.goal.x, ' ', user.goal.y, '\n');
            expected_[name_].push_back({timeQuery(search, map, query), user, expandsTheSame,
                                        std::exchange(isStale_, false) && hasLandmarks, flags_});
        }
    }

    void check() const {
        std::string names;
        std::vector<Answer> answers;
        for (const auto& [name, script] : scripts_) {
            folder_.write(name + ".script", script);
            names += concat(' ', name, ".*@END@");
            std::ranges::copy(expected_.at(name), std::back_inserter(answers));
        }
        const auto files = [&](const char* end) { return fillIn(names, {{"END", end}}); };
        for (const std::string& command :
             {concat("mcs -warnaserror -out:host.exe *.cs ", exportHost("Host.cs"),
                     " && mono host.exe", files("cs")),
              concat("node ", exportHost("host.mjs"), files("js")),
              concat("python3 ", exportHost("host.py"), files("py"))}) {
            CAPTURE(command.substr(0, 6));
            const Outcome outcome = folder_.run(command);
            REQUIRE_MESSAGE(outcome.status == 0, outcome.errors);
            const auto lines = split(outcome.out, "\n");
            REQUIRE(lines.size() == answers.size());
            for (std::size_t i = 0; i < lines.size(); ++i) answers[i].check(split(lines[i], " "));
        }
    }

private:
    struct Answer {
        QueryOutcome outcome;
        Query query;
        bool expandsTheSame;
        bool rebuilds;
        std::string flags;

        void check(const std::vector<std::string_view>& words) const {
            INFO(flags);
            std::vector<double> numbers;
            numbers.reserve(words.size());
            for (const std::string_view word : words)
                numbers.push_back(parseNumber(word).value_or(-1));
            CHECK(numbers.at(0) == Approx(outcome.cost).epsilon(1e-9));
            if (expandsTheSame) CHECK(numbers.at(1) == static_cast<double>(outcome.expanded));
            CHECK((numbers.at(2) == 1) == rebuilds);
            std::vector<Cell> path;
            for (std::size_t i = 3; i + 1 < numbers.size(); i += 2)
                path.push_back({static_cast<int>(numbers[i]), static_cast<int>(numbers[i + 1])});
            REQUIRE(path.empty() == (outcome.status != Status::Found));
            if (path.empty()) return;
            CHECK((Query{path.front(), path.back()} == query));
            CHECK((std::ranges::adjacent_find(path, [](Cell a, Cell b) {
                       return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)) != 1;
                   }) == path.end()));
        }
    };

    Coordinates coordinates() const {
        return grid_.data().coordinates(options_.origin, options_.offset);
    }

    ScratchFolder folder_;
    int cases_ = 0;
    std::map<std::string, std::string> scripts_;
    std::map<std::string, std::vector<Answer>> expected_;

    // Of the current case.
    std::string name_;
    std::string flags_;
    Grid grid_;
    SearchOptions options_;
    /// The least that each cell has ever cost.
    std::vector<double> least_;
    bool hasEdits_ = false;
    bool isStale_ = false;
};

constexpr std::array kPlainSettings = {"",
                                       "--algorithm jps --costs 1,sqrt2",
                                       "--algorithm jps --moves 4",
                                       "--algorithm jps --corner-cutting always --ties oldest",
                                       "--algorithm jps --corner-cutting one-wall --landmarks 4",
                                       "--landmarks 8 --weight 1.05 --costs 1,sqrt2 --ties high-g"};

} // namespace

TEST_CASE(
    "the whole pathfinders in C#, JavaScript and Python have pathscope's costs and expansions") {
    const Grid caves = valueOf(generate(Generator::Caves, 70, 45, 3));
    const Grid hills = valueOf(generate(Generator::Hills, 50, 40, 3));
    PathfinderRuns runs;
    for (const char* flags : kPlainSettings) {
        runs.begin(caves, caves, flags);
        runs.ask(12, 1);
    }
    for (const char* flags :
         {"--landmarks 4", "--landmarks 3 --landmark-cells '5,5 20,9' --terrain-rule mean",
          "--weight 2.5 --reopen --ties straight", "--algorithm greedy --ties oldest",
          "--algorithm bfs", "--algorithm dijkstra --ties low-g --max-expansions 300",
          "--heuristic euclidean --stop opened", "--agent-size 2 --origin bottom-left",
          "--hex odd-r", "--hex even-q --origin bottom-left --landmarks 4",
          "--terrain-rule added --moves 4", "--terrain-rule left --landmarks 2 --costs 1,sqrt2",
          "--formula 'dx > 2 && dy > 1 || x == 0 ? floor(sqrt(dx)) : dy ^ 2'",
          "--formula 'straight * dx + abs(y - start_y)' --neighbors W,S,E,N,NE,SE,NW,SW"}) {
        runs.begin(hills, hills, flags, {-3, 1});
        runs.ask(12, 1);
    }
    // With no heuristic named, the code finds a road even if its level had none.
    const Grid road = sceneOf("1,1,1,1,1,1,1,1,1,1,1,1\n1,1,1,1,1,1,1,1,1,1,1,1\n"
                              "0.3,0.3,0.3,0.3,0.3,0.3,0.3,0.3,0.3,0.3,0.3,0.3\n")
                          .grid;
    for (const Grid* level : {&road, &caves}) {
        runs.begin(*level, road, "");
        runs.setCost({0, 0}, 1);
        runs.ask(20, 1);
    }
    // So does a setting that names the formula, as a tuned one does.
    runs.begin(caves, road, "--heuristic octile");
    runs.expectCostsOf("");
    runs.setCost({0, 0}, 1);
    runs.ask(20, 1);
    runs.check();
}

TEST_CASE("exported pathfinders follow edits, and build landmarks again only for a new way") {
    PathfinderRuns runs;
    Dice dice(1);
    for (const std::string flags :
         {"--algorithm jps --heuristic octile", "--algorithm jps --moves 4 --heuristic manhattan",
          "--algorithm jps --corner-cutting always --heuristic octile --agent-size 2",
          "--algorithm jps --corner-cutting one-wall --landmarks 3",
          "--landmarks 4 --costs 1,sqrt2", "--landmarks 2 --hex odd-q --origin bottom-left", "",
          "--agent-size 2"}) {
        const Grid level = valueOf(generate(Generator::Rooms, 26, 19, 5));
        runs.begin(level, level, flags, {2, -1});
        const bool takesTerrain = !contains(flags, "jps");
        for (std::uint64_t round = 0; round < 40; ++round) {
            for (int left = 5; left > 0; --left) {
                const Cell cell{dice.below(level.width()), dice.below(level.height())};
                // At first doors only shut, cost more and open again. Then anything goes.
                const double open = round < 20 ? level.at(cell).cost() : 1;
                const double terrain = round < 20 ? 3 * open : 0.5;
                runs.setCost(cell, dice.pick({0.0, open, open, takesTerrain ? terrain : open}));
            }
            runs.ask(4, round);
        }
    }
    runs.check();
}

TEST_SUITE_END();

TEST_CASE("the whole pathfinders agree on Moving AI's maps" * doctest::test_suite("public-data") *
          doctest::skip(!hasPublicData())) {
    PathfinderRuns runs;
    for (const char* name : {"den520d.map", "Berlin_0_256.map"}) {
        const Grid grid =
            valueOf(app::loadDocument(publicData(concat("movingai/", name)), {})).scene.grid;
        for (const char* flags : kPlainSettings) {
            runs.begin(grid, grid, flags);
            runs.ask(12, 1);
        }
    }
    runs.check();
}

} // namespace pathscope::test
