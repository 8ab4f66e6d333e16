#pragma once

#include <imgui.h>

#include <algorithm>

namespace pathscope::detail {

/// A position or size on the screen. ImVec2 has operators only in some hosts' builds.
struct Point {
    float x = 0;
    float y = 0;

    constexpr Point() = default;
    constexpr Point(float across, float down) : x(across), y(down) {}
    Point(ImVec2 vector) : x(vector.x), y(vector.y) {}
    operator ImVec2() const { return {x, y}; }

    friend constexpr bool operator==(Point, Point) = default;
    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Point operator*(Point a, float factor) { return {a.x * factor, a.y * factor}; }
    constexpr float lengthSquared() const { return x * x + y * y; }
};

struct Box {
    Point min;
    Point max;

    static constexpr Box at(Point corner, Point size) { return {corner, corner + size}; }
    static Box ofLastItem() { return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}; }

    constexpr Point size() const { return max - min; }
    constexpr Point center() const { return (min + max) * 0.5F; }
    constexpr Box grown(float by) const { return {min - Point{by, by}, max + Point{by, by}}; }
    constexpr bool contains(Point p) const {
        return p.x >= min.x && p.y >= min.y && p.x < max.x && p.y < max.y;
    }
    constexpr bool overlaps(Box other) const {
        return min.x <= other.max.x && min.y <= other.max.y && other.min.x <= max.x &&
               other.min.y <= max.y;
    }
};

template <class Number> constexpr float toFloat(Number number) {
    return static_cast<float>(number);
}

} // namespace pathscope::detail
