#include "app/formats/saved_view.hpp"

#include <algorithm>
#include <array>

namespace pathscope::app {

namespace {

/// These are in the order of SearchColumn.
constexpr std::array<std::string_view, 8> kColumnNames = {"frame", "agent", "time",   "expanded",
                                                          "from",  "to",    "result", "cause"};

std::optional<double> numberAt(const ParsedJson& object, const char* key) {
    const ParsedJson& value = memberOf(object, key);
    return value.is_number() ? value.get<double>() : parseNumber(textOf(value));
}

Result<std::optional<SavedView::Camera>> readCamera(const ParsedJson& camera) {
    if (camera.is_null()) return std::optional<SavedView::Camera>();
    const auto x = numberAt(camera, "x");
    const auto y = numberAt(camera, "y");
    const double cellSize = numberAt(camera, "cell_size").value_or(0);
    if (!x || !y || cellSize <= 0) return Error{"\"camera\" needs x, y and a cell_size above 0"};
    return std::optional(SavedView::Camera{*x, *y, cellSize});
}

Json cameraJson(const std::optional<SavedView::Camera>& camera) {
    if (!camera) return nullptr;
    return {{"x", camera->x}, {"y", camera->y}, {"cell_size", camera->cellSize}};
}

SessionChoices readSessionChoices(const ParsedJson& json) {
    SessionChoices choices;
    ListRequest& list = choices.list;
    const auto first = integerOf(memberOf(json, "first_frame"));
    const auto last = integerOf(memberOf(json, "last_frame"));
    if (first && last && *first <= *last) list.frames = {*first, *last};
    list.words = textIn(json, "filter").substr(0, 1000);
    list.leastMilliseconds = numberAt(json, "least_ms").value_or(0);
    list.leastExpansions = numberAt(json, "least_expanded").value_or(0);
    for (const WasteKind& waste : kWastes)
        if (nameOf(waste.cause) == textIn(json, "cause")) list.cause = waste.cause;
    const auto column =
        std::ranges::find(kColumnNames, textIn(json, "sort")) - kColumnNames.begin();
    if (column < std::ssize(kColumnNames)) list.column = static_cast<SearchColumn>(column);
    list.isDescending = memberOf(json, "descending") != false;

    const auto from = numberAt(json, "chart_from");
    const auto to = numberAt(json, "chart_to");
    constexpr double kFarthestFrame = 1e18;
    if (from && to && *from > -kFarthestFrame && *to < kFarthestFrame && *to - *from >= 1)
        choices.zoom = {*from, *to};
    if (const auto selected = integerOf(memberOf(json, "selected")); selected >= 0)
        choices.selected = static_cast<std::uint64_t>(*selected);
    choices.frame = integerOf(memberOf(json, "frame"));
    choices.unit = textIn(json, "unit");
    choices.openCard = textIn(json, "card");
    choices.showsRoutes = memberOf(json, "ends") != false;
    choices.showsTrails = memberOf(json, "trails") != false;
    choices.showsHeat = memberOf(json, "expansions") == true;
    // A view from before there were lanes showed the table.
    choices.listsSearches = json.is_object() && memberOf(json, "lanes") != true;
    return choices;
}

Json sessionChoicesJson(const SessionChoices& choices) {
    const ListRequest& list = choices.list;
    Json json = {{"filter", list.words},
                 {"least_ms", list.leastMilliseconds},
                 {"least_expanded", list.leastExpansions},
                 {"sort", kColumnNames[static_cast<std::size_t>(list.column)]},
                 {"descending", list.isDescending},
                 {"expansions", choices.showsHeat},
                 {"ends", choices.showsRoutes},
                 {"trails", choices.showsTrails},
                 {"lanes", !choices.listsSearches},
                 {"unit", choices.unit},
                 {"card", choices.openCard}};
    if (choices.frame) json["frame"] = *choices.frame;
    if (list.frames)
        json.update({{"first_frame", list.frames->first}, {"last_frame", list.frames->last}});
    if (list.cause) json["cause"] = nameOf(*list.cause);
    if (choices.zoom)
        json.update({{"chart_from", choices.zoom->first}, {"chart_to", choices.zoom->second}});
    if (choices.selected) json["selected"] = *choices.selected;
    return json;
}

} // namespace

Result<Step> stepFrom(const ParsedJson& json) {
    const auto step = json.contains("step") ? integerOf(json["step"]) : 0;
    if (!step || *step < 0 || *step > kNever) return Error{"\"step\" is not a step number"};
    return static_cast<Step>(*step);
}

Result<SavedView> readSavedView(const ParsedJson& json) {
    SavedView view;
    const auto step = stepFrom(json);
    const auto coloring = json.contains("color_by")
                              ? findChoice(kColorings, textOf(json["color_by"]))
                              : std::size_t{0};
    if (!step || !coloring) return step ? coloring.error() : step.error();
    view.step = *step;
    view.coloring = static_cast<Coloring>(*coloring);
    view.artShare =
        std::clamp(static_cast<float>(numberIn(json, "art_share", view.artShare)), 0.0F, 1.0F);
    view.holdsArt = json.contains("art");
    for (const auto& [key, member] : SavedView::kSwitches)
        if (const ParsedJson& on = memberOf(memberOf(json, "show"), key); on.is_boolean())
            view.*member = on.get<bool>();

    const ParsedJson& session = memberOf(json, "session_view");
    const auto camera = readCamera(memberOf(json, "camera"));
    const auto sessionCamera = readCamera(memberOf(session, "camera"));
    if (!camera || !sessionCamera) return camera ? sessionCamera.error() : camera.error();
    view.camera = *camera;
    view.sessionCamera = *sessionCamera;
    if (const auto budget = numberAt(json, "frame_budget"))
        view.frameBudget = std::clamp(*budget, 1e-6, 1e6);
    view.session = readSessionChoices(session);
    view.session.isShown = memberOf(json, "session") == true;
    view.isPartial = memberOf(json, "partial") == true;
    if (const auto steps = numberAt(json, "steps_per_second"); steps > 0)
        view.speed = Speed{std::min(*steps, 1e9), true};
    // JSON has no infinity, so 0 stands for all at once.
    if (const auto steps = numberAt(json, "steps_per_frame"); steps >= 0)
        view.speed = Speed{*steps > 0 ? *steps : Speed::kAtOnce};
    return view;
}

Json savedViewJson(const SavedView& view) {
    Json json = {{"step", view.step},
                 {"color_by", kColorings[static_cast<std::size_t>(view.coloring)].name},
                 {"camera", cameraJson(view.camera)}};
    for (const auto& [key, member] : SavedView::kSwitches) json["show"][key] = view.*member;
    if (view.frameBudget) json["frame_budget"] = *view.frameBudget;
    if (view.session.isShown) json["session"] = true;
    if (view.session != SessionChoices{} || view.sessionCamera) {
        json["session_view"] = sessionChoicesJson(view.session);
        json["session_view"]["camera"] = cameraJson(view.sessionCamera);
    }
    if (view.isPartial) json["partial"] = true;
    if (const auto& speed = view.speed)
        json[speed->perSecond ? "steps_per_second" : "steps_per_frame"] =
            speed->steps == Speed::kAtOnce ? 0 : speed->steps;
    return json;
}

} // namespace pathscope::app
