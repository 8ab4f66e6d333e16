#include "pathscope/overlay/detail/session/session_state.hpp"

#include "pathscope/analysis/detail/session/replay.hpp"
#include "pathscope/base/detail/text.hpp"
#include <algorithm>
#include <cmath>

namespace pathscope::detail {

namespace {

/// The position of the first item after a frame or of the last before it, around the ends.
template <class Item>
std::size_t positionBeyond(const std::vector<Item>& items, std::int64_t frame, bool isBackward) {
    const auto bound = isBackward ? std::ranges::lower_bound(items, frame, {}, &Item::frame)
                                  : std::ranges::upper_bound(items, frame, {}, &Item::frame);
    return (static_cast<std::size_t>(bound - items.begin()) + (isBackward ? items.size() - 1 : 0)) %
           items.size();
}

std::size_t positionBeside(std::size_t position, std::size_t count, bool isBackward) {
    return (position + (isBackward ? count - 1 : 1)) % count;
}

} // namespace

std::string cardOf(const Finding& finding) {
    // One cause can be an error in some searches and advice in others.
    const bool isAdvice =
        finding.severity == Severity::Advice && positionOf(finding.cause) == kWastes.size();
    return concat(isAdvice ? "advice/" : "", causeOrKindOf(finding));
}

ReplayFocus SessionState::focusIn(const SessionSnapshot& snapshot) const {
    const SessionProfile& profile = snapshot.profile;
    ReplayFocus focus{0, snapshot.index.findAgent(profile, unit),
                      selected ? snapshot.positionOf(*selected) : std::nullopt};
    focus.frame = std::clamp(
        frame.value_or(focus.search ? profile.rows[*focus.search].frame : profile.lastFrame),
        profile.firstFrame, profile.lastFrame);
    if (focus.agent) {
        // Of several searches in one frame, the selected one stands.
        const Agent& agent = profile.agents[*focus.agent];
        const auto latest = latestSearchAt(profile, agent, focus.frame);
        if (!latest)
            focus.search.reset();
        else if (!focus.search || profile.rows[*focus.search].agent != agent.name ||
                 profile.rows[*focus.search].frame != profile.rows[agent.searches[*latest]].frame)
            focus.search = agent.searches[*latest];
    } else if (!focus.search && profile.agents.empty()) {
        if (const auto past = framesIn(profile, {profile.firstFrame, focus.frame}); !past.empty())
            focus.search = slowestSearchIn(profile, past.back());
    }
    return focus;
}

void SessionState::seek(const SessionSnapshot& snapshot, std::int64_t wanted) {
    frame = std::clamp(wanted, snapshot.profile.firstFrame, snapshot.profile.lastFrame);
    selected.reset();
    visitedIncident.reset();
    isPlaying = false;
}

void SessionState::keepToNewest() {
    frame.reset();
    selected.reset();
    visitedIncident.reset();
    isPlaying = isHeld = false;
}

void SessionState::playOrPause(const SessionSnapshot& snapshot) {
    const std::int64_t now = focusIn(snapshot).frame;
    const bool starts = !isPlaying;
    seek(snapshot, starts && now == snapshot.profile.lastFrame ? snapshot.profile.firstFrame : now);
    isPlaying = starts;
}

void SessionState::changeSpeed(int by) { speed = std::clamp(std::ldexp(speed, by), 0.125, 64.0); }

void SessionState::advance(const SessionSnapshot& snapshot, double seconds, bool isLive) {
    // Without frames, each search has one of its own, and needs time to be seen.
    playedShare += std::min(seconds, 0.25) * speed * (snapshot.profile.hasFrames ? 60 : 3);
    const auto frames = static_cast<std::int64_t>(playedShare);
    playedShare -= static_cast<double>(frames);
    seek(snapshot, focusIn(snapshot).frame + frames);
    isPlaying = frame < snapshot.profile.lastFrame;
    if (!isPlaying && isLive) keepToNewest();
}

void SessionState::showSearch(const SessionSnapshot& snapshot, std::uint32_t search) {
    const SearchRow& row = snapshot.profile.rows[search];
    seek(snapshot, row.frame);
    selected = snapshot.firstNumber + search;
    unit = snapshot.profile.texts[row.agent];
    framesFocus = true;
}

void SessionState::showWorstOf(const SessionSnapshot& snapshot, const Finding& finding) {
    showSearch(snapshot, finding.total.worst);
    if (finding.frame) frame = finding.frame;
    if (!finding.agent.empty()) unit = finding.agent;
    openCardOf(finding);
}

void SessionState::openCardOf(const Finding& finding) {
    openCard = cardOf(finding);
    revealsCard = true;
}

void SessionState::showTourStop(const SessionSnapshot& snapshot, std::size_t stop) {
    tourStop = stop;
    for (const auto* findings : {&snapshot.profile.findings, &snapshot.profile.errors})
        for (const Finding& finding : *findings)
            if (finding.cause == tour->stops[stop].cause) showWorstOf(snapshot, finding);
}

void SessionState::continueTour(const SessionSnapshot& snapshot) {
    if (tourStop + 1 < tour->stops.size()) return showTourStop(snapshot, tourStop + 1);
    seek(snapshot, snapshot.profile.firstFrame);
    unit.clear();
    isPlaying = camera.fitted = true;
}

void SessionState::showNextFinding(const SessionSnapshot& snapshot, bool isBackward) {
    const SessionProfile& profile = snapshot.profile;
    const std::int64_t now = focusIn(snapshot).frame;
    const std::vector<Incident>& incidents = profile.incidents;
    if (incidents.empty()) {
        std::size_t next = positionBeyond(profile.frames, now, isBackward);
        for (std::size_t tries = 0; tries < profile.frames.size(); ++tries) {
            if (profile.frames[next].milliseconds > profile.frameBudget)
                return showSearch(snapshot, slowestSearchIn(profile, profile.frames[next]));
            next = positionBeside(next, profile.frames.size(), isBackward);
        }
        return;
    }
    const bool isAtOne = visitedIncident && *visitedIncident < incidents.size() &&
                         incidents[*visitedIncident].frame == now;
    const std::size_t next = isAtOne
                                 ? positionBeside(*visitedIncident, incidents.size(), isBackward)
                                 : positionBeyond(incidents, now, isBackward);
    const Incident& incident = incidents[next];
    seek(snapshot, incident.frame);
    if (incident.search) selected = snapshot.firstNumber + *incident.search;
    unit = incident.agent ? profile.texts[profile.agents[*incident.agent].name] : "";
    visitedIncident = next;
    framesFocus = true;
    openCardOf(profile.errors[incident.error]);
}

} // namespace pathscope::detail
