#pragma once

#include <cstdlib>
#include <memory>
#include <type_traits>
#include <vector>

namespace pathscope::detail {

/// Asks the system for large pages under this memory, where it has them and the block is large.
void preferLargePages(void* memory, std::size_t bytes);

/// Makes room in an empty vector, all of which will be used.
template <class T> void reserveLarge(std::vector<T>& items, std::size_t count) {
    items.reserve(count);
    preferLargePages(items.data(), count * sizeof(T));
}

/// An array that starts as zeros, for data kept per cell. calloc takes untouched pages from the
/// system, so a short search on a huge map pays only for the part that it visits.
template <class T> class ZeroedArray {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    /// Replaces the items with `count` zeros. Returns false, leaving the array empty, if memory
    /// runs out.
    bool assign(std::size_t count) {
        items_.reset();
        if (count > 0) items_.reset(static_cast<T*>(std::calloc(count, sizeof(T))));
        size_ = items_ ? count : 0;
        return size_ == count;
    }

    /// Says that most of the array will be used. Large pages then spare the processor many lookups.
    void expectWholeUse() { preferLargePages(data(), bytes()); }

    std::size_t size() const { return size_; }
    std::size_t bytes() const { return size_ * sizeof(T); }
    T* data() { return items_.get(); }
    const T* data() const { return items_.get(); }
    T& operator[](std::size_t index) { return items_.get()[index]; }
    const T& operator[](std::size_t index) const { return items_.get()[index]; }

private:
    struct Free {
        void operator()(T* items) const { std::free(items); }
    };
    std::unique_ptr<T, Free> items_;
    std::size_t size_ = 0;
};

} // namespace pathscope::detail
