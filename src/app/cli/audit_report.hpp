#pragma once

#include "app/formats/app_namespace.hpp"
#include "app/formats/json.hpp"
#include "pathscope/analysis/detail/audit/audit_summary.hpp"
#include "pathscope/analysis/detail/session/session_profile.hpp"
#include <ostream>
#include <string>
#include <vector>

namespace pathscope::app {

/// The model in words, and as the flags that make pathscope's own search do the same.
Json modelJson(const SearchModel& model);

/// Prints one of a session's errors, or a piece of its advice.
void printSessionFinding(const SessionProfile& session, const Finding& finding, std::ostream& out);

/// Gathers the audits of a trace, and writes them as text or JSON.
class AuditReport {
public:
    /// Only a report in JSON keeps something of every search.
    explicit AuditReport(bool isJson) : isJson_(isJson) {}

    void add(const SharedRecording& search, std::uint64_t number, const Audit& audit);

    void write(std::ostream& out, const SessionProfile& session, std::vector<std::string> notes);

private:
    /// A finding's JSON, and as much of the finding as ordering it takes.
    struct WrittenFinding {
        Finding key;
        std::string json;
        std::uint64_t search = 0;
    };

    void writeJson(std::ostream& out, const SessionProfile& session,
                   const std::vector<std::string>& notes);

    bool isJson_;

    std::vector<WrittenFinding> findings_;
    std::string searches_;
};

} // namespace pathscope::app
