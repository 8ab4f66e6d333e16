#include "pathscope/workbench/detail/scene/recorded_searches.hpp"

#include "pathscope/workbench/detail/jobs/deadline.hpp"

#include <map>

namespace pathscope::detail {

namespace {

void copyAudits(const std::vector<RecordedSearches::Item>& from,
                std::span<RecordedSearches::Item> to) {
    std::map<const RecordedSearch*, const RecordedSearches::Item*> known;
    for (const auto& item : from) known[item.search.get()] = &item;
    for (auto& item : to) {
        const auto found = known.find(item.search.get());
        if (found == known.end()) continue;
        if (!item.audit) item.audit = found->second->audit;
        if (!item.learnedAs) item.learnedAs = found->second->learnedAs;
    }
}

} // namespace

void RecordedSearches::setSearches(const std::vector<SharedRecording>& searches,
                                   std::uint64_t firstNumber) {
    const std::vector<Item> earlier = std::exchange(items_, {});
    for (const SharedRecording& search : searches) items_.push_back({search, firstNumber++});
    copyAudits(earlier, items_);
    ++generation_;
    hasSeveralTimed_ = std::ranges::count_if(searches, [](const SharedRecording& search) {
                           return search->seconds.has_value();
                       }) > 1;
    gatherCauses();
    const auto effort = [](const Item& item) {
        return std::pair(item.search->seconds.value_or(0), item.search->expansions);
    };
    slowest_ =
        static_cast<std::size_t>(std::ranges::max_element(items_, {}, effort) - items_.begin());
    hasNews_ = true;
}

void RecordedSearches::gatherCauses() {
    AuditSummary summary;
    for (const Item& item : items_)
        if (item.audit && *item.audit && !(*item.audit)->findings.empty())
            summary.add(item.search, item.number, **item.audit);
    causes_.clear();
    for (const AuditSummary::Item* cause : summary.items()) causes_.push_back(*cause);
}

void RecordedSearches::update(const SharedRecording& shown) {
    if (shown != shown_.search) {
        shown_ = {shown};
        copyAudits(items_, {&shown_, 1});
        hasNews_ = true;
    }
    auditing_.poll({});
    if (const auto* done = auditing_.result()) {
        copyAudits(*done, items_);
        copyAudits(*done, {&shown_, 1});
        auditing_.clear();
        gatherCauses();
        hasNews_ = true;
    }
    if (auditing_.wasStarted() || !std::exchange(hasNews_, false)) return;

    std::vector<Item> waiting;
    std::ranges::copy_if(items_, std::back_inserter(waiting),
                         [](const Item& item) { return !item.audit; });
    if (shown_.search && !shown_.audit &&
        std::ranges::count(waiting, shown_.search, &Item::search) == 0)
        waiting.push_back(shown_);
    if (waiting.empty()) return;
    auditing_.start([this, waiting, first = shown_.search](Progress& progress) mutable {
        // The auditor learns from the searches in their order, whichever it audits first.
        for (Item& item : waiting)
            if (!item.learnedAs && !progress.isCanceled())
                item.learnedAs = auditor_.learn(*item.search);
        std::ranges::stable_partition(waiting,
                                      [&](const Item& item) { return item.search == first; });
        // Batches are short, so that the results show as they come.
        const Deadline deadline = Deadline::in(std::chrono::milliseconds(100));
        for (Item& item : waiting) {
            if (progress.isCanceled()) break;
            item.audit = std::make_shared<Result<Audit>>(
                auditor_.audit(*item.search, *item.learnedAs, progress));
            if (deadline.hasPassed()) break;
        }
        return waiting;
    });
}

Scene sceneOfRecording(const SharedRecording& search) {
    Scene scene;
    scene.name = search->name;
    scene.grid = *search->grid;
    scene.options = withFittedRules(*search);
    scene.offset = search->options.offset;
    scene.start = search->onGrid(search->start);
    scene.goal = search->onGrid(search->goal);
    scene.recording = search;
    return scene;
}

} // namespace pathscope::detail
