#include "app/window/dialogs/check_runner.hpp"

#include "app/check/check_report.hpp"
#include "app/check/process/check_program.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"
#include <filesystem>
#include <utility>

namespace pathscope::app {

Result<std::vector<std::string>> wordsOfCommand(std::string_view command) {
    std::vector<std::string> words;
    char openQuote = 0;
    bool isInWord = false;
    for (const char c : command) {
        if (openQuote == 0 && (c == ' ' || c == '\t')) {
            isInWord = false;
            continue;
        }
        if (!std::exchange(isInWord, true)) words.emplace_back();
        if (openQuote == 0 && (c == '"' || c == '\''))
            openQuote = c;
        else if (c == openQuote)
            openQuote = 0;
        else
            words.back() += c;
    }
    if (openQuote != 0) return Error{"the command has a quote that is not closed"};
    if (words.empty()) return Error{"type the command that runs your program"};
    return words;
}

void CheckRunner::start() {
    CheckOptions options;
    options.hasTerrain = hasTerrain_;
    job_.start(
        [options, words = wordsOfCommand(command_)](Progress& progress) -> Result<CheckResult> {
            if (!words) return words.error();
            return checkProgram(*words, options, progress);
        });
}

const Failure* CheckRunner::drawResult(Ui& ui, const CheckResult& result) {
    ui.paragraph(concat(summaryOf(result), ' ', result.rules));
    for (const Finding& advice : result.advice)
        ui.note(concat(advice.headline, ". ", advice.message));
    for (const std::string& note : result.notes) ui.note(note);
    if (result.failures.empty()) return nullptr;
    for (const Failure& failure : result.failures) {
        const Finding& finding = failure.findings.front();
        ui.paragraph(finding.headline, ui.colors().errorText, ui.theme.fonts.bold);
        ui.paragraph(finding.message);
        if (!failure.answer().errors.empty()) ui.note(failure.answer().errors);
        ui.paragraph(finding.codeFix, ui.colors().fixText);
    }
    const bool opens = ui.primaryButton("Open the smallest case", "To step through it.");
    Ui::sameLineIfFits(Ui::buttonWidth("Copy the report"));
    if (ui.button("Copy the report", "It has the case in a form for a unit test."))
        ImGui::SetClipboardText(textOf(result).c_str());
    if (!ui.isCompact()) ImGui::SameLine();
    return opens ? &result.failures.front() : nullptr;
}

const Failure* CheckRunner::draw(Ui& ui, std::string_view exampleCommand) {
    job_.poll({});
    std::error_code ignored;
    ui.paragraph(concat("Type the command that runs it, such as: ", exampleCommand));
    const std::string help = concat("No shell reads it. It runs in ",
                                    FilePath(std::filesystem::current_path(ignored)).string());
    const float buttonWidth = 6 * Ui::em();
    const float fieldWidth =
        Ui::roomLeft() - (ui.isCompact() ? 0 : 2 * (buttonWidth + ImGui::GetStyle().ItemSpacing.x));
    if (isRunning())
        ImGui::ProgressBar(toFloat(job_.share()), {fieldWidth, 0});
    else if (auto typed = ui.textField("Command", help.c_str(), command_, fieldWidth))
        command_ = *std::move(typed);
    const bool isEntered = ImGui::IsItemDeactivated() && isKeyPressed(ImGuiKey_Enter);
    if (!ui.isCompact()) ImGui::SameLine();
    if (ui.toggle("Terrain", "Put costs from 2 to 9 on the maps.", hasTerrain_, buttonWidth))
        hasTerrain_ = !hasTerrain_;
    ImGui::SameLine();
    if (isRunning()) {
        if (ui.button("Cancel", "Stop the check and the program.", buttonWidth)) cancel();
    } else if (ui.primaryButton("Check", "Ask it 1,000 queries.", buttonWidth) || isEntered) {
        start();
    }
    const Result<CheckResult>* result = job_.result();
    if (result != nullptr && !*result) ui.paragraph(result->error().message, ui.colors().errorText);
    return result != nullptr && *result ? drawResult(ui, **result) : nullptr;
}

} // namespace pathscope::app
