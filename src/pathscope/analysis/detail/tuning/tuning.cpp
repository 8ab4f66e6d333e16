#include "pathscope/analysis/detail/tuning/tuning.hpp"

#include "pathscope/analysis/detail/tuning/candidates.hpp"
#include "pathscope/analysis/detail/tuning/trial_race.hpp"
#include "pathscope/analysis/detail/tuning/trial_runner.hpp"
#include "pathscope/search/detail/heuristics/linear_estimate.hpp"
#include "pathscope/search/detail/heuristics/safe_heuristic.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include <map>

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
          runner_(levels, request.threads, request.clock, progress) {}

    Result<TuningReport> run() {
        // The level's own setting, the rounds, and the finalists.
        progress_.total = 3000 + 14 * runner_.queryCount() + 5 * runner_.queryCount(Sample::Stress);
        for (const TunedLevel& level : levels_)
            if (const auto left = request_.memory.besideTables(level.grid, level.options); !left)
                return left.error();
        const auto own = runner_.addTrials({tunableSettings(ownOptions(), request_.anyAlgorithm)});
        if (!own) return own.error();
        if (progress_.isCanceled()) return Error{"the tuning was canceled"};

        if (auto ran = runner_.run(*own, runner_.queryCount()); !ran) return ran.error();
        if (std::ranges::all_of(own->front()->outcomes(), &QueryOutcome::wasSkipped))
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
        // What is run from here on depends on measured times, so the ranking by expansions is made
        // first.
        const std::size_t ownAlgorithm = runner_.trials().size();
        std::vector<std::size_t> ranked = rankComplete(ownAlgorithm, WorkMeasure::Expansions);
        if (auto found = findQuickSettings(); !found) return found.error();
        if (auto raced = raceComplete(); !raced) return raced.error();
        if (request_.measure == WorkMeasure::Time)
            ranked = rankComplete(ownAlgorithm, WorkMeasure::Time);

        TuningReport report;
        report.request = request_;
        report.front = frontOf(ranked);
        if (auto chosen = chooseWinners(report, std::move(ranked)); !chosen) return chosen.error();
        return completed(std::move(report));
    }

private:
    /// The queries of each round, and how much more work than a rival a setting may do and stay.
    static constexpr std::array<std::pair<std::size_t, double>, 3> kRounds = {
        {{8, 1.2}, {24, 1.05}, {64, 1}}};

    /// A limit that is only observed must hold on the stress queries with this much to spare, since
    /// the next query may be worse than all before it.
    static constexpr double kStressShare = 0.8;
    Tally soFar(const Trial* trial) const { return runner_.tally(*trial, seen_); }
    static double guaranteeOf(const Trial* trial) {
        return trial->setting.guaranteedExcess.value_or(std::numeric_limits<double>::infinity());
    }

    /// Where the default heuristic differs between the levels, this is the one that suits them all.
    SearchOptions ownOptions() const {
        for (const TunedLevel& level : levels_)
            if (SearchOptions options = withMapDefaults(level.options, level.grid.data());
                options.chosenHeuristic() == Heuristic::Links)
                return options;
        return withMapDefaults(levels_.front().options, levels_.front().grid.data());
    }

    /// Whether a trial keeps the limit so far, and as surely as the request asks.
    bool mayWin(const Trial& trial) const {
        return (request_.acceptsObserved || trial.setting.guarantees(request_.maxExcess)) &&
               !usesPerfectHeuristic(trial) && trial.setting.tableBytes <= request_.maxTableBytes &&
               runner_.tally(trial).isWithin(request_.maxExcess);
    }
    bool fitsCode(const Trial& trial) const {
        return request_.fitsCode && request_.fitsCode(*trial.maps.front().data());
    }

    /// What a query takes in the request's code, going by the first `count`.
    double secondsInCode(const Trial& trial, std::size_t count) const {
        const Tally tally = runner_.tally(trial, count);
        return request_.secondsInCode(*trial.maps.front().data(),
                                      static_cast<double>(tally.expanded) /
                                          static_cast<double>(tally.queries));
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
        seen_ = std::min(count, runner_.queryCount());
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
            const auto leader =
                std::ranges::find_if(kind, [this](const Trial* trial) { return mayWin(*trial); });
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
        const std::size_t count = trial->outcomes().size();
        return runner_.tally(*trial, count).work(request_.measure) /
               std::max(runner_.tally(*complete, count).work(request_.measure), 1e-9);
    }

    /// Runs a trial on the remaining queries in batches. Returns false as soon as it breaks the
    /// limit or does more work than the leader.
    Result<bool> takesLead(Trial* trial, const Trial* leader) {
        if (!mayWin(*trial)) return false;
        const std::size_t stress =
            trial->setting.guarantees(request_.maxExcess) ? 0 : runner_.queryCount(Sample::Stress);
        for (std::size_t count = 8;; count += count / 2) {
            if (auto ran = runner_.run({&trial, 1}, count); !ran) return ran.error();
            if (!runner_.tally(*trial).isWithin(request_.maxExcess) ||
                (leader != nullptr && workOver(trial, leader) > 0.98))
                return false;
            if (auto ran = runner_.run({&trial, 1}, std::min(2 * count, stress), Sample::Stress);
                !ran)
                return ran.error();
            if (stress > 0 && !runner_.tally(*trial, stress, Sample::Stress)
                                   .isWithin(kStressShare * request_.maxExcess))
                return false;
            if (count >= runner_.queryCount() && 2 * count >= stress) return true;
        }
    }

    /// A setting dropped in an early round is run again if it was doing less work than the winner.
    /// The effort spent on this is bounded.
    Result<void> retryDropped(const Trial* leader, Trials dropped) {
        std::ranges::stable_sort(dropped, std::greater{},
                                 [&](const Trial* trial) { return workOver(trial, leader); });
        const auto effortOf = [&](const Trial* trial) {
            return runner_.tally(*trial).expanded +
                   runner_.tally(*trial, SIZE_MAX, Sample::Stress).expanded;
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

    bool isComplete(const Trial& trial) const {
        return trial.outcomes().size() == runner_.queryCount();
    }
    Tally totalOf(const Trial& trial) const {
        Tally tally = runner_.tally(trial);
        if (trial.setting.timing) tally.seconds = trial.setting.tally.seconds;
        return tally;
    }

    /// The complete trials among the first `count` that a game could use, with the least work
    /// first.
    std::vector<std::size_t> rankComplete(std::size_t count, WorkMeasure measure) {
        std::vector<std::size_t> ranked;
        std::vector<std::tuple<double, double, std::uint64_t, bool>> keys;
        for (std::size_t index = 0; index < count; ++index) {
            const Trial& trial = runner_.trials()[index];
            const Tally tally = totalOf(trial);
            keys.emplace_back(tally.work(measure), tally.worstExcess, trial.setting.tableBytes,
                              !trial.setting.guarantees(request_.maxExcess));
            if (isComplete(trial) && tally.failures == 0 && !usesPerfectHeuristic(trial) &&
                trial.setting.tableBytes <= request_.maxTableBytes)
                ranked.push_back(index);
        }
        std::ranges::stable_sort(ranked, {}, [&](std::size_t index) { return keys[index]; });
        return ranked;
    }

    /// Sets `winner` to the first of these trials that keeps the limit.
    Result<void> chooseFirst(std::span<const std::size_t> ranked,
                             std::optional<std::size_t>& winner) {
        for (const std::size_t index : ranked) {
            const auto keeps = takesLead(&runner_.trials()[index], nullptr);
            if (!keeps) return keeps.error();
            if (!*keeps) continue;
            winner = index;
            break;
        }
        return {};
    }

    std::vector<std::size_t> frontOf(std::span<const std::size_t> ranked) {
        const auto excessOf = [&](std::size_t index) {
            return runner_.tally(runner_.trials()[index]).worstExcess;
        };
        std::vector<std::size_t> front;
        for (const std::size_t index : ranked)
            if (front.empty() || excessOf(index) < excessOf(front.back())) front.push_back(index);
        std::ranges::reverse(front);
        return front;
    }

    /// `ranked` are the candidates for the best, with the least work first.
    Result<void> chooseWinners(TuningReport& report, std::vector<std::size_t> ranked) {
        std::deque<Trial>& trials = runner_.trials();
        std::vector<std::size_t> byTime = rankComplete(trials.size(), WorkMeasure::Time);
        if (auto chosen = chooseFirst(byTime, report.fastest); !chosen) return chosen;
        std::erase_if(byTime, [&](std::size_t index) { return !fitsCode(trials[index]); });
        if (request_.secondsInCode) {
            // Our clock must not decide between equals.
            std::ranges::sort(byTime, {}, [&](std::size_t index) {
                return std::pair(secondsInCode(trials[index], SIZE_MAX), index);
            });
        }
        if (auto chosen = chooseFirst(byTime, report.fastestAsCode); !chosen) return chosen;

        const auto ownKeepsLimit = takesLead(&trials.front(), nullptr);
        if (!ownKeepsLimit) return ownKeepsLimit.error();
        const auto dropSlowerThan = [&](std::size_t rival) {
            std::erase_if(ranked, [&](std::size_t index) {
                return totalOf(trials[index]).seconds > totalOf(trials[rival]).seconds;
            });
        };
        if (*ownKeepsLimit) dropSlowerThan(0);
        std::vector<std::size_t> plain = ranked;
        std::erase_if(plain,
                      [&](std::size_t index) { return trials[index].setting.tableBytes > 0; });
        if (auto chosen = chooseFirst(plain, report.bestWithoutTables); !chosen) return chosen;
        if (report.bestWithoutTables) dropSlowerThan(*report.bestWithoutTables);
        return chooseFirst(ranked, report.best);
    }

    /// Groups the trials by all that sets the price of an expansion, each group with the fewest
    /// expansions first.
    std::vector<Trials> families(std::size_t count) {
        std::map<std::tuple<Algorithm, Heuristic, std::uint64_t, OpenListKind>, Trials> byKind;
        for (Trial& trial : runner_.trials()) {
            const Prepared& map = *trial.maps.front().data();
            // The linear formulas all take the same time.
            const Heuristic heuristic = map.options.chosenHeuristic();
            const Heuristic priced =
                LinearEstimate::of(heuristic, map.scale, 1) ? Heuristic::Octile : heuristic;
            if (mayWin(trial))
                byKind[{map.options.algorithm, priced, trial.setting.tableBytes, map.openList}]
                    .push_back(&trial);
        }
        std::vector<Trials> groups;
        for (auto& [kind, members] : byKind) {
            std::ranges::stable_sort(members, {}, [&](const Trial* trial) {
                return runner_.tally(*trial, count).expanded;
            });
            groups.push_back(std::move(members));
        }
        return groups;
    }

    /// Completes the leader of each family that may be the fastest, of all or as code.
    Result<void> findQuickSettings() {
        const std::size_t count = kRounds.front().first;
        const auto others = runner_.addTrials(listOtherAlgorithms(levels_, request_));
        if (auto ran = others ? runner_.run(*others, count) : others.error(); !ran) return ran;
        const std::vector<Trials> groups = families(count);
        Trials fronts;
        for (const Trials& members : groups) fronts.push_back(members.front());
        const std::vector<RaceResult> times = raceTrials(fronts, runner_, 1, 0.1, progress_);

        // What each trial would take on the first queries, at its family's price.
        const auto effortOf = [&](const Trial* trial, std::size_t queries) {
            const Tally tally = runner_.tally(*trial, queries);
            return static_cast<double>(tally.expanded + 10 * tally.queries + 1);
        };
        std::vector<Contender> here;
        std::vector<Contender> asCode;
        for (std::size_t group = 0; group < groups.size(); ++group)
            for (Trial* trial : groups[group]) {
                const double seconds = times[group].seconds / effortOf(fronts[group], SIZE_MAX) *
                                       effortOf(trial, count);
                here.push_back({seconds, group, trial});
                if (fitsCode(*trial))
                    asCode.push_back(
                        {request_.secondsInCode ? secondsInCode(*trial, count) : seconds, group,
                         trial});
            }
        if (auto done = completeLeaders(std::move(here), groups.size()); !done) return done;
        return completeLeaders(std::move(asCode), groups.size());
    }

    struct Contender {
        double seconds;
        std::size_t family;
        Trial* trial;
    };

    Result<void> completeLeaders(std::vector<Contender> contenders, std::size_t familyCount) {
        constexpr double kCloseEnough = 2;
        std::ranges::stable_sort(contenders, {}, &Contender::seconds);
        std::vector<bool> hasLeader(familyCount);
        double quickest = std::numeric_limits<double>::infinity();
        for (const auto& [seconds, family, trial] : contenders) {
            if (hasLeader[family] || seconds > kCloseEnough * quickest) continue;
            const auto leads = takesLead(trial, nullptr);
            if (!leads) return leads.error();
            if (!*leads) continue;
            hasLeader[family] = true;
            quickest = std::min(quickest, seconds);
        }
        return {};
    }

    Result<void> raceComplete() {
        Trials racers;
        for (Trial& trial : runner_.trials())
            if (isComplete(trial)) racers.push_back(&trial);
        const std::vector<RaceResult> results = raceTrials(racers, runner_, 5, 0.25, progress_);
        for (std::size_t racer = 0; racer < racers.size(); ++racer) {
            racers[racer]->setting.tally.seconds = results[racer].seconds;
            racers[racer]->setting.timing = results[racer].timing;
        }
        return runner_.run(racers, SIZE_MAX, Sample::HeldOut);
    }

    TuningReport completed(TuningReport report) {
        for (const Trial& trial : runner_.trials()) {
            TriedSetting& setting = report.tried.emplace_back(trial.setting);
            setting.tally = totalOf(trial);
            setting.heldOut = runner_.tally(trial, SIZE_MAX, Sample::HeldOut);
            setting.isComplete = isComplete(trial);
            setting.worstQueries = runner_.worstQueries(trial);
        }
        for (const auto winner :
             {report.best, report.bestWithoutTables, report.fastest, report.fastestAsCode})
            if (winner)
                report.tried[*winner].map =
                    std::ranges::min(
                        runner_.trials()[*winner].maps, {},
                        [](const PreparedMap& map) { return map.data()->terrain.cheapest; })
                        .data();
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
