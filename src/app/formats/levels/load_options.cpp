#include "app/formats/levels/load_options.hpp"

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
    return {concat(reading.question, "; choose with --", noun, " from ", join(listed, ", "))};
}

} // namespace

std::optional<std::size_t> findCollisionLayer(const std::vector<std::string>& names) {
    const auto namedFor = [&](std::initializer_list<std::string_view> stems) {
        return findOnly(names, [&](const std::string& name) {
            const std::string lower = lowercase(baseName(name));
            const auto words = split(lower, " _-.0123456789");
            const auto startsWithStem = [&](std::string_view word) {
                return std::ranges::any_of(
                    stems, [&](std::string_view stem) { return word.starts_with(stem); });
            };
            const auto isNegation = [](std::string_view word) {
                return word == "no" || word == "non" || word == "not" || word.starts_with("deco") ||
                       word == "wallpaper";
            };
            return std::ranges::any_of(words, startsWithStem) &&
                   std::ranges::none_of(words, isNegation);
        });
    };
    const auto collision = namedFor({"collision", "collide"});
    return collision ? collision
                     : namedFor({"collision", "collide", "wall", "obstacle", "solid", "blocked",
                                 "blocking"});
}

Result<std::size_t> chooseLevel(const LoadOptions& options, Reading& reading) {
    if (const auto found = findByName(reading.levels, options.level)) return *found;
    return askToChoose("level", reading.levels, options.level, reading);
}

Result<std::size_t> chooseLayer(const LoadOptions& options, Reading& reading) {
    auto found = findByName(reading.layers, options.layer);
    if (!found && options.layer.empty()) found = findCollisionLayer(reading.layers);
    if (found) return *found;
    return askToChoose("layer", reading.layers, options.layer, reading);
}

} // namespace pathscope::app
