// Peers that are programs of their own. Each times its searches itself, which leaves out its
// loading and printing.

#include "benchmarks/racer.hpp"

#include <cstdlib>
#include <random>

namespace pathscope::benchmark {

namespace {

/// A temporary folder that holds a course as `level.map` and `queries.scen`.
class CourseFolder {
public:
    explicit CourseFolder(const Course& course)
        : path_(std::filesystem::temp_directory_path() /
                concat("pathscope-race-", std::random_device{}())) {
        // The map is written anew, because Warthog reads Moving AI's swamp as a wall.
        const Grid& grid = course.grid;
        std::string map =
            concat("type octile\nheight ", grid.height(), "\nwidth ", grid.width(), "\nmap\n");
        for (int y = 0; y < grid.height(); ++y, map += '\n')
            for (int x = 0; x < grid.width(); ++x) map += grid.isFree({x, y}) ? '.' : '@';
        std::string scenario = "version 1\n";
        for (const auto [start, goal] : course.queries)
            scenario += concat("0 map ", grid.width(), ' ', grid.height(), ' ', start.x, ' ',
                               start.y, ' ', goal.x, ' ', goal.y, " 1\n");
        std::filesystem::create_directories(path_ / "index_data");
        if (!writeFile(path_ / "queries.scen", scenario) || !writeFile(path_ / "level.map", map))
            throw std::runtime_error("cannot write to " + path_.string());
    }
    CourseFolder(const CourseFolder&) = delete;
    CourseFolder& operator=(const CourseFolder&) = delete;
    ~CourseFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    /// Runs a program in the folder. What it prints goes to the file `out`.
    void run(const FilePath& program, std::string_view arguments) const {
        const std::string command = concat("cd ", shellWord(path_.string()), " && ",
                                           shellWord(std::filesystem::absolute(program).string()),
                                           ' ', arguments, " >out 2>errors");
        // NOLINTNEXTLINE(cert-env33-c): the user named this program
        if (std::system(command.c_str()) != 0) throw std::runtime_error("this failed: " + command);
    }

    /// The sum of a named column of a table.
    double sum(const char* file, std::string_view separator, std::string_view name) const {
        const std::string table = orThrow(readFile(path_ / file));
        const auto lines = split(table, "\r\n");
        const auto columns = split(lines.at(0), separator);
        const auto column =
            static_cast<std::size_t>(std::ranges::find(columns, name) - columns.begin());
        double total = 0;
        for (std::size_t line = 1; line < lines.size(); ++line)
            total += parseNumber(split(lines[line], separator).at(column)).value_or(0);
        return total;
    }

private:
    FilePath path_;
};

} // namespace

Racer warthogRacer(const Course& course, const FilePath& program, const std::string& algorithm) {
    return [=, folder = std::make_shared<CourseFolder>(course)] {
        folder->run(program, concat("--alg ", algorithm, " --scen queries.scen --map level.map"));
        const auto sum = [&](std::string_view name) { return folder->sum("out", "\t", name); };
        return Lap{sum("nanos") / 1e9, sum("expanded"), sum("pcost")};
    };
}

Racer competitionRacer(const Course& course, const FilePath& program) {
    const auto folder = std::make_shared<CourseFolder>(course);
    folder->run(program, "-pre level.map");
    return [=] {
        folder->run(program, "-run level.map queries.scen");
        const auto sum = [&](std::string_view name) {
            return folder->sum("result.csv", ",", name);
        };
        return Lap{sum("time_cost") / 1e9, 0, sum("path_length")};
    };
}

} // namespace pathscope::benchmark
