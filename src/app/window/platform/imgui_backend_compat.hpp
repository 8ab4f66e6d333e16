// What differs between versions of Dear ImGui in feeding input and driving the backends, which only
// the app does. The differences in drawing are in the overlay's imgui_compat.hpp.
#pragma once

#include <algorithm>
#include <imgui.h>
#include <imgui_impl_opengl3.h>
#include <span>

namespace pathscope::app {

/// Tells ImGui where the pointer is and which buttons are down.
inline void setMouseState(ImVec2 position, std::span<const bool> buttons) {
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18700
    io.AddMousePosEvent(position.x, position.y);
    for (std::size_t button = 0; button < buttons.size(); ++button)
        io.AddMouseButtonEvent(static_cast<int>(button), buttons[button]);
#else
    io.MousePos = position;
    std::ranges::copy(buttons, io.MouseDown);
#endif
}

/// Call between frames, after the fonts have changed. From 1.92 on, the backend notices by itself.
inline void uploadFontTexture() {
#if IMGUI_VERSION_NUM < 19200
    // Only the texture is made again: 1.86 forgets that its buffers are empty once they have been
    // destroyed.
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

} // namespace pathscope::app
