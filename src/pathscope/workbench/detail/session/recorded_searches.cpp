#include "pathscope/workbench/detail/session/recorded_searches.hpp"

#include "pathscope/analysis/detail/navmesh/shortest_line.hpp"
#include "pathscope/analysis/detail/session/search_store.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/workbench/detail/jobs/deadline.hpp"
#include "pathscope/workbench/detail/session/replayed_map.hpp"
#include "pathscope/workbench/detail/session/shortest_route.hpp"
#include <algorithm>
#include <chrono>
#include <utility>

namespace pathscope::detail {

namespace {

/// A search that is on show may have left the store, and its number may have gone to another.
std::optional<std::size_t> findRow(const SessionProfile& profile, std::uint64_t firstNumber,
                                   const NumberedSearch& shown) {
    const auto& [search, number] = shown;
    if (!search || !number || *number < firstNumber || *number - firstNumber >= profile.rows.size())
        return std::nullopt;
    const auto position = static_cast<std::size_t>(*number - firstNumber);
    const SearchRow& row = profile.rows[position];
    const bool isSame = row.query == Query{search->start, search->goal} &&
                        row.expansions == search->expansions && row.ending == search->ending;
    return isSame ? std::optional(position) : std::nullopt;
}

} // namespace

class RecordedSearches::Worker {
public:
    Worker(std::unique_ptr<SearchSource> source, MemoryBudget memory)
        : source_(std::move(source)), audits_{.memory = memory}, hasMore_(source_ != nullptr),
          hasLoaded_(!hasMore_) {}

    bool hasNews() const { return source_ && source_->hasNews(); }

    bool hasWork(const SessionRequest& request) const {
        if (!source_) return false;
        return hasChanged_ || needsSnapshot(request) || listing_->request != request.list ||
               needsShortest(request) ||
               (!isHeld(request) && (hasMore_ || store_->waitingCount() > 0 || hasNews()));
    }

    Outcome takeTurn(const Order& order, Progress& progress) {
        Outcome outcome{order, {}, {}, {}};
        if (order.toFetch)
            outcome.news.fetched = fetch(*order.toFetch, progress);
        else if (source_ && !isHeld(order.request))
            fillStore(outcome.news, progress);
        if (order.toAudit.search)
            outcome.audit = std::make_shared<Result<Audit>>(audit(order.toAudit, progress));
        if (source_ && !progress.isCanceled()) updateListing(order.request, outcome.news);
        if (needsShortest(order.request)) findShortest(*order.request.picked, progress);
        outcome.listing = listing_;
        outcome.shortest = shortest_;
        outcome.shareLoaded = share_;
        return outcome;
    }

private:
    bool isHeld(const SessionRequest& request) const { return request.isHeld && hasLoaded_; }

    bool needsSnapshot(const SessionRequest& request) const {
        return !listing_ || listing_->snapshot->profile.frameBudget != request.frameBudget ||
               (request.wantsHeat && !hadHeat_);
    }

    bool needsShortest(const SessionRequest& request) const {
        if (!listing_ || !request.picked) return false;
        const SessionSnapshot& snapshot = *listing_->snapshot;
        const auto row = snapshot.positionOf(*request.picked);
        return row && (!shortest_ || shortest_->number != request.picked ||
                       shortest_->cost != snapshot.profile.rows[*row].shortestCost);
    }

    void findShortest(std::uint64_t number, const Progress& progress) {
        const SharedSnapshot& snapshot = listing_->snapshot;
        const SessionProfile& profile = snapshot->profile;
        const std::uint32_t row = *snapshot->positionOf(number);
        ShortestRoute shortest{number, profile.rows[row].shortestCost, {}};
        const Graph* graph = profile.maps.baseOf(profile.rows[row].map).graph();
        if (graph == nullptr || graph->nodes().front().polygon.empty()) {
            map_.moveTo({snapshot, &profile.maps}, profile.rows[row].map);
            shortest.corners = shortestRouteOfRow(profile, row, map_.grid(), progress);
        } else if (const auto search = fetch(number, progress)) {
            // On a navmesh the line runs between the query's own points, which a row does not keep.
            if (auto line = shortestLineOf(*search->search, progress))
                shortest.corners = std::move(line->corners);
        }
        shortest_ = std::make_shared<ShortestRoute>(std::move(shortest));
    }

    void read(News& news, Progress& progress) {
        SearchBatch batch = source_->read(progress);
        share_ = progress.share();
        if (batch.restartsAt) {
            store_ = std::make_unique<SearchStore>(audits_);
            firstNumber_ = *batch.restartsAt;
            newest_.reset();
            // The numbers in the last snapshot no longer hold.
            listing_.reset();
            shortest_.reset();
        }
        store_->add(batch.ended, batch.events, progress);
        if (batch.unreadLines) store_->setUnreadLines(*batch.unreadLines);
        if (progress.isCanceled()) return;
        running_ = std::move(batch.running);
        const std::uint64_t end = firstNumber_ + store_->size();
        if (!batch.ended.empty()) newest_ = {batch.ended.back(), end - 1};
        if (!running_.empty() && (!newest_ || !running_.back()->events.empty()))
            newest_ = {running_.back(), end + running_.size() - 1};
        hasMore_ = batch.hasMore;
        hasChanged_ = true;
        if (!batch.notes.empty()) news.notes = std::move(batch.notes);
        if (!news.error) news.error = std::move(batch.error);
    }

    void fillStore(News& news, Progress& progress) {
        const Deadline end = Deadline::in(std::chrono::milliseconds(hasLoaded_ ? 30 : 200));
        // A game's newest search does not wait for the audits of those before it.
        constexpr std::size_t kMostWaiting = 2000;
        if (store_->waitingCount() < kMostWaiting && !hasMore_ && hasNews()) read(news, progress);
        while (!progress.isCanceled()) {
            if (store_->isAuditDue(hasMore_))
                store_->auditNext(progress);
            else if (hasMore_)
                read(news, progress);
            else
                break;
            hasChanged_ = true;
            if (end.hasPassed()) break;
        }
        if (hasMore_) return;
        if (source_->isLive()) news.newest = std::exchange(newest_, {});
        if (news.newest) news.newest->search = store_->asShown(news.newest->search);
        if (source_->isLive() || store_->waitingCount() == 0)
            news.hasLoaded = !std::exchange(hasLoaded_, true);
    }

    Result<NumberedSearch> fetch(std::uint64_t number, const Progress& progress) const {
        if (number < firstNumber_ || number - firstNumber_ >= store_->size() + running_.size())
            return Error{concat("search ", number, " is no longer kept")};
        const auto row = static_cast<std::size_t>(number - firstNumber_);
        if (row >= store_->size())
            return NumberedSearch{store_->asShown(running_[row - store_->size()]), number};
        const auto search = source_->load(store_->contents(), row, progress);
        if (!search) return search.error();
        return NumberedSearch{store_->asShown(*search), number};
    }

    Result<Audit> audit(const NumberedSearch& shown, const Progress& progress) {
        const auto row = findRow(store_->contents(), firstNumber_, shown);
        return row ? store_->auditAgain(shown.search, *row, progress)
                   : Auditor().audit(*shown.search, progress);
    }

    SharedSnapshot takeSnapshot(const SessionRequest& request) {
        const auto began = Deadline::Clock::now();
        auto snapshot = std::make_shared<SessionSnapshot>();
        snapshot->profile = store_->profile(request.frameBudget);
        const std::vector<SearchRow>& rows = snapshot->profile.rows;
        snapshot->index = ReplayIndex(snapshot->profile);
        if (request.wantsHeat && !rows.empty())
            snapshot->heat = std::make_shared<SessionHeat>(snapshot->profile, store_->heat());
        snapshot->firstNumber = firstNumber_;
        snapshot->running = running_;
        snapshot->searchesWithEvents =
            static_cast<std::uint64_t>(std::ranges::count(rows, true, &SearchRow::hasEvents));

        snapshot->slowest = static_cast<std::size_t>(
            std::ranges::max_element(rows, {}, &SearchRow::milliseconds) - rows.begin());
        const std::vector<FrameRow>& frames = snapshot->profile.frames;
        snapshot->worstFrame = static_cast<std::size_t>(
            std::ranges::max_element(frames, {}, &FrameRow::milliseconds) - frames.begin());
        hasChanged_ = false;
        hadHeat_ = request.wantsHeat;
        // However long the session, snapshots take at most a ninth of the time.
        nextSnapshot_ = Deadline::in(8 * std::chrono::duration_cast<std::chrono::milliseconds>(
                                             Deadline::Clock::now() - began));
        return snapshot;
    }

    void updateListing(const SessionRequest& request, const News& news) {
        const bool isNew =
            needsSnapshot(request) || news.hasLoaded || (hasChanged_ && nextSnapshot_.hasPassed());
        if (!isNew && listing_->request == request.list) return;
        const SharedSnapshot snapshot = isNew ? takeSnapshot(request) : listing_->snapshot;
        SessionListing listing{snapshot, request.list,
                               listSearches(snapshot->profile, request.list)};
        listing.lanes = listAgents(snapshot->profile, request.list, listing.rows);
        listing.laneOfAgent.resize(snapshot->profile.agents.size());
        for (std::size_t lane = 0; lane < listing.lanes.size(); ++lane)
            listing.laneOfAgent[listing.lanes[lane]] = lane;
        listing_ = std::make_shared<SessionListing>(std::move(listing));
    }

    std::unique_ptr<SearchSource> source_;
    AuditOptions audits_;
    std::unique_ptr<SearchStore> store_ = std::make_unique<SearchStore>(audits_);
    std::uint64_t firstNumber_ = 0;
    std::vector<SharedRecording> running_;
    std::optional<NumberedSearch> newest_;
    std::shared_ptr<const SessionListing> listing_;
    ReplayedMap map_;
    std::shared_ptr<const ShortestRoute> shortest_;
    Deadline nextSnapshot_ = Deadline::in({});
    double share_ = 0;
    bool hasMore_;
    bool hasLoaded_;
    /// Whether the store has changed since the last snapshot, and whether that has the heat.
    bool hasChanged_ = false;
    bool hadHeat_ = false;
};

RecordedSearches::RecordedSearches(MemoryBudget memory)
    : memory_(memory), worker_(std::make_unique<Worker>(nullptr, memory)) {}

RecordedSearches::~RecordedSearches() = default;

void RecordedSearches::open(std::unique_ptr<SearchSource> source) {
    turn_.clear();
    wanted_.reset();
    shareLoaded_ = 0;
    isOpen_ = isLoading_ = source != nullptr;
    isLive_ = isOpen_ && source->isLive();
    worker_ = std::make_unique<Worker>(std::move(source), memory_);
}

void RecordedSearches::close() {
    open(nullptr);
    artFor = {};
    listing_.reset();
}

std::size_t RecordedSearches::count() const {
    return listing_ ? snapshot()->profile.rows.size() + snapshot()->running.size() : 0;
}

std::optional<std::size_t> RecordedSearches::rowOf(const SceneSetup& scene) const {
    if (!listing_) return std::nullopt;
    return findRow(snapshot()->profile, snapshot()->firstNumber,
                   {scene.recording, scene.searchNumber});
}

bool RecordedSearches::hasNews() const { return !turn_.wasStarted() && worker_->hasNews(); }

RecordedSearches::News RecordedSearches::takeNews() {
    turn_.poll({});
    if (turn_.result() == nullptr) return {};
    Outcome outcome = std::move(*turn_.result());
    turn_.clear();
    listing_ = std::move(outcome.listing);
    shortest_ = std::move(outcome.shortest);
    shareLoaded_ = outcome.shareLoaded;
    if (outcome.news.hasLoaded) isLoading_ = false;
    if (outcome.audit) {
        audited_ = outcome.order.toAudit.search;
        audit_ = std::move(outcome.audit);
        isAuditEarly_ = isLoading_;
    }
    // The user may have picked another meanwhile.
    if (wanted_ == outcome.order.toFetch)
        wanted_.reset();
    else
        outcome.news.fetched.reset();
    return std::move(outcome.news);
}

void RecordedSearches::update(const SessionRequest& request, const SceneSetup& shown) {
    if (turn_.wasStarted()) return;
    Order order{request, wanted_, {}};
    if (!wanted_ && (shown.recording != audited_ || (isAuditEarly_ && !isLoading_)))
        order.toAudit = {shown.recording, shown.searchNumber};
    if (!wanted_ && !order.toAudit.search && !worker_->hasWork(request)) return;
    turn_.start([worker = worker_.get(), order](Progress& progress) {
        return worker->takeTurn(order, progress);
    });
}

Scene sceneOfRecording(const SharedRecording& search, std::optional<std::uint64_t> number) {
    Scene scene;
    scene.recording = EditedMaps().apply(search);
    scene.searchNumber = number;
    scene.name = search->name;
    scene.grid = *scene.recording->grid;
    scene.options = withFittedRules(*scene.recording);
    scene.offset = search->options.offset;
    scene.start = search->onGrid(search->start);
    scene.goal = search->onGrid(search->goal);
    return scene;
}

} // namespace pathscope::detail
