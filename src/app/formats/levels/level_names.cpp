#include "app/formats/levels/level_names.hpp"

#include <algorithm>

namespace pathscope::app {

namespace {

/// `listed` is words with spaces between them. One that ends in * stands for all that begin so.
bool isListed(std::string_view word, std::string_view listed) {
    return std::ranges::any_of(split(listed, " "), [&](std::string_view entry) {
        return entry.ends_with('*') ? word.starts_with(entry.substr(0, entry.size() - 1))
                                    : word == entry;
    });
}

bool hasListedWord(std::string_view name, std::string_view listed) {
    return std::ranges::any_of(wordsOfName(name),
                               [&](const std::string& word) { return isListed(word, listed); });
}

} // namespace

std::vector<std::string> wordsOfName(std::string_view name) {
    const auto isCapital = [](char c) { return c >= 'A' && c <= 'Z'; };
    std::string spaced;
    for (std::size_t i = 0; i < std::min<std::size_t>(name.size(), 200); ++i) {
        if (i > 0 && isCapital(name[i]) && !isCapital(name[i - 1])) spaced += ' ';
        spaced += isLetter(name[i]) ? name[i] : ' ';
    }
    spaced = lowercase(spaced);
    const auto words = split(spaced, " ");
    return {words.begin(), words.end()};
}

bool isNamedForShow(std::string_view name) {
    return hasListedWord(name, "no non not deco* wallpaper* shadow* background* bg back");
}

bool isNamedForWalls(std::string_view name) {
    return !isNamedForShow(name) &&
           hasListedWord(name, "collision* collid* wall walls walllayer obstacle* solid* blocked "
                               "blocking blocker* impassable unwalkable");
}

bool isNamedForCollision(std::string_view name) {
    return !isNamedForShow(name) && hasListedWord(name, "collision* collid*");
}

bool isNamedForLadder(std::string_view name) {
    return hasListedWord(name, "ladder* stair* rope* vine vines climb*");
}

Marker markerNamed(std::string_view name) {
    const auto words = wordsOfName(name);
    // "Player start" and "exit 2" mark a place. "Enemy spawn" and "exit sign" do not.
    const auto hasOnly = [&](std::string_view marks) {
        return hasListedWord(name, marks) &&
               std::ranges::all_of(words, [&](const std::string& word) {
                   return isListed(word, marks) ||
                          isListed(word,
                                   "player hero level path point pos position marker location "
                                   "flag zone area cell tile node the a b c");
               });
    };
    if (hasOnly("goal end exit finish target destination endpoint")) return Marker::Goal;
    return hasOnly("start starting spawn player hero entrance startpoint spawnpoint playerstart")
               ? Marker::Start
               : Marker::None;
}

} // namespace pathscope::app
