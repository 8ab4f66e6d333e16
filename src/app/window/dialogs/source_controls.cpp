#include "app/window/dialogs/source_controls.hpp"

#include "app/window/dialogs/modal.hpp"
#include "pathscope/workbench/detail/scene/reorient.hpp"

#include "app/window/dialogs/navmesh_controls.hpp"
#include <algorithm>
#include <utility>

namespace pathscope::app {
namespace {

bool chooseName(Ui& ui, const char* label, const char* help, const std::vector<std::string>& names,
                const std::string& shown, std::string& chosen) {
    if (names.size() < 2) return false;
    std::vector<Choice> choices;
    choices.reserve(names.size());
    for (const std::string& name : names) choices.push_back({name, name.c_str(), ""});
    const auto index = ui.choose(label, help, choices, shown);
    if (index) chosen = names[*index];
    return index.has_value();
}

/// Draws the choices that a file leaves: its level, its layer, and what its numbers or grays mean.
/// Returns whether one was made.
bool drawReadingChoices(Ui& ui, const Reading& reading, LoadOptions& options) {
    bool changed = chooseName(ui, "Level", "Which of the project's levels to read.", reading.levels,
                              reading.level, options.level);
    if (changed) options.layers.clear();
    if (std::string layer; chooseName(ui, "Wall layer",
                                      "Every tile of this layer is a wall, and no other. The table "
                                      "of tile types can add more.",
                                      reading.layers, reading.layer, layer)) {
        options.layers = {layer};
        changed = true;
    }
    if (reading.format == FileFormat::Navmesh) changed = drawNavmeshChoices(ui, options) || changed;
    if (reading.format == FileFormat::Image) {
        changed = ui.integerField("Pixels", "Pixels to a cell's side.", options.pixelsPerCell, 1,
                                  kMaxGridSide) ||
                  changed;
        if (int cost = static_cast<int>(options.grayCost); ui.integerField(
                "Gray cost", "The cost of the darkest gray, or 0 for only walls and free ground.",
                cost, 0, 10'000)) {
            options.grayCost = cost;
            changed = true;
        }
    }
    if (reading.format == FileFormat::Text) {
        if (int wall = static_cast<int>(std::clamp(options.text.wall, -1e6, 1e6)); ui.integerField(
                "Wall is", "The number that means wall. If it is not 0, then 0 is free.", wall,
                -1'000'000, 1'000'000)) {
            options.text.wall = wall;
            changed = true;
        }
        changed =
            ui.integerField(
                "Fold at", "Folds the cells into rows of this length. 0 keeps the rows as written.",
                options.text.width, 0, kMaxGridSide) ||
            changed;
    }
    return changed;
}

} // namespace

std::optional<LoadOptions> drawSourcePanel(Ui& ui, const Source& source) {
    if (!ui.section("The map", "How the file was understood, and ways to turn the map."))
        return std::nullopt;
    const GridData& grid = ui.scene().grid.data();
    const bool isGraph = grid.graph() != nullptr;
    ui.note(isGraph ? source.reading.summary
                    : concat(source.reading.summary, source.reading.summary.empty() ? "" : " ",
                             countOf(grid.size() - grid.summary().freeCells, "wall"), '.'));
    LoadOptions options = source.options;
    const bool changed = drawReadingChoices(ui, source.reading, options);
    for (const Reorientation how : kReorientations) {
        if (isGraph) break;
        const Choice& choice = kReorientationChoices[static_cast<std::size_t>(how)];
        if (how != Reorientation::SwapWalls) Ui::sameLineIfFits(Ui::buttonWidth(choice.label));
        if (ui.button(choice.label, choice.help))
            ui.post([how](Workbench& bench) { bench.reorient(how); });
    }
    return changed ? std::optional(options) : std::nullopt;
}

std::optional<Source> LevelDialog::draw(Ui& ui) {
    bool chosen = false;
    drawModal(ui, "level", "Which part of the file is the map?", std::exchange(opening_, false), 28,
              [&] {
                  if (!source_.reading.question.empty())
                      ui.paragraph(concat("In ",
                                          source_.path.empty() ? "the pasted text"
                                                               : source_.path.filename().string(),
                                          ", ", source_.reading.question, '.'));
                  chosen = drawReadingChoices(ui, source_.reading, source_.options);
                  if (ui.button("Cancel", "(Esc)", 6 * Ui::em()) || chosen)
                      ImGui::CloseCurrentPopup();
              });
    return chosen ? std::optional(source_) : std::nullopt;
}

} // namespace pathscope::app
