#include "app/window/dialogs/recorder_files.hpp"

#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <array>

namespace pathscope::app {

// The build makes these from the files in src/recorders.
std::span<const unsigned char> cppRecorder();
std::span<const unsigned char> csharpRecorder();
std::span<const unsigned char> gdscriptRecorder();
std::span<const unsigned char> javascriptRecorder();
std::span<const unsigned char> luaRecorder();
std::span<const unsigned char> pythonRecorder();

std::span<const RecorderFile> recorderFiles() {
    constexpr const char* kNumbers = "map[y][x] is 0 for a wall, and otherwise the cell's cost.";
    constexpr const char* kRows =
        "The map is rows of text, in which # is a wall. A cell is [x, y].";
    static constexpr std::array<RecorderFile, 6> kFiles = {{
        {"C# and Unity", "PathscopeRecorder.cs", csharpRecorder,
         R"(class Check { static void Main() {
    PathscopeRecorder.AnswerCheck((map, start, goal) => FindPath(map, start, goal), c => c.x, c => c.y);
} })",
         "dotnet run", kNumbers},
        {"C++", "pathscope_recorder.hpp", cppRecorder, R"(#include "pathscope_recorder.hpp"
auto answer = [](const auto& map, auto start, auto goal) { return findPath(map, start, goal); };
int main() { pathscope::answerCheck(answer); })",
         "./my_check", kNumbers},
        {"GDScript", "pathscope_recorder.gd", gdscriptRecorder, R"(extends SceneTree
func find_path(map, start, goal): return MyAStar.new(map).find(start, goal)
func _init(): preload("pathscope_recorder.gd").answer_check(self, "find_path"); quit())",
         "godot --headless -s check.gd", kNumbers},
        {"JavaScript", "pathscope-recorder.js", javascriptRecorder,
         R"(const {answerCheck} = require('./pathscope-recorder.js');
const {findPath} = require('./my-astar.js');
answerCheck((map, start, goal) => findPath(map, start, goal));)",
         "node check.js", kRows},
        {"Lua", "pathscope_recorder.lua", luaRecorder,
         R"(local pathscope = require("pathscope_recorder")
local find_path = require("my_astar")
pathscope.answer_check(function(map, start, goal) return find_path(map, start, goal) end))",
         "lua check.lua", "The map is rows of text, in which # is a wall. Cells count from 1."},
        {"Python", "pathscope_recorder.py", pythonRecorder,
         R"(from pathscope_recorder import answer_check
from my_astar import find_path
answer_check(lambda rows, start, goal: find_path(rows, start, goal)))",
         "python3 check.py", kRows},
    }};
    return kFiles;
}

std::string RecorderFile::text() const {
    const auto all = bytes();
    return {all.begin(), all.end()};
}

std::string RecorderFile::recordingLines() const {
    const std::string whole = text();
    std::string lines;
    for (LineReader reader(whole); auto line = reader.next();) {
        if (line->starts_with("//") || line->starts_with('#'))
            line->remove_prefix(
                std::min(line->size(), std::size_t{line->front() == '#' ? 2U : 3U}));
        if (line->starts_with("    "))
            lines += concat(line->substr(4), '\n');
        else if (!lines.empty() && trim(*line).empty())
            lines += '\n';
        else if (!lines.empty())
            break;
    }
    return std::string(trim(lines));
}

} // namespace pathscope::app
