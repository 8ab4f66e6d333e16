// The part of Ui that opens recorded searches, and keeps up with the worker behind them.

#include "pathscope/overlay/detail/ui.hpp"
#include <algorithm>
#include <utility>

namespace pathscope::detail {

bool Ui::offersSession() const {
    const RecordedSearches& searches = bench.searches();
    return searches.count() > 1 || (searches.isOpen() && view.session.isShown) ||
           (searches.listing() != nullptr && searches.snapshot()->index.hasPositions());
}

void Ui::pickSearch(std::uint64_t number, bool follows) { pick({number, follows}); }

void Ui::stepThroughFocus() {
    if (bench.searches().listing() == nullptr) return;
    const SessionSnapshot& snapshot = *bench.searches().snapshot();
    const ReplayFocus shown = view.session.focusIn(snapshot);
    if (!shown.search) return;
    view.session.frame = shown.frame;
    view.session.isPlaying = false;
    pick({.number = snapshot.firstNumber + *shown.search, .stepsThrough = true});
}

void Ui::leaveReplay() {
    const RecordedSearches& searches = bench.searches();
    const ReplayFocus shown =
        searches.listing() != nullptr ? view.session.focusIn(*searches.snapshot()) : ReplayFocus{};
    const bool isOpen = picked_.stepsThrough && shown.search == searches.rowOf(scene());
    const bool keepsToNewest = searches.isLive() && !shown.agent && !view.session.frame;
    if (shown.search && !isOpen && !keepsToNewest) return stepThroughFocus();
    view.session.isShown = false;
}

void Ui::addRerun(Workbench& workbench) {
    const SessionSnapshot* snapshot = bench.searches().snapshot();
    if (snapshot == nullptr) return;
    const auto added = workbench.setComparisons({snapshot->profile.estimate});
    view.session.hasRerun = static_cast<bool>(added);
    if (!added) view.showError(added.error().message);
}

void Ui::pick(const PickedSearch& picked) {
    post([this, picked](Workbench& /*workbench*/) {
        if (!hasUnsavedEdits())
            showSearch(picked);
        else if (askAboutEdits)
            askAboutEdits([this, picked] { showSearch(picked); });
        else
            view.waitingSearch = picked;
    });
}

void Ui::showSearch(const PickedSearch& picked) {
    post([this, picked](Workbench& workbench) {
        view.followsSearches = picked.follows;
        view.waitingSearch.reset();
        picked_ = picked;
        pickedOver_ = bench.revision();
        workbench.searches().fetch(picked.number);
    });
}

void Ui::showRecording(Workbench& workbench, const NumberedSearch& search) {
    const Grid& grid = *search.search->grid;
    if (grid.width() != scene().grid.width() || grid.height() != scene().grid.height() ||
        view.session.isShown)
        view.camera.fitted = true;
    view.session.isShown = view.session.isHeld = false;
    view.selected.reset();
    view.hovered.reset();
    view.shownFinding.reset();
    // A rerun belongs to the search that it was added for.
    if (std::exchange(view.session.hasRerun, false) && scene().comparisons.size() == 1)
        static_cast<void>(workbench.setComparisons({}));
    workbench.showRecording(search);
    validateView();
}

void Ui::showFetched(Workbench& workbench, const Result<NumberedSearch>& fetched) {
    if (!fetched)
        return view.showError(concat(bench.searches().title, ": ", fetched.error().message));
    if (bench.revision() != pickedOver_ && hasUnsavedEdits()) return pick(picked_);
    showRecording(workbench, *fetched);
    if (!picked_.stepsThrough) return;
    if (fetched->search->events.empty() && scene().comparisons.empty()) addRerun(workbench);
    view.focus = view.session.hasRerun ? 1 : 0;
    // A replay that was zoomed in hands its zoom on, shared among the panes.
    if (const Camera& zoomed = view.session.camera; !zoomed.fitted || view.session.fitsPartOfMap) {
        const auto map = mapView(0);
        view.camera.centerOn((map->centerOf(scene().start) + map->centerOf(scene().goal)) * 0.5);
        view.camera.cellSize = std::max(Camera::kSmallestCell,
                                        zoomed.cellSize / static_cast<double>(bench.runs().size()));
    }
    view.showsTuning = false;
    workbench.playback().seek(1);
}

void Ui::showNewest(Workbench& workbench, const NumberedSearch& newest, bool isFirst) {
    const bool isRewound = !bench.playback().isAtEnd() && !bench.playback().isSeeking();
    if (!isFirst && (isRewound || !scene().recording || view.selected))
        view.followsSearches = false;
    if (!view.followsSearches || view.session.isShown || bench.searches().isFetching()) return;
    if (!hasUnsavedEdits()) return showRecording(workbench, newest);
    view.followsSearches = false;
    view.showNote("A new search is in the list. Showing it would discard your edits.");
}

void Ui::chooseOpening(bool hasLoaded) {
    const RecordedSearches& searches = bench.searches();
    if (!view.session.isUntouched || searches.listing() == nullptr) return;
    const SessionSnapshot& snapshot = *searches.snapshot();
    const SessionProfile& profile = snapshot.profile;
    SessionState& session = view.session;
    // One search alone has nothing to replay.
    session.isShown =
        (profile.hasFrames || !profile.agents.empty()) &&
        (profile.rows.size() > 1 || snapshot.index.hasPositions() || searches.isLive());
    if (searches.isLive()) {
        session.isUntouched = false;
        return;
    }
    session.seek(snapshot, profile.firstFrame);
    if (!hasLoaded || hasUnsavedEdits()) return;
    if (session.isShown) {
        session.unit.clear();
        if (!profile.errors.empty()) session.showWorstOf(snapshot, profile.errors.front());
        session.framesFocus = false;
    } else if (const auto items = profile.audit.items(); !items.empty()) {
        showSearch({items.front()->smallestNumber});
    }
}

void Ui::updateSearches(Workbench& workbench) {
    RecordedSearches& searches = workbench.searches();
    const bool wasEmpty = searches.count() == 0;
    const bool wasLoading = searches.isLoading();
    const RecordedSearches::News news = searches.takeNews();
    if (wasEmpty && searches.count() > 0 && searches.isLive()) view.message.clear();
    if (wasLoading || searches.isLive()) chooseOpening(news.hasLoaded);
    if (news.fetched) showFetched(workbench, *news.fetched);
    if (news.newest) showNewest(workbench, *news.newest, wasEmpty || wasLoading);
    if (news.error)
        view.showError(concat(searches.title, ": ", news.error->message));
    else if (!news.notes.empty())
        view.showNote(join(news.notes, " "));
    applyCommands(workbench);
    const SessionState& session = view.session;
    SessionRequest request{session.list, view.frameBudget, showsSession() && session.showsHeat,
                           session.isHeld};
    if (showsSession() && searches.listing() != nullptr)
        if (const auto search = session.focusIn(*searches.snapshot()).search)
            request.picked = searches.snapshot()->firstNumber + *search;
    searches.update(request, scene());
}

} // namespace pathscope::detail
