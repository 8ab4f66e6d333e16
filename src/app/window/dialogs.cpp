#include "app/window/dialogs.hpp"

#include "app/window/modal.hpp"

namespace pathscope::app {

namespace {

constexpr std::array<Choice, 5> kGenerators = {
    {{"noise", "Noise", "A quarter of the cells are walls."},
     {"maze", "Maze", "One route between any two cells."},
     {"rooms", "Rooms", "Rooms joined by corridors."},
     {"caves", "Caves", "Open, irregular chambers."},
     {"terrain", "Terrain", "Hills that cost from 1 to 9."}}};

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

} // namespace

void QuestionDialog::ask(std::string title, std::string text, std::vector<Answer> answers,
                         std::function<void()> unanswered) {
    title_ = std::move(title);
    text_ = std::move(text);
    answers_ = std::move(answers);
    unanswered_ = std::move(unanswered);
    opening_ = true;
    key_ = 0;
}

void QuestionDialog::draw(Widgets& ui) {
    std::function<void()> act;
    const int key = std::exchange(key_, 0);
    drawModal(ui, "question", title_, std::exchange(opening_, false), 28, [&] {
        ui.paragraph(text_);
        for (const Answer& answer : answers_) {
            const bool isFirst = &answer == answers_.data();
            if (!isFirst) ImGui::SameLine();
            const bool clicked =
                isFirst ? ui.primaryButton(answer.label, answer.help, 6 * Widgets::em())
                        : ui.button(answer.label, answer.help, 6 * Widgets::em());
            if (!clicked && (key == 0 || key != answer.key)) continue;
            act = answer.act;
            ImGui::CloseCurrentPopup();
        }
    });
    if (act || !ImGui::IsPopupOpen("question")) {
        const auto unanswered = std::exchange(unanswered_, {});
        if (act)
            act();
        else if (unanswered)
            unanswered();
    }
}

void MapDialog::open(const Grid& grid, bool generates) {
    generates_ = generates;
    opening_ = true;
    width_ = grid.width();
    height_ = grid.height();
}

void MapDialog::draw(Ui& ui) {
    drawModal(
        ui, "map", generates_ ? "Generate a map" : "Resize the map", std::exchange(opening_, false),
        20, [&] {
            if (generates_) ui.chooseEnum("Kind", "What to generate.", kGenerators, generator_);
            ui.integerField("Width", "From 1 to 8192 cells.", width_, 1, kMaxGridSide);
            ui.integerField("Height", "From 1 to 8192 cells.", height_, 1, kMaxGridSide);
            if (generates_)
                ui.integerField("Seed", "The same seed gives the same map.", seed_, 0,
                                std::numeric_limits<int>::max());
            if (ui.primaryButton(generates_ ? "Generate" : "Resize",
                                 "Undo brings the old map back.", 6 * Ui::em())) {
                ui.post([this](Workbench& bench) {
                    const Scene& scene = bench.scene();
                    bench.replaceMap(*(generates_ ? generate(generator_, width_, height_,
                                                             static_cast<std::uint32_t>(seed_))
                                                  : resized(scene.grid, width_, height_)),
                                     scene.offset);
                    if (generates_)
                        bench.setQuery(suggestQuery(scene.grid.data(), scene.options.movement));
                });
                ui.view.camera.fitted = true;
                ImGui::CloseCurrentPopup();
            }
            ImGui::SameLine();
            if (ui.button("Cancel", "(Esc)", 6 * Ui::em())) ImGui::CloseCurrentPopup();
        });
}

bool drawReadingChoices(Ui& ui, const Reading& reading, LoadOptions& options) {
    bool changed = chooseName(ui, "Level", "Which of the project's levels to read.", reading.levels,
                              reading.level, options.level);
    if (changed) options.layer.clear();
    changed = chooseName(ui, "Wall layer", "Every tile of this layer is a wall.", reading.layers,
                         reading.layer, options.layer) ||
              changed;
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

} // namespace pathscope::app
