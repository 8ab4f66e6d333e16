#include "pathscope/base/detail/web/coroutine.hpp"

#include <utility>

// src/app/web/coroutines.js supplies the first two, and calls the third.
extern "C" {
/// Returns the stack pointer at which the coroutine paused. `locals` is null the first time.
void* page_resume(void* coroutine, void* stackPointer, void* locals);
void page_pause(void* locals);
void pathscope_enter(void* coroutine) {
    static_cast<pathscope::detail::Coroutine*>(coroutine)->enter();
}
}

namespace pathscope::detail {

// The memory is not zeroed, since a task is started at every edit.
Coroutine::Coroutine(std::function<void()> body)
    : body_(std::move(body)), memory_(new Memory),
      stackPointer_(memory_->stack.data() + memory_->stack.size()),
      freeLocals_{memory_->savedLocals.data(),
                  memory_->savedLocals.data() + memory_->savedLocals.size()} {}

void Coroutine::resume() {
    if (hasEnded_) return;
    stackPointer_ =
        page_resume(this, stackPointer_,
                    std::exchange(isPaused_, false) ? static_cast<void*>(&freeLocals_) : nullptr);
}

void Coroutine::pause() {
    isPaused_ = true;
    page_pause(static_cast<void*>(&freeLocals_));
}

void Coroutine::enter() {
    body_();
    hasEnded_ = true;
}

} // namespace pathscope::detail
