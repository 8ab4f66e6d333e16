#include "pathscope/analysis/detail/tuning/tuning.hpp"

#include "pathscope/analysis/detail/tuning/candidates.hpp"
#include "pathscope/analysis/detail/tuning/trial_runner.hpp"
#include "pathscope/search/detail/options/algorithm_limits.hpp"

namespace pathscope::detail {

namespace {

using Trial = TrialRunner::Trial;
using Trials = std::vector<Trial*>;

/// Each round runs more queries and drops the weak settings, so only the last few settings run
/// every query. Settings with and without tables compete apart, so that each kind has a winner.
class Tuner {
public:
    Tuner(std::span<const TunedLevel> levels, const TuningRequest& request, Progress& progress)
        : levels_(levels), request_(request), progress_(progress),
          runner_(levels, request.threads, progress) {}

    Result<TuningReport> run() {
        // The level's own setting, the rounds, and the finalists.
        progress_.total = 2000 + 11 * runner_.queryCount();
        const auto own = runner_.addTrials(
            {tunableSettings(withMapDefaults(levels_.front().options, levels_.front().grid.data()),
                             request_.anyAlgorithm)});
        if (!own) return own.error();
        if (progress_.isCanceled()) return Error{"the tuning was cancelled"};
        if (auto found = runner_.findShortestCosts(); !found) return found.error();
        if (auto ran = runner_.run(*own, runner_.queryCount()); !ran) return ran.error();
        if (std::ranges::all_of(own->front()->outcomes, &QueryOutcome::wasSkipped))
            return Error{"every query has a blocked start or goal, so there is nothing to tune on"};

        auto entered = runner_.addTrials(listCandidates(levels_, request_));
        if (!entered) return entered.error();
        Trials remaining = *entered;
        if (!usesPerfectHeuristic(*own->front())) remaining.push_back(own->front());
        for (const auto& [count, margin] : kRounds) {
            // The tie rules get a round of their own, on the queries that have been run so far.
            if (count == kRounds.back().first) {
                addTieRules(remaining);
                if (auto finished = runRound(remaining, seen_, 1); !finished)
                    return finished.error();
            }
            if (auto finished = runRound(remaining, count, margin); !finished)
                return finished.error();
        }
        for (const bool withTables : {false, true})
            if (auto finished =
                    finish(trialsOfKind(remaining, withTables), trialsOfKind(*entered, withTables));
                !finished)
                return finished.error();
        return report();
    }

private:
    /// The queries of each round, and how much more work than a rival a setting may do and stay.
    static constexpr std::array<std::pair<std::size_t, double>, 3> kRounds = {
        {{8, 1.2}, {24, 1.05}, {64, 1}}};

    /// The last third of the queries is held out.
    std::size_t choosingCount() const { return runner_.queryCount() - runner_.queryCount() / 3; }
    Tally soFar(const Trial* trial) const { return runner_.tally(*trial, 0, seen_); }
    static double guaranteeOf(const Trial* trial) {
        return trial->setting.guaranteedExcess.value_or(std::numeric_limits<double>::infinity());
    }

    /// The perfect heuristic is for comparing with. No game can use it.
    static bool usesPerfectHeuristic(const Trial& trial) {
        return trial.maps.front().options().chosenHeuristic() == Heuristic::Perfect;
    }

    /// The trials that use tables, or those that do not, with the least work first.
    Trials trialsOfKind(Trials remaining, bool withTables) const {
        std::erase_if(remaining, [&](const Trial* trial) {
            return (trial->setting.tableBytes > 0) != withTables;
        });
        std::ranges::stable_sort(remaining, {}, [this](const Trial* trial) {
            return soFar(trial).work(request_.measure);
        });
        return remaining;
    }

    Result<void> runRound(Trials& remaining, std::size_t count, double margin) {
        // Settings with tables are quick to run, so they stay even past the limit, to show what
        // lies beyond it.
        std::erase_if(remaining, [this](const Trial* trial) {
            return trial->setting.tableBytes == 0 && request_.maxLandmarks > 0 &&
                   !soFar(trial).isWithin(request_.maxExcess);
        });
        seen_ = std::min(count, choosingCount());
        if (auto ran = runner_.run(remaining, seen_); !ran) return ran;
        dropHopeless(remaining, margin);
        return {};
    }

    /// Drops each trial that another beats. A few queries can hide a long path, so the other's
    /// guarantee must be as good too.
    void dropHopeless(Trials& remaining, double margin) const {
        Trials kept;
        for (const bool withTables : {false, true}) {
            const Trials kind = trialsOfKind(remaining, withTables);
            for (auto trial = kind.begin(); trial != kind.end(); ++trial) {
                const Tally own = soFar(*trial);
                const auto beats = [&](const Trial* rival) {
                    const Tally other = soFar(rival);
                    return other.work(request_.measure) * margin <= own.work(request_.measure) &&
                           other.worstExcess <= own.worstExcess && other.failures <= own.failures &&
                           guaranteeOf(rival) <= guaranteeOf(*trial);
                };
                if (std::none_of(kind.begin(), trial, beats)) kept.push_back(*trial);
            }
        }
        remaining = std::move(kept);
    }

    /// Ties matter most where no weight breaks them, so the rules are tried on the exact setting
    /// of each kind and on the one that leads.
    void addTieRules(Trials& remaining) {
        std::vector<Settings> variants;
        for (const bool withTables : {false, true}) {
            const Trials kind = trialsOfKind(remaining, withTables);
            const auto exact = std::ranges::find(kind, 0.0, guaranteeOf);
            const auto leader = std::ranges::find_if(kind, [this](const Trial* trial) {
                return soFar(trial).isWithin(request_.maxExcess);
            });
            for (const auto trial : {exact, leader})
                if (trial != kind.end())
                    std::ranges::copy(withEachTieRule((*trial)->setting.settings),
                                      std::back_inserter(variants));
        }
        if (const auto entered = runner_.addTrials(variants))
            remaining.insert(remaining.end(), entered->begin(), entered->end());
    }

    /// A trial's work divided by that of a complete trial, on the queries that both have run.
    double workOver(const Trial* trial, const Trial* complete) const {
        const std::size_t count = trial->outcomes.size();
        return runner_.tally(*trial, 0, count).work(request_.measure) /
               std::max(runner_.tally(*complete, 0, count).work(request_.measure), 1e-9);
    }

    /// Runs a trial on the remaining queries in batches. Returns false as soon as it breaks the
    /// limit or does more work than the leader.
    Result<bool> takesLead(Trial* trial, const Trial* leader) {
        for (std::size_t count = trial->outcomes.size();;
             count = std::min(count + count / 2 + 1, runner_.queryCount())) {
            if (auto ran = runner_.run({&trial, 1}, count); !ran) return ran.error();
            if (!runner_.tally(*trial, 0, count).isWithin(request_.maxExcess) ||
                (leader != nullptr && workOver(trial, leader) > 0.98))
                return false;
            if (count == runner_.queryCount()) return true;
        }
    }

    /// A setting dropped in an early round is run again if it was doing less work than the winner.
    /// The effort spent on this is bounded.
    Result<void> retryDropped(const Trial* leader, Trials dropped) {
        std::ranges::stable_sort(dropped, std::greater{},
                                 [&](const Trial* trial) { return workOver(trial, leader); });
        const auto effortOf = [&](const Trial* trial) {
            return runner_.tally(*trial, 0, runner_.queryCount()).expanded;
        };
        constexpr std::uint64_t kAlwaysAffordable = 500'000;
        const std::uint64_t affordable = std::max(kAlwaysAffordable, effortOf(leader) / 2);
        // The most promising are mostly the boldest, and break the limit within a few queries.
        for (std::uint64_t spent = 0; !dropped.empty() && spent < affordable; dropped.pop_back()) {
            const std::uint64_t before = effortOf(dropped.back());
            const auto leads = takesLead(dropped.back(), leader);
            if (!leads) return leads.error();
            if (*leads) leader = dropped.back();
            spent += effortOf(dropped.back()) - before;
        }
        return {};
    }

    /// Finds the kind's winner, and completes a few others to show what the limit buys and costs.
    Result<void> finish(const Trials& kind, const Trials& allOfKind) {
        if (kind.empty()) return {};
        for (Trial* trial : kind) {
            const auto leads = takesLead(trial, nullptr);
            if (!leads) return leads.error();
            if (!*leads) continue;
            if (auto retried = retryDropped(trial, allOfKind); !retried) return retried;
            break;
        }
        const std::size_t shown = std::min<std::size_t>(
            kind.size(),
            kind.front()->setting.tableBytes > 0 || request_.maxLandmarks == 0 ? 5 : 0);
        Trials others;
        for (std::size_t index = 0; index < shown; ++index)
            others.push_back(kind[index * (kind.size() - 1) / std::max<std::size_t>(shown - 1, 1)]);
        return runner_.run(others, runner_.queryCount());
    }

    TuningReport report() const {
        TuningReport report{request_, {}, {}, {}, {}};
        std::vector<std::size_t> complete;
        for (const Trial& trial : runner_.trials()) {
            TriedSetting setting = trial.setting;
            setting.tally = runner_.tally(trial, 0, runner_.queryCount());
            setting.heldOut = runner_.tally(trial, choosingCount(), runner_.queryCount());
            setting.isComplete = trial.outcomes.size() == runner_.queryCount();
            setting.worstQueries = runner_.worstQueries(trial);
            if (setting.isComplete && setting.tally.failures == 0 && !usesPerfectHeuristic(trial))
                complete.push_back(report.tried.size());
            report.tried.push_back(std::move(setting));
        }
        std::ranges::stable_sort(complete, {}, [&](std::size_t index) {
            const TriedSetting& setting = report.tried[index];
            return std::tuple(setting.tally.work(request_.measure), setting.tally.worstExcess,
                              setting.tableBytes, !setting.guarantees(request_.maxExcess));
        });
        for (const std::size_t index : complete) {
            const TriedSetting& setting = report.tried[index];
            if (report.front.empty() ||
                setting.tally.worstExcess < report.tried[report.front.back()].tally.worstExcess)
                report.front.push_back(index);
            if (!setting.tally.isWithin(request_.maxExcess)) continue;
            if (!report.best) report.best = index;
            if (!report.bestWithoutTables && setting.tableBytes == 0)
                report.bestWithoutTables = index;
        }
        std::ranges::reverse(report.front);
        return report;
    }

    std::span<const TunedLevel> levels_;
    const TuningRequest& request_;
    Progress& progress_;
    TrialRunner runner_;
    /// How many queries the remaining trials have run.
    std::size_t seen_ = 0;
};

} // namespace

Result<TuningReport> tune(std::span<const TunedLevel> levels, const TuningRequest& request,
                          Progress& progress) {
    return Tuner(levels, request, progress).run();
}

} // namespace pathscope::detail
