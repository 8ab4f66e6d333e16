#pragma once

#include "app/window/project/loader.hpp"
#include "app/window/project/project.hpp"
#include "pathscope/grid/detail/editing/generators.hpp"

#include <functional>

namespace pathscope::app {

/// A question with a few answers. Esc gives none.
class QuestionDialog {
public:
    struct Answer {
        const char* label;
        const char* help;
        /// A GLFW key that gives this answer, or 0.
        int key;
        std::function<void()> act;
    };

    /// The first answer is the suggested one.
    void ask(std::string title, std::string text, std::vector<Answer> answers,
             std::function<void()> unanswered = {});
    void press(int key) { key_ = key; }
    /// The answer is acted on between frames.
    void draw(Ui& ui);

private:
    std::string title_;
    std::string text_;
    std::vector<Answer> answers_;
    std::function<void()> unanswered_;
    int key_ = 0;
    bool opening_ = false;
};

/// Shows a reading that takes a while, with a button to cancel it.
void drawLoadingDialog(Ui& ui, Loader& loader);

/// Asks for the size and the world of an empty map.
class NewMapDialog {
public:
    void open() { opening_ = true; }
    /// Returns the scene once the user has asked for it.
    std::optional<Scene> draw(Ui& ui);

private:
    bool opening_ = false;
    std::size_t world_ = 0;
    int width_ = 20;
    int height_ = 14;
};

/// Resizes the map, or replaces it with a generated one.
class MapDialog {
public:
    void open(const Grid& grid, bool generates);
    void draw(Ui& ui);

private:
    bool generates_ = false;
    bool opening_ = false;
    Generator generator_ = Generator::Rooms;
    int width_ = 1;
    int height_ = 1;
    int seed_ = 1;
};

} // namespace pathscope::app
