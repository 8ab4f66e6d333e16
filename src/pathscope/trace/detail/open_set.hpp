#pragma once

#include "pathscope/trace/detail/trace.hpp"

namespace pathscope::detail {

/// The open list at a step of a trace, in the order in which it will be taken. Moving forward
/// only merges in what is new.
class OpenSet {
public:
    void moveTo(const Trace& trace, Step step);

    std::size_t size() const { return entries_.size(); }
    OpenId operator[](std::size_t position) const { return entries_[position].id; }

private:
    struct Entry {
        double f;
        double rank;
        std::uint32_t age;
        OpenId id;

        friend auto operator<=>(const Entry&, const Entry&) = default;
    };

    std::vector<Entry> entries_;
    const Trace* trace_ = nullptr;
    std::uint64_t generation_ = 0;
    Step step_ = 0;
    OpenId scanned_ = 0;
};

} // namespace pathscope::detail
