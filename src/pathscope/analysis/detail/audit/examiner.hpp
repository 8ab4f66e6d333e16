#pragma once

#include "pathscope/analysis/detail/audit/audit_result.hpp"
#include "pathscope/analysis/detail/audit/model/trace_memory.hpp"
#include "pathscope/analysis/detail/audit/reruns.hpp"
#include "pathscope/analysis/detail/checks/map_readings.hpp"
#include "pathscope/analysis/detail/truth/query_truth.hpp"
#include "pathscope/base/detail/progress.hpp"
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace pathscope::detail {

/// Holds searches against one reading of their trace. It works out the rules that the trace leaves
/// open, finds each search's symptoms under them, and runs the checks.
class Examiner {
public:
    explicit Examiner(AuditOptions options)
        : Examiner(options, std::make_shared<RoutePool>(options.memory, options.threads)) {}
    /// Examiners of one trace can share the routes that have been found.
    Examiner(AuditOptions options, std::shared_ptr<RoutePool> routes)
        : options_(options), reruns_(std::move(routes)) {}

    /// Forgets the rules that were learned under the reading before.
    void setReading(Reading reading);
    void setPrices(StepPrices prices) { reading_.prices = prices; }
    void setOtherUnits(UnitCells cells) { otherUnits_.cellsNow = std::move(cells); }
    void setEvidence(const TraceEvidence& evidence) { evidence_ = evidence; }
    const Reading& reading() const { return reading_; }
    const CauseCounts& proven() const { return evidence_.proven; }
    const std::shared_ptr<RoutePool>& routes() const { return reruns_.routes(); }
    TraceMemory& memory() { return memory_; }
    const TraceMemory& memory() const { return memory_; }

    /// The guess with these prices, as far as the trace neither declares nor shows its own.
    RuleGuess withPrices(const RecordedSearch& search, RuleGuess guess, StepPrices prices) const;

    /// These take a search as it was recorded.
    void learnRules(const RecordedSearch& search);
    Result<Audit> audit(const RecordedSearch& search, std::uint64_t number,
                        const Progress& progress);

private:
    /// An examination, and the guess at the rules that it is under.
    struct Trial {
        RuleGuess guess;
        std::unique_ptr<Examination> exam;
    };

    Result<Trial> examineSteps(const RecordedSearch& search, const SearchHistory& history,
                               const RuleGuess& guess);
    Result<Trial> examineUnderBestRules(const RecordedSearch& search, std::vector<RuleFit>& fits);
    bool tryOldSourceG(Trial& trial);
    void faceTheRightWay(Trial& trial);
    void examineRest(Examination& exam, const Progress& progress);
    void preferRulesThatAcquit(Trial& trial, std::span<const RuleFit> fits,
                               const Progress& progress);
    void switchToOverwriting(Trial& trial, const Progress& progress);
    std::optional<MovementRules> findOtherRules(const Trial& trial);

    Result<Audit> auditAsRead(const RecordedSearch& search, const Progress& progress);
    void tryOtherQuery(const RecordedSearch& search, Audit& audit, const Progress& progress);

    AuditOptions options_;
    Reading reading_;
    TraceEvidence evidence_;
    OtherUnits otherUnits_;
    TraceMemory memory_;
    SearchHistory history_;
    SearchHistory overwritten_;
    RuleMaps maps_;
    MapReadings misreadMaps_;
    QueryTruth truth_;
    Reruns reruns_;
    /// The number of the search that is being audited, and what its steps are held against.
    std::uint64_t number_ = 0;
    StepRules steps_ = StepRules::Map;
};

} // namespace pathscope::detail
