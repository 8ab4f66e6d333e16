#pragma once

#include "pathscope/analysis/detail/audit/model/trace_memory.hpp"
#include "pathscope/analysis/detail/session/session_profile.hpp"
#include "pathscope/analysis/detail/truth/query_truth.hpp"
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace pathscope::detail {

/// Takes the searches of a play session as they come, and keeps a row for each.
class SessionLog {
public:
    SessionLog() { session_.texts.emplace_back(); }

    void add(const RecordedSearch& search);
    std::size_t size() const { return session_.rows.size(); }

    /// The session so far, analyzed for a budget in milliseconds. The first form leaves the log
    /// able to go on.
    SessionProfile profile(double frameBudget) &;
    SessionProfile profile(double frameBudget) &&;

private:
    std::uint32_t numberOfText(const std::string& text);
    std::uint32_t numberOfRules(const RecordedSearch& search);
    bool hasRoute(const RecordedSearch& search);
    void addHeat(const RecordedSearch& search, MapVersion map);
    void fitRules();

    SessionProfile session_;
    std::unordered_map<std::string, std::uint32_t> textNumbers_;
    /// For each entry of the profile's rules, a header that has them. The map of each hash leads to
    /// its number.
    std::vector<RecordedSearch> headers_;
    std::unordered_map<std::uint64_t, std::uint32_t> ruleNumbers_;
    /// A hash of the start, goal, map and rules of every search.
    std::unordered_set<std::uint64_t> queries_;
    TraceMemory memory_;
    SearchHistory history_;
    RuleMaps maps_;
    QueryTruth truth_;
};

} // namespace pathscope::detail
