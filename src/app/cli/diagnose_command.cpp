#include "app/cli/commands.hpp"
#include "app/cli/finding_json.hpp"
#include "app/cli/progress_bar.hpp"
#include "app/formats/json.hpp"
#include "pathscope/analysis/detail/verdict/detour.hpp"
#include "pathscope/workbench/detail/wording.hpp"

#include <fmt/format.h>

#include "app/cli/navmesh_report.hpp"
#include "app/formats/levels/graph_json.hpp"
#include "app/formats/places.hpp"
#include <ostream>

namespace pathscope::app {

namespace {

Json diagnosisJson(const Diagnosis& diagnosis, const Scene& scene, double frameBudget) {
    const World names = scene.world();
    const SearchResult& result = diagnosis.result;
    const HeuristicCheck& check = diagnosis.heuristic;
    const Profile& profile = diagnosis.profile;
    Json findings = Json::array();
    for (const Finding& finding : diagnosis.findings)
        findings.push_back(findingJson(finding, names));
    return {{"status", statusName(result.status)},
            {"cost", result.path.empty() ? Json() : jsonNumber(result.cost)},
            {"optimal_cost", jsonNumber(diagnosis.shortestCost)},
            {"excess", jsonNumber(diagnosis.excess())},
            {"expanded", result.expanded},
            {"overestimated_cells", check.overestimatedCells},
            {"inconsistent_edges", check.inconsistentEdges},
            {"largest_safe_weight", jsonNumber(check.largestSafeWeight)},
            {"largest_consistent_weight", jsonNumber(check.largestConsistentWeight)},
            {"findings", findings},
            {"profile",
             {{"forced", profile.count(Work::Forced)},
              {"ties", profile.count(Work::Tie)},
              {"rest", profile.count(Work::Rest)},
              {"pushes", profile.pushes},
              {"improvements", profile.improvements},
              {"reopenings", profile.reopenings},
              {"peak_open", profile.peakOpen},
              {"memory_bytes", profile.memoryBytes},
              {"search_seconds", jsonNumber(profile.seconds)},
              {"frames", profile.framesAt(frameBudget)}}},
            {"shortest_path",
             diagnosis.shortestPath.empty() ? Json() : cellsJson(names, diagnosis.shortestPath)}};
}

void printDiagnosis(const Diagnosis& diagnosis, const Scene& scene, double frameBudget,
                    std::ostream& out) {
    out << statusHeadline(diagnosis.result.status) << ". "
        << describeResult(diagnosis.result, scene) << '\n';
    const std::string expense = diagnosis.describeExpense();
    if (diagnosis.result.found() && diagnosis.findings.empty())
        out << (expense.empty() ? "All clear" : "Right, but expensive")
            << ": H never overestimates. ";
    if (diagnosis.result.found()) out << diagnosis.describePath() << '\n';
    if (!expense.empty()) out << expense << " Run `pathscope tune` on this file.\n";
    printNavmeshPaths(diagnosis.mesh, out);
    for (const Finding& finding : diagnosis.findings) {
        if (finding.effectOf) continue;
        out << fmt::format("\n{} [{}]: {}\n  {}\n", nameOf(finding.severity), nameOf(finding.kind),
                           finding.headline, finding.message);
        if (finding.cause) out << "  Cause: " << nameOf(*finding.cause) << '\n';
        if (finding.cell)
            out << "  See " << scene.world().noun() << ' '
                << placeText(scene.world(), *finding.cell) << ".\n";
        for (const Fix& fix : finding.fixes)
            out << "  Fix: " << fixFlags(fix, scene.world()) << '\n';
        for (const Finding& effect : diagnosis.findings)
            if (finding.cause && effect.effectOf == finding.cause)
                out << concat("  Effect [", nameOf(effect.kind), "]: ", effect.message, '\n');
    }

    const HeuristicCheck& check = diagnosis.heuristic;
    const Profile& profile = diagnosis.profile;
    const auto row = [&out](std::string_view name, const std::string& value) {
        out << fmt::format("{:<28}{}\n", name, value);
    };
    out << '\n';
    row(concat("Overestimated ", scene.world().noun(), 's'), formatCount(check.overestimatedCells));
    row("Inconsistent steps", formatCount(check.inconsistentEdges));
    row("Largest safe weight", describeWeightLimit(check.largestSafeWeight));
    row("Largest consistent weight", describeWeightLimit(check.largestConsistentWeight));
    row("Expansions",
        concat(profile.count(Work::Forced), " forced by H, ", profile.count(Work::Tie), " ties, ",
               profile.count(Work::Rest), " others"));
    row("Pushes", concat(profile.pushes, ", of which ", profile.improvements, " improved and ",
                         profile.reopenings, " reopened a cell"));
    row("Peak open list", formatCount(profile.peakOpen));
    row("Memory", formatBytes(profile.memoryBytes));
    row("Search time",
        concat(1000 * profile.seconds, " ms: ", countOf(profile.framesAt(frameBudget), "frame"),
               " at ", frameBudget, " ms"));
}

} // namespace

Result<ExitStatus> runDiagnose(const CommonArguments& common, const DiagnoseArguments& arguments,
                               std::ostream& out) {
    const auto document = loadQuery(common);
    if (!document) return document.error();
    const Scene& scene = document->scene;
    const auto memory = common.memory.besideTables(scene.grid, scene.options);
    if (!memory) return errorInFile(common.files.front(), memory.error());
    if (memory->leftAfter(scene.grid.data().size() *
                          (MemoryBudget::kGrid + MemoryBudget::kTruth)) == 0)
        return errorInFile(
            common.files.front(),
            {"the ground truth does not fit in the memory budget; raise --memory-budget"});

    Progress progress;
    Result<Diagnosis> diagnosis = Error{};
    withProgressBar(progress, [&] {
        diagnosis = diagnose(scene.grid, scene.options, {scene.start, scene.goal}, progress);
    });
    if (!diagnosis) return errorInFile(common.files.front(), diagnosis.error());
    std::optional<Detour> detour;
    std::string through;
    if (arguments.through) {
        const auto cell = placeOnMap(scene, "--through", *arguments.through);
        if (!cell) return errorInFile(common.files.front(), cell.error());
        through = placeText(scene.world(), *cell);
        detour = findDetour(scene.grid, *diagnosis, *cell, progress);
    }
    const std::string answer =
        detour ? std::string(trim(concat(detour->comparison, ' ', detour->reason))) : "";
    const std::string caveat = caveatOn(scene, common.overrides.settings);
    if (common.json) {
        Json json = diagnosisJson(*diagnosis, scene, arguments.frameBudget);
        if (!caveat.empty()) json["note"] = caveat;
        if (const std::string expense = diagnosis->describeExpense(); !expense.empty())
            json["expense"] = expense + " Run `pathscope tune` on this file.";
        if (detour)
            json["through"] = {{"cost", detour->route.empty() ? Json() : jsonNumber(detour->cost)},
                               {"path", cellsJson(scene.world(), detour->route)},
                               {"message", answer}};
        addNavmeshJson(json, diagnosis->mesh, scene.world());
        if (document->trace) json["trace_note"] = kOwnSearchNote;
        out << jsonText(json) << '\n';
    } else {
        printDiagnosis(*diagnosis, scene, arguments.frameBudget, out);
        if (!caveat.empty()) out << '\n' << caveat << '\n';
        if (detour) out << "\nWhy not through " << through << "? " << answer << '\n';
    }
    return diagnosis->hasErrors() || !diagnosis->result.found() ? ExitStatus::AnswerIsNo
                                                                : ExitStatus::Done;
}

} // namespace pathscope::app
