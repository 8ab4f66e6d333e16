#pragma once

// What differs in drawing between Dear ImGui 1.86 and the newest version. The library has no other
// test of the version; the app keeps its own in imgui_backend_compat.hpp.

#include <imgui.h>

#include <span>

namespace pathscope::detail {

#if IMGUI_VERSION_NUM >= 19100
inline constexpr ImGuiSelectableFlags kKeepPopupsOpen = ImGuiSelectableFlags_NoAutoClosePopups;
#else
inline constexpr ImGuiSelectableFlags kKeepPopupsOpen = ImGuiSelectableFlags_DontClosePopups;
#endif

/// The size at which a font was added.
inline float nativeSize(const ImFont& font) {
#if IMGUI_VERSION_NUM >= 19200
    return font.LegacySize;
#else
    return font.FontSize;
#endif
}

/// Pushes a font. Null keeps the current one.
inline void pushFont(ImFont* font) {
#if IMGUI_VERSION_NUM >= 19200
    ImGui::PushFont(font, font != nullptr ? nativeSize(*font) : 0.0F);
#else
    ImGui::PushFont(font != nullptr ? font : ImGui::GetFont());
#endif
}

inline void strokeRect(ImDrawList& list, ImVec2 min, ImVec2 max, ImU32 color, float rounding,
                       float thickness) {
#if IMGUI_VERSION_NUM >= 19280
    list.AddRect(min, max, color, rounding, thickness);
#else
    list.AddRect(min, max, color, rounding, 0, thickness);
#endif
}

inline void strokeLine(ImDrawList& list, std::span<const ImVec2> points, ImU32 color,
                       float thickness) {
#if IMGUI_VERSION_NUM >= 19280
    list.AddPolyline(points.data(), static_cast<int>(points.size()), color, thickness);
#else
    list.AddPolyline(points.data(), static_cast<int>(points.size()), color, 0, thickness);
#endif
}

/// Whether a window can hold more than 65,536 vertices.
inline bool drawListsAreUnlimited() {
    return sizeof(ImDrawIdx) > 2 ||
           (ImGui::GetIO().BackendFlags & ImGuiBackendFlags_RendererHasVtxOffset) != 0;
}

/// Whether so many more vertices fit. Some room is kept for the marks that are drawn unchecked.
inline bool hasRoom(const ImDrawList& list, int vertices) {
    return drawListsAreUnlimited() || list.VtxBuffer.Size + vertices < 56'000;
}

inline bool isKeyPressed(int key) {
#if IMGUI_VERSION_NUM >= 18700
    return ImGui::IsKeyPressed(static_cast<ImGuiKey>(key), false);
#else
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false);
#endif
}

/// A child window with padding and no border.
inline bool beginPaddedChild(const char* id, ImVec2 size, ImGuiWindowFlags flags = 0) {
#if IMGUI_VERSION_NUM >= 19000
    return ImGui::BeginChild(id, size, ImGuiChildFlags_AlwaysUseWindowPadding, flags);
#else
    return ImGui::BeginChild(id, size, false, flags | ImGuiWindowFlags_AlwaysUseWindowPadding);
#endif
}

} // namespace pathscope::detail
