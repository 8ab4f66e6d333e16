#include "app/cli/help_page.hpp"

#include "app/formats/app_namespace.hpp"
#include "app/window/actions/actions.hpp"
#include "pathscope/analysis/detail/findings/cause.hpp"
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
constexpr std::array<HelpTopic, 11> kHelpTopics = {{
    {"Its own flags", "Options"},
    {"Common flags", "start goal heuristic weight moves preset play speed compare lesson "
                     "present json help"},
    {"How the search chooses", "algorithm formula landmarks landmark-cells ties neighbors stop "
                               "reopen max-expansions partial"},
    {"How units move",
     "costs corner-cutting hex terrain-rule turn-cost turn-state edge edges agent-size Search"},
    {"Tile types and units", "tile tiles unit save-unit"},
    {"Reading the map", "origin Reading"},
    {"What the window shows", "step color-by show camera art tune theme scale size Window"},
    {"Traces in the window", "map follow search frame-budget", true},
    {"Pictures and scripts", "screenshot gif frames describe page", true},
    {"Limits", "memory-budget"},
    {"About", "list version"},
}};

/// The causes come in groups, and each group has its title before its first cause.
constexpr std::array<std::pair<Cause, const char*>, 4> kCauseGroups = {{
    {Cause::SwappedAxes, "Bugs in a search:\n"},
    {Cause::StartMismatch, "\nErrors of an agent:\n"},
    {Cause::UnknownRules, "\nAdvice:\n"},
    {Cause::RepeatedQuery, "\nWastes in a play session:\n"},
}};

std::string listRow(std::string_view name, std::string_view meaning) {
    constexpr std::size_t kNameWidth = 22;
    const std::string padding(kNameWidth - std::min(name.size(), kNameWidth - 1), ' ');
    return concat("  ", name, padding, meaning, '\n');
}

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
                    (isNamed(names.front()) ? names.front() : option->get_group()) == word &&
                    canUseFlag(command_, names.front(), option->get_group()))
                    flags.push_back(option);
        if (!flags.empty()) page += make_group(topic.title, false, flags);
    }
    return concat(page, '\n', make_footer(command));
}

std::string listOfCauses() {
    std::string list;
    for (std::size_t i = 0; i < kCauseCount; ++i) {
        const auto cause = static_cast<Cause>(i);
        for (const auto& [first, title] : kCauseGroups)
            if (cause == first) list += title;
        list += listRow(nameOf(cause), textOf(cause).headline);
    }
    return list;
}

std::string listOfKeys() {
    std::string list;
    for (const Action& action : allActions()) {
        if (action.keyNames == nullptr || action.menu == Menu::Lessons) continue;
        const std::string row = listRow(action.keyNames, action.label);
        if (list.find(row) == std::string::npos) list += row;
    }
    return list;
}

} // namespace pathscope::app
