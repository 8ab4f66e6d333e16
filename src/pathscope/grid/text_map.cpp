#include "pathscope/grid/text_map.hpp"

#include "pathscope/grid/detail/text/text_level.hpp"

namespace pathscope {

Result<TextMap> readTextMap(std::string_view text, const TextMapOptions& options) {
    auto level = detail::readTextLevel(text, options, false);
    if (!level) return level.error();
    return std::move(level->map);
}

} // namespace pathscope
