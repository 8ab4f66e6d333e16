#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>

namespace pathscope {

/// The id of a graph's node as an argument: text or an integer. It only views the text, so it is
/// not for keeping.
class NodeName {
public:
    template <std::convertible_to<std::string_view> Text>
    constexpr NodeName(const Text& id) : text_(id) {}
    template <std::integral Number>
    constexpr NodeName(Number id) : number_(static_cast<long long>(id)) {}

    /// The id as GraphNode::id has it.
    std::string id() const { return number_ ? std::to_string(*number_) : std::string(text_); }

private:
    std::string_view text_;
    std::optional<long long> number_;
};

} // namespace pathscope
