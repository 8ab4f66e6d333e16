#include "app/formats/junit.hpp"

#include "app/formats/json.hpp"
#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

namespace pathscope::app {

namespace {

/// XML cannot hold control characters, or bytes that are not UTF-8.
std::string fitForXml(const std::string& text) {
    // Writing JSON replaces such bytes.
    std::string valid = Json::parse(jsonText(text)).get<std::string>();
    std::ranges::replace_if(valid, [](unsigned char c) { return c < ' ' && c != '\n'; }, ' ');
    return valid;
}

} // namespace

std::string junitText(const std::string& suiteName, std::span<const JunitCase> cases,
                      const std::string& output) {
    pugi::xml_document document;
    pugi::xml_node suite = document.append_child("testsuite");
    const auto hasFailed = [](const JunitCase& test) { return !test.failure.empty(); };
    suite.append_attribute("name") = fitForXml(suiteName).c_str();
    suite.append_attribute("tests") = static_cast<int>(cases.size());
    suite.append_attribute("failures") = static_cast<int>(std::ranges::count_if(cases, hasFailed));
    suite.append_attribute("errors") = 0;
    for (const JunitCase& test : cases) {
        pugi::xml_node node = suite.append_child("testcase");
        node.append_attribute("classname") = fitForXml(suiteName).c_str();
        node.append_attribute("name") = fitForXml(test.name).c_str();
        if (!hasFailed(test)) continue;
        pugi::xml_node failure = node.append_child("failure");
        failure.append_attribute("message") = fitForXml(test.failure).c_str();
        failure.text() = fitForXml(test.details).c_str();
    }
    suite.append_child("system-out").text() = fitForXml(output).c_str();
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

} // namespace pathscope::app
