#pragma once

#include "app/cli/unused_flags.hpp"

#include <CLI/CLI.hpp>

namespace pathscope::app {

/// These end the help of the program and of check.
inline constexpr auto kExamples = R"(Examples:
  pathscope                                    open the built-in scene
  pathscope level.txt --play --speed 10        watch A* cross a level
  pathscope solve level.txt --start 0,0 --goal 9,4 --json
  pathscope solve level.txt --preset godot --weight 1.5
  pathscope diagnose level.txt --heuristic manhattan
  pathscope bench level.txt --queries 500 --max-expanded 20000
  pathscope tune level.txt --max-excess 2
  pathscope check -- python3 astar.py          find the smallest map that it gets wrong
  pathscope audit searches.jsonl               name the bug in your own A*
  pathscope profile searches.jsonl             find the frames that hitched

Exit status: 0 done, 1 the answer is no, 2 bad usage or input.)";

inline constexpr auto kCheckFooter =
    R"(Put -- before the program. For each line that it reads, it prints a path, or null, and flushes:
  {"pathscope_trace": 3, "map": ["..#", "..."], "start": [0, 0], "goal": [2, 1]}
  {"path": [[0, 0], [1, 1], [2, 1]]}

Example:
  pathscope check --moves 8 --corner-cutting never -- python3 astar.py)";

/// Lays --help out with a command's own flags and the common ones first, and the others by topic.
/// It leaves out those that the command never uses.
class HelpPage final : public CLI::Formatter {
public:
    explicit HelpPage(Command command) : command_(command) { column_width(32); }

    std::string make_help(const CLI::App* command, std::string name,
                          CLI::AppFormatMode mode) const override;

private:
    Command command_;
};

/// What --list prints. The docs show both lists.
std::string listOfCauses();
std::string listOfKeys();

} // namespace pathscope::app
