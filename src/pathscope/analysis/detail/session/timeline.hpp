#pragma once

#include "pathscope/analysis/detail/session/session_profile.hpp"
#include "pathscope/trace/detail/game_event.hpp"
#include <unordered_map>
#include <unordered_set>

namespace pathscope::detail {

/// Puts a session's searches, its agents' reports and the changes of its map on one line of frames.
/// It fills in that part of the profile which each call is given.
class Timeline {
public:
    /// Gives the row its frame, level, agent and name, and notes its route. The row has its map and
    /// rules.
    void addSearch(SessionProfile& session, const RecordedSearch& search, SearchRow& row);
    /// For a MapChange, `map` is the new version.
    void addEvent(SessionProfile& session, const GameEvent& event, MapVersion map);

private:
    std::int64_t placeFrame(SessionProfile& session, std::optional<std::int64_t> own,
                            std::uint32_t run);
    std::uint32_t numberOfText(SessionProfile& session, const std::string& text);

    void noteMap(SessionProfile& session, std::int64_t frame, MapVersion map,
                 const MapMoment& edits);

    std::unordered_map<std::string, std::uint32_t> textNumbers_;
    /// What is added to the frames of the latest run.
    std::int64_t frameShift_ = 0;
    std::uint32_t run_ = 0;
    std::int64_t latestFrame_ = 0;
    bool needsNewLevel_ = true;
    std::uint32_t replacements_ = 0;
    MapMoment latestEdits_;
    /// The periods from this one on have had no search to tell their rules.
    std::size_t firstWithoutRules_ = 0;
    std::unordered_set<std::uint32_t> searchedSinceIdle_;
};

} // namespace pathscope::detail
