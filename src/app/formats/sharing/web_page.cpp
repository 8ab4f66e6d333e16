#include "app/formats/sharing/web_page.hpp"

#include "app/formats/sharing/shared_scene.hpp"
#include "pathscope/workbench/detail/lessons/built_in_scenes.hpp"

namespace pathscope::app {

namespace {

constexpr std::string_view kSceneFragment = "#scene=";
constexpr std::string_view kLessonFragment = "#lesson=";
/// The element of src/app/web/page.html that holds a packed scene.
constexpr std::string_view kSceneElement = R"(<script id="scene" type="text/plain">)";

/// The text of that element.
std::optional<std::string_view> sceneInPage(std::string_view page) {
    const std::size_t element = page.find(kSceneElement);
    if (element == std::string_view::npos) return std::nullopt;
    page.remove_prefix(element + kSceneElement.size());
    return page.substr(0, page.find('<'));
}

std::string addressOfFile(const FilePath& file) {
    std::error_code ignored;
    const std::u8string path =
        std::filesystem::absolute(file, ignored).lexically_normal().generic_u8string();
    std::string address = path.starts_with(u8'/') ? "file://" : "file:///";
    for (const char8_t byte : path) {
        constexpr std::string_view kDigits = "0123456789ABCDEF";
        const auto c = static_cast<char>(byte);
        if (isLetter(c) || isDigit(c) ||
            std::string_view("/:-._~").find(c) != std::string_view::npos)
            address += c;
        else
            address += concat('%', kDigits[byte / 16U], kDigits[byte % 16U]);
    }
    return address;
}

bool isHtml(std::string_view text) { return lowercase(text.substr(0, 14)) == "<!doctype html"; }

} // namespace

WebPage WebPage::at(std::string_view place) {
    if (place.find("://") != std::string_view::npos)
        return {std::string(place.substr(0, place.find('#'))), {}};
    if (!place.empty()) return {addressOfFile(place), place};
    for (const char* folder : {".", "web", "../web", "../share/pathscope"}) {
        const FilePath file = programFolder() / folder / "pathscope.html";
        if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored))
            return {addressOfFile(file), file};
    }
    return {};
}

std::size_t WebPage::lettersInLink() const {
    return kMaxLinkLength - std::min(kMaxLinkLength, address.size() + kSceneFragment.size());
}

Result<std::string> WebPage::linkTo(std::string_view packed) const {
    if (address.empty())
        return Error{"a link needs the web page; give its address or its file with --page"};
    std::string link = concat(address, kSceneFragment, packed);
    if (link.size() > kMaxLinkLength)
        return Error{concat("the scene is too large for a link: it needs ",
                            formatCount(link.size()), " characters, and the limit is ",
                            formatCount(kMaxLinkLength), "; save it as a web page instead")};
    return link;
}

Result<std::string> WebPage::copyWith(std::string_view packed) const {
    if (file.empty())
        return Error{"this needs the file pathscope.html; put it beside the program, or give it "
                     "with --page"};
    auto page = readFile(file);
    if (!page) return errorInFile(file, page.error());
    const auto old = sceneInPage(*page);
    if (!old) return errorInFile(file, {"this is not pathscope's web page"});
    return page->replace(static_cast<std::size_t>(old->data() - page->data()), old->size(), packed);
}

bool isLinkOrPage(std::string_view text) {
    const std::string_view start = text.substr(0, 4096);
    const std::size_t fragment = std::min(start.find(kSceneFragment), start.find(kLessonFragment));
    return isHtml(text) ||
           (fragment != std::string_view::npos && start.find_first_of(kBlanks) > fragment &&
            (fragment == 0 || start.find("://") < fragment));
}

Result<Document> readLinkOrPage(std::string_view text, Reading& reading) {
    reading.isShared = true;
    reading.summary = isHtml(text) ? "From a web page." : "From a link.";
    if (isHtml(text)) {
        const auto packed = sceneInPage(text);
        if (!packed || packed->empty()) return Error{"this web page holds no scene of pathscope's"};
        return unpackShared(*packed, reading);
    }
    const std::string_view fragment = text.substr(text.find('#'));
    if (fragment.starts_with(kSceneFragment))
        return unpackShared(fragment.substr(kSceneFragment.size()), reading);
    reading.lesson = lowercase(fragment.substr(fragment.find('=') + 1));
    auto scene = makeBuiltIn(reading.lesson);
    if (!scene) return scene.error();
    return Document{*std::move(scene), true, true, true};
}

} // namespace pathscope::app
