#include "pathscope/analysis/detail/session/time_model.hpp"

#include "pathscope/analysis/detail/session/session_profile.hpp"
#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

namespace pathscope::detail {
namespace {

struct TimedSearch {
    double expansions = 0;
    double milliseconds = 0;

    double each() const { return milliseconds / expansions; }
};

template <class Value> double medianAmong(std::span<const TimedSearch> searches, Value value) {
    std::vector<double> values;
    values.reserve(searches.size());
    for (const TimedSearch& search : searches) values.push_back(std::invoke(value, search));
    return medianOf(std::move(values));
}

TimedSearch typicalOf(std::span<const TimedSearch> searches) {
    return {medianAmong(searches, &TimedSearch::expansions),
            medianAmong(searches, &TimedSearch::milliseconds)};
}

} // namespace

double medianOf(std::vector<double> values) {
    if (values.empty()) return 0;
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    if (values.size() % 2 == 1) return *middle;
    return (*middle + *std::max_element(values.begin(), middle)) / 2;
}

TimeModel TimeModel::fit(std::span<const SearchRow> rows) {
    constexpr std::size_t kLeastSearches = 12;
    std::vector<TimedSearch> timed;
    for (const SearchRow& row : rows)
        if (row.hasTime && row.expansions > 0)
            timed.push_back({1.0 * row.expansions, row.milliseconds});
    TimeModel model;
    if (timed.empty()) return model;
    model.expansionTime = medianAmong(timed, &TimedSearch::each);
    if (timed.size() < kLeastSearches) return model;

    std::ranges::sort(timed, {}, &TimedSearch::expansions);
    const std::size_t third = timed.size() / 3;
    const TimedSearch little = typicalOf(std::span(timed).first(third));
    const TimedSearch middle = typicalOf(std::span(timed).subspan(third, third));
    const TimedSearch large = typicalOf(std::span(timed).last(third));
    if (large.expansions < 3 * little.expansions || little.milliseconds <= 0) return model;

    // A heap and the processor's caches give a power of about 0.1, and a scan of the list 0.3 to 1.
    constexpr double kLeastGrowth = 0.2;
    constexpr double kLeastSlowdown = 1.8;
    const double slowdown = large.each() / little.each();
    const double growth = std::log(slowdown) / std::log(large.expansions / little.expansions);
    if (slowdown >= kLeastSlowdown && growth >= kLeastGrowth && middle.each() > little.each())
        return {little.each(), 0, growth, little.expansions, large.expansions, slowdown};

    constexpr double kLeastFixedTime = 0.2;
    const double slope = std::max(0.0, (large.milliseconds - little.milliseconds) /
                                           (large.expansions - little.expansions));
    const double fixedTime = little.milliseconds - slope * little.expansions;
    if (fixedTime >= kLeastFixedTime && 2 * fixedTime >= middle.milliseconds)
        model.fixedTime = fixedTime;
    return model;
}

double TimeModel::fairExpansionTime(std::uint32_t expansions) const {
    if (growth == 0) return std::min(expansionTime, kSlowestExpansionTime);
    return expansionTime * std::pow(std::max(1.0, expansions / smallSize), growth);
}

} // namespace pathscope::detail
