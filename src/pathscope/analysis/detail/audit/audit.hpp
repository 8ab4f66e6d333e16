#pragma once

#include "pathscope/analysis/detail/audit/examiner.hpp"
#include <deque>

namespace pathscope::detail {

/// Audits the searches of one trace. From the first of them it chooses a reading of what the trace
/// leaves unsaid, and holds every search against that.
class Auditor {
public:
    explicit Auditor(AuditOptions options = {}) : options_(options), examiner_(options) {}

    /// Call for each search in the trace's order, before it is audited. Returns the search's
    /// number.
    std::uint64_t learn(const RecordedSearch& search);
    /// While this holds, audits are better put off until more searches have been learned.
    bool wantsMore() const { return examiner_.memory().wantsMore(); }

    /// Finds the shortest routes that the audits of the first of these learned searches will need,
    /// on all cores. Returns for how many searches it has done that.
    std::size_t lookAhead(const std::deque<SharedRecording>& waiting, const Progress& progress);

    /// Fails if the rules cannot be run on the map, or it is canceled. `otherUnits` is asked only
    /// about an answer that looks wrong.
    Result<Audit> audit(const RecordedSearch& search, std::uint64_t number,
                        const Progress& progress, UnitCells otherUnits = {});
    /// Learns and audits the next search.
    Result<Audit> audit(const RecordedSearch& search, const Progress& progress) {
        return audit(search, learn(search), progress);
    }

    /// The search's rules, with those that it leaves out fitted to all that has been learned.
    MovementRules rulesOf(const RecordedSearch& search) {
        const RuleGuess guess = examiner_.memory().fitsFor(search, false).front().guess;
        return examiner_.withPrices(search, guess, reading().prices).movement;
    }
    const Reading& reading() const { return examiner_.reading(); }

private:
    struct Sample {
        RecordedSearch search;
        std::uint64_t number;
    };
    struct Score;

    bool hasRoomFor(const RecordedSearch& search) const;
    Score scoreOf(const Reading& reading, const Progress& progress) const;
    void choosePrices(Reading& best, Score& score, const Progress& progress) const;
    void chooseReading(const Progress& progress);

    AuditOptions options_;
    Examiner examiner_;
    std::uint64_t count_ = 0;
    /// The first searches, and a few later ones that did not fit.
    std::deque<Sample> samples_;
    std::size_t samplesWhenChosen_ = 0;
    int secondThoughts_ = 0;
};

/// The search's options, with the rules that it leaves undeclared worked out from its own events.
SearchOptions withFittedRules(const RecordedSearch& search);

} // namespace pathscope::detail
