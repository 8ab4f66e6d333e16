#pragma once

#include <CLI/CLI.hpp>

namespace pathscope::app {

/// Lays --help out with the commands and the common flags first, and the other flags by topic.
class HelpPage final : public CLI::Formatter {
public:
    std::string make_help(const CLI::App* command, std::string name,
                          CLI::AppFormatMode mode) const override;
};

} // namespace pathscope::app
