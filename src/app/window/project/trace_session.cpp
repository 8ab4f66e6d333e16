#include "app/window/project/trace_session.hpp"

#include "app/formats/traces/trace_follower.hpp"
#include "app/formats/traces/trace_stream.hpp"
#include <chrono>
#include <filesystem>
#include <functional>
#include <thread>

namespace pathscope::app {

namespace {

void feedWholeTrace(const FilePath& path, const Overrides& overrides, SessionFeed& feed,
                    Progress& progress) {
    const auto notes = streamTrace(path, progress, [&](const SharedRecording& search) {
        feed.add(*withOverrides(search, overrides));
        return Result<void>();
    });
    if (notes)
        feed.report(join(*notes, " "), false);
    else
        feed.report(errorInFile(path, notes.error()).message, true);
}

void feedGrowingTrace(const FilePath& path, const Overrides& overrides, SessionFeed& feed,
                      Progress& progress) {
    TraceFollower follower(path);
    std::error_code ignored;
    progress.total = std::filesystem::file_size(path, ignored);
    while (!progress.isCanceled()) {
        const TraceFollower::News news = follower.poll();
        if (news.hasRestarted) feed.restart();
        if (news.error) feed.report(news.error->message, true);
        for (const SharedRecording& search : follower.takeEnded())
            feed.add(*withOverrides(search, overrides));
        progress.done = follower.bytesRead();
        // A busy game may never leave the file alone for long.
        if (!news.hasChanged || progress.done >= progress.total) feed.catchUp();
        if (!news.hasChanged) std::this_thread::sleep_for(std::chrono::milliseconds(30));
    }
}

} // namespace

SessionStream streamOfTrace(const SessionFile& file, bool follows) {
    Overrides overrides;
    overrides.settings = file.settings;
    const auto load = [path = file.path,
                       overrides](const SessionProfile& profile, std::size_t number,
                                  const Progress& progress) -> Result<SharedRecording> {
        const auto search = loadSearch(path, profile, number, progress);
        if (!search) return errorInFile(path, search.error());
        return withOverrides(*search, overrides);
    };
    return {std::bind_front(follows ? feedGrowingTrace : feedWholeTrace, file.path, overrides),
            load, follows};
}

} // namespace pathscope::app
