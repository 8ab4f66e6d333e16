// What differs between versions of Dear ImGui in feeding input and driving the backends, which only
// the app does. The differences in drawing are in the overlay's imgui_compat.hpp.
#pragma once

#include <algorithm>
#include <imgui.h>
#include <imgui_impl_opengl3.h>
#include <span>

namespace pathscope::app {

/// Call only when a button changes. On macOS, ImGui turns a Ctrl+click into a right click, and
/// would take each report of "left down, right up" for another.
inline void setMouseButton([[maybe_unused]] int button, [[maybe_unused]] bool isDown) {
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().AddMouseButtonEvent(button, isDown);
#endif
}

/// Call in every frame. Before 1.87, the backend overwrites the buttons too.
inline void setMouseState(ImVec2 position, [[maybe_unused]] std::span<const bool> buttons) {
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18700
    io.AddMousePosEvent(position.x, position.y);
#else
    io.MousePos = position;
    std::ranges::copy(buttons, io.MouseDown);
#endif
}

/// These four stand in for a backend where there is none.
inline void addMouseWheel(double x, double y) {
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18700
    io.AddMouseWheelEvent(static_cast<float>(x), static_cast<float>(y));
#else
    io.MouseWheelH += static_cast<float>(x);
    io.MouseWheel += static_cast<float>(y);
#endif
}

inline void setKeyState(ImGuiKey key, bool isDown) {
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18700
    io.AddKeyEvent(key, isDown);
#else
    io.KeyMap[key] = key;
    io.KeysDown[key] = isDown;
#endif
}

inline void setModifierState(bool ctrl, bool shift, bool alt) {
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18900
    io.AddKeyEvent(ImGuiMod_Ctrl, ctrl);
    io.AddKeyEvent(ImGuiMod_Shift, shift);
    io.AddKeyEvent(ImGuiMod_Alt, alt);
#else
    io.KeyCtrl = ctrl;
    io.KeyShift = shift;
    io.KeyAlt = alt;
#endif
}

inline void setClipboardFunctions(const char* (*get)(), void (*set)(const char*)) {
    static const auto kGet = get;
    static const auto kSet = set;
#if IMGUI_VERSION_NUM >= 19110
    ImGuiPlatformIO& io = ImGui::GetPlatformIO();
    io.Platform_GetClipboardTextFn = [](ImGuiContext* /*context*/) { return kGet(); };
    io.Platform_SetClipboardTextFn = [](ImGuiContext* /*context*/, const char* text) {
        kSet(text);
    };
#else
    ImGuiIO& io = ImGui::GetIO();
    io.GetClipboardTextFn = [](void* /*data*/) { return kGet(); };
    io.SetClipboardTextFn = [](void* /*data*/, const char* text) { kSet(text); };
#endif
}

/// Call between frames, after the fonts have changed.
inline void adoptNewFonts() {
#if IMGUI_VERSION_NUM >= 19200
    // ImGui takes the size of the default font only while this is 0. The backend sees to the
    // texture.
    ImGui::GetStyle().FontSizeBase = 0;
#else
    // Only the texture is made again: 1.86 forgets that its buffers are empty once they have been
    // destroyed.
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

} // namespace pathscope::app
