#pragma once

// The tests in this folder make threads share the library's data, for ThreadSanitizer to watch.

#include "pathscope/grid/detail/editing/generators.hpp"
#include "support/testing.hpp"

#include <atomic>
#include <cstddef>
#include <thread>
#include <vector>

namespace pathscope::test {

inline constexpr unsigned kThreadCount = 4;
/// On a map of this size, a job under ThreadSanitizer outlasts the frame that starts it.
inline constexpr int kMapSide = 96;

/// Makes a scene with a long query across a map of rooms.
inline Scene sceneOfRooms(std::string_view flags = "") {
    Scene scene;
    scene.grid = valueOf(generate(Generator::Rooms, kMapSide, kMapSide, 1));
    scene.options = optionsOf(flags);
    const Query query = suggestQuery(scene.grid.data(), scene.options.movement);
    scene.start = query.start;
    scene.goal = query.goal;
    return scene;
}

/// Calls `work` with each thread's index on threads that start together, and waits for them.
template <class Work> void runOnThreads(const Work& work) {
    // Not std::latch: in MinGW's libstdc++ 12 it can lose a wake-up, and then waits forever.
    std::atomic<unsigned> started = 0;
    std::vector<std::jthread> threads;
    threads.reserve(kThreadCount);
    for (std::size_t index = 0; index < kThreadCount; ++index)
        threads.emplace_back([&started, &work, index] {
            ++started;
            while (started < kThreadCount) std::this_thread::yield();
            work(index);
        });
}

} // namespace pathscope::test
