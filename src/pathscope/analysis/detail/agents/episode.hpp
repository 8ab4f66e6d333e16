#pragma once

#include "pathscope/analysis/detail/session/session_profile.hpp"
#include <algorithm>
#include <optional>
#include <span>
#include <vector>

namespace pathscope::detail {

/// An agent may be this many cells from its path or its start.
inline constexpr double kLeeway = 2;
/// The frames that a correct game may take to react, as by searching again.
inline constexpr std::int64_t kReactionFrames = 30;

/// A stretch of frames in which an agent seems to go wrong. It is an error unless something else
/// explains it. Its points are in cells, as a RouteLine's are.
struct Episode {
    Cause cause = Cause::Stuck;
    std::int64_t from = 0;
    std::int64_t to = 0;
    FlatPoint at = {};
    /// As in Incident.
    double size = 0;
    std::optional<std::uint32_t> search = {};
    /// It still held at the agent's last report.
    bool isOpen = false;
    /// It ended with the agent walking on along its path.
    bool wentOn = false;
    /// Other agents beside it would explain it.
    bool mayBeCrowd = false;
    /// It came off its path in one leap, and has not walked since.
    bool isJump = false;
    /// For one that stands still: the way that it should go, and where its path ends.
    FlatPoint heading = {};
    FlatPoint goal = {};
    std::uint32_t agent = 0;
    std::optional<std::uint32_t> blocker = {};
};

/// What the checks are given about one agent.
struct WatchedAgent {
    const SessionProfile& session;
    const Agent& agent;
    /// Its whole track, in cells.
    std::vector<TrackPoint> track;

    /// The reports from one frame up to, and without, another.
    std::span<const TrackPoint> reportsIn(std::int64_t from, std::int64_t end) const {
        const auto first = std::ranges::lower_bound(track, from, {}, &TrackPoint::frame);
        return {first, std::ranges::lower_bound(first, track.end(), end, {}, &TrackPoint::frame)};
    }
};

} // namespace pathscope::detail
