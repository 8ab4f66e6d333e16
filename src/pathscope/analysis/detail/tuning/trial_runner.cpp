#include "pathscope/analysis/detail/tuning/trial_runner.hpp"

#include "pathscope/analysis/detail/truth/shortest.hpp"

#include <map>
#include <random>

namespace pathscope::detail {

namespace {

/// Names the tables that these settings need. Trials with the same name share them.
std::string tableName(const Settings& settings) {
    std::string name;
    for (const auto& [option, value] : settings)
        if (option == "landmarks" || (option == "algorithm" && value == "jps")) name += value;
    return name;
}

} // namespace

TrialRunner::TrialRunner(std::span<const TunedLevel> levels, unsigned threads, TimeSource clock,
                         Progress& progress)
    : levels_(levels), pool_(threads), stopwatch_(clock), progress_(progress) {
    for (std::size_t level = 0; level < levels.size(); ++level)
        for (std::size_t index = 0; index < levels[level].queries.size(); ++index)
            sets_[0].queries.push_back({level, index, levels[level].queries[index], {}});
    for (std::size_t level = 0; level < levels.size(); ++level) addFreshQueries(level);
    // std::shuffle differs between standard libraries.
    std::mt19937_64 random(1);
    for (QuerySet& set : sets_)
        for (std::size_t count = set.queries.size(); count > 1; --count)
            std::swap(set.queries[count - 1], set.queries[random() % count]);
}

void TrialRunner::addFreshQueries(std::size_t level) {
    constexpr std::size_t kMostStress = 2000;
    constexpr std::size_t kDrawsForAShortOne = 32;
    constexpr std::uint64_t kSeed = 0x5EED0F7E57;
    const TunedLevel& own = levels_[level];
    const std::size_t heldOut = own.queries.size() / 3;
    const std::size_t pairs = std::min(10 * queryCount(), kMostStress) * own.queries.size() /
                              std::max<std::size_t>(queryCount(), 1) / 2;
    const auto map = prepare(own.grid, worldOf(own.options));
    const auto drawn =
        randomQueries(own.grid, own.options, heldOut + pairs * (1 + kDrawsForAShortOne), kSeed);
    if (!map || !drawn) return;
    std::span<const Query> rest = *drawn;
    const auto takeShortestOf = [&](std::size_t draws, Sample sample) {
        const Query query = std::ranges::min(rest.first(draws), {}, [&](Query one) {
            return (*map)->ground->openGroundCost(one.start, one.goal);
        });
        sets_[static_cast<std::size_t>(sample)].queries.push_back({level, 0, query, {}});
        rest = rest.subspan(draws);
    };
    for (std::size_t left = heldOut; left > 0; --left) takeShortestOf(1, Sample::HeldOut);
    // A detour that a long path absorbs is a large share of a short one.
    for (std::size_t left = 2 * pairs; left > 0; --left)
        takeShortestOf(left % 2 == 0 ? 1 : kDrawsForAShortOne, Sample::Stress);
}

Result<TrialRunner::Trial> TrialRunner::prepareTrial(const Settings& settings,
                                                     const Trial* sameTables) const {
    Trial trial;
    TriedSetting& setting = trial.setting;
    setting.settings = settings;
    setting.guaranteedExcess = 0;
    for (const TunedLevel& level : levels_) {
        const auto options = withSettings(level.options, settings);
        if (!options) return options.error();
        const auto map = prepare(
            level.grid, *options,
            {.earlier =
                 sameTables != nullptr ? sameTables->maps[trial.maps.size()].data().get() : nullptr,
             .keepGoing = [this](std::uint64_t /*cells*/) { return !progress_.isCanceled(); }});
        if (!map) return map.error();
        trial.maps.emplace_back(*map);
        setting.algorithm = options->algorithm;
        setting.tableBytes += (*map)->tableBytes();
        setting.preparationSeconds += (*map)->tableSeconds();
        const auto bound = guaranteedExcess(*options, *(*map)->grid);
        if (!bound || options->maxExpansions) setting.guaranteedExcess.reset();
        if (setting.guaranteedExcess)
            setting.guaranteedExcess = std::max(setting.guaranteedExcess, bound);
    }
    return trial;
}

Result<std::vector<TrialRunner::Trial*>>
TrialRunner::addTrials(const std::vector<Settings>& candidates) {
    // Jump tables are quick to make; landmarks are made once for each count, side by side.
    std::map<std::string, std::vector<Settings>> families;
    std::vector<Settings> known;
    known.reserve(trials_.size() + candidates.size());
    for (const Trial& trial : trials_) known.push_back(trial.setting.settings);
    for (const Settings& settings : candidates) {
        if (std::ranges::count(known, settings) > 0) continue;
        known.push_back(settings);
        families[tableName(settings)].push_back(settings);
    }
    std::vector<std::vector<Result<Trial>>> prepared(families.size());
    pool_.forEach(families.size(), [&](std::size_t index, PoolWorker& /*worker*/) {
        const auto& [name, members] =
            *std::next(families.begin(), static_cast<std::ptrdiff_t>(index));
        const Trial* sameTables = nullptr;
        for (const Trial& trial : trials_)
            if (tableName(trial.setting.settings) == name) sameTables = &trial;
        prepared[index].reserve(members.size());
        for (const Settings& settings : members)
            if (const auto& trial =
                    prepared[index].emplace_back(prepareTrial(settings, sameTables)))
                sameTables = &*trial;
        return !progress_.isCanceled();
    });

    std::vector<Trial*> entered;
    for (auto& family : prepared)
        for (Result<Trial>& trial : family) {
            if (!trial && trials_.empty()) return trial.error();
            if (trial) entered.push_back(&trials_.emplace_back(*std::move(trial)));
        }
    return entered;
}

Result<void> TrialRunner::search(std::span<Trial* const> trials, std::size_t count, Sample sample) {
    const std::span<const QueryScore> listed = queries(sample);
    std::vector<std::pair<Trial*, std::size_t>> tasks;
    std::vector<std::pair<Trial*, std::size_t>> firstTasks;
    for (Trial* trial : trials) {
        std::vector<QueryOutcome>& outcomes = trial->bySample[static_cast<std::size_t>(sample)];
        if (outcomes.size() < count) firstTasks.emplace_back(trial, outcomes.size());
        for (std::size_t query = outcomes.size(); query < count; ++query)
            tasks.emplace_back(trial, query);
        outcomes.resize(std::max(outcomes.size(), count));
    }
    // Level by level, because a search allocates again when the size of its map changes.
    std::ranges::stable_sort(tasks, {},
                             [&](const auto& task) { return listed[task.second].level; });
    pool_.forEach(tasks.size(), [&](std::size_t index, PoolWorker& worker) {
        const auto [trial, query] = tasks[index];
        trial->bySample[static_cast<std::size_t>(sample)][query] =
            timeQuery(worker.search, trial->maps[listed[query].level], listed[query].query,
                      stopwatch_.clock());
        return progress_.advance(1);
    });
    if (progress_.isCanceled()) return Error{"the tuning was canceled"};
    for (const auto& [trial, query] : tasks)
        if (auto obstacle = fatalErrorOf(trial->outcomes(sample)[query],
                                         trial->maps[listed[query].level], listed[query].query))
            return *std::move(obstacle);
    if (sample == Sample::Listed && stopwatch_.isCoarse())
        for (const auto& [trial, first] : firstTasks) retime(*trial, first);
    return {};
}

/// Gives the queries from `first` on a time that a coarse clock can vouch for, and shares it out by
/// their expansions.
void TrialRunner::retime(Trial& trial, std::size_t first) {
    const std::span outcomes =
        std::span(trial.bySample[static_cast<std::size_t>(Sample::Listed)]).subspan(first);
    double seconds = 0;
    for (const QueryOutcome& outcome : outcomes) seconds += outcome.seconds;
    Search again;
    const auto readAll = [&] {
        double sum = 0;
        for (const QueryScore& listed : queries().subspan(first, outcomes.size()))
            sum += timeQuery(again, trial.maps[listed.level], listed.query, stopwatch_.clock())
                       .seconds;
        return sum;
    };
    if (!stopwatch_.isEnough(seconds)) {
        // The first search allocates its memory.
        timeQuery(again, trial.maps[queries()[first].level], queries()[first].query);
        seconds = stopwatch_.mean(readAll, progress_);
    }
    const double effort = effortOf(outcomes);
    for (QueryOutcome& outcome : outcomes)
        outcome.seconds = seconds * effortOf({&outcome, 1}) / effort;
}

Result<void> TrialRunner::run(std::span<Trial* const> trials, std::size_t count, Sample sample) {
    count = std::min(count, queryCount(sample));
    if (auto ran = search(trials, count, sample); !ran) return ran;
    return findShortestCosts(count, sample);
}

TrialRunner::Trial* TrialRunner::quickestExactTrial() {
    Trial* quickest = nullptr;
    std::uint64_t least = UINT64_MAX;
    const std::size_t count = std::min<std::size_t>(8, queryCount());
    for (Trial& trial : trials_) {
        if (trial.setting.guaranteedExcess != 0.0 || trial.outcomes().size() < count ||
            trial.setting.algorithm == Algorithm::ThetaStar)
            continue;
        std::uint64_t expanded = 0;
        for (const QueryOutcome& outcome : std::span(trial.outcomes()).first(count))
            expanded += outcome.expanded;
        if (std::exchange(least, std::min(least, expanded)) > expanded) quickest = &trial;
    }
    return quickest;
}

Result<void> TrialRunner::findShortestCosts(std::size_t count, Sample sample) {
    QuerySet& set = sets_[static_cast<std::size_t>(sample)];
    const std::size_t known = set.shortest.size();
    if (count <= known) return {};
    if (Trial* const exact = quickestExactTrial()) {
        if (auto ran = search({&exact, 1}, count, sample); !ran) return ran;
        set.shortest = exact->outcomes(sample);
        return {};
    }
    set.shortest.resize(count);
    pool_.forEach(count - known, [&](std::size_t index, PoolWorker& worker) {
        const QueryScore& listed = set.queries[known + index];
        set.shortest[known + index] =
            trueOutcome(worker.truth, *trials_.front().maps[listed.level].data(), listed.query);
        return progress_.advance(1);
    });
    if (std::ranges::count(set.shortest, Status::OutOfMemory, &QueryOutcome::status) > 0)
        return Error{"there is not enough memory for the ground truth"};
    return {};
}

double TrialRunner::excessOf(const Trial& trial, std::size_t query, Sample sample) const {
    const QueryOutcome& outcome = trial.outcomes(sample)[query];
    return outcome.status == Status::Found
               ? excessOver(outcome.cost, setOf(sample).shortest[query].cost)
               : 0;
}

Tally TrialRunner::tally(const Trial& trial, std::size_t count, Sample sample) const {
    Tally tally;
    std::size_t paths = 0;
    const std::vector<QueryOutcome>& outcomes = trial.outcomes(sample);
    const std::size_t end = std::min(count, outcomes.size());
    for (std::size_t query = 0; query < end; ++query) {
        const QueryOutcome& outcome = outcomes[query];
        ++tally.queries;
        if (outcome.wasSkipped()) continue;
        tally.expanded += outcome.expanded;
        tally.seconds += outcome.seconds;
        if (outcome.status == Status::Found)
            ++paths;
        else if (setOf(sample).shortest[query].status == Status::Found)
            ++tally.failures;
        tally.meanExcess += excessOf(trial, query, sample);
        tally.worstExcess = std::max(tally.worstExcess, excessOf(trial, query, sample));
    }
    tally.meanExcess /= static_cast<double>(std::max<std::size_t>(paths, 1));
    return tally;
}

std::vector<QueryScore> TrialRunner::worstQueries(const Trial& trial) const {
    constexpr std::size_t kListed = 20;
    std::vector<QueryScore> scores;
    for (std::size_t query = 0; query < trial.outcomes().size(); ++query) {
        scores.push_back(queries()[query]);
        scores.back().outcome = trial.outcomes()[query];
        scores.back().outcome.excess = excessOf(trial, query, Sample::Listed);
    }
    std::ranges::stable_sort(scores, std::greater{}, [](const QueryScore& score) {
        return std::pair(score.outcome.excess, score.outcome.expanded);
    });
    return {scores.begin(),
            scores.begin() + static_cast<std::ptrdiff_t>(std::min(scores.size(), kListed))};
}

} // namespace pathscope::detail
