#include "pathscope/search/detail/options/settings.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/search/detail/options/option_table.hpp"

#include <algorithm>

namespace pathscope::detail {

namespace {

bool isSwitch(std::string_view name) {
    const OptionSpec* spec = findOption(name);
    return spec != nullptr && spec->kind == OptionKind::Switch;
}

} // namespace

Result<std::vector<std::string>> splitWords(std::string_view text) {
    std::vector<std::string> words;
    char quote = '\0';
    bool inWord = false;
    for (const char c : text) {
        if (quote == '\0' && kBlanks.find(c) != std::string_view::npos) {
            inWord = false;
            continue;
        }
        if (!std::exchange(inWord, true)) words.emplace_back();
        if (quote == '\0' && (c == '"' || c == '\''))
            quote = c;
        else if (c == quote)
            quote = '\0';
        else
            words.back() += c;
    }
    if (quote != '\0') return Error{"a quote is not closed in " + inQuotes(text)};
    return words;
}

Result<SearchOptions> withSettings(SearchOptions options, const Settings& settings) {
    const auto goesFirst = [](const Setting& setting) {
        const OptionSpec* spec = findOption(setting.name);
        return spec == nullptr || spec->goesFirst; // A preset has no entry.
    };
    for (const bool isFirstPass : {true, false})
        for (const Setting& setting : settings)
            if (goesFirst(setting) == isFirstPass)
                if (auto set = setOption(options, setting.name, setting.value); !set)
                    return set.error();
    return options;
}

Settings differences(const SearchOptions& base, const SearchOptions& options) {
    // One option can change another's default, so each is compared after the earlier ones apply.
    SearchOptions reached = base;
    reached.formulaReader = options.formulaReader;
    reached.tiles.units = options.tiles.units;
    Settings settings;
    for (const OptionSpec& spec : optionTable()) {
        // Comparing a long list is much quicker than writing it out.
        if (spec.group == OptionGroup::Edges && options.edges == base.edges) continue;
        if (const std::string value = spec.stated(options);
            !value.empty() && value != spec.stated(reached) && spec.set(reached, value))
            settings.push_back({std::string(spec.name), value});
    }
    return settings;
}

std::string listWord(std::string_view text) {
    if (text.find_first_of(" \t\r\n;'\"") == std::string_view::npos) return std::string(text);
    std::string word = "'";
    for (const char c : text) word += c == '\'' ? std::string(R"('"'"')") : std::string(1, c);
    return word + "'";
}

std::string shellWord(std::string_view text) {
    const auto allOf = [text](const auto& test) { return std::ranges::all_of(text, test); };
    const auto among = [](char c, std::string_view set) {
        return set.find(c) != std::string_view::npos;
    };
    if (!text.empty() &&
        allOf([&](char c) { return isLetter(c) || isDigit(c) || among(c, ",./:_-+="); }))
        return std::string(text);
    // Double quotes work in cmd, PowerShell and sh, unless the text holds something they expand.
    if (allOf([&](char c) { return !among(c, "\"$`!%\\"); })) return concat('"', text, '"');
#ifdef _WIN32
    if (allOf([&](char c) { return !among(c, "\"$`%"); }) && !text.ends_with('\\'))
        return concat('"', text, '"');
    constexpr std::string_view kEscapedQuote = "''";
#else
    constexpr std::string_view kEscapedQuote = R"('"'"')";
#endif
    std::string word = "'";
    for (const char c : text) word += c == '\'' ? kEscapedQuote : std::string_view(&c, 1);
    return word + "'";
}

std::string formatFlags(const Settings& settings) {
    std::vector<std::string> flags;
    for (const auto& [name, value] : settings) {
        if (isSwitch(name))
            flags.push_back(concat("--", name, value == "true" ? "" : "=false"));
        else
            flags.push_back(concat("--", name, ' ', shellWord(value)));
    }
    return join(flags, " ");
}

Result<Settings> parseFlags(std::string_view flags) {
    const auto words = splitWords(flags);
    if (!words) return words.error();
    Settings settings;
    for (std::size_t i = 0; i < words->size(); ++i) {
        const std::string& word = (*words)[i];
        if (!word.starts_with("--"))
            return Error{inQuotes(word) + " is not a flag; write flags such as --weight 1.5"};
        const std::size_t equals = word.find('=');
        const std::string name = word.substr(2, equals == std::string::npos ? equals : equals - 2);
        if (equals != std::string::npos)
            settings.push_back({name, word.substr(equals + 1)});
        else if (isSwitch(name))
            settings.push_back({name, "true"});
        else if (i + 1 < words->size())
            settings.push_back({name, (*words)[++i]});
        else
            return Error{inQuotes(word) + " needs a value"};
    }
    return settings;
}

} // namespace pathscope::detail
