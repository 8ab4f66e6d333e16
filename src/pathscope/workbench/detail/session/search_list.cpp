#include "pathscope/workbench/detail/session/search_list.hpp"

#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>

namespace pathscope::detail {

namespace {

constexpr std::array<std::string_view, 6> kEndingLabels = {
    "Not ended", "Path found", "No path", "Start blocked", "Goal blocked", "Gave up"};

/// Whether the text has the word, and not as a part of a longer number.
bool holdsWord(std::string_view text, std::string_view word) {
    const auto isDigitAt = [&](std::size_t at) {
        return at < text.size() && text[at] >= '0' && text[at] <= '9';
    };
    for (std::size_t at = text.find(word); at != std::string_view::npos;
         at = text.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if (!(at > 0 && isDigitAt(at - 1) && isDigitAt(at)) &&
            !(isDigitAt(end - 1) && isDigitAt(end)))
            return true;
    }
    return false;
}

/// Whether each search is named by an incident whose error has the word in its cause or its title.
std::vector<bool> findErrorsWithWord(const SessionProfile& profile, std::string_view word) {
    std::vector<bool> inError;
    inError.reserve(profile.errors.size());
    for (const Finding& error : profile.errors)
        // In a title the word must be whole, or "no path" would find "The path is not the
        // shortest".
        inError.push_back(
            holdsWord(causeOrKindOf(error), word) ||
            concat(' ', lowercase(error.headline), ' ').find(concat(' ', word, ' ')) !=
                std::string::npos);
    std::vector<bool> inSearch(profile.rows.size());
    for (const Incident& incident : profile.incidents)
        if (incident.search && inError[incident.error]) inSearch[*incident.search] = true;
    return inSearch;
}

void keepRowsWithWord(const SessionProfile& profile, std::string_view word,
                      std::vector<std::uint32_t>& numbers) {
    const auto holds = [word](std::string_view text) { return holdsWord(lowercase(text), word); };
    std::vector<bool> inText(profile.texts.size());
    for (std::size_t text = 0; text < inText.size(); ++text)
        inText[text] = holds(profile.texts[text]);
    std::array<bool, kEndingLabels.size()> inEnding{};
    std::ranges::transform(kEndingLabels, inEnding.begin(), holds);
    std::array<bool, kWastes.size() + 1> inWaste{};
    std::ranges::transform(kWastes, inWaste.begin(), [&](const WasteKind& waste) {
        return holds(waste.label) || holds(nameOf(waste.cause));
    });
    const std::vector<bool> inError = findErrorsWithWord(profile, word);
    std::erase_if(numbers, [&](std::uint32_t number) {
        const SearchRow& row = profile.rows[number];
        return !inError[number] && !inText[row.agent] && !inText[row.name] &&
               !inEnding[static_cast<std::size_t>(row.ending)] && !inWaste[positionOf(row.waste)];
    });
}

/// Each text's place in the alphabet, with "unit 9" before "unit 10".
std::vector<std::uint32_t> ranksOfTexts(const std::vector<std::string>& texts) {
    std::vector<std::uint32_t> order(texts.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order, {}, [&](std::uint32_t number) {
        const std::string_view text = texts[number];
        return std::tuple(text.substr(0, text.find_last_not_of("0123456789") + 1), text.size(),
                          text);
    });
    std::vector<std::uint32_t> ranks(texts.size());
    for (std::uint32_t rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = rank;
    return ranks;
}

double sortKeyOf(const SearchRow& row, SearchColumn column, std::span<const std::uint32_t> ranks) {
    constexpr double kPerColumn = 1 << 26;
    switch (column) {
    case SearchColumn::Frame: return static_cast<double>(row.frame);
    case SearchColumn::Agent: return ranks[row.agent != 0 ? row.agent : row.name];
    case SearchColumn::Time: return row.milliseconds;
    case SearchColumn::Expanded: return row.expansions;
    case SearchColumn::From: return row.query.start.x * kPerColumn + row.query.start.y;
    case SearchColumn::To: return row.query.goal.x * kPerColumn + row.query.goal.y;
    case SearchColumn::Outcome: return static_cast<int>(row.ending);
    case SearchColumn::Cause: return static_cast<int>(positionOf(row.waste));
    }
    return 0;
}

} // namespace

std::string frameText(std::int64_t frame) {
    return frame < 0 ? concat(frame) : formatCount(static_cast<std::uint64_t>(frame));
}

std::string unitText(const std::string& agent) {
    return parseInteger(agent) ? "unit " + agent : agent;
}

std::optional<std::uint32_t> agentNamedBy(const SessionProfile& profile, std::string_view words) {
    const std::string wanted = lowercase(trim(words));
    std::optional<std::uint32_t> found;
    for (std::uint32_t agent = 0; agent < profile.agents.size() && !wanted.empty(); ++agent) {
        const std::string& name = profile.texts[profile.agents[agent].name];
        if (name == trim(words)) return agent;
        const std::string lower = lowercase(name);
        if (!found && (wanted == lower || wanted == "agent " + lower || wanted == "unit " + lower))
            found = agent;
    }
    return found;
}

std::vector<std::uint32_t> listAgents(const SessionProfile& profile, const ListRequest& request,
                                      std::span<const std::uint32_t> searches) {
    if (const auto named = agentNamedBy(profile, request.words)) return {*named};
    std::vector<bool> isListed(profile.texts.size(), !request.filters());
    for (const std::uint32_t search : searches) isListed[profile.rows[search].agent] = true;
    std::vector<bool> isSound(profile.agents.size(), true);
    for (const Incident& incident : profile.incidents)
        if (incident.agent) isSound[*incident.agent] = false;
    std::vector<std::uint32_t> agents;
    for (std::uint32_t agent = 0; agent < profile.agents.size(); ++agent)
        if (isListed[profile.agents[agent].name]) agents.push_back(agent);
    const std::vector<std::uint32_t> ranks = ranksOfTexts(profile.texts);
    std::ranges::sort(agents, {}, [&](std::uint32_t agent) {
        return std::pair<bool, std::uint32_t>(isSound[agent], ranks[profile.agents[agent].name]);
    });
    return agents;
}

std::string_view labelOf(Ending ending) { return kEndingLabels[static_cast<std::size_t>(ending)]; }

std::string_view labelOf(Waste waste) { return !waste ? "" : kWastes[positionOf(waste)].label; }

const std::string& askerOf(const SessionProfile& profile, const SearchRow& row) {
    return profile.texts[row.agent != 0 ? row.agent : row.name];
}

std::span<const FrameRow> framesIn(const SessionProfile& profile, FrameRange range) {
    const auto first = std::ranges::lower_bound(profile.frames, range.first, {}, &FrameRow::frame);
    return {first, std::ranges::upper_bound(first, profile.frames.end(), range.last, {},
                                            &FrameRow::frame)};
}

std::vector<std::uint32_t> listSearches(const SessionProfile& profile, const ListRequest& request) {
    std::vector<std::uint32_t> numbers;
    for (const FrameRow& frame :
         request.frames ? framesIn(profile, *request.frames) : std::span(profile.frames))
        for (const std::uint32_t number : profile.searchesIn(frame))
            if (const SearchRow& row = profile.rows[number];
                row.milliseconds >= request.leastMilliseconds &&
                row.expansions >= request.leastExpansions &&
                (!request.cause || request.cause == row.waste))
                numbers.push_back(number);
    const std::string words = lowercase(request.words);
    if (const auto agent = agentNamedBy(profile, request.words))
        std::erase_if(numbers, [&](std::uint32_t number) {
            return profile.rows[number].agent != profile.agents[*agent].name;
        });
    else
        for (const std::string_view word : split(words, kBlanks))
            keepRowsWithWord(profile, word, numbers);

    std::vector<std::uint32_t> ranks;
    if (request.column == SearchColumn::Agent) ranks = ranksOfTexts(profile.texts);
    struct Keyed {
        double key;
        std::uint32_t number;
    };
    std::vector<Keyed> keyed;
    keyed.reserve(numbers.size());
    for (const std::uint32_t number : numbers)
        keyed.push_back({(request.isDescending ? -1 : 1) *
                             sortKeyOf(profile.rows[number], request.column, ranks),
                         number});
    std::sort(keyed.data(), keyed.data() + keyed.size(), [](const Keyed& a, const Keyed& b) {
        return a.key != b.key ? a.key < b.key : a.number < b.number;
    });
    std::ranges::transform(keyed, numbers.begin(), &Keyed::number);
    return numbers;
}

} // namespace pathscope::detail
