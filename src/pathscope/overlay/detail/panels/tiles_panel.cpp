#include "pathscope/overlay/detail/panels/option_controls.hpp"
#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/overlay/detail/widgets/text_layout.hpp"
#include "pathscope/workbench/detail/scene/retile.hpp"

#include <numeric>
#include <tuple>

namespace pathscope::detail {

namespace {

/// The stops of a cost's bar. 0 is a wall.
constexpr std::array kCostStops = {0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 8.0, 12.0, 20.0, 0.0, 0.0};

float shareOfCost(Terrain terrain) {
    if (terrain.isWall()) return 1;
    const auto passed = std::ranges::count_if(
        kCostStops, [&](double stop) { return stop > 0 && stop <= terrain.cost(); });
    return static_cast<float>(passed) / kCostStops.size();
}

void setRule(Ui& ui, const TileType& type, Terrain terrain) {
    ui.apply({{"tile", formatTileRule({type.name, terrain})}});
}

/// One type, as the chosen run's table has it.
struct TypeRow {
    TypeIndex index;
    const TileType& type;
    /// The rule that names it, or null.
    const TileRule* rule;
    /// Nothing if the tiles below it decide.
    std::optional<Terrain> terrain;
    bool isUnclear;
};

void drawTypeRow(Ui& ui, const TypeRow& row) {
    constexpr std::array kKinds = {"", "A layer. ", "A class. ", "The tiles that have this. ",
                                   "One tile, by its id in the map. "};
    const float em = Ui::em();
    const float barWidth = 4.4F * em;
    const float nameWidth = std::max(em, ImGui::GetContentRegionAvail().x - barWidth - em / 4);
    const std::string label = labelOf(row.type);
    if (ImGui::InvisibleButton("type", {nameWidth, ImGui::GetFrameHeight()}))
        ui.view.selectedType =
            ui.view.selectedType == row.index ? std::nullopt : std::optional(row.index);
    if (ImGui::IsItemHovered()) ui.view.markedType = row.index;
    ui.describe("Type/" + label,
                concat(label, ". ", kKinds[static_cast<std::size_t>(row.type.kind)],
                       "Click to mark it on the map, and to type a cost.")
                    .c_str());

    const Box box = Box::ofLastItem();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (ui.view.selectedType == row.index)
        list.AddRectFilled(box.min, box.max, ui.colors().selected, em / 4);
    const Point swatch{box.min.x + em / 4, box.center().y - 0.4F * em};
    list.AddRectFilled(
        swatch, swatch + Point{0.8F * em, 0.8F * em},
        row.type.color ? rgb(*row.type.color) : ui.colors().regionColor(row.index + 1U), em / 6);
    const std::string count = formatCount(row.type.count);
    const float top = box.min.y + ImGui::GetStyle().FramePadding.y;
    const float countLeft = box.max.x - textSize(count).x - em / 4;
    list.AddText({countLeft, top}, ui.colors().dimText, count.c_str());
    list.AddText({box.min.x + 1.4F * em, top},
                 row.isUnclear ? ui.colors().warningText : ui.colors().text,
                 fitText(label, countLeft - box.min.x - 1.7F * em).c_str());

    ImGui::SameLine(0, em / 4);
    float share = row.terrain ? shareOfCost(*row.terrain) : 0;
    const std::string caption =
        row.terrain ? concat(formatTerrain(*row.terrain), row.isUnclear ? "?" : "") : "-";
    if (!ui.slider(("Cost/" + label).c_str(), "Drag to set the cost. The far right is a wall.",
                   share, caption, barWidth))
        return;
    const std::size_t stop =
        std::min(static_cast<std::size_t>(share * kCostStops.size()), kCostStops.size() - 1);
    const Terrain dragged = Terrain::withCost(kCostStops[stop]).value_or(Terrain{});
    if (row.rule == nullptr || row.rule->terrain != dragged) setRule(ui, row.type, dragged);
}

void drawSelectedType(Ui& ui, const TypeRow& row) {
    if (!ui.view.markedType) ui.view.markedType = row.index;
    ui.rowLabel("Cost");
    const auto typed = optionPartField(ui, "Tile cost", "From 0.001 to 10000, or wall.",
                                       row.terrain ? formatTerrain(*row.terrain) : "", "tile",
                                       row.type.name + '=');
    if (row.rule == nullptr) return;
    // A refused text brings back the old value, which may have been none.
    if (!ui.button("As the file has it", "Take this type out of the table.") && typed != "") return;
    SearchOptions without;
    without.tiles.table = ui.run().options().tiles.table;
    std::erase(without.tiles.table, *row.rule);
    ui.apply({{"tiles", optionValue(without, "tiles")}});
}

void drawTypeTable(Ui& ui, std::size_t mostRows) {
    const TileMap& tiles = *ui.scene().tiles;
    const TileTable& table = ui.run().options().tiles.table;
    const std::vector<const TileRule*> rules = tiles.rulesIn(table);
    const TileRule* other = ruleForOther(table);
    const auto rowOf = [&](TypeIndex index) {
        const TileType& type = tiles.types[index];
        const TileRule* rule = rules[index] == nullptr && type.countsAsOther ? other : rules[index];
        return TypeRow{index, type, rules[index], rule != nullptr ? rule->terrain : type.usual,
                       rule == nullptr && type.needsCost};
    };
    std::vector<TypeIndex> order(tiles.types.size());
    std::iota(order.begin(), order.end(), TypeIndex{0});
    std::ranges::sort(order, {}, [&](TypeIndex index) {
        const TileType& type = tiles.types[index];
        return std::tuple(type.kind, type.kind == TileKind::Tile ? SIZE_MAX - type.count : 0,
                          index);
    });
    {
        const Widgets::Tight tight;
        const float height =
            toFloat(std::min(order.size(), mostRows)) * ImGui::GetFrameHeightWithSpacing();
        if (ImGui::BeginChild("types", {0, std::max(1.0F, height)}))
            Ui::longList(order.size(),
                         [&](std::size_t row) { drawTypeRow(ui, rowOf(order[row])); });
        ImGui::EndChild();
    }
    if (ui.view.selectedType) drawSelectedType(ui, rowOf(*ui.view.selectedType));
}

void drawUnitChoice(Ui& ui) {
    const TileChoices& tiles = ui.run().options().tiles;
    std::vector<Choice> choices;
    choices.reserve(tiles.units.size());
    for (const UnitProfile& unit : tiles.units)
        choices.push_back({unit.name, unit.name.c_str(), ""});
    const bool isChanged = !tiles.unit.empty() && !isUnitAsSaved(ui.run().options());
    const std::string shown =
        tiles.unit.empty() ? "None" : tiles.unit + (isChanged ? " (changed)" : "");
    if (const auto chosen =
            ui.choose("Unit", "Each unit has its own table and agent size.", choices, shown))
        ui.apply({{"unit", tiles.units[*chosen].name}});
}

void compareUnits(Ui& ui) {
    ui.post([&ui](Workbench& bench) {
        const TileChoices& tiles = bench.scene().options.tiles;
        std::vector<Settings> comparisons;
        for (const UnitProfile& unit : tiles.units)
            if (unit.name != tiles.unit && comparisons.size() + 1 < kMaxRuns)
                comparisons.push_back({{"unit", unit.name}});
        if (const auto set = bench.setComparisons(std::move(comparisons)); !set)
            return ui.view.showError(set.error().message);
        ui.view.tab = Tab::Compare;
    });
}

void saveUnitAs(Ui& ui, const std::string& name) {
    ui.post([&ui, name](Workbench& bench) {
        if (const auto saved = bench.saveUnit(ui.focus(), name); !saved)
            ui.view.showError(saved.error().message);
    });
}

void drawUnitControls(Ui& ui) {
    constexpr auto kHelp = "Name this table and agent size, such as infantry or boat, to switch "
                           "between units or compare them.";
    const TileChoices& tiles = ui.run().options().tiles;
    ui.rowLabel("New unit");
    if (const auto typed = ui.textField("New unit", kHelp, ui.view.typedUnit))
        ui.view.typedUnit = *typed;
    if (std::ranges::count(tiles.units, trim(ui.view.typedUnit), &UnitProfile::name) > 0)
        ui.note("There is a unit of this name already.");
    else if (!ui.view.typedUnit.empty() && ui.button("Add the unit", kHelp))
        saveUnitAs(ui, std::exchange(ui.view.typedUnit, {}));
    if (!tiles.unit.empty() && !isUnitAsSaved(ui.run().options()) &&
        ui.button("Update the unit",
                  "Keep this table and agent size under the chosen unit's name."))
        saveUnitAs(ui, tiles.unit);
    if (tiles.units.size() > 1) {
        if (ui.button("Compare units", "Give each unit a pane, up to four.")) compareUnits(ui);
        if (!tiles.unit.empty()) Ui::sameLineIfFits(Ui::buttonWidth("Remove unit"));
    }
    if (!tiles.unit.empty() &&
        ui.button("Remove unit", "Forget its name. The table stays as it is."))
        ui.post([name = tiles.unit](Workbench& bench) { bench.removeUnit(name); });
}

/// Puts what the preview shows into the table, for the types that are still not clear.
void acceptPreview(Workbench& bench) {
    const Scene& scene = bench.scene();
    Settings rules;
    for (const TypeIndex index : scene.tiles->unclearTypes(scene.options.tiles.table)) {
        const TileType& type = scene.tiles->types[index];
        if (type.needsCost || rules.empty())
            rules.push_back({"tile", formatTileRule({type.name, type.usual.value_or(Terrain{})})});
    }
    if (!rules.empty() && !bench.apply(rules))
        static_cast<void>(bench.apply({{"tile", concat(kOtherTiles, "=wall")}}));
}

} // namespace

void drawTilesPanel(Ui& ui) {
    const bool hasUnits = !ui.scene().options.tiles.units.empty();
    if (ui.view.asksForTiles || (!ui.scene().tiles && !hasUnits)) return;
    if (hasUnits) drawUnitChoice(ui);
    if (!ui.section("Tile types", "What each kind of tile costs, and unit profiles.",
                    !ui.run().options().tiles.table.empty()))
        return;
    if (ui.scene().tiles) drawTypeTable(ui, 7);
    drawUnitControls(ui);
}

void drawTileQuestion(Ui& ui) {
    ui.plainCard(ui.colors().warningText, "What do these tiles mean?",
                 ui.scene().tiles->marksNoWalls
                     ? "Nothing in the file says where the walls are. Point at a type to see it on "
                       "the map, and drag its bar to the right to make it a wall."
                     : "The map is a preview, with a guess for each type that has a question mark. "
                       "Point at a type to see it, and drag its bar to set its cost.");
    const float room = ImGui::GetContentRegionAvail().y / ImGui::GetFrameHeightWithSpacing();
    drawTypeTable(ui, static_cast<std::size_t>(std::max(3.0F, room - 3)));
    if (ui.primaryButton("Use these costs", "The table stays at hand, under Tile types.",
                         ImGui::GetContentRegionAvail().x))
        ui.post([&ui](Workbench& bench) {
            if (bench.scene().tiles) acceptPreview(bench);
            ui.view.asksForTiles = false;
        });
}

} // namespace pathscope::detail
