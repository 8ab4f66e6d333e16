#include "app/window/dialogs/recorder_dialog.hpp"

#include "app/window/dialogs/modal.hpp"

namespace pathscope::app {

// The build makes these from the files in src/recorders.
std::span<const unsigned char> csharpRecorder();
std::span<const unsigned char> javascriptRecorder();
std::span<const unsigned char> pythonRecorder();
std::span<const unsigned char> gdscriptRecorder();

namespace {

constexpr std::string_view kCppUsage =
    R"(#include <pathscope/trace/recorder.hpp>    // link pathscope::trace

pathscope::Recorder recorder;
recorder.setMap(grid, rules);
recorder.streamTo("searches.jsonl");

recorder.setFrame(frame);    // in each frame

pathscope::SearchRecording search = recorder.begin(start, goal);
search.open(start, {}, 0, h);
search.expand(cell);    // for each cell taken
search.open(next, cell, g, h);    // whenever a cell gets a G
search.path(cells);    // from start to goal, or empty
)";

struct RecorderFile {
    const char* language;
    /// Null for C++, whose recorder is a part of the library.
    const char* name;
    std::span<const unsigned char> (*bytes)();

    std::string text() const {
        const auto all = bytes();
        return {all.begin(), all.end()};
    }
    /// The indented lines of the comment at the file's top.
    std::string usage() const {
        if (name == nullptr) return std::string(kCppUsage);
        const std::string whole = text();
        std::string lines;
        std::string_view rest = whole;
        while (!rest.empty()) {
            std::string_view line = rest.substr(0, rest.find('\n'));
            rest.remove_prefix(std::min(rest.size(), line.size() + 1));
            if (line.starts_with("//") || line.starts_with('#'))
                line.remove_prefix(std::min(line.size(), std::size_t{line[0] == '#' ? 2U : 3U}));
            if (line.starts_with("    "))
                lines += concat(line.substr(4), '\n');
            else if (!lines.empty() && trim(line).empty())
                lines += '\n';
            else if (!lines.empty())
                break;
        }
        return std::string(trim(lines));
    }
};

constexpr std::array<RecorderFile, 5> kRecorderFiles = {
    {{"C# and Unity", "PathscopeRecorder.cs", csharpRecorder},
     {"C++", nullptr, nullptr},
     {"GDScript", "pathscope_recorder.gd", gdscriptRecorder},
     {"JavaScript", "pathscope-recorder.js", javascriptRecorder},
     {"Python", "pathscope_recorder.py", pythonRecorder}}};

} // namespace

bool RecorderDialog::draw(Ui& ui) {
    bool wantsTrace = false;
    if (opening_) note_.clear();
    drawModal(ui, "recorder", "Record your own searches", std::exchange(opening_, false), 56, [&] {
        for (std::size_t index = 0; index < kRecorderFiles.size(); ++index) {
            if (index > 0) Ui::sameLineIfFits(Ui::buttonWidth(kRecorderFiles[index].language));
            if (!ui.toggle(kRecorderFiles[index].language, "The language of your game.",
                           index == language_))
                continue;
            language_ = index;
            note_.clear();
        }
        const RecorderFile& file = kRecorderFiles[language_];
        const auto copy = [this](const std::string& text, std::string note) {
            ImGui::SetClipboardText(text.c_str());
            note_ = std::move(note);
        };
        ui.paragraph(file.name == nullptr
                         ? "Add pathscope to your CMake project, and call its recorder from your "
                           "search like this."
                         : concat("Copy the recorder into your project as ", file.name,
                                  ", and call it from your search like this."));
        const std::string usage = file.usage();
        ImGui::PushStyleColor(ImGuiCol_ChildBg, ui.colors().backdrop);
        if (beginPaddedChild("usage",
                             {0, std::min(18 * Ui::em(), 0.5F * ImGui::GetIO().DisplaySize.y)},
                             ImGuiWindowFlags_HorizontalScrollbar))
            ui.text(usage);
        ImGui::EndChild();
        ImGui::PopStyleColor();
        ui.paragraph(note_.empty() ? "Then play, and open the file that it wrote. With frame "
                                     "numbers, that shows as a profile. To have every search "
                                     "audited, leave summary mode off."
                                   : note_,
                     note_.empty() ? ui.colors().dimText : ui.colors().goodText);
        if (file.name != nullptr) {
            if (ui.primaryButton("Copy the recorder", "It is one file, which needs no other."))
                copy(file.text(),
                     concat("Copied. Paste it into a new file named ", file.name, '.'));
            ImGui::SameLine();
        }
        if (ui.button("Copy these lines", "To adapt to your search."))
            copy(usage, "Copied the lines above.");
        ImGui::SameLine();
        wantsTrace = ui.button("Open a trace...", "The file that the recorder wrote.");
        ImGui::SameLine();
        if (ui.button("Close", "(Esc)") || wantsTrace) ImGui::CloseCurrentPopup();
    });
    return wantsTrace;
}

} // namespace pathscope::app
