#include "pathscope/analysis/detail/tuning/trial_runner.hpp"

#include "pathscope/analysis/detail/truth/shortest.hpp"
#include "pathscope/search/detail/heuristics/landmarks.hpp"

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

TrialRunner::TrialRunner(std::span<const TunedLevel> levels, unsigned threads, Progress& progress)
    : levels_(levels), pool_(threads), progress_(progress) {
    for (std::size_t level = 0; level < levels.size(); ++level)
        for (std::size_t index = 0; index < levels[level].queries.size(); ++index)
            queries_.push_back({level, index, levels[level].queries[index], {}});
    // std::shuffle differs between standard libraries.
    std::mt19937_64 random(1);
    for (std::size_t count = queries_.size(); count > 1; --count)
        std::swap(queries_[count - 1], queries_[random() % count]);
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
        if (const auto& landmarks = (*map)->landmarks) {
            setting.tableBytes += landmarks->bytes();
            setting.preparationSeconds += landmarks->preparationSeconds();
        }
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

Result<void> TrialRunner::run(std::span<Trial* const> trials, std::size_t count) {
    std::vector<std::pair<Trial*, std::size_t>> tasks;
    for (Trial* trial : trials) {
        for (std::size_t query = trial->outcomes.size(); query < count; ++query)
            tasks.emplace_back(trial, query);
        trial->outcomes.resize(std::max(trial->outcomes.size(), count));
    }
    // Level by level, because a search allocates again when the size of its map changes.
    std::ranges::stable_sort(tasks, {},
                             [this](const auto& task) { return queries_[task.second].level; });
    pool_.forEach(tasks.size(), [&](std::size_t index, PoolWorker& worker) {
        const auto [trial, query] = tasks[index];
        trial->outcomes[query] =
            timeQuery(worker.search, trial->maps[queries_[query].level], queries_[query].query);
        return progress_.advance(1);
    });
    if (progress_.isCanceled()) return Error{"the tuning was cancelled"};
    for (const auto& [trial, query] : tasks)
        if (auto obstacle = fatalErrorOf(trial->outcomes[query], trial->maps[queries_[query].level],
                                         queries_[query].query))
            return *std::move(obstacle);
    return {};
}

Result<void> TrialRunner::findShortestCosts() {
    Trial* const own = &trials_.front();
    if (own->setting.guaranteedExcess == 0.0 &&
        own->maps.front().options().algorithm != Algorithm::ThetaStar) {
        if (auto ran = run({&own, 1}, queries_.size()); !ran) return ran;
        shortest_ = own->outcomes;
        return {};
    }
    shortest_.resize(queries_.size());
    pool_.forEach(queries_.size(), [&](std::size_t index, PoolWorker& worker) {
        const QueryScore& listed = queries_[index];
        shortest_[index] = trueOutcome(worker.truth, *own->maps[listed.level].data(), listed.query);
        return progress_.advance(1);
    });
    if (std::ranges::count(shortest_, Status::OutOfMemory, &QueryOutcome::status) > 0)
        return Error{"there is not enough memory for the ground truth"};
    return {};
}

double TrialRunner::excessOf(const Trial& trial, std::size_t query) const {
    const QueryOutcome& outcome = trial.outcomes[query];
    return outcome.status == Status::Found ? excessOver(outcome.cost, shortest_[query].cost) : 0;
}

Tally TrialRunner::tally(const Trial& trial, std::size_t first, std::size_t end) const {
    Tally tally;
    std::size_t paths = 0;
    for (std::size_t query = first; query < std::min(end, trial.outcomes.size()); ++query) {
        const QueryOutcome& outcome = trial.outcomes[query];
        ++tally.queries;
        if (outcome.wasSkipped()) continue;
        tally.expanded += outcome.expanded;
        tally.seconds += outcome.seconds;
        if (outcome.status == Status::Found)
            ++paths;
        else if (shortest_[query].status == Status::Found)
            ++tally.failures;
        tally.meanExcess += excessOf(trial, query);
        tally.worstExcess = std::max(tally.worstExcess, excessOf(trial, query));
    }
    tally.meanExcess /= static_cast<double>(std::max<std::size_t>(paths, 1));
    return tally;
}

std::vector<QueryScore> TrialRunner::worstQueries(const Trial& trial) const {
    constexpr std::size_t kListed = 20;
    std::vector<QueryScore> scores;
    for (std::size_t query = 0; query < trial.outcomes.size(); ++query) {
        scores.push_back(queries_[query]);
        scores.back().outcome = trial.outcomes[query];
        scores.back().outcome.excess = excessOf(trial, query);
    }
    std::ranges::stable_sort(scores, std::greater{}, [](const QueryScore& score) {
        return std::pair(score.outcome.excess, score.outcome.expanded);
    });
    return {scores.begin(),
            scores.begin() + static_cast<std::ptrdiff_t>(std::min(scores.size(), kListed))};
}

} // namespace pathscope::detail
