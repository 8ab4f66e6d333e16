#pragma once

#include "app/window/window_options.hpp"
#include "pathscope/analysis/detail/tuning/tuning.hpp"

#include <iosfwd>

namespace pathscope::app {

enum class ExitStatus : std::uint8_t { Done = 0, AnswerIsNo = 1, BadInput = 2 };

/// What every command is given.
struct CommonArguments {
    std::vector<std::string> files;
    LoadOptions load;
    Overrides overrides;
    MemoryBudget memory;
    bool json = false;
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
};

struct TuneArguments {
    BatchArguments batch;
    TuningRequest request;
    FilePath code;
};

struct BenchArguments {
    BatchArguments batch;
    FilePath csv;
    std::optional<double> maxExcess;
    std::optional<std::uint64_t> maxExpanded;
};

struct DiagnoseArguments {
    /// In milliseconds.
    double frameBudget = 1;
    std::optional<Cell> through;
};

Result<ExitStatus> runDiagnose(const CommonArguments& common, const DiagnoseArguments& arguments,
                               std::ostream& out);
Result<ExitStatus> runBench(const CommonArguments& common, const BenchArguments& arguments,
                            std::ostream& out);
Result<ExitStatus> runAudit(const CommonArguments& common, std::ostream& out);
Result<ExitStatus> runTune(const CommonArguments& common, const TuneArguments& arguments,
                           std::ostream& out);
Result<ExitStatus> runSolve(const CommonArguments& common, const SolveArguments& arguments,
                            std::ostream& out);

Result<ExitStatus> runConvert(const CommonArguments& common, const FilePath& target,
                              std::ostream& out);

/// The one file with the flags applied. It is an error if that leaves no start or goal.
Result<Document> loadQuery(const CommonArguments& common);

/// The whole program. `arguments` does not include its name.
ExitStatus runCommandLine(std::vector<std::string> arguments, std::ostream& out,
                          std::ostream& errors);

} // namespace pathscope::app
