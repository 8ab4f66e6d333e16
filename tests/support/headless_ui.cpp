#include "support/headless_ui.hpp"

#include "app/window/platform/fonts.hpp"

#include <thread>

namespace pathscope::test {

namespace {

app::Document documentFor(Scene scene) {
    app::Document document;
    document.scene = std::move(scene);
    return document;
}

} // namespace

HeadlessUi::HeadlessUi(Scene scene, Point size, float scale)
    : window_(documentFor(std::move(scene))) {
    if (ImGui::GetCurrentContext() == nullptr) context_ = ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    window_.ui().probe = &probe_;
    resize(size, scale);
}

void HeadlessUi::resize(Point size, float scale) {
    ImGui::GetIO().DisplaySize = size;
    if (std::exchange(scale_, scale) != scale) {
        window_.ui().theme.fonts = app::loadFonts(scale);
        ImGui::GetIO().Fonts->Build();
    }
    settle();
}

HeadlessUi::~HeadlessUi() {
    if (context_ != nullptr) ImGui::DestroyContext(context_);
}

void HeadlessUi::visitItems(std::function<void(std::string_view)> onItem) {
    probe_.onItem = std::move(onItem);
    frames(1);
    probe_.onItem = nullptr;
}

void HeadlessUi::frames(int count) {
    for (int frame = 0; frame < count; ++frame) {
        ImGui::GetIO().DeltaTime = 1.0F / 60;
        ImGui::NewFrame();
        if (const auto key = std::exchange(key_, {})) app::handleKey(window_, *key);
        window_.runFrame(renderer_);
        ImGui::Render();
    }
}

void HeadlessUi::settle() {
    for (frames(1); window_.view().needsAnotherFrame(); frames(1)) std::this_thread::yield();
    frames(2);
}

Box HeadlessUi::box(std::string_view control) const {
    const auto found = probe_.controls.find(control);
    REQUIRE_MESSAGE(found != probe_.controls.end(), "no control named ", std::string(control),
                    " beside\n", probe_.text);
    return found->second;
}

void HeadlessUi::moveTo(Point point) {
    ImGui::GetIO().MousePos = point;
    frames(1);
}

void HeadlessUi::drag(Point from, Point to, int button) {
    moveTo(from);
    ImGui::GetIO().MouseDown[button] = true;
    frames(1);
    moveTo(to);
    ImGui::GetIO().MouseDown[button] = false;
    frames(2);
    // So that no test depends on how soon a worker finishes.
    while (bench().diagnoses().isBusy() || bench().searches().isBusy()) frames(1);
    frames(2);
}

void HeadlessUi::tap(std::string_view control) {
    const auto isInView = [&] {
        bool isShown = false;
        visitItems([&](std::string_view name) {
            const Box clip{ImGui::GetWindowDrawList()->GetClipRectMin(),
                           ImGui::GetWindowDrawList()->GetClipRectMax()};
            isShown = isShown || (name == control && clip.contains(Box::ofLastItem().center()));
        });
        return isShown;
    };
    const Point screen = ImGui::GetIO().DisplaySize;
    const Point grip{0.8F * screen.x, 0.6F * screen.y};
    for (int drags = 0; drags < 20 && !isInView(); ++drags) drag(grip, grip - Point{0, 60});
    click(control);
}

void HeadlessUi::choose(std::string_view list, std::string_view choice) {
    click(list);
    click(concat(list, '/', choice));
}

void HeadlessUi::type(std::string_view field, const char* text) {
    click(field);
    ImGui::GetIO().AddInputCharactersUTF8(text);
    frames(2);
}

void HeadlessUi::press(int key, int modifiers) {
    key_ = {key, modifiers};
    frames(1);
}

void HeadlessUi::escape() {
    ImGuiIO& io = ImGui::GetIO();
    io.KeyMap[ImGuiKey_Escape] = 1;
    for (const bool isDown : {true, false}) {
        io.KeysDown[1] = isDown;
        frames(1);
    }
}

Color HeadlessUi::colorOf(Cell cell, std::size_t pane) const {
    const auto& frame = renderer_.frames[pane];
    if (!frame) return {};
    const Texel texel =
        frame->picture.read(frame->level, {cell.x >> frame->level, cell.y >> frame->level});
    return frame->shading.colorOf(texel.fixed, texel.value);
}

} // namespace pathscope::test
