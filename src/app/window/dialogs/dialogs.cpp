#include "app/window/dialogs/dialogs.hpp"

#include "app/window/dialogs/modal.hpp"
#include "pathscope/search/detail/spaces/space_regions.hpp"

namespace pathscope::app {

namespace {

constexpr std::array<Choice, 5> kGenerators = {
    {{"noise", "Noise", "A quarter of the cells are walls."},
     {"maze", "Maze", "One route between any two cells."},
     {"rooms", "Rooms", "Rooms joined by corridors."},
     {"caves", "Caves", "Open, irregular chambers."},
     {"terrain", "Terrain", "Hills that cost from 1 to 9."}}};

/// Each is named by its flags.
constexpr std::array<Choice, 4> kWorlds = {
    {{"--moves 8", "Squares, 8 directions", "With diagonal steps."},
     {"--moves 4", "Squares, 4 directions", "Without diagonal steps."},
     {"--hex odd-r", "Hexes, pointy tops", "Odd rows are shifted to the right."},
     {"--hex odd-q", "Hexes, flat tops", "Odd columns are shifted down."}}};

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

void QuestionDialog::draw(Ui& ui) {
    std::function<void()> act;
    const int key = std::exchange(key_, 0);
    drawModal(ui, "question", title_, std::exchange(opening_, false), 28, [&] {
        ui.paragraph(text_);
        for (const Answer& answer : answers_) {
            const bool isFirst = &answer == answers_.data();
            if (!isFirst) Ui::sameLineIfFits(6 * Widgets::em());
            const bool clicked =
                isFirst ? ui.primaryButton(answer.label, answer.help, 6 * Widgets::em())
                        : ui.button(answer.label, answer.help, 6 * Widgets::em());
            if (!clicked && (key == 0 || key != answer.key)) continue;
            act = answer.act;
            ImGui::CloseCurrentPopup();
        }
    });
    if (!act && ImGui::IsPopupOpen("question")) return;
    const auto unanswered = std::exchange(unanswered_, {});
    if (!act) act = unanswered;
    if (act) ui.post([act](Workbench& /*bench*/) { act(); });
}

void drawLoadingDialog(Ui& ui, Loader& loader) {
    const bool wasOpen = ImGui::IsPopupOpen("loading");
    const bool opening = !wasOpen && loader.isLoading() && loader.seconds() > 0.2;
    drawModal(ui, "loading", "Opening " + loader.name(), opening, 24, [&] {
        // A reader does not know how much is left, so the bar slows down as it fills.
        const double seconds = loader.seconds();
        ImGui::ProgressBar(toFloat(seconds / (seconds + 2)), {-1, 0},
                           concat(static_cast<int>(seconds), " s").c_str());
        if (ui.button("Cancel", "(Esc)", 6 * Ui::em()) || !loader.isLoading())
            ImGui::CloseCurrentPopup();
    });
    if (wasOpen && !ImGui::IsPopupOpen("loading")) loader.cancel();
}

std::optional<Scene> NewMapDialog::draw(Ui& ui) {
    std::optional<Scene> scene;
    drawModal(ui, "new", "A new map", std::exchange(opening_, false), 22, [&] {
        ui.chooseEnum("World", "The shape of the cells, and how a unit moves.", kWorlds, world_);
        ui.integerField("Width", "From 1 to 8192 cells.", width_, 1, kMaxGridSide);
        ui.integerField("Height", "From 1 to 8192 cells.", height_, 1, kMaxGridSide);
        if (ui.primaryButton("Create", "Open ground, with the wall tool in hand.", 6 * Ui::em())) {
            scene.emplace();
            scene->name = "Untitled";
            scene->grid = *Grid::filled(width_, height_);
            scene->start = {width_ / 8, height_ / 2};
            scene->goal = {width_ - 1 - width_ / 8, height_ / 2};
            scene->options = *withSettings({}, *parseFlags(kWorlds[world_].name));
        }
        ImGui::SameLine();
        if (ui.button("Cancel", "(Esc)", 6 * Ui::em()) || scene) ImGui::CloseCurrentPopup();
    });
    return scene;
}

void MapDialog::open(const Grid& grid, bool generates) {
    generates_ = generates;
    opening_ = true;
    width_ = grid.width();
    height_ = grid.height();
}

void MapDialog::draw(Ui& ui) {
    drawModal(ui, "map", generates_ ? "Generate a map" : "Resize the map",
              std::exchange(opening_, false), 20, [&] {
                  if (generates_)
                      ui.chooseEnum("Kind", "What to generate.", kGenerators, generator_);
                  ui.integerField("Width", "From 1 to 8192 cells.", width_, 1, kMaxGridSide);
                  ui.integerField("Height", "From 1 to 8192 cells.", height_, 1, kMaxGridSide);
                  if (generates_)
                      ui.integerField("Seed", "The same seed gives the same map.", seed_, 0,
                                      std::numeric_limits<int>::max());
                  if (ui.primaryButton(generates_ ? "Generate" : "Resize",
                                       "Undo brings the old map back.", 6 * Ui::em())) {
                      ui.post([this](Workbench& bench) {
                          if (!generates_) return bench.resize(width_, height_);
                          const Scene& scene = bench.scene();
                          bench.clearEdges();
                          bench.replaceMap(*generate(generator_, width_, height_,
                                                     static_cast<std::uint32_t>(seed_)),
                                           scene.offset);
                          bench.setQuery(suggestQuery(scene.grid, scene.onMap(scene.options)));
                      });
                      ui.view.camera.fitted = true;
                      ImGui::CloseCurrentPopup();
                  }
                  ImGui::SameLine();
                  if (ui.button("Cancel", "(Esc)", 6 * Ui::em())) ImGui::CloseCurrentPopup();
              });
}

} // namespace pathscope::app
