#include "app/formats/pictures/picture.hpp"
#include "support/headless_ui.hpp"
#include "support/program.hpp"

namespace pathscope::test {

TEST_SUITE_BEGIN("overlay");

namespace {

/// Clicks a type's bar at this share of its length.
void dragCost(HeadlessUi& ui, std::string_view type, float share) {
    const Box bar = ui.box(concat("Cost/", type));
    ui.click(Point{bar.min.x + share * bar.size().x, bar.center().y});
    ui.settle();
}

} // namespace

TEST_CASE("unclear tiles are asked about over a preview, and the answer outlasts a reload") {
    const ScratchFolder folder;
    HeadlessUi ui(sceneOf("SG"));
    ui.window().openFile(folder.write("level.txt", "S~G\nT.."));
    ui.settle();
    CHECK_CONTAINS(ui.shown().text, "What do these tiles mean?");
    ui.moveTo(ui.box("Type/~").center());
    ui.frames(2);
    CHECK(ui.colorOf({1, 0}) == Palette{}.detour);

    dragCost(ui, "~", 0.38F);
    CHECK(ui.bench().scene().grid.at({1, 0}).cost() == 3);
    ui.click("Use these costs");
    CHECK(!contains(ui.shown().text, "What do these tiles mean?"));
    CHECK(optionValue(ui.bench().scene().options, "tiles") == "~=3 T=wall");

    ui.bench().paint({CellRect::around({2, 1})}, Terrain::wall());
    folder.write("level.txt", "S~G\n~T.");
    ui.window().project().reload({});
    CHECK(ui.bench().scene().grid == sceneOf(".3.\n3##").grid);
    ui.settle();
    ui.click("Type/~");
    ui.type("Tile cost", "7");
    CHECK(ui.bench().scene().grid == sceneOf(".7.\n7##").grid);
    ui.bench().undo();
    CHECK(ui.bench().scene().grid == sceneOf(".3.\n3##").grid);
}

TEST_CASE("units are made, switched and compared, each on its own map") {
    const ScratchFolder folder;
    HeadlessUi ui(sceneOf("SG"));
    ui.window().openFile(folder.write("level.txt", "S2G\n..."));
    ui.settle();
    ui.click("Tile types");
    for (const char* name : {"boat", "tank"}) {
        ui.type("New unit", name);
        ui.click("Add the unit");
    }
    dragCost(ui, "2", 0.99F);
    ui.click("Update the unit");
    ui.choose("Unit", "boat");
    CHECK(ui.bench().scene().grid.isFree({1, 0}));
    ui.click("Compare units");
    ui.settle();
    REQUIRE(ui.bench().runs().size() == 2);
    CHECK(ui.bench().diagnoses().diagnosis(0)->result.cost == 28);
    CHECK(ui.bench().diagnoses().diagnosis(1)->result.cost == 40);
    CHECK(ui.colorOf({1, 0}, 1) == Palette{}.wall);
    CHECK(ui.colorOf({1, 0}, 0) != Palette{}.wall);
    ui.click("B:  tank");
    ui.click("Remove unit");
    ui.settle();
    CHECK(ui.bench().scene().options.tiles.units.size() == 1);
    CHECK(ui.bench().diagnoses().diagnosis(1)->result.cost == 40);
}

TEST_CASE("a level's art lies under its cells, turns with them and is saved") {
    const ScratchFolder folder;
    folder.write("tiles.png", valueOf(app::encodePng({2, 1, {255, 0, 0, 0, 0, 255}})));
    HeadlessUi ui(sceneOf("SG"));
    ui.window().openFile(folder.write(
        "level.tmx",
        "<map width='2' height='1' tilewidth='1' tileheight='1'><tileset firstgid='1' "
        "tilewidth='1' tileheight='1'><image source='tiles.png'/><tile id='0' type='wall'/>"
        "</tileset><layer name='a'><data encoding='csv'>2,1</data></layer></map>"));
    ui.settle();
    const auto artAt = [&](FlatPoint point) {
        const LevelArt& art = ui.bench().scene().art;
        REQUIRE(art.bitmap);
        const Cell pixel = cellUnder(art.cellsToPixels(point));
        return packedColor(&art.bitmap->rgba.at(
            4 * (cellCount(art.bitmap->width, pixel.y) + static_cast<std::size_t>(pixel.x))));
    };
    CHECK(artAt({0.5, 0.5}) == 0x0000FF);
    CHECK(artAt({1.5, 0.5}) == 0xFF0000);
    ui.click("Art");
    ui.bench().reorient(Reorientation::Transpose);
    REQUIRE(ui.window().project().save(folder.path("scene.json")));
    ui.view().artShare = 0;
    ui.window().openFile(folder.path("scene.json"));
    CHECK(artAt({0.5, 1.5}) == 0xFF0000);
    CHECK(ui.view().artShare == Approx(0.5).epsilon(0.05));
}

TEST_SUITE_END();

} // namespace pathscope::test
