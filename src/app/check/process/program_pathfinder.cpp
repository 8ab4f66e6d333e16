#include "app/check/process/program_pathfinder.hpp"

#include "app/formats/system/file_path.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <filesystem>
#include <utility>

namespace pathscope::app {

namespace {

constexpr std::string_view kFlushAdvice =
    "End the path line with a line break and flush it, before reading the next query.";

/// The last few whole lines, with nothing in them that could steer a terminal.
std::string lastLinesOf(std::string text) {
    constexpr std::ptrdiff_t kMostLines = 8;
    std::ranges::replace_if(
        text, [](unsigned char c) { return (c < ' ' && c != '\n') || c == 0x7F; }, ' ');
    std::vector<std::string_view> lines;
    for (const std::string_view line : split(text, "\n"))
        if (!trim(line).empty()) lines.push_back(line.substr(0, line.find_last_not_of(' ') + 1));
    lines.erase(lines.begin(), lines.end() - std::min(std::ssize(lines), kMostLines));
    return join(lines, "\n");
}

std::string hintOnStarting(const std::string& program) {
    std::error_code ignored;
    if (std::filesystem::is_regular_file(FilePath(program), ignored))
        return "; put its interpreter before a script, and ./ before a program in this folder";
    if (program.find(' ') != std::string::npos)
        return "; no shell reads the command, so leave out any quotes around the whole of it";
    return {};
}

} // namespace

void ProgramPathfinder::restart() {
    child_.reset();
    output_.clear();
    isWarm_ = false;
}

ProgramPathfinder::Seconds ProgramPathfinder::patienceFor(Wait wait) const {
    constexpr Seconds kFirstStart{5};
    constexpr Seconds kShortestWait{0.15};
    if (!hasEverAnswered_) return timeout_ + (firstMishaps_ == 0 ? kFirstStart : Seconds{});
    const Seconds start = isWarm_ ? Seconds{} : 2 * slowestStart_;
    return start +
           (wait == Wait::Full ? timeout_ : std::min(timeout_, kShortestWait + 4 * slowestAnswer_));
}

/// Returns nothing if the time is up first.
std::optional<Answer> ProgramPathfinder::listen(AnswerReader& reader, Seconds patience,
                                                std::size_t mostBytes) {
    constexpr std::size_t kBytesKept = 2000;
    const auto deadline = std::chrono::steady_clock::now() + patience;
    for (std::size_t bytes = 0; bytes <= mostBytes;) {
        if (std::chrono::steady_clock::now() > deadline || progress_.isCanceled())
            return std::nullopt;
        const ChildOutput read = child_->exchange(std::chrono::milliseconds(20));
        bytes += read.output.size();
        output_ += read.ending ? "\n" : read.output;
        lastOutput_ += read.output;
        lastOutput_.erase(0, lastOutput_.size() - std::min(lastOutput_.size(), kBytesKept));
        errors_ += read.errors;
        errors_.erase(0, errors_.size() - std::min(errors_.size(), kBytesKept));
        if (auto answer = reader.read(output_)) return answer;
        if (!read.ending) continue;
        hasLeft_ = isWarm_ && read.endedWell;
        return Answer{reader.unfinished(), Mishap::Crashed,
                      concat("It ended with ", *read.ending, " before it wrote a path line.")};
    }
    return Answer{reader.unfinished(), Mishap::Hung,
                  concat("It wrote more than the limit of ", formatBytes(mostBytes),
                         " without a path line.")};
}

Answer ProgramPathfinder::timedOut(const Question& question, AnswerReader& reader, Wait wait) {
    constexpr std::size_t kMostLateBytes = 1U << 20U;
    const Seconds waited = hasEverAnswered_ ? timeout_ : patienceFor(wait);
    Answer answer{reader.unfinished(), Mishap::Hung,
                  concat("It wrote no path line in ", waited.count(), " s.")};
    // A program that only holds its answer back writes it out on reaching the end of its input.
    child_->closeInput();
    const auto late =
        wait == Wait::Full ? listen(reader, Seconds{0.5}, kMostLateBytes) : std::nullopt;
    hasLeft_ = false;
    const bool cameLate = late && late->mishap == Mishap::None;
    constexpr int kCellsOfSmallMap = 32 * 32;
    const bool wasSlowBefore = slowestAnswer_ > timeout_ / 10;
    answer.mayBeSlow = wasSlowBefore || question.cells() > kCellsOfSmallMap;
    if (answer.mayBeSlow) {
        answer.detail += wasSlowBefore ? concat(" It may only be slow: another answer took ",
                                                formatNumber(slowestAnswer_.count(), 2), " s.")
                                       : " It may only be slow on a map of this size.";
        answer.fix = "Raise --timeout. If no time is enough, look for a loop that never ends.";
    } else if (cameLate && !hasEverAnswered_) {
        answer.detail +=
            " The line came when its input was closed, so it does not flush, or is slow to start.";
        answer.fix = concat(kFlushAdvice, " If it does, raise --timeout.");
    } else if (cameLate) {
        answer.detail += " The line came just after that, when its input was closed.";
        answer.fix = "If it is slow, raise --timeout. Otherwise flush the output on every way out "
                     "of the search.";
    }
    return answer;
}

Result<Answer> ProgramPathfinder::askOnce(const Question& question, Wait wait) {
    const auto began = std::chrono::steady_clock::now();
    if (!child_) {
        auto started = ChildProcess::start(command_);
        if (!started)
            return Error{concat("cannot start ", command_.front(), ": ", started.error().message,
                                hintOnStarting(command_.front()))};
        child_ = *std::move(started);
    }
    errors_.clear();
    hasLeft_ = false;
    AnswerReader reader(question);
    if (const auto early = reader.read(output_); early && early->mishap == Mishap::None)
        return Error{concat(command_.front(), " wrote two path lines for one query")};

    child_->send(question.header());
    const std::size_t mostBytes =
        1024 * std::clamp<std::size_t>(static_cast<std::size_t>(question.cells()), 16'384, 1 << 20);
    std::optional<Answer> answer = listen(reader, patienceFor(wait), mostBytes);
    if (answer && answer->mishap == Mishap::None) {
        Seconds& slowest = std::exchange(isWarm_, true) ? slowestAnswer_ : slowestStart_;
        slowest = std::max<Seconds>(slowest, std::chrono::steady_clock::now() - began);
        hasEverAnswered_ = true;
        return *std::move(answer);
    }
    if (!answer) answer = timedOut(question, reader, wait);
    answer->errors = lastLinesOf(errors_);
    restart();
    return *std::move(answer);
}

Error ProgramPathfinder::neverAnswered(const Answer& answer) const {
    std::string message = concat(command_.front(), " never answered. ", answer.detail);
    if (!answer.errors.empty())
        message += concat(" Its error output ends: ", join(split(answer.errors, "\n"), " | "));
    const auto written = split(lastOutput_, "\r\n");
    if (!answer.fix.empty()) return {concat(message, ' ', answer.fix)};
    if (answer.mishap == Mishap::Crashed && !answer.errors.empty()) return {message};
    if (!written.empty() && answer.mishap != Mishap::Unreadable)
        message += concat(" The last line that it wrote is ", inQuotes(written.back()), '.');
    if (written.empty() && answer.mishap == Mishap::Hung)
        return {concat(message, ' ', kFlushAdvice, " If it is slow to start, raise --timeout.")};
    return {message +
            R"( For each line that it reads, it must print one line such as {"path": [[0, 0]]}.)"};
}

Result<Answer> ProgramPathfinder::answer(const Question& question, Wait wait) {
    auto given = askOnce(question, wait);
    // A program may answer one question and leave.
    if (given && hasLeft_) given = askOnce(question, wait);
    if (progress_.isCanceled()) return Error{"the check was canceled"};
    if (!given || hasEverAnswered_) return given;
    const int mostTries = given->mishap == Mishap::Hung ? 2 : 3;
    if (given->fix.empty() && ++firstMishaps_ < mostTries) return given;
    return neverAnswered(*given);
}

} // namespace pathscope::app
