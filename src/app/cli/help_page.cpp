#include "app/cli/help_page.hpp"

#include "app/formats/app_namespace.hpp"
#include "pathscope/base/detail/text.hpp"

namespace pathscope::app {

namespace {

struct HelpTopic {
    const char* title;
    /// The names of flags, in order. A capitalized one stands for what is left of that group.
    std::string_view flags;
    bool isForWindow = false;
};

/// A flag goes under the first topic that names it or, failing that, its group.
constexpr std::array<HelpTopic, 10> kHelpTopics = {{
    {"Common flags", "Options start goal heuristic weight moves preset play speed compare lesson "
                     "present json help"},
    {"How the search chooses", "algorithm formula landmarks landmark-cells ties neighbors stop "
                               "reopen max-expansions partial"},
    {"How units move",
     "costs corner-cutting hex terrain-rule turn-cost turn-state edge edges agent-size Search"},
    {"Tile types and units", "tile tiles unit save-unit"},
    {"Reading the map", "origin Reading"},
    {"What the window shows", "step color-by show camera art tune theme scale size Window"},
    {"Traces in the window", "follow search frame-budget", true},
    {"Pictures and scripts", "screenshot gif frames describe page", true},
    {"Limits", "memory-budget threads"},
    {"About", "version"},
}};

} // namespace

std::string HelpPage::make_help(const CLI::App* command, std::string name,
                                CLI::AppFormatMode mode) const {
    if (mode != CLI::AppFormatMode::Normal)
        return Formatter::make_help(command, std::move(name), mode);
    const auto applies = [command](const HelpTopic& topic) {
        return !topic.isForWindow || command->get_parent() == nullptr;
    };
    const auto isNamed = [&](const std::string& flag) {
        return std::ranges::any_of(kHelpTopics, [&](const HelpTopic& topic) {
            return applies(topic) && std::ranges::count(split(topic.flags, " "), flag) > 0;
        });
    };
    std::string page = make_description(command) + make_usage(command, name) +
                       make_positionals(command) + make_subcommands(command, mode);
    for (const HelpTopic& topic : kHelpTopics) {
        std::vector<const CLI::Option*> flags;
        for (const std::string_view word : split(applies(topic) ? topic.flags : "", " "))
            for (const CLI::Option* option : command->get_options())
                if (const auto& names = option->get_lnames();
                    !names.empty() &&
                    (isNamed(names.front()) ? names.front() : option->get_group()) == word)
                    flags.push_back(option);
        if (!flags.empty()) page += make_group(topic.title, false, flags);
    }
    return concat(page, '\n', make_footer(command));
}

} // namespace pathscope::app
