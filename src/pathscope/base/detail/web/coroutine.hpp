#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory>

namespace pathscope::detail {

/// A function with a stack of its own, which can pause at any depth and be resumed later.
///
/// WebAssembly cannot switch stacks. The build runs Binaryen's Asyncify over the module, which lets
/// functions save their locals and return, and later run back down to where they were.
class Coroutine {
public:
    explicit Coroutine(std::function<void()> body);
    Coroutine(const Coroutine&) = delete;
    Coroutine& operator=(const Coroutine&) = delete;
    ~Coroutine() = default;

    /// Runs the body until it pauses or returns.
    void resume();
    /// Only the body may call this. It returns at the next resume().
    void pause();
    bool hasEnded() const { return hasEnded_; }

    /// The page calls this on the coroutine's stack.
    void enter();

private:
    struct Memory {
        alignas(16) std::array<std::byte, std::size_t{1} << 20U> stack;
        std::array<std::byte, std::size_t{1} << 18U> savedLocals;
    };

    std::function<void()> body_;
    std::unique_ptr<Memory> memory_;
    void* stackPointer_;
    /// The free part of `savedLocals`, in the form that Asyncify reads and updates.
    std::array<std::byte*, 2> freeLocals_;
    bool isPaused_ = false;
    bool hasEnded_ = false;
};

} // namespace pathscope::detail
