#include "pathscope/analysis/detail/agents/follower.hpp"

#include "pathscope/analysis/detail/session/replay.hpp"
#include <algorithm>
#include <cmath>
#include <utility>

namespace pathscope::detail {
namespace {

/// An agent in the cell beside a place has come to it.
constexpr double kNextCell = 1.5;
constexpr double kLeastProgress = 0.05;

} // namespace

Follower::Follower(const SessionProfile& session, std::uint32_t search, RouteLine route)
    : session_(&session), search_(search), route_(std::move(route)),
      editedCells_(editedCellsOn(session, search, route_)), excursion_{route_.start()} {}

void Follower::carryOnFrom(const Follower& earlier) {
    if (earlier.isOver_ || !earlier.standstill_ ||
        (earlier.standstill_->anchor - route_.start()).length() > kLeeway)
        return;
    // One that has not set out may only be showing where it could go.
    if (!earlier.hasWalked_ && (earlier.route_.end() - route_.end()).length() > kLeeway) return;
    hasWalked_ = earlier.hasWalked_;
    standstill_ = earlier.standstill_;
    last_ = earlier.last_;
    furthest_ = route_.nearestWithin(standstill_->anchor, 0, kLeeway).along;
    hasCarriedOn_ = true;
}

bool Follower::fits() const {
    const bool standsStill =
        !isOver_ && standstill_ && last_->frame - standstill_->since >= session_->stuckFrames;
    return episodes_.empty() && !excursion_.left && !standsStill;
}

bool Follower::isAhead(FlatPoint point) const {
    const RouteLine::Foot foot = route_.nearest(point);
    return !isOver_ && foot.distance <= kNextCell && foot.along >= furthest_;
}

void Follower::step(const TrackPoint& report) {
    if (isOver_) return;
    const double moved = last_ ? (report.at - last_->at).length() : 0;
    // An agent that turns up elsewhere after a long silence may be a new one with the same name.
    if (last_ && moved > kLeeway && report.frame - last_->frame > kLongestSilence) {
        isOver_ = true;
        excursion_.left.reset();
        return;
    }
    watchPath(report, moved);
    watchProgress(report);
    watchWalls(report);
    wasBrisk_ = last_ && moved >= 0.15 && report.frame - last_->frame < kReactionFrames;
    last_ = report;
    const bool hasArrived = (route_.end() - report.at).length() <= kNextCell &&
                            route_.length() - foot_.along <= 2 * kNextCell;
    if (!hasArrived || blockage_) return;
    if (excursion_.left) noteExcursion(false);
    noteStandstill(false);
    isOver_ = true;
}

void Follower::watchPath(const TrackPoint& report, double moved) {
    // A path that doubles back passes near itself, so the legs near the last foot come first.
    foot_ = route_.nearestWithin(report.at, foot_.leg - std::min<std::size_t>(foot_.leg, 1),
                                 std::max(foot_.along, 0.0) + 2 * moved + kLeeway);
    if (foot_.distance > 1) foot_ = route_.nearest(report.at);
    excursion_.walked += moved;
    excursion_.leap = std::max(excursion_.leap, moved);
    if (foot_.distance <= 1) {
        // A game that smooths the path after the search walks a shorter line.
        const bool wasShortcut = excursion_.walked <= foot_.along - excursion_.along + 1;
        if (excursion_.left && !wasShortcut) noteExcursion(false);
        excursion_ = {report.at, foot_.along};
    } else if (foot_.distance > kLeeway * (1 + 0.02)) {
        if (!excursion_.left) excursion_.left = report;
        excursion_.farthest = std::max(excursion_.farthest, foot_.distance);
    }
}

void Follower::watchWalls(const TrackPoint& report) {
    const auto ahead = std::ranges::find_if(editedCells_, [&](const RouteCell& edited) {
        return edited.along > foot_.along + 0.3 &&
               (edited.middle - report.at).length() <= kNextCell + 0.1 &&
               session_->maps.isWall(mapAt(*session_, report.frame).map, edited.cell);
    });
    if (ahead != editedCells_.end()) {
        blockage_ = {blockage_ ? blockage_->since : report.frame, ahead->middle, report.frame};
    } else if (blockage_ && (standstill_->since == report.frame ||
                             report.frame - blockage_->until > kLongestSilence + kReactionFrames)) {
        // It has gone on, or has had time to since the wall opened.
        blockage_.reset();
    }
}

void Follower::watchProgress(const TrackPoint& report) {
    if (!standstill_) {
        standstill_ = {report.frame, report.at};
        furthest_ = foot_.along;
        return;
    }
    const double reach = (report.at - standstill_->anchor).length();
    if (foot_.along > furthest_ + kLeastProgress) {
        const std::size_t noted = episodes_.size();
        noteStandstill(false);
        if (episodes_.size() > noted) episodes_.back().wentOn = true;
        // A recorder writes the last bit of a walk only when the agent has stood for a while.
        const bool isLastBit = wasBrisk_ && report.frame - last_->frame == kLongestSilence;
        hasWalked_ = true;
        furthest_ = foot_.along;
        standstill_ = {isLastBit && (report.at - last_->at).length() < 0.25 ? last_->frame
                                                                            : report.frame,
                       report.at};
    } else if (reach > standstill_->reach + 4 * kLeastProgress) {
        // It may be going around something. One that circles or trembles soon reaches no farther.
        noteStandstill(false);
        standstill_ = {report.frame, standstill_->anchor, reach};
    }
}

/// Whether the agent has gone straight since it left its path, toward a later part of it.
bool Follower::isHeadingForPath() const {
    const FlatPoint line = last_->at - excursion_.from;
    if (excursion_.walked > 1.15 * line.length() ||
        last_->frame - standstill_->since >= kReactionFrames)
        return false;
    const FlatPoint heading = line * (1 / line.length());
    constexpr int kSamples = 256;
    for (int sample = 1; sample <= kSamples; ++sample) {
        const FlatPoint offset =
            route_.pointAt(excursion_.along +
                           (route_.length() - excursion_.along) * sample / kSamples) -
            last_->at;
        if (heading.dot(offset) > 0 &&
            std::abs(heading.cross(offset)) <= kNextCell + 0.1 * heading.dot(offset))
            return true;
    }
    return false;
}

void Follower::noteExcursion(bool isOpen) {
    const TrackPoint left = *std::exchange(excursion_.left, {});
    episodes_.push_back(
        {.cause = Cause::LeftPath,
         .from = left.frame,
         .to = std::max(left.frame, last_ ? last_->frame : left.frame),
         .at = left.at,
         .size = excursion_.farthest,
         .search = search_,
         .isOpen = isOpen,
         .mayBeCrowd = true,
         .isJump = excursion_.leap > kLeeway && excursion_.walked < excursion_.leap + 1});
}

void Follower::noteStandstill(bool isOpen) {
    if (!last_ || !standstill_) return;
    const std::int64_t frames = last_->frame - standstill_->since;
    // Until the reports end, it may still search again, or the door may open.
    if (blockage_ && frames >= (isOpen ? std::min(kReactionFrames, session_->stuckFrames)
                                       : session_->stuckFrames)) {
        episodes_.push_back({.cause = Cause::PathBlocked,
                             .from = blockage_->since,
                             .to = last_->frame,
                             .at = blockage_->wall,
                             .size = static_cast<double>(frames),
                             .search = search_,
                             .isOpen = isOpen});
    } else if (frames >= session_->stuckFrames) {
        const FlatPoint way = route_.pointAt(furthest_ + kNextCell) - last_->at;
        episodes_.push_back({.cause = Cause::Stuck,
                             .from = standstill_->since,
                             .to = last_->frame,
                             .at = last_->at,
                             .size = static_cast<double>(frames),
                             .search = search_,
                             .isOpen = isOpen,
                             .mayBeCrowd = true,
                             .heading = way * (1 / std::max(way.length(), 1e-9)),
                             .goal = route_.end()});
    }
}

std::vector<Episode> Follower::finish(End end, std::int64_t frame) {
    if (isOver_ || !last_) return std::move(episodes_);
    const bool isOpen = end == End::ReportsEnded;
    if (excursion_.left && !isHeadingForPath() &&
        (isOpen || frame - excursion_.left->frame > kReactionFrames))
        noteExcursion(isOpen);
    if (end != End::CarriedOn || blockage_) noteStandstill(isOpen);
    return std::move(episodes_);
}

} // namespace pathscope::detail
