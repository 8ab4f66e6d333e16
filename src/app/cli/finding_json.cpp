#include "app/cli/finding_json.hpp"
#include "app/formats/levels/graph_json.hpp"

namespace pathscope::app {

std::string fixFlags(const Fix& fix, const World& names) {
    Settings settings = fix.settings;
    if (fix.goal) settings.push_back({"goal", names(*fix.goal)});
    return formatFlags(settings);
}

void addAgentAndFrame(Json& json, const Finding& finding) {
    // A name that is a whole number was written as one.
    const std::optional<std::int64_t> number = parseInteger(finding.agent);
    if (!finding.agent.empty())
        json["agent"] =
            number && concat(*number) == finding.agent ? Json(*number) : Json(finding.agent);
    if (finding.frame) json["frame"] = *finding.frame;
}

Json findingJson(const Finding& finding, const World& names) {
    Json json = {{"kind", nameOf(finding.kind)},
                 {"severity", nameOf(finding.severity)},
                 {"message", finding.message}};
    if (finding.cause) json["cause"] = nameOf(*finding.cause);
    if (finding.effectOf) json["effect_of"] = nameOf(*finding.effectOf);
    if (finding.cell) json["cell"] = cellJson(names, *finding.cell);
    if (const auto& evidence = finding.evidence)
        json.update({{"step", evidence->step},
                     {"expected", jsonNumber(evidence->expected)},
                     {"actual", jsonNumber(evidence->actual)},
                     {"count", evidence->count}});
    if (!finding.codeFix.empty()) json["fix"] = finding.codeFix;
    if (!finding.source.empty()) json["source"] = finding.source;
    addAgentAndFrame(json, finding);
    json["fixes"] = Json::array();
    for (const Fix& fix : finding.fixes)
        json["fixes"].push_back({{"label", fix.label}, {"flags", fixFlags(fix, names)}});
    return json;
}

} // namespace pathscope::app
