#include "pathscope/analysis/detail/session/session_errors.hpp"

#include "pathscope/analysis/detail/agents/agent_checks.hpp"
#include "pathscope/analysis/detail/agents/agent_errors.hpp"
#include "pathscope/analysis/detail/agents/route_line.hpp"
#include "pathscope/analysis/detail/session/replay.hpp"
#include "pathscope/analysis/detail/verdict/percent.hpp"
#include "pathscope/base/detail/text.hpp"
#include "pathscope/grid/detail/text/cell_text.hpp"
#include <algorithm>
#include <functional>
#include <numeric>
#include <set>
#include <utility>

namespace pathscope::detail {
namespace {

/// A cell, or on a graph the point itself.
std::string nameOfPoint(const SessionProfile& session, std::int64_t frame, FlatPoint at) {
    if (session.maps.baseOf(mapAt(session, frame).map).graph() == nullptr)
        return concat(cellHolding(at));
    return concat(formatNumber(at.x, 1), ',', formatNumber(at.y, 1));
}

std::string describeDistance(const SessionProfile& session, const Incident& incident) {
    const MapPeriod& period = mapAt(session, incident.frame);
    if (session.maps.baseOf(period.map).graph() == nullptr)
        return formatNumber(incident.size, 1) + " cells";
    return formatNumber(incident.size * period.cell, 1) + " units";
}

std::string describeWrongSearch(const SessionProfile& session, const Incident& incident) {
    const SearchRow& row = session.rows[*incident.search];
    if (row.missesRoute) return "It got no path, though there is one.";
    if (row.hasBadPath) return "Its route cannot be walked.";
    if (incident.size >= 1.5)
        return concat("Its route costs ", formatNumber(incident.size, 1), " times the shortest.");
    if (incident.size >= 1.0005)
        return concat("Its route costs ", formatPercent(100 * (incident.size - 1), 1),
                      " more than the shortest.");
    return concat("Its search has an error: ", session.errors[incident.error].headline, '.');
}

std::string describeMovement(const SessionProfile& session, Cause cause, const Incident& incident) {
    const std::string place = nameOfPoint(session, incident.frame, incident.at);
    const double length = cause == Cause::Oscillates
                              ? static_cast<double>(incident.lastFrame - incident.frame)
                              : incident.size;
    const std::string frames = countOf(static_cast<std::uint64_t>(length), "frame");
    switch (cause) {
    case Cause::StartMismatch: {
        const SearchRow& row = session.rows[*incident.search];
        return concat("It stands at ", place, ", and searches from ",
                      session.namesFor(row).ofUser(row.query.start), ", which is ",
                      describeDistance(session, incident), " away.");
    }
    case Cause::PathBlocked:
        return concat("An edit made ", place, " a wall after its search, and it ",
                      incident.size > 0 ? "waits there for " + frames : "walks into it",
                      " without searching again.");
    case Cause::InsideWall:
        return concat("It is inside the wall at ", place, incident.size > 0 ? " for " + frames : "",
                      '.');
    case Cause::Oscillates:
        return concat("It searches ", incident.size, " times in ", frames, ", from ", place,
                      " and another place in turn, and gets no nearer.");
    case Cause::LeftPath:
        return concat("It leaves its path at ", place, ", and gets ",
                      describeDistance(session, incident), " away without a new search.");
    default:
        return concat("It has a path, and gets no further than ", place, " for ", frames,
                      incident.blocker
                          ? concat(", behind ",
                                   inQuotes(session.texts[session.agents[*incident.blocker].name]))
                          : "",
                      '.');
    }
}

std::string whoAndWhen(const SessionProfile& session, std::uint32_t agent, std::int64_t frame) {
    return concat("Agent ", inQuotes(session.texts[session.agents[agent].name]), " in frame ",
                  frame, ": ");
}

Finding findingAbout(Cause cause, Severity severity) {
    const CauseText& text = textOf(cause);
    return {.kind = FindingKind::WrongMovement,
            .severity = severity,
            .headline = std::string(text.headline),
            .message = {},
            .codeFix = std::string(text.fix),
            .cause = cause};
}

/// The message of an item is about its smallest search, so it says which that is.
Finding findingAbout(const SessionProfile& session, const AuditSummary::Item& item) {
    Finding finding = item.finding;
    finding.total = {.searches = item.searches,
                     .worst = static_cast<std::uint32_t>(item.smallestNumber)};
    if (item.speaksOfAll && item.harm.longPaths > 0)
        finding.total.worst = static_cast<std::uint32_t>(item.harm.longest);
    if (session.rows.size() > 1 && !item.speaksOfAll)
        finding.message = concat("Search ", item.smallestNumber, ": ", finding.message);
    return finding;
}

void addAudited(SessionProfile& session) {
    // The errors come first, so an item's position is also its position in `errors`.
    const std::vector<const AuditSummary::Item*> items = session.audit.items();
    for (const AuditSummary::Item* item : items) {
        const std::optional<Cause> cause = item->finding.cause;
        if (item->finding.severity == Severity::Error)
            session.errors.push_back(findingAbout(session, *item));
        else if (std::ranges::count(session.findings, cause, &Finding::cause) == 0)
            session.advice.push_back(findingAbout(session, *item));
    }
    for (const WrongSearch& wrong : session.wrongSearches) {
        const SearchRow& row = session.rows[wrong.search];
        const std::size_t error = AuditSummary::positionOf(
            items, {.kind = wrong.kind, .headline = {}, .message = {}, .cause = wrong.cause},
            wrong.search);
        if (error >= session.errors.size()) continue;
        Incident incident{row.frame, row.frame, static_cast<std::uint32_t>(error),
                          session.agentOfText[row.agent], wrong.search};
        if (row.cost && row.shortestCost > 0) incident.size = *row.cost / *row.shortestCost;
        if (incident.agent) {
            const Agent& agent = session.agents[*incident.agent];
            incident.lastFrame =
                endOfSearch(session, agent, *latestSearchAt(session, agent, row.frame));
        }
        session.incidents.push_back(incident);
    }
}

void addMovement(SessionProfile& session) {
    for (const Episode& episode : findAgentErrors(session)) {
        auto error = std::ranges::find(session.errors, episode.cause, &Finding::cause);
        if (error == session.errors.end())
            error = session.errors.insert(error, findingAbout(episode.cause, Severity::Error));
        ++error->total.searches;
        // A standing agent's next report may be still to come.
        const std::int64_t last =
            episode.isOpen ? std::min(session.lastFrame, episode.to + kLongestSilence) : episode.to;
        session.incidents.push_back(
            {episode.from, last, static_cast<std::uint32_t>(error - session.errors.begin()),
             episode.agent, episode.search, episode.at * mapAt(session, episode.from).cell,
             episode.size, episode.blocker});
    }
}

/// Counts each error's agents, and lets it name its worst case.
void summarizeIncidents(SessionProfile& session) {
    std::vector<const Incident*> worst(session.errors.size());
    std::set<std::pair<std::uint32_t, std::uint32_t>> seen;
    for (const Incident& incident : session.incidents) {
        if (incident.agent && seen.emplace(incident.error, *incident.agent).second)
            ++session.errors[incident.error].total.agents;
        if (worst[incident.error] == nullptr || incident.size > worst[incident.error]->size)
            worst[incident.error] = &incident;
    }
    for (const Incident* incident : worst) {
        if (incident == nullptr) continue;
        const Finding one = findingOf(session, *incident);
        Finding& error = session.errors[incident->error];
        error.agent = one.agent;
        error.frame = one.frame;
        const std::uint32_t quoted = std::exchange(error.total.worst, incident->search.value_or(0));
        if (error.kind == FindingKind::WrongMovement)
            error.message = one.message;
        else if (quoted != error.total.worst && error.kind == FindingKind::LongerPath)
            error.message += concat(" The worst is search ", error.total.worst, ". ",
                                    describe(session, *incident));
    }
}

void putMostSearchesFirst(SessionProfile& session) {
    const auto searchesOf = [](const Finding& finding) { return finding.total.searches; };
    std::vector<std::uint32_t> order(session.errors.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, std::greater{}, [&](std::uint32_t error) {
        return searchesOf(session.errors[error]);
    });
    for (Incident& incident : session.incidents)
        incident.error =
            static_cast<std::uint32_t>(std::ranges::find(order, incident.error) - order.begin());
    std::ranges::stable_sort(session.errors, std::greater{}, searchesOf);
    std::ranges::stable_sort(session.advice, std::greater{}, searchesOf);
}

void addOutlivedPaths(SessionProfile& session) {
    if (!session.hasFrames || session.unitsAreWalls) return;
    Finding finding = findingAbout(Cause::PathBlocked, Severity::Advice);
    finding.headline = "A new wall may block a path";
    for (std::uint32_t index = 0; index < session.agents.size(); ++index) {
        const Agent& agent = session.agents[index];
        if (!agent.track.empty() || agent.searches.empty()) continue;
        const std::optional<Episode> episode = findOutlivedPath(session, agent);
        if (!episode || finding.total.agents++ > 0) continue;
        finding.total.worst = *episode->search;
        finding.agent = session.texts[agent.name];
        finding.frame = episode->from;
        finding.message = concat(whoAndWhen(session, index, episode->from), "An edit made ",
                                 cellHolding(episode->at),
                                 " on its path a wall, and it never searched again. Record its "
                                 "positions to see whether it had passed that cell.");
    }
    finding.total.searches = finding.total.agents;
    if (finding.total.agents > 0) session.advice.push_back(std::move(finding));
}

/// Numbers of cells that are read as pixels all land in the first few cells of the map, a pixel
/// apart.
std::string whyUnitsSeemWrong(const SessionProfile& session) {
    constexpr std::ptrdiff_t kLeastSearches = 3;
    constexpr double kLeastCellSize = 8;
    const auto isInCorner = [&](const SearchRow& row) {
        const std::optional<CellSize>& size = session.cellSizes[row.rules];
        const Grid& grid = session.maps.baseOf(row.map);
        if (!size || std::min(size->width, size->height) < kLeastCellSize ||
            grid.graph() != nullptr)
            return false;
        const auto last = size->cellAt({1.0 * grid.width(), 1.0 * grid.height()});
        return last && std::max(row.query.start.x, row.query.goal.x) <= last->x &&
               std::max(row.query.start.y, row.query.goal.y) <= last->y;
    };
    if (std::ranges::count(session.rows, true, &SearchRow::stepsByOneUnit) < kLeastSearches ||
        !std::ranges::all_of(session.rows, isInCorner))
        return {};
    return concat(
        "with a cell_size of ", session.cellSizes[session.rows.front().rules]->width,
        ", every search lies in the map's first few cells, so the searches seem to be in "
        "cells already. If only the positions are in pixels, set the recorder's tile size "
        "in place of cell_size");
}

} // namespace

std::string describeErrors(const SessionProfile& session) {
    if (!session.wrongUnits.empty()) return "Nothing was checked: " + session.wrongUnits + '.';
    std::set<std::uint32_t> wrong;
    for (const Incident& incident : session.incidents)
        if (session.errors[incident.error].kind == FindingKind::WrongMovement)
            wrong.insert(*incident.agent);
    const bool isWhole = session.unreadLines == 0;
    std::string text = session.audit.describe(isWhole);
    // Going back and forth shows without positions too.
    const std::uint64_t followed =
        session.watchedAgents >= wrong.size() ? session.watchedAgents : session.agents.size();
    if (!wrong.empty() || session.watchedAgents > 0)
        text += concat(" Followed ", countOf(followed, "agent"), ": ",
                       wrong.empty() ? "no" : formatCount(wrong.size()) + " with", " errors",
                       !wrong.empty()         ? "."
                       : !isWhole             ? " in what could be read."
                       : session.gaps.empty() ? "."
                                              : " in what could be checked.");
    else if (!session.agents.empty())
        text += " No agent's movement was checked.";
    if (isWhole) return text;
    return concat("Not all was checked: ", countOf(session.unreadLines, "line"),
                  " could not be read. ", text);
}

std::string describe(const SessionProfile& session, const Incident& incident) {
    const Finding& error = session.errors[incident.error];
    if (error.kind != FindingKind::WrongMovement) return describeWrongSearch(session, incident);
    return describeMovement(session, *error.cause, incident);
}

Finding findingOf(const SessionProfile& session, const Incident& incident) {
    Finding finding = session.errors[incident.error];
    finding.message = describe(session, incident);
    finding.frame = session.hasFrames ? std::optional(incident.frame) : std::nullopt;
    finding.agent.clear();
    if (!incident.agent) return finding;
    finding.agent = session.texts[session.agents[*incident.agent].name];
    finding.message.insert(0, whoAndWhen(session, *incident.agent, incident.frame));
    return finding;
}

void findErrors(SessionProfile& session) {
    session.wrongUnits = whyUnitsSeemWrong(session);
    if (!session.wrongUnits.empty()) {
        for (SearchRow& row : session.rows)
            row.hasErrors = row.missesRoute = row.hasBadPath = false;
        session.findings.clear();
        return;
    }
    addAudited(session);
    addMovement(session);
    addOutlivedPaths(session);
    std::ranges::stable_sort(session.incidents, {}, &Incident::frame);
    summarizeIncidents(session);
    putMostSearchesFirst(session);
}

} // namespace pathscope::detail
