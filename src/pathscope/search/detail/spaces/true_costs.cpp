#include "pathscope/search/detail/spaces/true_costs.hpp"
#include "pathscope/base/detail/prefetch.hpp"

#include <algorithm>
#include <set>

namespace pathscope::detail {

void TrueCosts::reach(NodeId node, Fixed cost) {
    Fixed& word = words_[indexOf(node)];
    if (word != 0 && ((word & kSettled) != 0 || word <= wordFor(cost))) return;
    if (guide_ && word == 0) reached_.push_back(node);
    word = wordFor(cost);
    queue_.push(cost + (guide_ ? space_->lowerBound(*guide_, space_->cellOf(node)) : 0), node);
}

void TrueCosts::reachTarget(Cell target) {
    // A route may end with any heading, and starts with none.
    const std::size_t layers = side_ == SearchSide::Forward ? space_->layers() : 1;
    for (std::size_t layer = 0; layer < layers && space_->grid().isFree(target); ++layer)
        reach(space_->nodeAt(target, layer), 0);
}

void TrueCosts::settleNext() {
    const NodeId node = queue_.pop();
    if (const auto soon = queue_.upcoming()) {
        // On a grid, its neighbors are in its own row and the two beside it.
        const auto width = static_cast<std::size_t>(space_->grid().width());
        for (const std::size_t index :
             {indexOf(*soon) - width, indexOf(*soon), indexOf(*soon) + width})
            if (index < words_.size()) prefetch(&words_[index]);
    }
    Fixed& word = words_[indexOf(node)];
    if ((word & kSettled) != 0) return;
    word |= kSettled;
    const Fixed cost = costIn(word);
    largest_ = std::max(largest_, cost);
    for (const Arc& arc : side_ == SearchSide::Forward ? space_->edgesInto(node, arcs_)
                                                       : space_->edgesFrom(node, arcs_))

        // Most arcs fail this one test. A word of 0 wraps around, and passes it.
        if (const Fixed through = cost + (arc.cost & stepMask_);
            static_cast<std::uint64_t>(words_[indexOf(arc.node)] - 1) >
            static_cast<std::uint64_t>(wordFor(through)))
            reach(arc.node, through);
}

template <class IsDone> bool TrueCosts::resume(const IsDone& isDone, const KeepGoing& keepGoing) {
    constexpr std::uint64_t kReportEvery = 4096;
    for (std::uint64_t taken = 1; !queue_.empty() && !isDone(); ++taken) {
        settleNext();
        if (taken % kReportEvery == 0 && keepGoing && !keepGoing(kReportEvery)) return false;
    }
    return true;
}

std::optional<TrueCosts> TrueCosts::flood(std::shared_ptr<const Space> space,
                                          std::span<const Cell> targets, SearchSide side,
                                          const KeepGoing& keepGoing, Fixed stepMask) {
    TrueCosts truth;
    truth.stepMask_ = stepMask;
    if (!truth.words_.assign(space->nodeCount())) return std::nullopt;
    truth.words_.expectWholeUse();
    truth.space_ = std::move(space);
    truth.side_ = side;
    truth.targets_.assign(targets.begin(), targets.end());
    for (const Cell target : targets) truth.reachTarget(target);
    if (!truth.resume([] { return false; }, keepGoing)) return std::nullopt;
    truth.queue_ = {};
    return truth;
}

bool TrueCosts::restart(std::shared_ptr<const Space> space, Query query) {
    if (guide_ && words_.size() == space->nodeCount()) {
        for (const NodeId node : reached_) words_[indexOf(node)] = 0;
    } else if (!words_.assign(space->nodeCount())) {
        return false;
    }
    reached_.clear();
    queue_.clear();
    space_ = std::move(space);
    side_ = SearchSide::Forward;
    guide_ = query.start;
    targets_ = {query.goal};
    largest_ = 0;
    return true;
}

bool TrueCosts::aim(std::shared_ptr<const Space> space, Query query) {
    if (!restart(std::move(space), query)) return false;
    reachTarget(query.goal);
    return true;
}

bool TrueCosts::aimThrough(std::shared_ptr<const Space> space, Query query,
                           const TrueCosts& onward) {
    if (!restart(std::move(space), query)) return false;
    for (std::size_t layer = 0; layer < space_->layers(); ++layer)
        if (const auto cost = onward.from(space_->nodeAt(query.goal, layer)))
            reach(space_->nodeAt(query.goal, layer), *cost);
    return true;
}

std::optional<Fixed> TrueCosts::settle(Cell cell, const KeepGoing& keepGoing) {
    if (!space_->grid().isFree(cell)) return std::nullopt;
    const NodeId node = space_->nodeAt(cell);
    resume([&] { return from(node).has_value(); }, keepGoing);
    return from(node);
}

Path TrueCosts::pathFrom(NodeId node) const {
    if (!from(node)) return {};
    std::vector<Arc> steps{{node, Direction::N, 0}};
    // Steps that cost nothing can lead in a circle, or to a dead end that must be backed out of.
    std::set<NodeId> triedForFree;
    ArcBuffer buffer;
    while (std::ranges::count(targets_, space_->cellOf(steps.back().node)) == 0) {
        const Arc last = steps.back();
        const Arc* next = nullptr;
        for (const Arc& arc : space_->edgesFrom(last.node, buffer))
            if (from(arc.node) == *from(last.node) - arc.cost && !triedForFree.contains(arc.node) &&
                (next == nullptr || arc.heading == last.heading))
                next = &arc;
        if (next == nullptr || next->cost == 0) triedForFree.insert(last.node);
        if (next != nullptr)
            steps.push_back(*next);
        else
            steps.pop_back();
    }
    Path path(steps.size());
    std::ranges::transform(steps, path.begin(),
                           [this](const Arc& step) { return space_->cellOf(step.node); });
    return path;
}

} // namespace pathscope::detail
