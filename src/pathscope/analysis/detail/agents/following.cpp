#include "pathscope/analysis/detail/agents/agent_checks.hpp"
#include "pathscope/analysis/detail/agents/follower.hpp"
#include "pathscope/analysis/detail/session/replay.hpp"
#include <algorithm>
#include <cmath>
#include <utility>

namespace pathscope::detail {
namespace {

/// How near the agent may have been to a point at a frame. It is empty if no report tells.
std::optional<double> distanceAt(const WatchedAgent& watched, std::int64_t frame, FlatPoint point) {
    // A frame's position may be written before or after the agent moves, and searches.
    const std::vector<TrackPoint>& track = watched.track;
    const auto after = std::ranges::upper_bound(track, frame, {}, &TrackPoint::frame);
    auto first = std::ranges::lower_bound(track, frame, {}, &TrackPoint::frame);
    if (after == track.begin() && after->frame > frame + 1) return std::nullopt;
    if (first == track.end()) {
        // Its reports have ended, so it is known to be there only if it had been standing.
        const bool stood =
            track.size() == 1 || (track.back().at - track[track.size() - 2].at).length() < 0.05;
        const bool isRecent =
            frame - track.back().frame <= (stood && track.size() > 1 ? kLongestSilence : 1);
        return stood && isRecent ? std::optional((track.back().at - point).length()) : std::nullopt;
    }
    if (first != track.begin()) --first;
    const std::span near(first, after == track.end() ? after : after + 1);
    double least = HUGE_VAL;
    for (const TrackPoint& report : near) least = std::min(least, (report.at - point).length());
    const bool isReported = std::ranges::count(near, frame, &TrackPoint::frame) > 0;
    return isReported ? least : least - (near.back().at - near.front().at).length();
}

/// Goes through an agent's searches. It may ask for several paths in a frame and take one of them,
/// or ask only out of interest and keep the path that it has. So each is tried, and one that fits
/// is taken.
class PathWatch {
public:
    PathWatch(const WatchedAgent& watched, std::vector<Episode>& episodes)
        : watched_(watched), episodes_(episodes) {}

    std::size_t run() {
        const std::vector<std::uint32_t>& all = watched_.agent.searches;
        const auto frameOf = [&](std::uint32_t number) { return session_.rows[number].frame; };
        for (auto first = all.begin(); first != all.end();) {
            const std::span searches(
                first, std::ranges::upper_bound(first, all.end(), frameOf(*first), {}, frameOf));
            first += std::ssize(searches);
            const std::int64_t next = first == all.end() ? kNoEnd : frameOf(*first);
            const std::int64_t end =
                std::min(next, releaseOf(session_, watched_.agent, searches.back()));
            follow(searches, frameOf(searches.front()), end);
            if (end == next) continue;
            finish(end <= session_.lastFrame ? Follower::End::Released
                                             : Follower::End::ReportsEnded,
                   end);
        }
        finish(Follower::End::ReportsEnded, kNoEnd);
        return checkedStarts_;
    }

private:
    void finish(Follower::End end, std::int64_t frame) {
        if (!current_) return;
        for (const Episode& episode : current_->finish(end, frame)) episodes_.push_back(episode);
        current_.reset();
    }

    /// The followers of the searches that begin where the agent is. It notes a mismatch if none
    /// does.
    std::vector<Follower> followersOf(std::span<const std::uint32_t> searches, std::int64_t frame,
                                      std::int64_t end) {
        // The agent may stand anywhere in its cell.
        constexpr double kFarthestStart = kLeeway + 0.5;
        std::vector<Follower> followers;
        std::optional<Episode> mismatch;
        bool hasFittingStart = false;
        for (const std::uint32_t search : searches) {
            const SearchRow& row = session_.rows[search];
            RouteLine route(session_, search);
            const bool hasGrid = session_.namesFor(row).hasGrid();
            if (!hasGrid && (route.empty() || !row.hasLine)) continue;
            const FlatPoint start = hasGrid ? middleOf(row.query.start) : route.start();
            const FlatPoint goal = hasGrid ? middleOf(row.query.goal) : route.end();
            const std::optional<double> distance = distanceAt(watched_, frame, start);
            if (distance > kFarthestStart) {
                // It may search from its goal to itself, or plan on from a place that it will come
                // to.
                if (distanceAt(watched_, frame, goal) <= 1) {
                    route = route.reversed();
                } else {
                    hasFittingStart = hasFittingStart || (current_ && current_->isAhead(start));
                    const std::span<const TrackPoint> later = watched_.reportsIn(frame, kNoEnd);
                    const FlatPoint at =
                        later.empty() ? watched_.track.back().at : later.front().at;
                    mismatch = {.cause = Cause::StartMismatch,
                                .from = frame,
                                .to =
                                    std::max(frame, std::min(end - 1, watched_.track.back().frame)),
                                .at = at,
                                .size = (at - start).length(),
                                .search = search};
                    continue;
                }
            }
            hasFittingStart = true;
            checkedStarts_ += distance ? 1U : 0U;
            // What comes of a path that cannot be walked is that error's effect.
            if (!route.empty() && !row.hasBadPath)
                followers.emplace_back(session_, search, std::move(route));
        }
        if (mismatch && !hasFittingStart) {
            ++checkedStarts_;
            episodes_.push_back(*mismatch);
        }
        // Several legs of one trip cannot be told from several choices.
        if (mismatch) followers.clear();
        return followers;
    }

    void follow(std::span<const std::uint32_t> searches, std::int64_t frame, std::int64_t end) {
        constexpr std::size_t kMostChoices = 16;
        std::vector<Follower> choices = followersOf(searches, frame, end);
        if (choices.empty() || choices.size() > kMostChoices)
            return finish(Follower::End::Released, frame);
        const std::span<const TrackPoint> reports = watched_.reportsIn(frame, end);
        for (Follower& choice : choices) {
            if (current_) choice.carryOnFrom(*current_);
            for (const TrackPoint& report : reports) choice.step(report);
        }
        const auto fitting =
            std::ranges::find_if(choices.rbegin(), choices.rend(), &Follower::fits);
        if (fitting == choices.rend() && current_ && current_->fits()) {
            Follower old = *current_;
            for (const TrackPoint& report : reports) old.step(report);
            if (old.fits() && old.progress() > current_->progress() + 1) {
                current_ = std::move(old);
                return;
            }
        }
        Follower& chosen = fitting != choices.rend()
                               ? *fitting
                               : *std::ranges::max_element(choices, {}, &Follower::progress);
        finish(chosen.hasCarriedOn() ? Follower::End::CarriedOn : Follower::End::Released, frame);
        current_ = std::move(chosen);
    }

    const WatchedAgent& watched_;
    const SessionProfile& session_ = watched_.session;
    std::vector<Episode>& episodes_;
    std::optional<Follower> current_;
    std::size_t checkedStarts_ = 0;
};

} // namespace

std::size_t checkFollowing(const WatchedAgent& watched, std::vector<Episode>& episodes) {
    return PathWatch(watched, episodes).run();
}

} // namespace pathscope::detail
