#include "pathscope/analysis/detail/audit/audit.hpp"

#include "pathscope/analysis/detail/audit/audit_summary.hpp"
#include "pathscope/analysis/detail/audit/readings/candidates.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include <algorithm>

namespace pathscope::detail {

/// What the samples come to under one reading.
struct Auditor::Score {
    Misfit misfit;
    CauseCounts proven{};
    MovementRules rules;
    std::uint64_t searches = 0;
    std::uint64_t withEvents = 0;
    /// The searches that enter walls or miss neighbors, and those of them that fit a swapped or
    /// flipped map.
    std::uint64_t offTheMap = 0;
    std::uint64_t fitMisreadMap = 0;
    /// The searches that break a rule that nobody declared, for no reason that is known, and what
    /// the first of them does.
    std::uint64_t unexplained = 0;
    std::string example;

    std::uint32_t countOf(Cause cause) const { return proven[static_cast<std::size_t>(cause)]; }
    TraceEvidence evidence() const {
        // Among many paths, one or two fit a turned map by chance.
        const bool isChance = withEvents == 0 && searches >= 8 && fitMisreadMap < 3;
        return {proven, 10 * fitMisreadMap >= 9 * offTheMap && !isChance,
                4 * std::uint64_t{countOf(Cause::StaleState)} >= 3 * offTheMap};
    }
    bool isFarBetterThan(const Score& other) const;
    bool hasUnknownRules() const;
};

bool Auditor::Score::isFarBetterThan(const Score& other) const {
    const Misfit& before = other.misfit;
    if (10 * misfit.walls > before.walls || misfit.jumps > before.jumps ||
        misfit.failed > before.failed)
        return false;
    // One or two paths can fit another world by chance.
    if (withEvents == 0 && before.onMap() < 3 && before.jumps == 0 &&
        other.countOf(Cause::StartBlocked) == 0)
        return false;
    if (before.steps > 0 && misfit.steps == 0) return true;
    // What is left may be a bug in the same program.
    const bool restIsNamed = unexplained == 0 && countOf(Cause::MapDiffers) == 0 && withEvents > 0;
    return misfit.onMap() < before.onMap() &&
           (10 * misfit.onMap() <= before.onMap() ||
            (restIsNamed && (other.unexplained > 0 ||
                             before.walls + before.jumps > misfit.walls + misfit.jumps + 1)));
}

bool Auditor::Score::hasUnknownRules() const {
    // A rule such as a cliff shows only in the searches that come by it.
    const std::uint64_t byChance = evidence().mayKeepState ? 0 : countOf(Cause::StaleState);
    return unexplained > 0 && (2 * unexplained > withEvents ||
                               (unexplained > 1 && 4 * (unexplained + byChance) > withEvents));
}

bool Auditor::hasRoomFor(const RecordedSearch& search) const {
    constexpr std::size_t kMostSearches = 32;
    constexpr std::size_t kMostEvents = 60'000;
    constexpr std::size_t kMostCells = 8'000'000;
    std::size_t events = 0;
    std::size_t cells = 0;
    const Grid* last = nullptr;
    for (const Sample& sample : samples_) {
        events += sample.search.events.size();
        if (sample.search.grid.get() != last) cells += sample.search.grid->data().size();
        last = sample.search.grid.get();
    }
    return samples_.size() < kMostSearches && events < kMostEvents &&
           (cells < kMostCells || search.grid.get() == last);
}

std::uint64_t Auditor::learn(const RecordedSearch& search) {
    examiner_.memory().noteReached(search, count_);
    examiner_.learnRules(search);
    if (options_.own == nullptr && samples_.size() == count_ && hasRoomFor(search))
        samples_.push_back({search, count_});
    return count_++;
}

Auditor::Score Auditor::scoreOf(const Reading& reading, const Progress& progress) const {
    // A graph's costs are declared, but many searches that ignore them alike have costs of their
    // own.
    constexpr std::size_t kManySearches = 5;
    Examiner examiner(options_, examiner_.routes());
    examiner.setReading(reading);
    for (const Sample& sample : samples_) {
        examiner.memory().noteReached(sample.search, sample.number);
        examiner.learnRules(sample.search);
    }
    Score score;
    for (const auto& [search, number] : samples_) {
        const auto audit = examiner.audit(search, number, progress);
        if (!audit) continue;
        ++score.searches;
        score.misfit += audit->misfit;
        score.offTheMap +=
            audit->misfit.walls + audit->misfit.jumps + audit->misfit.missed > 0 ? 1U : 0U;
        const auto misreadsMap = [](const Finding& finding) {
            return finding.cause == Cause::SwappedAxes || finding.cause == Cause::FlippedY;
        };
        score.fitMisreadMap += std::ranges::any_of(audit->findings, misreadsMap) ? 1U : 0U;
        score.withEvents += audit->model.hasEvents ? 1U : 0U;
        if (audit->model.hasEvents || score.withEvents == 0)
            score.rules = audit->model.options.movement;
        const bool isGraph = !search.world().hasGrid();
        const auto odd = std::ranges::find_if(
            audit->findings, [&, declared = search.stated()](const Finding& finding) {
                const bool isAboutCost = finding.kind == FindingKind::WrongG;
                if (finding.cause || finding.effectOf ||
                    (!isAboutCost && finding.kind != FindingKind::MissedNeighbor))
                    return false;
                return isGraph ? samples_.size() >= kManySearches
                               : !(isAboutCost ? declared.costs : declared.moves);
            });
        if (odd == audit->findings.end() || audit->model.steps != StepRules::Map) continue;
        if (score.unexplained++ == 0)
            score.example = concat("In search ", number, ": ", odd->message);
    }
    score.proven = examiner.proven();
    return score;
}

void Auditor::choosePrices(Reading& best, Score& score, const Progress& progress) const {
    // Paths alone do not show what a step costs, but most of them are shortest at its true price.
    const std::uint64_t leastGain = std::max<std::size_t>(3, samples_.size() / 6);
    const bool hasTerrain = !samples_.front().search.grid->data().summary().isUniform();
    for (const TerrainRule rule :
         {TerrainRule::Entered, TerrainRule::Left, TerrainRule::Mean, TerrainRule::Added})
        for (const double ratio : kDiagonalRatios) {
            if (score.misfit.otherRules < leastGain ||
                (!hasTerrain && rule != TerrainRule::Entered))
                return;
            Reading priced = best;
            priced.prices = {ratio, rule};
            Score other = scoreOf(priced, progress);
            if (other.misfit.detours + other.misfit.otherRules + leastGain >
                score.misfit.detours + score.misfit.otherRules)
                continue;
            best = std::move(priced);
            score = std::move(other);
        }
}

void Auditor::chooseReading(const Progress& progress) {
    samplesWhenChosen_ = samples_.size();
    std::vector<const RecordedSearch*> searches;
    searches.reserve(samples_.size());
    for (const Sample& sample : samples_) searches.push_back(&sample.search);
    Reading best;
    Score score = scoreOf(best, progress);
    const bool boundsFit = score.countOf(Cause::BoundsOffByOne) > 0 && score.unexplained == 0;
    const bool fitsPlainly = score.misfit.steps + score.misfit.onMap() == 0;
    for (const Reading& world :
         fitsPlainly ? std::vector<Reading>() : plausibleWorlds(searches, score.rules)) {
        // Both explain a last row that is never entered, but nobody sends an agent where it has no
        // room.
        if (boundsFit && world.agentSize > 1 && score.misfit.failed > 0) continue;
        Score other = scoreOf(world, progress);
        if (!other.isFarBetterThan(score)) continue;
        best = world;
        score = std::move(other);
    }
    if (boundsFit && best.agentSize > 1)
        best.remark = "A bounds test that is off by one fits these searches too";
    if (score.misfit.steps > 0 && score.countOf(Cause::RowWrap) == 0) {
        best.steps = stepsShownBy(searches).value_or(score.hasUnknownRules() ? StepRules::Unknown
                                                                             : StepRules::Map);
        if (best.steps == StepRules::Unknown)
            best.remark =
                concat("The nearest rules are broken for no known reason",
                       score.withEvents > 1 ? concat(" in ", score.unexplained, " of the ",
                                                     searchesIn(score.withEvents), " tried")
                                            : "",
                       ". ", score.example);
        if (best.steps != StepRules::Map) score = scoreOf(best, progress);
    }
    choosePrices(best, score, progress);
    examiner_.setEvidence(score.evidence());
    // The rules of the plain reading were learned from more searches than the samples.
    const auto isPlain = [](const Reading& of) {
        return !of.changesWorld() && of.steps == StepRules::Map;
    };
    if (isPlain(best) && isPlain(reading())) return examiner_.setPrices(best.prices);
    examiner_.setReading(std::move(best));
    for (const Sample& sample : samples_) examiner_.learnRules(sample.search);
}

Result<Audit> Auditor::audit(const RecordedSearch& search, std::uint64_t number,
                             const Progress& progress, UnitCells otherUnits) {
    constexpr int kMostSecondThoughts = 4;
    examiner_.setOtherUnits(std::move(otherUnits));
    if (samples_.size() > 1 && samples_.size() >= 2 * samplesWhenChosen_) chooseReading(progress);
    auto audit = examiner_.audit(search, number, progress);
    if (!audit || options_.own != nullptr || audit->misfit.steps + audit->misfit.walls == 0)
        return audit;

    // This search may be the first to show a habit, such as crossing the seam of a map that wraps.
    const auto sample = std::ranges::find(samples_, number, &Sample::number);
    if (static_cast<std::size_t>(sample - samples_.begin()) < samplesWhenChosen_ ||
        secondThoughts_ == kMostSecondThoughts)
        return audit;
    ++secondThoughts_;
    if (sample == samples_.end()) samples_.push_back({search, number});
    chooseReading(progress);
    return examiner_.audit(search, number, progress);
}

SearchOptions withFittedRules(const RecordedSearch& search) {
    SearchOptions options = search.options;
    if (SearchHistory history; search.world().hasGrid() && history.read(search)) {
        RuleEvidence evidence;
        evidence.add(search, history, *search.grid, RuleEvidence::Trust::NotOddSource);
        options.movement = fitRules(evidence, options.movement, search.stated(), history.isBackward)
                               .front()
                               .guess.movement;
    }
    return checkWorld(options, search.grid->data(), search.grid->data().summary()) ? options
                                                                                   : search.options;
}

} // namespace pathscope::detail
