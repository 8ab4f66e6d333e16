#pragma once

#include "pathscope/analysis/detail/session/session_profile.hpp"
#include "pathscope/workbench/detail/session/span_index.hpp"
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace pathscope::detail {

/// A unit in one frame, or a recent search that names no unit.
struct UnitAtFrame {
    std::optional<std::uint32_t> agent;
    std::optional<GraphPoint> position;
    /// The search whose route it is on.
    std::optional<std::uint32_t> search;
    /// What is wrong with it now, as a position in the session's incidents.
    std::optional<std::uint32_t> incident;
};

/// A box around some points of a replay.
struct ReplayBounds {
    GraphPoint low;
    GraphPoint high;
};

/// What lets a replay show one frame without going through the whole session. Its functions take
/// the session that it was made of.
class ReplayIndex {
public:
    ReplayIndex() = default;
    explicit ReplayIndex(const SessionProfile& session);

    std::vector<UnitAtFrame> unitsAt(const SessionProfile& session, std::int64_t frame) const;
    std::optional<std::uint32_t> findAgent(const SessionProfile& session,
                                           std::string_view name) const;
    /// Ordered by frame.
    std::span<const std::uint32_t> incidentsOfAgent(std::uint32_t agent) const {
        return agentIncidents_[agent];
    }
    /// The first that is of the search, or of a unit on its route.
    std::optional<std::uint32_t> incidentOfSearch(std::uint32_t search) const {
        return searchIncidents_[search];
    }
    /// Whether the session says where any unit was.
    bool hasPositions() const { return hasPositions_; }
    /// Where the routes and the walks on one level are. It is empty if there are none.
    std::optional<ReplayBounds> boundsOf(std::uint32_t level) const {
        return level < bounds_.size() ? bounds_[level] : std::nullopt;
    }

private:
    void findBounds(const SessionProfile& session);
    void addUnnamedSearches(const SessionProfile& session, std::int64_t frame,
                            std::vector<UnitAtFrame>& units) const;

    SpanIndex agents_;
    SpanIndex incidents_;
    std::vector<std::uint32_t> agentsByName_;
    std::vector<std::vector<std::uint32_t>> agentIncidents_;
    std::vector<std::optional<std::uint32_t>> searchIncidents_;
    std::vector<std::optional<ReplayBounds>> bounds_;
    bool hasPositions_ = false;
};

/// The frame up to which the search at this position of an agent's own is shown.
std::int64_t shownEndOfSearch(const SessionProfile& session, const Agent& agent,
                              std::size_t position);
/// The slowest search of a frame.
std::uint32_t slowestSearchIn(const SessionProfile& session, const FrameRow& frame);

} // namespace pathscope::detail
