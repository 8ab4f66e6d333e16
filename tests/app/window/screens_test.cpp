// Every screen of the window, at the sizes of a phone, a laptop and a projector.

#include "app/window/platform/fonts.hpp"
#include "app/window/platform/imgui_backend_compat.hpp"
#include "app/window/platform/platform.hpp"
#include "pathscope/gl/detail/shader_renderer.hpp"
#include "support/headless_ui.hpp"
#include "support/program.hpp"

#include <GLFW/glfw3.h>
#include <imgui_internal.h>

#include <cstdlib>

namespace pathscope::test {

namespace {

struct Screen {
    const char* name;
    const char* scene;
    /// What to do there, with commas between: see act().
    const char* acts;
    bool isSlide = false;
};

constexpr std::array<Screen, 49> kScreens = {{
    {"opening", "yard", "start card,finish"},
    {"start-card", "yard", "start card,Sheet/Start here"},
    {"paused", "yard", "step"},
    {"paused-light", "yard", "light,step"},
    {"options", "yard", "step,Sheet/Options"},
    {"more-options", "yard", "Sheet/Options,World,More rules"},
    {"heuristics", "yard", "step,Heuristic"},
    {"finding", "yard", "Heuristic,Heuristic/Manhattan,finish"},
    {"verdict", "yard", "Heuristic,Heuristic/Manhattan,finish,Sheet/Inspector"},
    {"tab-step", "yard", "step,Sheet/Inspector"},
    {"tab-cell", "yard", "step,cell,Sheet/Inspector"},
    {"tab-path", "yard", "finish,Sheet/Inspector,Tab,Tab/Path"},
    {"tab-work", "yard", "finish,Sheet/Inspector,Tab,Tab/Work"},
    {"tab-breakpoints", "yard", "Sheet/Inspector,Tab,Tab/Breakpoints"},
    {"comparison", "yard", "compare,finish"},
    {"tab-compare", "yard", "compare,finish,Sheet/Inspector,Tab,Tab/Compare"},
    {"tuning", "keep", "tune"},
    {"tree", "yard", "step,tree"},
    {"terrain-tool", "yard", "terrain"},
    {"link-tool", "yard", "link"},
    {"tile-question", "example-level", "tile question"},
    {"error", "yard", "error"},
    {"tiles", "example-level", "finish,Sheet/Options"},
    {"hexes", "hexes", "finish"},
    {"graph", "waypoints", "finish"},
    {"navmesh", "navmesh", "finish"},
    {"lesson", "basics", "Next"},
    {"lesson-panes", "three-searches", "light,finish"},
    {"lesson-experiment", "jps", "finish,Try it"},
    {"lesson-changed", "basics", "edit"},
    {"presenting", "basics", "Next", true},
    {"presenting-panes", "three-searches", "light,finish", true},
    {"trace", "example-audit", "finish,Sheet/Inspector"},
    {"replay", "example-session", "Close,Sheet/Findings"},
    {"replay-tour", "example-session", "Next,Next"},
    {"replay-map", "example-session", "light,Close,Next finding"},
    {"replay-unit", "example-session", "Next finding,Sheet/Unit"},
    {"replay-lanes", "example-session", "Sheet/Searches"},
    {"replay-table", "example-session", "Sheet/Searches,Searches"},
    {"menu", "yard", "Menu,Menu/View"},
    {"new-map", "yard", "Menu,Menu/File,New..."},
    {"save", "yard", "Menu,Menu/File,Save as..."},
    {"question", "yard", "edit,quit"},
    {"generate", "yard", "Menu,Menu/Edit,Generate..."},
    {"record", "yard", "record"},
    {"gallery", "yard", "gallery"},
    {"check", "yard", "check"},
    {"check-log", "yard", "browser,check"},
    {"keys", "yard", "keys"},
}};

constexpr std::array<Point, 4> kScreenSizes = {{{390, 720}, {720, 390}, {1280, 720}, {1920, 1080}}};

/// Does one of a few things that are named in small letters, or else clicks a control.
void act(HeadlessUi& ui, std::string_view name) {
    app::MainWindow& window = ui.window();
    Workbench& bench = ui.bench();
    const std::map<std::string_view, std::function<void()>> acts = {
        {"", [] {}},
        {"start card", [&] { window.showStartCard(); }},
        {"finish", [&] { bench.playback().finish(); }},
        {"step", [&] { bench.playback().seek(25); }},
        {"light", [&] { window.setPreferences({true, 1}); }},
        {"cell", [&] { ui.click(ui.centerOf({6, 4})); }},
        {"compare", [&] { REQUIRE(bench.setComparisons({{{"algorithm", "dijkstra"}}})); }},
        {"tune",
         [&] {
             ui.view().showsTuning = true;
             ui.view().randomQueries = 3;
             window.ui().startTuning();
         }},
        {"tree", [&] { ui.view().showsTree = true; }},
        {"terrain", [&] { ui.view().tool = Tool::Ground; }},
        {"link",
         [&] {
             ui.view().tool = Tool::Edges;
             ui.view().edgeTool = EdgeTool::Link;
         }},
        {"tile question", [&] { ui.view().asksForTiles = true; }},
        {"error", [&] { window.openFile("a level that is not there.txt"); }},
        {"edit", [&] { bench.paint({CellRect::around({0, 0})}, Terrain::wall()); }},
        {"quit", [&] { window.quit(); }},
        {"gallery", [&] { window.showGallery(); }},
        {"record", [&] { window.showRecorders(); }},
        {"browser", [&] { window.system.runsPrograms = false; }},
        {"check", [&] { window.showCheck(); }},
        {"keys", [&] { window.showKeys(); }}};
    if (const auto known = acts.find(name); known != acts.end())
        known->second();
    else if (window.ui().isCompact() ||
             (name != "Menu" && name != "Tab" && !name.starts_with("Sheet/")))
        ui.tap(name);
    ui.settle();
}

void goTo(HeadlessUi& ui, const Screen& screen) {
    ui.window().system.runsPrograms = true;
    ui.window().openBuiltIn(screen.scene);
    ui.settle();
    ui.view().isPresenting = screen.isSlide;
    ui.settle();
    for (const std::string_view name : split(screen.acts, ",")) act(ui, name);
    ui.moveTo({-FLT_MAX, -FLT_MAX});
    ui.settle();
}

/// A control or a text, as Dear ImGui placed it.
struct Item {
    std::string name;
    Box box;
    /// The part that its window shows.
    Box visible;
    bool isControl;
    bool scrollsAcross;
    bool scrollsDown;
};

/// The items that can be reached, which are those of the topmost dialog or list if one is open.
std::vector<Item> itemsOf(HeadlessUi& ui) {
    std::vector<Item> items;
    ui.visitItems([&](std::string_view name) {
        const ImGuiContext& context = *ImGui::GetCurrentContext();
        const ImGuiWindow* window = context.CurrentWindow;
        if (window->SkipItems || (!context.OpenPopupStack.empty() &&
                                  context.OpenPopupStack.back().Window != window->RootWindow))
            return;
        ImRect visible = context.LastItemData.Rect;
        visible.ClipWithFull(window->OuterRectClipped);
        // A table's rows pass under its titles.
        if (context.CurrentTable != nullptr)
            visible.Min.y = std::clamp(window->ClipRect.Min.y, visible.Min.y, visible.Max.y);
        Item item{std::string(name),
                  Box::ofLastItem(),
                  {visible.Min, visible.Max},
                  context.LastItemData.ID != 0,
                  false,
                  false};
        for (; window != nullptr; window = window->ParentWindow) {
            if ((window->Flags & ImGuiWindowFlags_NoScrollWithMouse) != 0) continue;
            item.scrollsAcross = item.scrollsAcross || window->ScrollbarX;
            item.scrollsDown = item.scrollsDown || window->ScrollMax.y > 0;
        }
        // An item may be reported under several names.
        if (items.empty() || items.back().box.min != item.box.min) items.push_back(item);
    });
    return items;
}

void checkItems(const std::vector<Item>& items, bool isPhone) {
    // The rows of a list reach into the gaps around them.
    constexpr float kSlack = 4;
    for (const Item& item : items) {
        INFO(item.name);
        const Point size = item.box.size();
        const Point shown = item.visible.size();
        if (!item.scrollsAcross) CHECK(shown.x >= size.x - 2 * kSlack);
        if (!item.scrollsDown) CHECK(shown.y >= size.y - kSlack);
        if (!item.isControl) continue;
        if (isPhone) CHECK(std::min(size.x, size.y) >= 44);
        for (const Item& other : std::span(items.data(), &item)) {
            const Point low{std::max(item.visible.min.x, other.visible.min.x),
                            std::max(item.visible.min.y, other.visible.min.y)};
            const Point high{std::min(item.visible.max.x, other.visible.max.x),
                             std::min(item.visible.max.y, other.visible.max.y)};
            if (other.isControl && std::min(high.x - low.x, high.y - low.y) > kSlack)
                FAIL_CHECK("it overlaps ", other.name);
        }
    }
}

} // namespace

TEST_CASE("on no screen is anything cut off, overlapping, or too small for a phone" *
          doctest::test_suite("overlay")) {
    for (const Screen& screen : kScreens) {
        HeadlessUi ui(sceneOf("SG"), kScreenSizes[0], 1.125F);
        goTo(ui, screen);
        for (const Point size : kScreenSizes) {
            INFO(concat(screen.name, " at ", size.x, 'x', size.y));
            ui.resize(size, app::scaleForScreen(size, 1, 1, screen.isSlide));
            const std::vector<Item> items = itemsOf(ui);
            CHECK(items.size() >= 4);
            checkItems(items, std::min(size.x, size.y) == 390);
        }
    }
}

// tests/screens.sh runs this.
TEST_CASE("pictures of every screen" * doctest::test_suite("pictures") * doctest::skip()) {
    const char* wanted = std::getenv("PATHSCOPE_SCREENS");
    for (const Point points : kScreenSizes) {
        const float density = std::min(points.x, points.y) == 390 ? 2 : 1;
        const Point size = points * density;
        for (const Screen& screen : kScreens) {
            const std::string name = concat(points.x, 'x', points.y, '-', screen.name, ".png");
            if (wanted != nullptr && !contains(name, wanted)) continue;
            const auto platform = valueOf(app::Platform::open(
                app::WindowSize{static_cast<int>(size.x), static_cast<int>(size.y)}));
            const auto renderer = valueOf(ShaderRenderer::create());
            HeadlessUi ui(sceneOf("SG"), size,
                          app::scaleForScreen(size, density, 1, screen.isSlide));
            app::adoptNewFonts();
            goTo(ui, screen);
            ImGui::NewFrame();
            ui.window().runFrame(*renderer);
            platform->render(ui.window().ui().colors().panel);
            CHECK(app::savePng(name, platform->capture()));
        }
    }
}

} // namespace pathscope::test
