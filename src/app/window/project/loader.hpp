#pragma once

#include "app/formats/file_io.hpp"
#include "app/formats/levels/load_options.hpp"
#include "pathscope/workbench/detail/jobs/deadline.hpp"
#include "pathscope/workbench/detail/jobs/job.hpp"

#include <list>
#include <span>

namespace pathscope::app {

/// Reads and prepares a file in the background, so that a large one does not stop the window.
class Loader {
public:
    /// What is left to do between two frames.
    using Finish = std::function<void()>;

    /// Takes the place of work that has not ended. Work that ends within `patience` is finished at
    /// once.
    void start(std::string name, std::function<Finish()> work);
    /// Starts the next part of what has just been finished.
    void goOn(std::function<Finish()> work);
    /// Finishes the work if it has ended. Call between frames.
    void poll(std::chrono::milliseconds wait = {});
    void cancel();

    bool isLoading() const { return !current_.empty(); }
    const std::string& name() const { return name_; }
    double seconds() const;

    std::chrono::milliseconds patience = std::chrono::hours(24);

private:
    /// This holds one job at most.
    std::list<Job<Finish>> current_;
    /// The readers cannot be interrupted, so a canceled one is left to end by itself.
    std::list<Job<Finish>> abandoned_;
    std::string name_;
    Deadline::Clock::time_point began_;
};

/// Of several files that were dropped together, the one to open: a level before its tilesets.
FilePath mainFileOf(std::span<const FilePath> files);

/// The names of the files that a level refers to and that are not there.
std::vector<std::string> missingFilesOf(const Reading& reading);
/// A browser keeps each drop in a folder of its own. If this drop is of files that a level lacks,
/// and has no other level, this moves them to that level and returns true.
bool supplyMissingFiles(const Reading& reading, std::span<const FilePath> dropped);

} // namespace pathscope::app
