#pragma once

#include <array>
#include <memory>
#include <vector>

namespace pathscope::detail {

/// An append-only array stored in blocks of a fixed size. Growing never copies items or doubles the
/// capacity, so recording a gigabyte of events neither stalls a frame nor overshoots the memory
/// budget. clear() keeps the blocks for reuse.
template <class T> class BlockArray {
public:
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    std::size_t bytesUsed() const { return size_ * sizeof(T); }
    T& operator[](std::size_t index) { return (*blocks_[index / kBlockSize])[index % kBlockSize]; }
    const T& operator[](std::size_t index) const {
        return (*blocks_[index / kBlockSize])[index % kBlockSize];
    }

    void push(const T& item) {
        if (size_ % kBlockSize == 0) [[unlikely]]
            enterNextBlock();
        current_[size_++ % kBlockSize] = item;
    }
    void clear() { size_ = 0; }

private:
    static constexpr std::size_t kBlockSize = 4096;
    using Block = std::array<T, kBlockSize>;

    void enterNextBlock() {
        if (size_ / kBlockSize == blocks_.size()) blocks_.emplace_back(new Block);
        current_ = blocks_[size_ / kBlockSize]->data();
    }

    std::vector<std::unique_ptr<Block>> blocks_;
    T* current_ = nullptr;
    std::size_t size_ = 0;
};

} // namespace pathscope::detail
