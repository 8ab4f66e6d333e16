#pragma once

#include "pathscope/analysis/detail/audit/answers/shared_causes.hpp"
#include "pathscope/analysis/detail/audit/audit.hpp"
#include "pathscope/analysis/detail/session/session_profile.hpp"
#include "pathscope/analysis/detail/session/timeline.hpp"
#include "pathscope/base/detail/zeroed_array.hpp"
#include "pathscope/trace/detail/edited_maps.hpp"
#include <deque>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace pathscope::detail {

/// The searches of one trace or game. It keeps a row for each, their maps as bases plus edits, and
/// what their audits found. The events stay where they came from. One thread uses it at a time.
class SearchStore {
public:
    /// A command that only needs the queries gives no options, which turns the audits off.
    explicit SearchStore(std::optional<AuditOptions> audits = AuditOptions{},
                         std::int64_t stuckFrames = kUsualStuckFrames)
        : audits_(audits.has_value()), auditor_(audits.value_or(AuditOptions{})) {
        session_.stuckFrames = stuckFrames;
    }

    /// Takes the searches in order. Each then waits for its audit.
    void add(const SharedRecording& search);
    /// Takes searches together with what the game reported between them.
    void add(std::span<const SharedRecording> searches, std::span<const GameEvent> events,
             const Progress& progress);
    /// Takes the source's count so far.
    void setUnreadLines(std::uint64_t count) { session_.unreadLines = count; }
    std::size_t size() const { return session_.rows.size(); }
    std::size_t waitingCount() const { return waiting_.size(); }

    /// The first searches wait until enough of the trace has been seen to know its rules, or until
    /// there is nothing more to read. Paths without events wait until many more are known, which
    /// tells what tables are worth making.
    bool isAuditDue(bool hasMoreToRead) const;
    struct Audited {
        /// Its edits may be pending.
        SharedRecording search;
        std::uint64_t number;
        Result<Audit> audit;
    };
    /// Audits the search that has waited longest.
    Audited auditNext(const Progress& progress);
    /// Audits one of the searches again, since the store keeps no whole audit.
    Result<Audit> auditAgain(const SharedRecording& search, std::uint64_t number,
                             const Progress& progress);

    /// The search on its whole map, numbered as the audit has found its cells to be.
    SharedRecording asShown(const SharedRecording& search) const;

    /// The rows and the maps so far, with no frames or findings.
    const SessionProfile& contents() const { return session_; }
    /// The session so far, analyzed for a budget in milliseconds. The first form leaves the store
    /// able to go on.
    SessionProfile profile(double frameBudget) &;
    SessionProfile profile(double frameBudget) &&;
    /// How often each cell of the last search's map was expanded, since the game came to that
    /// level.
    std::span<const std::uint32_t> heat() const { return {heat_.data(), heat_.size()}; }

private:
    void add(const GameEvent& event);
    std::uint32_t numberOfRules(const RecordedSearch& search);
    void addHeat(const RecordedSearch& search);
    void fitRules();
    std::vector<Cell> otherUnitsDuring(std::size_t search) const;
    EditFrames editFrames() const;

    bool audits_;
    SessionProfile session_;
    Timeline timeline_;
    /// For each entry of the profile's rules, a header that has them. The map of each hash leads to
    /// its number.
    std::vector<RecordedSearch> headers_;
    std::unordered_map<std::uint64_t, std::uint32_t> ruleNumbers_;
    /// A hash of the start, goal, map, rules and run of every search.
    std::unordered_set<std::uint64_t> queries_;
    ZeroedArray<std::uint32_t> heat_;
    int heatWidth_ = 0;

    EditedMaps maps_;
    Auditor auditor_;
    SharedCauses sharedCauses_;
    std::deque<SharedRecording> waiting_;
    std::size_t waitingWithEvents_ = 0;
    /// How many of the first that wait have had their routes found.
    std::size_t lookedAhead_ = 0;
    /// The cells of the whole maps that have come since no search was waiting.
    std::size_t waitingCells_ = 0;
};

} // namespace pathscope::detail
