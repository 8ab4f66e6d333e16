#include "app/cli/finding_json.hpp"

namespace pathscope::app {

std::string fixFlags(const Fix& fix, const Coordinates& coordinates) {
    Settings settings = fix.settings;
    if (fix.goal) settings.push_back({"goal", concat(coordinates.toUser(*fix.goal))});
    return formatFlags(settings);
}

Json findingJson(const Finding& finding, const Coordinates& coordinates) {
    Json json = {{"kind", nameOf(finding.kind)},
                 {"severity", nameOf(finding.severity)},
                 {"message", finding.message}};
    if (finding.cell) json["cell"] = jsonCell(coordinates.toUser(*finding.cell));
    if (const auto& evidence = finding.evidence)
        json.update({{"step", evidence->step},
                     {"expected", jsonNumber(evidence->expected)},
                     {"actual", jsonNumber(evidence->actual)},
                     {"count", evidence->count}});
    if (!finding.codeFix.empty()) json["fix"] = finding.codeFix;
    json["fixes"] = Json::array();
    for (const Fix& fix : finding.fixes)
        json["fixes"].push_back({{"label", fix.label}, {"flags", fixFlags(fix, coordinates)}});
    return json;
}

} // namespace pathscope::app
