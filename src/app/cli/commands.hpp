#pragma once

#include "app/check/check_options.hpp"
#include "app/formats/output_checks.hpp"
#include "app/window/window_options.hpp"
#include "pathscope/analysis/detail/tuning/tuning.hpp"

#include "pathscope/analysis/detail/session/search_store.hpp"
#include <functional>
#include <iosfwd>

namespace pathscope::app {

enum class ExitStatus : std::uint8_t { Done = 0, AnswerIsNo = 1, BadInput = 2 };

/// The arguments that every command takes.
struct CommonArguments {
    std::vector<std::string> files;
    LoadOptions load;
    Overrides overrides;
    MemoryBudget memory;
    bool json = false;
    /// A command calls this for each map that it reads, so that unused flags can be reported.
    std::function<void(const Document&, const Reading&)> noteInput;
    std::function<void(std::string_view)> warn;
    /// A command calls this for each map once the flags are applied, to tell how it was read.
    std::function<void(const Scene&, const Reading&)> tellReading;

    /// The trace in a file, with the rules and the level that the flags give it.
    TraceInput traceIn(const FilePath& file) const {
        return {file, {}, overrides.settings, load.traceLevel};
    }
    /// These files, and those of the level of --map.
    std::vector<FilePath> withLevelFiles(std::vector<FilePath> inputs) const;
};

struct SolveArguments {
    bool details = false;
    bool smooth = false;
    FilePath trace;
    FilePath posthoc;
};

/// Which queries to run, and on how many threads.
struct BatchArguments {
    std::size_t queries = 1000;
    std::uint64_t seed = 1;
    std::size_t every = 1;
    std::optional<unsigned> threads;
    /// The most states of a trace's map to run on. Those with the most queries are taken.
    std::size_t mostMaps = SIZE_MAX;
    /// Whether random queries take the place of those between a level's marks.
    bool asksForRandom = false;
};

struct TuneArguments {
    BatchArguments batch;
    TuningRequest request;
    FilePath code;
    bool isComplete = false;
};

struct BenchArguments {
    BatchArguments batch;
    FilePath csv;
    std::optional<double> maxExcess;
    std::optional<std::uint64_t> maxExpanded;
};

struct DiagnoseArguments {
    /// The time for pathfinding in one frame, in milliseconds.
    double frameBudget = 1;
    std::optional<std::string> through;
};

Result<ExitStatus> runDiagnose(const CommonArguments& common, const DiagnoseArguments& arguments,
                               std::ostream& out);
Result<ExitStatus> runBench(const CommonArguments& common, const BenchArguments& arguments,
                            std::ostream& out);

/// What counts as an error in a trace.
struct Tolerances {
    /// A path may be this many percent longer than the shortest.
    std::optional<double> maxExcess;
    std::int64_t stuckFrames = kUsualStuckFrames;

    SearchStore makeStore(MemoryBudget memory) const {
        return SearchStore(AuditOptions{.maxExcess = maxExcess, .memory = memory}, stuckFrames);
    }
};

struct ProfileArguments {
    Tolerances tolerances;
    /// These are in milliseconds.
    double frameBudget = 1;
    std::optional<double> maxFrame;
    FilePath chromeTrace;
    /// The trace of a session after a change.
    FilePath against;
};

Result<ExitStatus> runProfile(const CommonArguments& common, const ProfileArguments& arguments,
                              std::ostream& out);

struct AuditArguments {
    /// Where to write the smallest search that shows the first cause.
    FilePath minimize;
    Tolerances tolerances;
};

Result<ExitStatus> runAudit(const CommonArguments& common, const AuditArguments& arguments,
                            std::ostream& out);
struct CheckArguments {
    /// The program and its arguments.
    std::vector<std::string> command;
    /// The rules and the level are filled in from the common arguments.
    CheckOptions options;
    double timeout = kUsualTimeout;
    FilePath minimize;
    FilePath junit;
};

Result<ExitStatus> runCheck(const CommonArguments& common, const CheckArguments& arguments,
                            std::ostream& out);
Result<ExitStatus> runTune(const CommonArguments& common, const TuneArguments& arguments,
                           std::ostream& out);
Result<ExitStatus> runSolve(const CommonArguments& common, const SolveArguments& arguments,
                            std::ostream& out);

struct ConvertArguments {
    bool isComplete = false;
    /// "-" prints text, and "link" prints a link.
    FilePath target;
    /// The web page's file or address.
    std::string page;

    bool makesLinkOrPage() const { return target == "link" || extensionOf(target) == ".html"; }
};

Result<ExitStatus> runConvert(const CommonArguments& common, const ConvertArguments& arguments,
                              std::ostream& out);

/// Reads the command's one file and applies the flags to it. Fails if one of `outputs` would
/// replace that file or a file that it refers to.
Result<Document> loadInput(const CommonArguments& common, const std::vector<Output>& outputs);
/// As loadInput, but also fails if neither the file nor the flags give a start and a goal.
Result<Document> loadQuery(const CommonArguments& common, const std::vector<Output>& outputs = {});

/// `solve` and `diagnose` say this about a trace, so that the answer is not taken for the recorded
/// search's.
inline constexpr std::string_view kOwnSearchNote =
    "the file is a trace, but this is pathscope's own search of its first query, not the recorded "
    "one; "
    "to check the recorded searches, run `pathscope audit` on it";

/// Runs the whole program. `arguments` does not include the program's name.
ExitStatus runCommandLine(std::vector<std::string> arguments, std::ostream& out,
                          std::ostream& errors);

} // namespace pathscope::app
