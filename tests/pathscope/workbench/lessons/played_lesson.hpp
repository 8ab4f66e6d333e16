#pragma once

#include "pathscope/grid/detail/grid_data.hpp"
#include "pathscope/workbench/detail/lessons/lessons.hpp"
#include "pathscope/workbench/detail/workbench.hpp"
#include "support/random_world.hpp"
#include "support/testing.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <thread>
#include <vector>

namespace pathscope::test {

/// Checks that the text has these numbers and no others, each rounded as the text rounds it.
inline void checkNumbers(std::string_view text, const std::vector<double>& numbers) {
    constexpr std::string_view kDigits = "0123456789";
    std::size_t count = 0;
    for (auto at = text.find_first_of(kDigits); at != std::string_view::npos; ++count) {
        std::string_view number = text.substr(at, text.find_first_not_of("0123456789.", at) - at);
        if (number.ends_with('.')) number.remove_suffix(1);
        const auto point = number.find('.');
        const int decimals =
            point == std::string_view::npos ? 0 : static_cast<int>(number.size() - point - 1);
        if (count < numbers.size())
            CHECK(formatNumber(numbers[count], decimals) == std::string(number));
        at = text.find_first_of(kDigits, at + number.size());
    }
    CHECK(count == numbers.size());
}

/// Plays a lesson as a user does, from caption to caption and then through its experiment. Its
/// figures are those of the step at which playing has stopped. Panes are numbered from 0.
class PlayedLesson {
public:
    explicit PlayedLesson(const Lesson& lesson) : bench_(lesson.make()) { diagnose(); }

    /// Checks the caption on show: that it has these words and numbers, and that what it claims
    /// holds. Then plays on to the next.
    void says(std::string_view words, const std::vector<double>& numbers,
              std::initializer_list<bool> claims) {
        const std::span<const Caption> captions = captionsOf(scene());
        REQUIRE(!isOver_);
        const Caption& caption = captions[captionIndexAt(captions, step())];
        const std::string text = caption.text;
        CAPTURE(text);
        CHECK(caption.step == step());
        CHECK(text.size() <= kLongestCaption);
        CHECK_CONTAINS(text, words);
        checkNumbers(text, numbers);
        for (const bool& holds : claims) CHECK_MESSAGE(holds, "claim ", &holds - claims.begin());
        CHECK(bench_.playback().isAtEnd() == (&caption == &captions.back()));
        if (&caption != &captions.back()) {
            bench_.play();
            while (bench_.playback().isPlaying()) bench_.advance(1);
        } else if (scene().lessonStage == LessonStage::Captions) {
            bench_.setLessonStage(LessonStage::Experiment);
            diagnose();
        } else {
            isOver_ = true;
        }
    }
    /// Whether every caption has been checked.
    bool isOver() const { return isOver_; }

    const Scene& scene() const { return bench_.scene(); }
    Step step() const { return bench_.playback().cursor(); }
    const Trace& trace(std::size_t pane) const { return bench_.runs()[pane].trace(); }
    const SearchOptions& options(std::size_t pane) const { return bench_.runs()[pane].options(); }
    const Diagnosis& truth(std::size_t pane) const { return *bench_.diagnoses().diagnosis(pane); }
    CellInfo cell(std::size_t pane, Cell cell) const {
        return trace(pane).inspect(cell, std::min(step(), trace(pane).steps()));
    }
    double straight() const { return options(0).movement.straight; }
    double diagonal() const { return options(0).movement.diagonal; }

    bool hasEnded(std::size_t pane) const { return bench_.runs()[pane].hasEnded(); }
    bool endsNow(std::size_t pane) const { return hasEnded(pane) && trace(pane).steps() == step(); }
    // A search that has yet to end has no path, and 0 for these figures.
    const Path& path(std::size_t pane) const { return bench_.runs()[pane].result().path; }
    double cost(std::size_t pane) const {
        return hasEnded(pane) ? bench_.runs()[pane].result().cost : 0;
    }
    double work(std::size_t pane) const {
        return hasEnded(pane) ? static_cast<double>(bench_.runs()[pane].result().expanded) : 0;
    }

    /// By the tests' own Dijkstra.
    bool isCheapest(std::size_t pane) const {
        return cost(pane) == Approx(worldShortestCost(scene(), scene().start, scene().goal));
    }
    bool overestimates(std::size_t pane) const {
        return truth(pane).heuristic.overestimatedCells > 0;
    }
    bool expandsOnlyItsPath(std::size_t pane) const {
        return work(pane) + 1 == static_cast<double>(path(pane).size());
    }
    bool isClosed(std::size_t pane, Cell at) const {
        return cell(pane, at).state == CellState::Closed;
    }
    bool guessesRight(std::size_t pane, Cell at) const {
        return truth(pane).estimateAt(at) == Approx(*truth(pane).remainingFrom(at));
    }
    bool isPlain(Cell at) const { return scene().grid.at(at) == Terrain{}; }
    bool staysOnPlainGround(std::size_t pane) const {
        return std::ranges::all_of(path(pane), [&](Cell at) { return isPlain(at); });
    }

    using CellTest = std::function<bool(Cell)>;
    static bool holdsIn(CellRect area, const CellTest& test) {
        bool holds = true;
        area.forEach([&](Cell at) { holds = holds && test(at); });
        return holds;
    }
    bool holdsEverywhere(const CellTest& test) const {
        return holdsIn(scene().grid.data().bounds(), test);
    }
    bool holdsForClosed(std::size_t pane, const CellTest& test) const {
        return holdsEverywhere([&](Cell at) { return !isClosed(pane, at) || test(at); });
    }
    /// Whether this step took the open cell that had the least of this number.
    bool tookLeast(std::size_t pane, double CellInfo::* number) const {
        const double taken = trace(pane).inspectTaken(step()).*number;
        return holdsEverywhere([&](Cell at) {
            const CellInfo before = trace(pane).inspect(at, step() - 1);
            return before.state != CellState::Open || before.*number >= taken;
        });
    }

private:
    void diagnose() {
        for (bench_.advance(0); bench_.isBusy(); bench_.advance(0)) std::this_thread::yield();
    }

    Workbench bench_;
    bool isOver_ = false;
};

} // namespace pathscope::test
