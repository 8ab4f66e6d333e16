#pragma once

#include "app/window/project/project.hpp"
#include "pathscope/workbench/detail/jobs/job.hpp"

#include <list>

namespace pathscope::app {

/// Reads a source in the background, so that a large file does not stop the window.
class Loader {
public:
    struct Loaded {
        Source source;
        Result<Document> document;
    };

    /// Takes the place of a reading that has not ended.
    void start(Source source);
    /// Returns what was read, once, if the reading ends within `patience`.
    std::optional<Loaded> poll(std::chrono::milliseconds patience);
    void cancel();

    bool isLoading() const { return !current_.empty(); }
    const std::string& name() const { return name_; }
    double seconds() const;

private:
    /// This holds one job at most.
    std::list<Job<Loaded>> current_;
    /// The readers cannot be interrupted, so a canceled one is left to end by itself.
    std::list<Job<Loaded>> abandoned_;
    std::string name_;
    Deadline::Clock::time_point began_;
};

/// Of several files that were dropped together, the one to open: a level before its tilesets.
FilePath mainFileOf(std::span<const FilePath> files);

} // namespace pathscope::app
