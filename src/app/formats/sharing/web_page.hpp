// Links to pathscope's web page, and copies of that page, that open on a scene.
#pragma once

#include "app/formats/document.hpp"

namespace pathscope::app {

/// The most characters that every browser takes in an address.
inline constexpr std::size_t kMaxLinkLength = 64'000;

/// Where the page that `./run web` builds is. Either part may be unknown, and is then empty.
struct WebPage {
    /// What a link begins with.
    std::string address;
    FilePath file;

    /// Takes a file or an address. Without one, it looks for pathscope.html beside the program.
    static WebPage at(std::string_view place);

    /// How many packed letters a link has room for.
    std::size_t lettersInLink() const;
    /// `packed` is from shared_scene.hpp.
    Result<std::string> linkTo(std::string_view packed) const;
    Result<std::string> copyWith(std::string_view packed) const;
};

bool isLinkOrPage(std::string_view text);
Result<Document> readLinkOrPage(std::string_view text, Reading& reading);

} // namespace pathscope::app
