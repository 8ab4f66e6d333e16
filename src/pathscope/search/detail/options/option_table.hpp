#pragma once

// Every search option, declared once. Flags, controls and scene files follow from this table.

#include "pathscope/search/options.hpp"

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace pathscope::detail {

struct Choice {
    std::string_view name;
    const char* label;
    const char* help;
};

enum class OptionKind : std::uint8_t { Choice, Switch, Text };

struct OptionSpec {
    std::string_view name;
    const char* label;
    const char* help;
    OptionKind kind;
    /// How the value is written in --help, for Text.
    std::string_view placeholder;
    std::vector<Choice> choices;
    /// Returns the option's value as text, which is empty where the option does not apply.
    std::function<std::string(const SearchOptions&)> get;
    std::function<Result<void>(SearchOptions&, std::string_view)> set;
    /// Whether each use of the flag adds to the earlier ones.
    bool isRepeatable = false;
};

std::span<const OptionSpec> optionTable();
const OptionSpec* findOption(std::string_view name);

/// The position of the choice with this name, in any letter case.
Result<std::size_t> findChoice(std::span<const Choice> choices, std::string_view name);
/// What the window calls the current value of an option.
std::string valueLabel(const SearchOptions& options, std::string_view name);
/// The heuristic, tie rule or other choice as a flag names it.
std::string optionValue(const SearchOptions& options, std::string_view name);

/// A cost as a flag writes it: a number, or sqrt2.
std::string formatCost(double cost);
Result<double> parseCost(std::string_view text);

} // namespace pathscope::detail
