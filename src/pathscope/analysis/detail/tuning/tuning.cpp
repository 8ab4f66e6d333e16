#include "pathscope/analysis/detail/tuning/tuning.hpp"

#include "pathscope/analysis/detail/tuning/candidates.hpp"
#include "pathscope/analysis/detail/tuning/trial_runner.hpp"

namespace pathscope::detail {

namespace {

using Trial = TrialRunner::Trial;
using Field = std::vector<Trial*>;

/// Rounds on more and more queries thin the field, and only the last few run them all. Settings
/// with and without tables compete apart, so that each kind has a winner.
class Tuner {
public:
    Tuner(std::span<const TunedLevel> levels, const TuningRequest& request, Progress& progress)
        : levels_(levels), request_(request), progress_(progress),
          runner_(levels, request.threads, progress) {}

    Result<TuningReport> run() {
        // The level's own setting, the rounds, and the finalists.
        progress_.total = 2000 + 11 * runner_.queryCount();
        const auto own =
            runner_.enter({tunableSettings(levels_.front().options, request_.anyAlgorithm)});
        if (!own) return own.error();
        if (progress_.cancelled) return Error{"the tuning was cancelled"};
        if (auto found = runner_.findShortestCosts(); !found) return found.error();
        if (auto ran = runner_.run(*own, runner_.queryCount()); !ran) return ran.error();
        if (std::ranges::all_of(own->front()->outcomes, &QueryOutcome::wasSkipped))
            return Error{"every query has a blocked start or goal, so there is nothing to tune on"};

        auto entered = runner_.enter(listCandidates(levels_, request_));
        if (!entered) return entered.error();
        Field field = *entered;
        if (!isFloor(*own->front())) field.push_back(own->front());
        for (const auto& [count, margin] : kRounds) {
            // The tie rules get a round of their own, on the queries that the field has run.
            if (count == kRounds.back().first) {
                addTieRules(field);
                if (auto played = playRound(field, seen_, 1); !played) return played.error();
            }
            if (auto played = playRound(field, count, margin); !played) return played.error();
        }
        for (const bool withTables : {false, true})
            if (auto finished = finish(kindOf(field, withTables), kindOf(*entered, withTables));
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
    static double boundOf(const Trial* trial) {
        return trial->setting.guaranteedExcess.value_or(std::numeric_limits<double>::infinity());
    }

    /// The perfect heuristic is for comparing with. No game can use it.
    static bool isFloor(const Trial& trial) {
        return trial.maps.front().options().chosenHeuristic() == Heuristic::Perfect;
    }

    /// Least work first.
    Field kindOf(Field field, bool withTables) const {
        std::erase_if(field, [&](const Trial* trial) {
            return (trial->setting.tableBytes > 0) != withTables;
        });
        std::ranges::stable_sort(
            field, {}, [this](const Trial* trial) { return soFar(trial).work(request_.measure); });
        return field;
    }

    Result<void> playRound(Field& field, std::size_t count, double margin) {
        // One kind stays to show what lies beyond the limit: that with tables, which is quick to
        // run.
        std::erase_if(field, [this](const Trial* trial) {
            return trial->setting.tableBytes == 0 && request_.maxLandmarks > 0 &&
                   !soFar(trial).isWithin(request_.maxExcess);
        });
        seen_ = std::min(count, choosingCount());
        if (auto ran = runner_.run(field, seen_); !ran) return ran;
        dropHopeless(field, margin);
        return {};
    }

    /// A few queries can hide a long path, so a rival must also promise as much.
    void dropHopeless(Field& field, double margin) const {
        Field kept;
        for (const bool withTables : {false, true}) {
            const Field kind = kindOf(field, withTables);
            for (auto trial = kind.begin(); trial != kind.end(); ++trial) {
                const Tally own = soFar(*trial);
                const auto beats = [&](const Trial* rival) {
                    const Tally other = soFar(rival);
                    return other.work(request_.measure) * margin <= own.work(request_.measure) &&
                           other.worstExcess <= own.worstExcess && other.failures <= own.failures &&
                           boundOf(rival) <= boundOf(*trial);
                };
                if (std::none_of(kind.begin(), trial, beats)) kept.push_back(*trial);
            }
        }
        field = std::move(kept);
    }

    /// Ties matter most where no weight breaks them, so the rules are tried on the exact setting
    /// of each kind and on the one that leads.
    void addTieRules(Field& field) {
        std::vector<Settings> variants;
        for (const bool withTables : {false, true}) {
            const Field kind = kindOf(field, withTables);
            const auto exact = std::ranges::find(kind, 0.0, boundOf);
            const auto leader = std::ranges::find_if(kind, [this](const Trial* trial) {
                return soFar(trial).isWithin(request_.maxExcess);
            });
            for (const auto trial : {exact, leader})
                if (trial != kind.end())
                    std::ranges::copy(withEachTieRule((*trial)->setting.settings),
                                      std::back_inserter(variants));
        }
        if (const auto entered = runner_.enter(variants))
            field.insert(field.end(), entered->begin(), entered->end());
    }

    /// Its work over that of a complete trial, on the queries that it has run.
    double workOver(const Trial* trial, const Trial* complete) const {
        const std::size_t count = trial->outcomes.size();
        return runner_.tally(*trial, 0, count).work(request_.measure) /
               std::max(runner_.tally(*complete, 0, count).work(request_.measure), 1e-9);
    }

    /// Runs it on the rest of the queries, and gives up at the first part that breaks the limit or
    /// is behind the leader.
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

    /// A setting may have been dropped for a rival that broke the limit later, so those that are
    /// ahead of the leader go on, for a bounded effort.
    Result<void> challenge(const Trial* leader, Field dropped) {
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
    Result<void> finish(const Field& kind, const Field& entrants) {
        if (kind.empty()) return {};
        for (Trial* trial : kind) {
            const auto leads = takesLead(trial, nullptr);
            if (!leads) return leads.error();
            if (!*leads) continue;
            if (auto challenged = challenge(trial, entrants); !challenged) return challenged;
            break;
        }
        const std::size_t shown = std::min<std::size_t>(
            kind.size(),
            kind.front()->setting.tableBytes > 0 || request_.maxLandmarks == 0 ? 5 : 0);
        Field others;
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
            if (setting.isComplete && setting.tally.failures == 0 && !isFloor(trial))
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
    /// How many queries the field has run.
    std::size_t seen_ = 0;
};

} // namespace

Result<TuningReport> tune(std::span<const TunedLevel> levels, const TuningRequest& request,
                          Progress& progress) {
    return Tuner(levels, request, progress).run();
}

} // namespace pathscope::detail
