#pragma once

#include "app/cli/unused_flags.hpp"

#include <CLI/CLI.hpp>

namespace pathscope::app {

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
