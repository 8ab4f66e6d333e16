#pragma once

#include "pathscope/analysis/detail/session/session_profile.hpp"

namespace pathscope::detail {

/// Fills in the session's errors, incidents and advice, from its audits and its agents. Its wastes
/// must have been found.
void findErrors(SessionProfile& session);

/// How many searches and agents there were, and how many of each have errors. It says if
/// lines were left out.
std::string describeErrors(const SessionProfile& session);

/// A short sentence about the agent or its search, such as "Its route costs 2.2 times the
/// shortest."
std::string describe(const SessionProfile& session, const Incident& incident);

/// An incident as a finding of its own, which names its agent and its frame.
Finding findingOf(const SessionProfile& session, const Incident& incident);

} // namespace pathscope::detail
