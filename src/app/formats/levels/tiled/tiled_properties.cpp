#include "app/formats/levels/tiled/tiled_properties.hpp"

#include "app/formats/levels/level_names.hpp"

#include <algorithm>

namespace pathscope::app {

namespace {

void readProperty(const std::string& name, const ParsedJson& value, Passage& passage) {
    auto words = wordsOfName(name);
    if (words.size() > 1 && (words[0] == "is" || words[0] == "has" || words[0] == "can"))
        words.erase(words.begin());
    const std::string key = join(words, "");
    const auto isOneOf = [&key](std::string_view names) {
        return std::ranges::count(split(names, " "), key) > 0;
    };
    const std::string text = lowercase(trim(textOf(value)));
    if (isOneOf("cost movecost movementcost walkcost pathcost terraincost travelcost")) {
        passage.cost = text;
        return;
    }
    const bool meansWall =
        isOneOf("collides collide collision collisions collider collidable solid "
                "wall blocked blocking blocks obstacle impassable unwalkable");
    const bool isOn = isTrue(value) || text == "yes";
    if ((!meansWall && !isOneOf("walkable passable traversable walk")) ||
        (!isOn && text != "false" && text != "0" && text != "no"))
        return;
    if (isOn == meansWall) passage.wallProperty = meansWall ? key : "not " + key;
    passage.isOpen = passage.isOpen || isOn != meansWall;
    passage.isWalkable = passage.isWalkable || (isOn && !meansWall);
}

// NOLINTNEXTLINE(misc-no-recursion): the parsers have limited the depth
void readProperties(const ParsedJson& properties, Passage& passage) {
    if (!properties.is_structured()) return;
    for (const auto& item : properties.items()) {
        const ParsedJson& value =
            properties.is_array() ? memberOf(item.value(), "value") : item.value();
        readProperty(properties.is_array() ? textIn(item.value(), "name") : item.key(), value,
                     passage);
        readProperties(value, passage);
        if (properties.is_array()) readProperties(memberOf(item.value(), "properties"), passage);
    }
}

FilePath findProjectFile(const FilePath& start) {
    constexpr int kMostEntries = 5000;
    std::error_code failure;
    FilePath folder = std::filesystem::canonical(start.empty() ? "." : start, failure);
    for (int level = 0; level < 4 && !folder.empty(); ++level, folder = folder.parent_path()) {
        std::filesystem::directory_iterator entry(folder, failure);
        for (int seen = 0; entry != std::filesystem::directory_iterator() && seen < kMostEntries;
             ++seen, entry.increment(failure))
            if (extensionOf(entry->path()) == ".tiled-project") return entry->path();
    }
    return {};
}

} // namespace

Passage Passage::over(const Passage& inherited) const {
    Passage joined = !wallProperty.empty() || isOpen ? *this : inherited;
    joined.cost = cost.empty() ? inherited.cost : cost;
    return joined;
}

Passage passageOf(const ParsedJson& properties) {
    Passage passage;
    readProperties(properties, passage);
    return passage;
}

bool isTrue(const ParsedJson& value) {
    const std::string text = lowercase(trim(textOf(value)));
    return text == "true" || text == "1";
}

std::string classOf(const ParsedJson& holder) {
    const std::string name = textIn(holder, "class");
    return std::string(trim(name.empty() ? textIn(holder, "type") : name).substr(0, 200));
}

ClassDefaults findClassDefaults(const FilePath& folder, std::vector<FilePath>& files) {
    ClassDefaults classes;
    const FilePath file = findProjectFile(folder);
    const auto text = readReferencedFile(file);
    const auto project = text ? parseJson(*text) : text.error();
    if (!project) return classes;
    files.push_back(file);
    for (const ParsedJson& type : itemsOf(memberOf(*project, "propertyTypes"))) {
        Passage& passage = classes[textIn(type, "name")] = passageOf(memberOf(type, "members"));
        // A default of "does not collide" makes no bridge.
        passage.isOpen = passage.isWalkable = false;
    }
    return classes;
}

Passage passageOf(const ParsedJson& holder, std::string_view className,
                  const ClassDefaults& classes) {
    const Passage own = passageOf(memberOf(holder, "properties"));
    const auto defaults = classes.find(className);
    return defaults == classes.end() ? own : own.over(defaults->second);
}

} // namespace pathscope::app
