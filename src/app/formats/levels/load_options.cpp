#include "app/formats/levels/load_options.hpp"
#include "pathscope/base/detail/flag_advice.hpp"
#include <map>

namespace pathscope::app {

namespace {

/// A layer in a group is named "group/layer". This returns the last part.
std::string_view baseName(std::string_view name) { return name.substr(name.rfind('/') + 1); }

template <class Test>
std::optional<std::size_t> findOnly(const std::vector<std::string>& names, const Test& test) {
    if (std::ranges::count_if(names, test) != 1) return std::nullopt;
    return static_cast<std::size_t>(std::ranges::find_if(names, test) - names.begin());
}

/// An exact name wins over one in another letter case. An empty name finds the only item.
std::optional<std::size_t> findByName(const std::vector<std::string>& names,
                                      std::string_view wanted) {
    if (wanted.empty()) return findOnly(names, [](const std::string& /*name*/) { return true; });
    if (const auto exact = findOnly(names, [&](const std::string& name) { return name == wanted; }))
        return exact;
    return findOnly(names, [&](const std::string& name) {
        return lowercase(baseName(name)) == lowercase(wanted) ||
               lowercase(name) == lowercase(wanted);
    });
}

/// `noun` is also the name of the flag that chooses.
Error askToChoose(std::string_view noun, const std::vector<std::string>& names,
                  std::string_view wanted, Reading& reading) {
    constexpr std::size_t kMaxListed = 30;
    std::vector<std::string> listed;
    for (std::size_t i = 0; i < std::min(names.size(), kMaxListed); ++i)
        listed.push_back(inQuotes(names[i]));
    if (names.size() > kMaxListed) listed.emplace_back("...");
    reading.question = wanted.empty() ? concat("it is not clear which ", noun, " is meant")
                                      : concat("no single ", noun, " is named ", inQuotes(wanted));
    return {concat(reading.question, "; choose", flagAdvice(concat(" with --", noun)), " from ",
                   join(listed, ", "))};
}

} // namespace

std::string listOf(std::span<const std::string> items) {
    constexpr std::size_t kMostListed = 12;
    if (items.size() < 2) return join(items, "");
    const std::size_t listed = std::min(items.size() - 1, kMostListed);
    return concat(join(items.first(listed), ", "), " and ",
                  listed + 1 == items.size() ? items.back()
                                             : concat(items.size() - listed, " more"));
}

void numberRepeats(std::vector<std::string>& names) {
    std::map<std::string, int> counts;
    std::map<std::string, int> seen;
    for (const std::string& name : names) ++counts[lowercase(name)];
    for (std::string& name : names)
        if (counts[lowercase(name)] > 1) name += concat(" #", ++seen[lowercase(name)]);
}

Result<std::size_t> chooseLevel(const LoadOptions& options, Reading& reading) {
    if (const auto found = findByName(reading.levels, options.level)) return *found;
    return askToChoose("level", reading.levels, options.level, reading);
}

Result<std::vector<std::size_t>> findNamedLayers(const LoadOptions& options, Reading& reading) {
    std::vector<std::size_t> found;
    for (const std::string& wanted : options.layers) {
        const std::size_t before = found.size();
        const auto named = findByName(reading.layers, wanted);
        for (std::size_t index = 0; index < reading.layers.size(); ++index)
            if (named ? index == *named
                      : lowercase(reading.layers[index]).starts_with(lowercase(wanted) + '/'))
                found.push_back(index);
        if (found.size() == before) return askToChoose("layer", reading.layers, wanted, reading);
    }
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

Error askForLayer(Reading& reading) { return askToChoose("layer", reading.layers, "", reading); }

} // namespace pathscope::app
