#include "pathscope/analysis/detail/audit/answers/level_answers.hpp"

#include "pathscope/analysis/detail/audit/answers/belief_search.hpp"
#include <algorithm>
#include <array>

namespace pathscope::detail {

void addSymptom(Symptoms& symptoms, const AuditSummary::Item& symptom) {
    const auto known = std::ranges::find_if(symptoms, [&](const AuditSummary::Item& item) {
        return isSameItem(item.finding, symptom.finding);
    });
    (known == symptoms.end() ? symptoms.emplace_back() : *known).merge(symptom);
}

LevelAnswers::LevelAnswers(const RecordedSearch& search, const SearchOptions& rules)
    : declared_(search.options.movement) {
    log_.rules = worldOf(rules);
    log_.guessesCosts = !search.stated().costs;
    log_.latest.moveTo(MapState::of(search));
    log_.crossings.resize(search.grid->data().size());
}

bool LevelAnswers::hasRulesOf(const RecordedSearch& search, const SearchOptions& rules) const {
    return search.options.movement == declared_ && rules.edges == log_.rules.edges &&
           rules.origin == log_.rules.origin && rules.offset == log_.rules.offset;
}

bool LevelAnswers::follow(const RecordedSearch& search, std::uint32_t number) {
    constexpr std::size_t kMostEdits = std::size_t{1} << 19U;
    const MapState map = MapState::of(search);
    auto changes = log_.latest.changesTo(map);
    if (!changes || log_.edits.size() == kMostEdits) return false;
    log_.latest.moveTo(map);
    if (!changes->empty()) log_.edits.push_back({*std::move(changes), number});
    return true;
}

void LevelAnswers::noteCrossings(const Answer& answer) {
    const GridData& grid = log_.grid().data();
    // A cell beside a bend is needed by two steps, and its path counts once.
    std::array<Cell, 4> recent{};
    recent.fill({-1, -1});
    std::size_t count = 0;
    forEachCellNeeded(answer.passes, answer.movement, [&](Cell cell) {
        if (std::ranges::count(recent, cell) > 0) return;
        recent[count++ % recent.size()] = cell;
        if (std::uint8_t& crossings = log_.crossings[grid.indexOf(cell)]; crossings < UINT8_MAX)
            ++crossings;
    });
    for (std::size_t index = 1; index < answer.passes.size() && log_.directions != UINT8_MAX;
         ++index)
        if (const auto direction = directionOf(answer.passes[index] - answer.passes[index - 1]))
            log_.directions |= bitOf(*direction);
    log_.longestCost =
        std::max(log_.longestCost, answer.isMissed() ? 0 : answer.shortestCost.value_or(0));
}

void LevelAnswers::addWitness(Answer answer) {
    constexpr std::size_t kMostWitnesses = 64;
    std::vector<Answer>& witnesses = log_.witnesses;
    if (rightCount_++ % witnessStride_ != 0) return;
    witnesses.push_back(std::move(answer));
    if (witnesses.size() < kMostWitnesses) return;
    for (std::size_t index = 1; 2 * index < kMostWitnesses; ++index)
        witnesses[index] = std::move(witnesses[2 * index]);
    witnesses.resize(kMostWitnesses / 2);
    witnessStride_ *= 2;
}

void LevelAnswers::add(Answer answer, bool isWrong, const Progress& progress) {
    constexpr std::size_t kMostAnswers = 2048;
    constexpr std::size_t kMostCells = std::size_t{1} << 23U;
    noteCrossings(answer);
    answer.edits = log_.edits.size();
    if (!isWrong) {
        if (answer.cost) addWitness(std::move(answer));
        return;
    }
    // A search keeps its map alive, which counts if the trace writes it anew each time.
    const auto& grid = answer.fault.smallest->grid;
    const bool hasNewMap = !batch_.empty() && batch_.back().fault.smallest->grid != grid;
    batchCells_ += 4 * answer.passes.size() + (hasNewMap ? grid->data().size() : 0);
    batch_.push_back(std::move(answer));
    if (batch_.size() == kMostAnswers || batchCells_ > kMostCells) closeBatch(progress);
}

std::uint64_t LevelAnswers::countOf(std::size_t explanation) const {
    auto count = static_cast<std::uint64_t>(std::ranges::count(verdicts_, explanation));
    for (const AuditSummary::Item& symptom : explanations_[explanation].earlier)
        count += symptom.searches;
    return count;
}

bool LevelAnswers::holds(std::size_t explanation) const {
    return isTenable(explanations_[explanation].belief, log_, countOf(explanation));
}

void LevelAnswers::assign(BeliefTester& tester, std::size_t explanation, std::size_t firstAnswer) {
    for (std::size_t index = firstAnswer; index < batch_.size(); ++index)
        if (verdicts_[index] == kUnexplained &&
            tester.explains(explanations_[explanation].belief, batch_[index]))
            verdicts_[index] = explanation;
}

void LevelAnswers::judgeBatch(const Progress& progress) {
    constexpr std::size_t kMostExplanations = 8;
    // A game that is being followed asks often, so beliefs are looked for only as the batch grows
    // by a share, or when a path has refuted one.
    bool looksAnew = 4 * batch_.size() > 5 * sizeAtLastLook_;
    for (std::size_t index = 0; index < explanations_.size(); ++index)
        looksAnew = looksAnew || (std::ranges::count(verdicts_, index) > 0 && !holds(index));
    if (!looksAnew && verdicts_.size() == batch_.size()) return;
    if (looksAnew) {
        std::erase_if(explanations_, [](const Explanation& of) { return of.earlier.empty(); });
        verdicts_.clear();
        sizeAtLastLook_ = batch_.size();
    }
    const std::size_t firstNew = verdicts_.size();
    verdicts_.resize(batch_.size(), kUnexplained);
    if (explanations_.empty() && (!looksAnew || batch_.size() < kLeastQueries)) return;
    BeliefTester tester(log_, progress);
    for (std::size_t index = 0; index < explanations_.size(); ++index)
        if (holds(index)) assign(tester, index, firstNew);
    while (looksAnew && explanations_.size() < kMostExplanations) {
        std::vector<const Answer*> unexplained;
        for (std::size_t index = 0; index < batch_.size(); ++index)
            if (verdicts_[index] == kUnexplained) unexplained.push_back(&batch_[index]);
        auto belief = findBelief(tester, unexplained);
        if (!belief) break;
        explanations_.push_back({*std::move(belief)});
        assign(tester, explanations_.size() - 1, 0);
    }
    if (progress.isCanceled()) sizeAtLastLook_ = 0;
}

void LevelAnswers::closeBatch(const Progress& progress) {
    sizeAtLastLook_ = 0;
    judgeBatch(progress);
    for (std::size_t index = 0; index < batch_.size(); ++index) {
        const Answer& answer = batch_[index];
        const bool isExplained = verdicts_[index] != kUnexplained;
        addSymptom(isExplained ? explanations_[verdicts_[index]].earlier : earlierUnexplained_,
                   answer.fault);
        if (!isExplained && answer.isMissed() &&
            (!shortestEarlierMiss_ || answer.shortestCost < shortestEarlierMiss_))
            shortestEarlierMiss_ = answer.shortestCost;
    }
    for (AuditSummary::Item& symptom : earlierUnexplained_) symptom.members.clear();
    batch_.clear();
    verdicts_.clear();
    batchCells_ = sizeAtLastLook_ = 0;
}

void LevelAnswers::explain(std::vector<AuditSummary::Group>& groups, Symptoms& rest,
                           const EditFrames& frames, const Progress& progress) {
    judgeBatch(progress);
    const auto withBatch = [&](Symptoms symptoms, std::size_t verdict) {
        for (std::size_t index = 0; index < batch_.size(); ++index)
            if (verdicts_[index] == verdict) addSymptom(symptoms, batch_[index].fault);
        return symptoms;
    };
    for (const AuditSummary::Item& symptom : withBatch(earlierUnexplained_, kUnexplained))
        addSymptom(rest, symptom);
    for (std::size_t index = 0; index < explanations_.size(); ++index) {
        Symptoms symptoms = withBatch(explanations_[index].earlier, index);
        if (!symptoms.empty() && holds(index))
            groups.push_back(
                {describeBelief(explanations_[index].belief, log_, countOf(index), frames),
                 std::move(symptoms)});
        else
            for (const AuditSummary::Item& symptom : symptoms) addSymptom(rest, symptom);
    }
}

bool LevelAnswers::missesOnlyLongRoutes() const {
    const auto isShort = [&](std::optional<double> cost) {
        return cost && (log_.longestCost == 0 || *cost <= log_.longestCost);
    };
    for (std::size_t index = 0; index < verdicts_.size(); ++index)
        if (verdicts_[index] == kUnexplained && batch_[index].isMissed() &&
            isShort(batch_[index].shortestCost))
            return false;
    return !isShort(shortestEarlierMiss_);
}

} // namespace pathscope::detail
