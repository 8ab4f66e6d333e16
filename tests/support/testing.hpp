#pragma once

#include "pathscope/grid/detail/text/cell_text.hpp"
#include "pathscope/grid/text_map.hpp"
#include "pathscope/search/detail/options/settings.hpp"
#include "pathscope/search/search.hpp"
#include "pathscope/workbench/detail/scene/scene.hpp"

#include <doctest/doctest.h>

#include <ostream>

namespace pathscope {

inline std::ostream& operator<<(std::ostream& out, Cell cell) {
    return out << detail::concat(cell);
}
inline std::ostream& operator<<(std::ostream& out, Status status) {
    return out << statusName(status);
}

} // namespace pathscope

namespace pathscope::test {

using namespace detail;
using doctest::Approx;

template <class T> T valueOf(Result<T> result) {
    REQUIRE_MESSAGE(static_cast<bool>(result), result.error().message);
    return *std::move(result);
}

template <class T> std::string errorOf(const Result<T>& result) {
    return result ? "no error" : result.error().message;
}

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

#define CHECK_CONTAINS(text, part)                                                                 \
    do {                                                                                           \
        const std::string whole = concat(text);                                                    \
        CHECK_MESSAGE(contains(whole, part), whole, "\nlacks: ", std::string(part));               \
    } while (false)

inline SearchOptions optionsOf(std::string_view flags) {
    return valueOf(withSettings({}, valueOf(parseFlags(flags))));
}

inline Scene sceneOf(std::string_view map, std::string_view flags = "") {
    TextMap text = valueOf(readTextMap(map));
    Scene scene;
    scene.grid = std::move(text.grid);
    scene.start = text.start.value_or(Cell{});
    scene.goal = text.goal.value_or(Cell{});
    scene.options = optionsOf(flags);
    return scene;
}

inline PreparedMap prepared(const Scene& scene) {
    return valueOf(PreparedMap::prepare(scene.grid, scene.options));
}

inline SearchResult solve(const Scene& scene) {
    Search search;
    search.start(prepared(scene), scene.start, scene.goal);
    search.finish();
    return search.result();
}

} // namespace pathscope::test
