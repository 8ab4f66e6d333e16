#include "pathscope/search/options.hpp"

#include "pathscope/base/detail/text.hpp"
#include "pathscope/search/detail/options/option_table.hpp"
#include "pathscope/search/detail/options/settings.hpp"

namespace pathscope {

Result<void> setOption(SearchOptions& options, std::string_view name, std::string_view value) {
    const detail::OptionSpec* spec = detail::findOption(name);
    if (spec == nullptr && name != "preset")
        return Error{"there is no search option " + detail::inQuotes(name)};
    const auto set = spec != nullptr ? spec->set(options, detail::trim(value))
                                     : detail::applyPreset(options, value);
    if (!set) return Error{detail::concat("--", name, ": ", set.error().message)};
    return {};
}

} // namespace pathscope
