#include "app/check/process/answer_reader.hpp"

#include "app/formats/traces/trace_line.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>

namespace pathscope::app {

AnswerReader::AnswerReader(const Question& question) {
    // Of the question, the reader needs only the start and whether that is the goal, since an empty
    // list is then a path. A stand-in for the map saves parsing it.
    const Cell start = question.start;
    const Cell goal = start == question.goal ? start : start + Cell{1, 0};
    static_cast<void>(reader_.feed(concat(R"({"pathscope_trace":3,"map":[".."],"offset":[)", start,
                                          R"(],"start":[)", start, R"(],"goal":[)", goal, "]}\n")));
}

std::optional<Answer> AnswerReader::read(std::string& output) {
    std::optional<Answer> answer;
    std::size_t begin = 0;
    for (std::size_t end = output.find('\n', searched_); end != std::string::npos && !answer;
         end = output.find('\n', begin)) {
        const std::string_view line = std::string_view(output).substr(begin, end + 1 - begin);
        begin = end + 1;
        // A program may print what it was asked, and a recorder writes a header of its own.
        if (line.find('{') == std::string_view::npos || line.find('\0') != std::string_view::npos ||
            (line.find("pathscope_trace") != std::string_view::npos && holdsHeaderKey(line)))
            continue;
        if (!reader_.feed(line) || reader_.skippedSearches() > 0) {
            const std::vector<std::string> notes = reader_.notes();
            // The note begins with a line number that means nothing here.
            const std::string why = notes.empty() ? "" : notes.front().substr(notes[0].find(':'));
            answer = {{},
                      Mishap::Unreadable,
                      concat("Its line ", inQuotes(trim(line)), " cannot be read", why)};
        } else if (const auto ended = reader_.takeEnded(); !ended.empty()) {
            answer = {*ended.front()};
        }
    }
    output.erase(0, begin);
    searched_ = output.size();
    return answer;
}

RecordedSearch AnswerReader::unfinished() const {
    const auto searches = reader_.searches();
    return searches.empty() ? RecordedSearch{} : *searches.back();
}

} // namespace pathscope::app
