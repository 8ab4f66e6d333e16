#pragma once

#include "app/formats/app_namespace.hpp"
#include <span>
#include <string>

namespace pathscope::app {

struct JunitCase {
    std::string name;
    /// One line, which is empty if the case passed, and the details.
    std::string failure;
    std::string details;
};

/// A test suite in the XML that CI servers read. The texts may hold any bytes.
std::string junitText(const std::string& suiteName, std::span<const JunitCase> cases,
                      const std::string& output);

} // namespace pathscope::app
