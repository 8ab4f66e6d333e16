#pragma once

// Finds the setting that does the least work over many queries, and the one that takes the least
// time, within a limit on the excess cost.

#include "pathscope/analysis/detail/memory_budget.hpp"
#include "pathscope/analysis/detail/tuning/query_batch.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/search/detail/options/settings.hpp"
#include <functional>

namespace pathscope::detail {

/// A map under the game's rules, with the queries to tune it for.
struct TunedLevel {
    Grid grid;
    SearchOptions options;
    std::vector<Query> queries;
};

enum class WorkMeasure : std::uint8_t { Expansions, Time };

inline constexpr std::array<Choice, 2> kWorkMeasures = {
    {{"expansions", "Expansions", "The cells expanded, which are the same in your game."},
     {"time", "Measured time", "The time that pathscope's own search takes."}}};

struct TuningRequest {
    /// How much longer than the shortest the worst path may be, in percent.
    double maxExcess = 0;
    WorkMeasure measure = WorkMeasure::Expansions;
    /// Whether another algorithm can be the best. It can always be the fastest.
    bool anyAlgorithm = false;
    int maxLandmarks = 32;
    unsigned threads = 1;
    MemoryBudget memory = {};
    /// The most that one setting's tables may take.
    std::uint64_t maxTableBytes = UINT64_MAX;
    /// Whether a winner's limit may be one that held on the queries that were run, and has no
    /// proof.
    bool acceptsObserved = false;
    /// If code is to be written: whether it can hold the setting with which this map is prepared.
    std::function<bool(const Prepared&)> fitsCode = {};
    /// What a query of so many expansions takes in that code. Left empty, what it takes here.
    std::function<double(const Prepared&, double expansions)> secondsInCode = {};
    TimeSource clock = steadySeconds;
};

/// What a setting did on some queries.
struct Tally {
    std::size_t queries = 0;
    std::uint64_t expanded = 0;
    double seconds = 0;
    double meanExcess = 0;
    double worstExcess = 0;
    /// The queries that have a path, and got none.
    std::size_t failures = 0;

    double work(WorkMeasure measure) const {
        return measure == WorkMeasure::Time ? seconds : static_cast<double>(expanded);
    }
    bool isWithin(double maxExcess) const {
        return failures == 0 && worstExcess <= maxExcess + 1e-9;
    }
};

struct QueryScore {
    std::size_t level = 0;
    /// The query's position among that level's queries.
    std::size_t index = 0;
    Query query;
    QueryOutcome outcome;
};

/// What a race of the finalists measured.
struct Timing {
    /// How far apart the laps were, in percent of their median.
    double spread = 0;
    double slowestQuerySeconds = 0;
};

struct TriedSetting {
    /// The settings that are applied over the level's options.
    Settings settings;
    Algorithm algorithm = Algorithm::AStar;
    /// The size of its tables over all the levels, or 0 if it needs none.
    std::uint64_t tableBytes = 0;
    double preparationSeconds = 0;
    /// The most that any query on these levels can exceed the shortest, where that can be proved.
    std::optional<double> guaranteedExcess;
    /// The totals over every query or, for a setting that was dropped early, over those that it
    /// ran.
    Tally tally;
    bool isComplete = false;
    /// With this, the tally's time is the race's too.
    std::optional<Timing> timing;
    /// The totals over fresh queries, which had no part in the choice.
    Tally heldOut;
    /// The longest paths first, and then the most expansions.
    std::vector<QueryScore> worstQueries;
    /// Only for a winner: the level with the cheapest ground, prepared. Code that is safe there is
    /// safe on the other levels too.
    std::shared_ptr<const Prepared> map;

    bool guarantees(double maxExcess) const {
        return guaranteedExcess && *guaranteedExcess <= maxExcess + 1e-9;
    }
};

struct TuningReport {
    TuningRequest request;
    /// The level's own setting comes first.
    std::vector<TriedSetting> tried;
    /// Positions in `tried`. Nothing where no setting keeps the limit. If the level's own setting
    /// keeps it, no winner was measured as slower than that.
    std::optional<std::size_t> best;
    std::optional<std::size_t> bestWithoutTables;
    std::optional<std::size_t> fastest;
    /// The fastest of those that the request's code can hold.
    std::optional<std::size_t> fastestAsCode;
    /// The complete settings that no other beats in both work and worst excess, by rising excess.
    std::vector<std::size_t> front;
};

/// By expansions, the front does not depend on the number of threads.
Result<TuningReport> tune(std::span<const TunedLevel> levels, const TuningRequest& request,
                          Progress& progress);

} // namespace pathscope::detail
