#pragma once

// Options as text: what flags, comparisons, fixes and scene files hold.

#include "pathscope/search/options.hpp"

#include "pathscope/search/detail/options/option_table.hpp"
#include <string>
#include <vector>

namespace pathscope::detail {

struct Setting {
    std::string name;
    std::string value;

    friend bool operator==(const Setting&, const Setting&) = default;
};

using Settings = std::vector<Setting>;

/// A preset or a unit goes first wherever it stands, so that the other settings win over it.
Result<SearchOptions> withSettings(SearchOptions options, const Settings& settings);
/// The settings that turn `base` into `options`.
Settings differences(const SearchOptions& base, const SearchOptions& options);

/// "--weight 1.5 --reopen", quoted where a shell needs it.
std::string formatFlags(const Settings& settings);
Result<Settings> parseFlags(std::string_view flags);
/// Cuts a text into words at blanks outside quotes, and drops the quotes.
Result<std::vector<std::string>> splitWords(std::string_view text);
/// A word of a list, quoted so that splitWords reads it back.
std::string listWord(std::string_view text);
/// A word that a shell passes on unchanged.
std::string shellWord(std::string_view text);

std::span<const Choice> presetChoices();
/// Sets everything that any preset names, and leaves the other options alone.
Result<void> applyPreset(SearchOptions& options, std::string_view name);
/// The preset that would change nothing, if there is one.
const Choice* matchingPreset(const SearchOptions& options);

} // namespace pathscope::detail
