#pragma once

// How a recorder reads a game's own places and paths.

#include "pathscope/grid/cell.hpp"
#include "pathscope/grid/graph.hpp"
#include "pathscope/grid/node_name.hpp"
#include <concepts>
#include <iterator>
#include <tuple>
#include <variant>

namespace pathscope {

/// A place as an argument: a Cell, a GraphPoint in the game's units, or an id. It only views the
/// text of an id, so it is not for keeping.
struct SearchPlace {
    template <std::convertible_to<NodeName> Id> SearchPlace(const Id& id) : value(NodeName(id)) {}
    // Braces never match a template, so {3, 4} still means a Cell to the calls that take one.
    template <std::same_as<Cell> C> SearchPlace(C cell) : value(cell) {}
    template <std::same_as<GraphPoint> P> SearchPlace(P point) : value(point) {}

    std::variant<Cell, GraphPoint, NodeName> value;
};

namespace detail {

template <class... Numbers> GraphPoint pointFrom(Numbers... numbers) {
    return {static_cast<double>(numbers)...};
}

/// Reads a place of the game's own type. A function `pathscopePoint` beside that type comes first.
template <class Place> SearchPlace searchPlaceOf(const Place& place) {
    if constexpr (requires { pathscopePoint(place); }) {
        return searchPlaceOf(pathscopePoint(place));
    } else if constexpr (std::convertible_to<const Place&, SearchPlace>) {
        return place;
    } else if constexpr (requires { pointFrom(place.x, place.y, place.z); }) {
        return pointFrom(place.x, place.y, place.z);
    } else if constexpr (requires { pointFrom(place.x, place.y); }) {
        return pointFrom(place.x, place.y);
    } else if constexpr (requires { pointFrom(place.X, place.Y); }) {
        return pointFrom(place.X, place.Y);
    } else if constexpr (requires { *place; }) {
        return searchPlaceOf(*place);
    } else {
        return std::apply([](auto... numbers) { return pointFrom(numbers...); }, place);
    }
}

/// Calls `visit` with each place of the path that a function gave: its result, what its result
/// points to, or its last argument if the result only says whether it succeeded. Returns whether
/// there was a list, even an empty one.
template <class Visit, class Result, class... Arguments>
bool visitReturnedPath(const Visit& visit, const Result& result, const Arguments&... arguments) {
    if constexpr (requires { std::begin(result); }) {
        for (const auto& place : result) visit(searchPlaceOf(place));
        return true;
    } else if constexpr (requires { *result; }) {
        return result && visitReturnedPath(visit, *result);
    } else {
        static_assert(std::same_as<Result, bool> && sizeof...(Arguments) > 0,
                      "Return a path, or fill the last argument with it and return a bool.");
        return result &&
               visitReturnedPath(visit, std::get<sizeof...(Arguments) - 1>(std::tie(arguments...)));
    }
}

} // namespace detail

} // namespace pathscope
