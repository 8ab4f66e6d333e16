#include "pathscope/grid/detail/tiles/tile_map.hpp"

#include "pathscope/base/detail/text.hpp"

#include <algorithm>
#include <bit>
#include <unordered_set>

namespace pathscope::detail {

namespace {

/// The keys that a type answers to. Only a map's own characters go by their letter case.
std::vector<std::string> keysOf(const TileType& type) {
    std::vector<std::string> keys{tileKey(type.name)};
    for (const std::string& alias : type.aliases) keys.push_back(tileKey(alias));
    if (type.kind != TileKind::Value && type.name.size() == 1 && isLetter(type.name[0]))
        keys.emplace_back(1, static_cast<char>(type.name[0] ^ ('a' - 'A')));
    return keys;
}

/// In a map of true and false, calling one of them the wall makes the other one ground.
bool isOtherTruthValue(std::span<const TileType> types, std::span<const TileRule* const> rules,
                       std::size_t type) {
    const auto isTruthValue = [](const TileType& value) {
        return lowercase(value.name) == "true" || lowercase(value.name) == "false";
    };
    if (types.size() != 2 || !std::ranges::all_of(types, isTruthValue)) return false;
    return rules[1 - type] != nullptr && rules[1 - type]->terrain.isWall();
}

struct StackTerrain {
    Terrain terrain;
    bool isFirmWall = false;
    bool isFromTable = false;
};

/// What a stack is, given its top tile and what lies below that.
StackTerrain terrainOfTop(const TileMap& map, TypesOfTile top,
                          std::span<const TileRule* const> rules, const TileRule* other,
                          StackTerrain below) {
    const std::span types(top.begin(), std::ranges::find(top, kNoType));
    const auto anyType = [&](bool TileType::* flag) {
        return std::ranges::any_of(types, [&](TypeIndex type) { return map.types[type].*flag; });
    };
    for (const TypeIndex type : types)
        if (rules[type] != nullptr) return {rules[type]->terrain, false, true};
    if (other == nullptr && !types.empty() && isOtherTruthValue(map.types, rules, types[0]))
        return {};
    if (other != nullptr && anyType(&TileType::countsAsOther)) return {other->terrain, false, true};
    if (anyType(&TileType::isFirmWall)) return {Terrain::wall(), true};
    if (below.isFirmWall && !anyType(&TileType::isBridge)) return below;
    for (const TypeIndex type : types)
        if (const auto usual = map.types[type].usual) return {*usual};
    return below;
}

} // namespace

const TileRule* ruleForOther(const TileTable& table) {
    const auto found = std::ranges::find_if(
        table, [](const TileRule& rule) { return tileKey(rule.name) == kOtherTiles; });
    return found == table.end() ? nullptr : &*found;
}

std::vector<const TileRule*> TileMap::rulesIn(const TileTable& table) const {
    std::vector<const TileRule*> rules(types.size());
    std::unordered_map<std::string, const TileRule*> byKey;
    for (const TileRule& rule : table) byKey[tileKey(rule.name)] = &rule;
    for (std::size_t type = 0; type < types.size() && !table.empty(); ++type)
        for (const std::string& key : keysOf(types[type]))
            if (const auto found = byKey.find(key); found != byKey.end() && rules[type] == nullptr)
                rules[type] = found->second;
    return rules;
}

std::vector<Terrain> TileMap::terrainOfStacks(const TileTable& table) const {
    const std::vector<const TileRule*> rules = rulesIn(table);
    const TileRule* other = ruleForOther(table);
    std::vector<StackTerrain> known(stacks.size());
    std::vector<Terrain> terrains;
    terrains.reserve(stacks.size());
    for (std::size_t index = 0; index < stacks.size(); ++index) {
        const auto [below, top] = stacks[index];
        known[index] = terrainOfTop(*this, top, rules, other, known[below]);
        Terrain terrain = known[index].terrain;
        if (isSwapped && !known[index].isFromTable && (terrain.isWall() || terrain == Terrain{}))
            terrain = terrain.isWall() ? Terrain{} : Terrain::wall();
        terrains.push_back(terrain);
    }
    return terrains;
}

Grid TileMap::gridWith(const TileTable& table) const {
    const std::vector<Terrain> terrains = terrainOfStacks(table);
    std::size_t next = 0;
    return makeGrid(width, height, [&](Cell /*cell*/) {
        const StackIndex stack = cells[next++];
        return stack == kPainted ? Terrain{} : terrains[stack];
    });
}

std::vector<TypeIndex> TileMap::unclearTypes(const TileTable& table) const {
    std::vector<TypeIndex> unclear;
    if (ruleForOther(table) != nullptr ||
        (!marksNoWalls && std::ranges::none_of(types, &TileType::needsCost)))
        return unclear;
    const std::vector<const TileRule*> rules = rulesIn(table);
    const bool asksForAny = marksNoWalls && std::ranges::count(rules, nullptr) == std::ssize(rules);
    for (std::size_t type = 0; type < types.size(); ++type)
        if (asksForAny || (types[type].needsCost && rules[type] == nullptr &&
                           !isOtherTruthValue(types, rules, type)))
            unclear.push_back(static_cast<TypeIndex>(type));
    return unclear;
}

std::vector<std::string> TileMap::strangersIn(const TileTable& table) const {
    std::unordered_set<std::string> keys{std::string(kOtherTiles)};
    for (const TileType& type : types)
        for (std::string& key : keysOf(type)) keys.insert(std::move(key));
    std::vector<std::string> names;
    for (const TileRule& rule : table)
        if (!keys.contains(tileKey(rule.name))) names.push_back(rule.name);
    return names;
}

std::vector<std::uint8_t> TileMap::stacksWith(TypeIndex type) const {
    std::vector<std::uint8_t> holds(stacks.size());
    for (std::size_t index = 1; index < stacks.size(); ++index)
        if (holds[stacks[index].below] != 0 || std::ranges::count(stacks[index].top, type) > 0)
            holds[index] = 1;
    return holds;
}

void TileMap::countTypes() {
    std::vector<std::size_t> counts(std::size_t{kPainted} + 1);
    for (const StackIndex stack : cells) ++counts[stack];
    for (TileType& type : types) type.count = 0;
    for (std::size_t index = stacks.size() - 1; index > 0; --index) {
        counts[stacks[index].below] += counts[index];
        for (const TypeIndex type : stacks[index].top)
            if (type != kNoType) types[type].count += counts[index];
    }
}

TileMap reoriented(const TileMap& map, Reorientation how) {
    TileMap turned = map;
    turned.isSwapped = map.isSwapped != (how == Reorientation::SwapWalls);
    if (how == Reorientation::Transpose) std::swap(turned.width, turned.height);
    std::size_t next = 0;
    CellRect{{0, 0}, {map.width, map.height}}.forEach([&](Cell cell) {
        const Cell moved = reoriented(cell, how, map.height);
        turned.cells[cellCount(turned.width, moved.y) + static_cast<std::size_t>(moved.x)] =
            map.cells[next++];
    });
    return turned;
}

TileMap resized(const TileMap& map, int width, int height) {
    TileMap result = map;
    result.width = width;
    result.height = height;
    result.cells.assign(cellCount(width, height), kPainted);
    for (int y = 0; y < std::min(height, map.height); ++y)
        std::copy_n(&map.cells[cellCount(map.width, y)], std::min(width, map.width),
                    &result.cells[cellCount(width, y)]);
    result.countTypes();
    return result;
}

std::optional<TileMap> tileMapOf(const Grid& grid) {
    TileMapBuilder builder;
    std::unordered_map<std::uint32_t, StackIndex> stacks;
    for (const Terrain terrain : grid.data().cells()) {
        const auto [entry, isNew] = stacks.try_emplace(std::bit_cast<std::uint32_t>(terrain));
        if (isNew) {
            TileType type{formatExact(terrain.cost()), TileKind::Value, terrain};
            type.countsAsOther = !terrain.isWall() && terrain != Terrain{};
            if (!type.countsAsOther)
                type.aliases = {std::exchange(type.name, terrain.isWall() ? "#" : ".")};
            entry->second = builder.addValue(std::move(type));
            if (builder.hasOverflowed()) return std::nullopt;
        }
        builder.append(entry->second);
    }
    return std::move(builder).finish(grid.width(), grid.height());
}

TileMapBuilder::TileMapBuilder(int width, int height) {
    map_.cells.resize(cellCount(width, height));
}

TypeIndex TileMapBuilder::add(TileType type) {
    const std::string key = concat(static_cast<int>(type.kind), tileKey(type.name));
    if (const auto found = typesByName_.find(key); found != typesByName_.end())
        return found->second;
    if (map_.types.size() == kNoType) {
        hasOverflowed_ = true;
        return 0;
    }
    map_.types.push_back(std::move(type));
    return typesByName_[key] = static_cast<TypeIndex>(map_.types.size() - 1);
}

StackIndex TileMapBuilder::stackOf(StackIndex below, TypesOfTile top) {
    if (map_.stacks[latest_].below == below && map_.stacks[latest_].top == top) return latest_;
    const auto key = std::bit_cast<std::uint64_t>(top);
    if (const auto found = stacksAbove_[below].find(key); found != stacksAbove_[below].end())
        return latest_ = found->second;
    if (map_.stacks.size() == kPainted) {
        hasOverflowed_ = true;
        return below;
    }
    latest_ = stacksAbove_[below][key] = static_cast<StackIndex>(map_.stacks.size());
    map_.stacks.push_back({below, top});
    stacksAbove_.emplace_back();
    return latest_;
}

TileMap TileMapBuilder::finish(int width, int height) && {
    map_.width = width;
    map_.height = height;
    map_.countTypes();
    return std::move(map_);
}

} // namespace pathscope::detail
