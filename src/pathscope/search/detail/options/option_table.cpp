#include "pathscope/search/detail/options/option_table.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/search/detail/options/option_entries.hpp"
#include "pathscope/search/detail/options/world_options.hpp"
#include <algorithm>
#include <iterator>
#include <numbers>

namespace pathscope::detail {

std::span<const OptionSpec> optionTable() {
    static const std::vector<OptionSpec> kTable = [] {
        // The world comes first, because it decides the default heuristic.
        std::vector<OptionSpec> table = worldOptions();
        std::ranges::move(tileOptions(), std::back_inserter(table));
        std::ranges::move(searchOptions(), std::back_inserter(table));
        // This one keeps what the others have set.
        table.push_back(saveUnitOption());
        return table;
    }();
    return kTable;
}

std::string OptionSpec::stated(const SearchOptions& options) const {
    return isAutomatic != nullptr && isAutomatic(options) ? std::string(kAutomatic) : get(options);
}

std::optional<WhyNot> OptionSpec::whyNot(const OptionContext& context) const {
    return rule != nullptr ? rule(context) : std::nullopt;
}

std::vector<std::string> OptionSpec::refusals(const OptionContext& context) const {
    std::vector<std::string> reasons;
    SearchOptions trial = withFirstEdgeOnly(context.options);
    for (const Choice& choice : choices) {
        const auto taken = set(trial, choice.name);
        const auto why = taken ? whyNot({trial, context.world, context.terrain})
                               : refused(taken.error().message);
        reasons.push_back(why && why->kind == WhyNot::Kind::Refused ? why->reason : "");
    }
    return reasons;
}

Result<void> checkWorld(const SearchOptions& options, const GridData& grid,
                        const TerrainSummary& terrain) {
    const OptionContext context{options, worldOn(grid, options), terrain};
    for (const OptionSpec& spec : optionTable())
        if (const auto why = spec.whyNot(context);
            why && why->kind == WhyNot::Kind::Refused && spec.group != OptionGroup::Algorithm)
            return Error{why->reason};
    return {};
}

void fitOptionsToMap(SearchOptions& options, const Grid& grid) {
    const OptionContext context{options, worldOn(grid.data(), options), grid.data().summary()};
    for (const OptionSpec& spec : optionTable())
        if (const auto why = spec.whyNot(context); why && why->kind == WhyNot::Kind::Refused)
            static_cast<void>(spec.set(options, spec.stated({})));
}

const OptionSpec* findOption(std::string_view name) {
    const auto table = optionTable();
    const auto found = std::ranges::find(table, name, &OptionSpec::name);
    return found == table.end() ? nullptr : &*found;
}

Result<std::size_t> findChoice(std::span<const Choice> choices, std::string_view name) {
    std::string wanted = lowercase(trim(name));
    std::ranges::replace(wanted, '_', '-');
    std::vector<std::string_view> names;
    for (const Choice& choice : choices) {
        if (choice.name == wanted) return names.size();
        names.push_back(choice.name);
    }
    return Error{concat(inQuotes(name), " is not one of ", join(names, ", "))};
}

bool isInGroup(std::string_view name, OptionGroup group) {
    const OptionSpec* spec = findOption(name);
    return spec != nullptr && spec->group == group;
}

std::string optionValue(const SearchOptions& options, std::string_view name) {
    return findOption(name)->get(options);
}

std::string valueLabel(const SearchOptions& options, std::string_view name) {
    const OptionSpec& spec = *findOption(name);
    const std::string value = spec.get(options);
    const auto index = findChoice(spec.choices, value);
    return index ? spec.choices[*index].label : value;
}

std::string formatCost(double cost) {
    return cost == std::numbers::sqrt2 ? "sqrt2" : formatExact(cost);
}

Result<double> parseCost(std::string_view text) {
    if (const std::string word = lowercase(trim(text)); word == "sqrt2" || word == "sqrt(2)")
        return std::numbers::sqrt2;
    const auto cost = parseNumber(text);
    if (!cost || *cost < kMinCost || *cost > kMaxCost)
        return Error{inQuotes(text) + " is not sqrt2 or a cost between 0.001 and 10000"};
    return *cost;
}

} // namespace pathscope::detail
