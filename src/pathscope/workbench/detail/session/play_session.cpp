#include "pathscope/workbench/detail/session/play_session.hpp"

#include "pathscope/base/detail/text.hpp"
#include <algorithm>

namespace pathscope::detail {

namespace {

Scene sceneToRerun(const SessionProfile& profile, const SearchRow& row) {
    RecordedSearch header;
    header.grid = profile.maps.gridAt(row.map);
    header.options = profile.rules[row.rules];
    Scene scene;
    scene.grid = *header.grid;
    scene.offset = header.options.offset;
    scene.options = scene.onMap(header.options);
    scene.start = header.onGrid(row.query.start);
    scene.goal = header.onGrid(row.query.goal);
    return scene;
}

Result<FetchedSearch> fetchSearch(const SessionSnapshot& snapshot, std::uint32_t position,
                                  const Progress& progress) {
    const SessionProfile& profile = snapshot.profile;
    const SearchRow& row = profile.rows[position];
    FetchedSearch fetched{{}, profile.estimate, row, snapshot.firstNumber + position, {}};
    const std::string& asker = askerOf(profile, row);
    fetched.title = concat(profile.hasFrames ? "Frame " + frameText(row.frame)
                                             : concat("Search ", fetched.number),
                           asker.empty() ? "" : ", ", asker);
    if (row.hasEvents) {
        const auto search = snapshot.load(profile, position, progress);
        if (!search) return search.error();
        fetched.scene.recording = *search;
    } else {
        fetched.scene = sceneToRerun(profile, row);
    }
    return fetched;
}

SharedSnapshot withFrameBudget(SharedSnapshot snapshot, double frameBudget) {
    if (snapshot->profile.frameBudget == frameBudget) return snapshot;
    auto changed = std::make_shared<SessionSnapshot>(*snapshot);
    analyzeSession(changed->profile, frameBudget);
    return changed;
}

} // namespace

std::string frameText(std::int64_t frame) {
    return frame < 0 ? concat(frame) : formatCount(static_cast<std::uint64_t>(frame));
}

void PlaySession::open(SessionStream stream, double frameBudget) {
    reading_.clear();
    profiling_.clear();
    feed_ = std::make_unique<SessionFeed>(std::move(stream.load), frameBudget);
    isLoading_ = true;
    isLive_ = stream.isLive;
    streamedSearches_ = 0;
    reading_.start([read = std::move(stream.read), feed = feed_.get()](Progress& progress) {
        read(*feed, progress);
        if (!progress.isCanceled()) feed->catchUp();
        return true;
    });
}

void PlaySession::close() {
    reading_.clear();
    profiling_.clear();
    listingJob_.clear();
    fetching_.clear();
    feed_.reset();
    newest_.reset();
    listing_.reset();
    message_ = {"", false};
    recordedGeneration_ = 0;
    isLoading_ = isLive_ = isStale_ = false;
}

void PlaySession::takeNews() {
    SessionFeed::News news = feed_->takeNews();
    if (news.snapshot) {
        streamedSearches_ = news.snapshot->profile.rows.size();
        newest_ = std::move(news.snapshot);
    }
    if (!news.message.empty()) message_ = {std::move(news.message), news.isError};
    if (news.hasCaughtUp) isLoading_ = false;
}

void PlaySession::takeRecorded(const RecordedSearches& recorded, double frameBudget) {
    profiling_.poll({});
    if (const SharedSnapshot* done = profiling_.result()) {
        newest_ = *done;
        profiling_.clear();
    }
    isStale_ = profiling_.wasStarted() || recordedGeneration_ != recorded.generation();
    if (!isStale_ || profiling_.wasStarted() || !nextRecorded_.hasPassed()) return;
    isLive_ = isLive_ || recordedGeneration_ != 0;
    recordedGeneration_ = recorded.generation();
    nextRecorded_ = Deadline::in(std::chrono::milliseconds(250));
    auto searches = std::make_shared<std::vector<SharedRecording>>(recorded.items().size());
    std::ranges::transform(recorded.items(), searches->begin(), &RecordedSearches::Item::search);
    const std::uint64_t first = searches->empty() ? 0 : recorded.items().front().number;
    profiling_.start([searches, first, frameBudget](Progress& progress) -> SharedSnapshot {
        SessionLog log;
        for (const SharedRecording& search : *searches)
            if (!progress.isCanceled()) log.add(*search);
        const auto load = [searches](const SessionProfile& /*profile*/, std::size_t position,
                                     const Progress& /*progress*/) {
            return Result<SharedRecording>((*searches)[position]);
        };
        return std::make_shared<SessionSnapshot>(std::move(log).profile(frameBudget), load, first);
    });
}

void PlaySession::list(const SessionRequest& request) {
    const bool takesNewest = newest_ && (!request.isHeld || !listing_);
    const bool isOutdated =
        listing_ && (listing_->request != request.list ||
                     listing_->snapshot->profile.frameBudget != request.frameBudget);
    if (!takesNewest && !isOutdated) return;
    listingJob_.start([snapshot = takesNewest ? std::exchange(newest_, {}) : listing_->snapshot,
                       request](Progress& /*progress*/) {
        auto listing = std::make_shared<SessionListing>();
        listing->snapshot = withFrameBudget(snapshot, request.frameBudget);
        listing->request = request.list;
        listing->rows = listSearches(listing->snapshot->profile, request.list);
        return std::shared_ptr<const SessionListing>(std::move(listing));
    });
}

void PlaySession::update(const SessionRequest& request, const RecordedSearches& recorded) {
    isStale_ = false;
    if (feed_) {
        feed_->setFrameBudget(request.frameBudget);
        takeNews();
    } else if (request.isShown && (!request.isHeld || !listing_)) {
        takeRecorded(recorded, request.frameBudget);
    }
    listingJob_.poll({});
    if (const auto* done = listingJob_.result()) {
        listing_ = *done;
        listingJob_.clear();
    }
    if (request.isShown && !listingJob_.wasStarted()) list(request);
}

void PlaySession::fetch(SharedSnapshot snapshot, std::uint32_t position) {
    fetching_.start([snapshot = std::move(snapshot), position](Progress& progress) {
        return fetchSearch(*snapshot, position, progress);
    });
}

std::optional<Result<FetchedSearch>> PlaySession::takeFetched() {
    fetching_.poll({});
    if (fetching_.result() == nullptr) return std::nullopt;
    Result<FetchedSearch> fetched = *fetching_.result();
    fetching_.clear();
    return fetched;
}

} // namespace pathscope::detail
