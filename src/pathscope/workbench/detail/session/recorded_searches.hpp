#pragma once

#include "pathscope/analysis/detail/memory_budget.hpp"
#include "pathscope/workbench/detail/jobs/job.hpp"
#include "pathscope/workbench/detail/scene/scene.hpp"
#include "pathscope/workbench/detail/session/replay_index.hpp"
#include "pathscope/workbench/detail/session/search_list.hpp"
#include "pathscope/workbench/detail/session/search_source.hpp"
#include "pathscope/workbench/detail/session/session_heat.hpp"
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace pathscope::detail {

/// The store as it was at one moment. It never changes, so any thread may read it.
struct SessionSnapshot {
    SessionProfile profile;
    ReplayIndex index;
    /// Only made while it is on show.
    std::shared_ptr<const SessionHeat> heat;
    /// The number of the profile's first search among all that the game has run.
    std::uint64_t firstNumber = 0;
    /// The searches that have not ended yet. They are numbered on from the profile's.
    std::vector<SharedRecording> running;
    std::uint64_t searchesWithEvents = 0;
    /// The row of the slowest search, if any has a time.
    std::size_t slowest = 0;
    /// The position of the slowest among the profile's frames.
    std::size_t worstFrame = 0;

    /// The row of the search with this number, if the profile has it.
    std::optional<std::uint32_t> positionOf(std::uint64_t number) const {
        if (number < firstNumber || number - firstNumber >= profile.rows.size())
            return std::nullopt;
        return static_cast<std::uint32_t>(number - firstNumber);
    }
};
using SharedSnapshot = std::shared_ptr<const SessionSnapshot>;

/// A snapshot with the searches and the agents that were asked for, in order.
struct SessionListing {
    SharedSnapshot snapshot;
    ListRequest request;
    std::vector<std::uint32_t> rows;
    std::vector<std::uint32_t> lanes = {};
    /// Each agent's position in `lanes`.
    std::vector<std::optional<std::size_t>> laneOfAgent = {};
};

/// What the view asks to be worked out.
struct SessionRequest {
    ListRequest list;
    double frameBudget = 1;
    bool wantsHeat = false;
    /// Whether newer searches are to wait, so that the view stands still.
    bool isHeld = false;
    /// The number of the search whose shortest route is wanted.
    std::optional<std::uint64_t> picked = {};
};

/// A search with its place among all that the game has run, from 0.
struct NumberedSearch {
    SharedRecording search;
    std::optional<std::uint64_t> number;
};

/// The window's side of a SearchStore. A worker fills the store from a source in short turns, and
/// each turn also does what the view has asked for since the last. Only the worker touches the
/// store and the source during a turn, so nothing is locked.
class RecordedSearches {
public:
    /// What a turn has brought that the view must act on.
    struct News {
        /// The search that fetch() asked for.
        std::optional<Result<NumberedSearch>> fetched;
        /// The latest search that a live source has given.
        std::optional<NumberedSearch> newest;
        /// Whether the source has just been read to its end for the first time.
        bool hasLoaded = false;
        std::vector<std::string> notes;
        std::optional<Error> error;
    };

    explicit RecordedSearches(MemoryBudget memory = {});
    ~RecordedSearches();

    /// What a search without a name is called.
    std::string title;
    /// The level's art for one of the session's maps. It is set by a host that has the level.
    std::function<LevelArt(const Grid&)> artFor;

    /// Starts a new store. The listing of the last one stays until this has its first.
    void open(std::unique_ptr<SearchSource> source);
    void close();
    bool isOpen() const { return isOpen_; }
    bool isLive() const { return isLive_; }
    bool isLoading() const { return isLoading_; }
    double shareLoaded() const { return shareLoaded_; }

    /// The searches that can be picked, with those that are still running.
    std::size_t count() const;
    /// Null until the first turn has ended.
    const SessionSnapshot* snapshot() const {
        return listing_ ? listing_->snapshot.get() : nullptr;
    }
    /// Null until a search has ended.
    const SessionListing* listing() const {
        return listing_ && !listing_->snapshot->profile.rows.empty() ? listing_.get() : nullptr;
    }
    /// The row of the scene's recording, if the snapshot has it.
    std::optional<std::size_t> rowOf(const SceneSetup& scene) const;
    /// The audit of the recording that was last passed to update(). Null until it is ready.
    const Result<Audit>* auditOf(const SharedRecording& search) const {
        return search == audited_ ? audit_.get() : nullptr;
    }

    /// The shortest route of the search that the request picks. It is empty until it is ready, and
    /// if none is known.
    std::span<const GraphPoint> shortestRouteOf(std::uint64_t number) const {
        if (!shortest_ || shortest_->number != number) return {};
        return shortest_->corners;
    }

    /// Asks for the search of this number, which comes with later news.
    void fetch(std::uint64_t number) { wanted_ = number; }
    bool isFetching() const { return wanted_.has_value(); }

    /// Call these once a frame: the first takes the result of a turn that has ended, and the second
    /// starts the next if there is anything to do.
    News takeNews();
    void update(const SessionRequest& request, const SceneSetup& shown);
    bool isBusy() const { return isLoading_ || isFetching() || turn_.wasStarted(); }
    /// Whether a live source has something for update().
    bool hasNews() const;

private:
    class Worker;
    /// What a turn is to do.
    struct Order {
        SessionRequest request;
        std::optional<std::uint64_t> toFetch;
        NumberedSearch toAudit;
    };
    struct ShortestRoute {
        std::uint64_t number = 0;
        /// What the audit gave when the route was worked out.
        std::optional<float> cost;
        std::vector<GraphPoint> corners;
    };
    struct Outcome {
        Order order;
        News news;
        std::shared_ptr<const SessionListing> listing;
        std::shared_ptr<const Result<Audit>> audit;
        double shareLoaded = 0;
        std::shared_ptr<const ShortestRoute> shortest = {};
    };

    std::shared_ptr<const SessionListing> listing_;
    std::shared_ptr<const ShortestRoute> shortest_;
    SharedRecording audited_;
    std::shared_ptr<const Result<Audit>> audit_;
    /// Whether that audit was made before the whole trace was known.
    bool isAuditEarly_ = false;
    std::optional<std::uint64_t> wanted_;
    double shareLoaded_ = 0;
    bool isOpen_ = false;
    bool isLive_ = false;
    bool isLoading_ = false;
    MemoryBudget memory_;
    std::unique_ptr<Worker> worker_;
    /// Declared after the worker, so that a turn stops before that is destroyed.
    Job<Outcome> turn_;
};

/// A scene with the search's map, rules and query, which shows the recording in place of
/// pathscope's own search.
Scene sceneOfRecording(const SharedRecording& search, std::optional<std::uint64_t> number = {});

} // namespace pathscope::detail
