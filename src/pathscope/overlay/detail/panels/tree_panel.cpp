#include "pathscope/overlay/detail/panels/tree_panel.hpp"

#include "pathscope/overlay/detail/panels/panels.hpp"
#include "pathscope/overlay/detail/widgets/imgui_compat.hpp"

namespace pathscope::detail {

namespace {

/// The tree is laid out anew at every step, so a larger one would hold up the frame.
constexpr OpenId kMostTreeEntries = 100'000;

/// Draws a rounded box with a text. Returns whether the pointer is on it.
bool drawChip(Box box, std::string_view text, Color fill, Color ink) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const std::string shown = fitText(text, box.size().x - 2);
    const Point corner = box.center() - Point(textSize(shown)) * 0.5F;
    list.AddRectFilled(box.min, box.max, fill, box.size().y / 4);
    list.AddText({std::round(corner.x), std::round(corner.y)}, ink, shown.c_str());
    return ImGui::IsWindowHovered() && box.contains(ImGui::GetIO().MousePos);
}

bool wasClickInPlace() {
    return ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
           ImGui::GetIO().MouseDragMaxDistanceSqr[0] < 16;
}

} // namespace

bool TreePanel::update(const Ui& ui) {
    const Trace& trace = ui.run().trace();
    if (std::get<0>(laidOutFor_) != ui.focus() || std::get<1>(laidOutFor_) != trace.generation())
        unfolded_.clear();
    const auto before = std::exchange(laidOutFor_, {ui.focus(), trace.generation(), ui.step(),
                                                    ui.view.selected, unfolded_.size()});
    if (before == laidOutFor_ && !nodes_.empty()) return false;

    const OpenId taken = ui.step() > 0 ? trace.takenEntry(ui.step()) : kNoOpen;
    const OpenId chosen = ui.view.selected
                              ? trace.shownOpen(*ui.view.selected, trace.opensThrough(ui.step()))
                              : kNoOpen;
    nodes_ = layOutSearchTree(trace, ui.step(), [&](OpenId id) {
        return id == taken || id == chosen || unfolded_.contains(id);
    });
    current_.reset();
    selected_.reset();
    columns_ = 0;
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
        if (nodes_[index].entry == taken) current_ = index;
        if (nodes_[index].entry == chosen) selected_ = index;
        columns_ = std::max(columns_, nodes_[index].column + 1);
    }
    isOnPath_.assign(nodes_.size(), false);
    for (std::size_t index = current_.value_or(TreeNode::kNoParent); index != TreeNode::kNoParent;
         index = nodes_[index].parent)
        isOnPath_[index] = true;
    // Unfolding a chain leaves the view where it is.
    return std::get<4>(before) >= unfolded_.size();
}

Box TreePanel::boxOf(const TreeNode& node, Point origin) const {
    return Box::at(origin + Point{toFloat(node.column) * pitch_.x, toFloat(node.row) * pitch_.y},
                   pitch_ - Point{std::round(0.8F * Ui::em()), std::round(0.4F * Ui::em())});
}

void TreePanel::scrollTo(const TreeNode& node) const {
    const Box box = boxOf(node, {});
    const Box inView = Box::at({ImGui::GetScrollX(), ImGui::GetScrollY()},
                               Point(ImGui::GetWindowSize()) - Point{Ui::em(), Ui::em()});
    if (box.min.x < inView.min.x || box.max.x > inView.max.x)
        ImGui::SetScrollX(std::max(0.0F, box.center().x - inView.size().x / 2));
    if (box.min.y < inView.min.y || box.max.y > inView.max.y)
        ImGui::SetScrollY(std::max(0.0F, box.center().y - inView.size().y / 2));
}

void TreePanel::drawBranch(Ui& ui, std::size_t index, Point origin) {
    const TreeNode& node = nodes_[index];
    const Box box = boxOf(node, origin);
    const Box parent = boxOf(nodes_[node.parent], origin);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Box window = Box::at(ImGui::GetWindowPos(), ImGui::GetWindowSize());
    if (!Box{parent.min, box.max}.overlaps(window) || !hasRoom(list, 300)) return;

    const Color color =
        isOnPath_[index] ? ui.colors().openText : ui.colors().dimText.withAlpha(130);
    const float half = isOnPath_[index] ? 1 : 0.5F;
    const float fork = parent.max.x + std::round(0.4F * Ui::em());
    const auto bar = [&](Point from, Point to) {
        list.AddRectFilled(from - Point{half, half}, to + Point{half, half}, color);
    };
    bar({parent.max.x, parent.center().y}, {fork, parent.center().y});
    bar({fork, std::max(parent.center().y, window.min.y)},
        {fork, std::min(box.center().y, window.max.y)});
    bar({fork, box.center().y}, {box.min.x, box.center().y});
    if (node.folded == 0) return;

    const Box fold = Box::at(box.min - Point{pitch_.x, 0}, box.size());
    if (ui.probe != nullptr && window.contains(fold.center()))
        ui.probe->controls[concat("Tree/", node.folded, " more")] = fold;
    if (!drawChip(fold, concat('+', node.folded), ui.colors().control, ui.colors().text)) return;
    ImGui::BeginTooltip();
    ui.text(concat("A chain of ", node.folded, " without a branch. Click to unfold it."));
    ImGui::EndTooltip();
    if (!wasClickInPlace()) return;
    const std::vector<TreeNode> whole =
        layOutSearchTree(ui.run().trace(), ui.step(), [](OpenId /*id*/) { return true; });
    const TreeNode* link = &*std::ranges::find(whole, node.entry, &TreeNode::entry);
    for (std::uint32_t count = 0; count < node.folded; ++count) {
        link = &whole[link->parent];
        unfolded_.insert(link->entry);
    }
}

void TreePanel::drawNode(Ui& ui, const TreeNode& node, Point origin) const {
    const Box box = boxOf(node, origin);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Box window = Box::at(ImGui::GetWindowPos(), ImGui::GetWindowSize());
    if (!box.overlaps(window) || !hasRoom(list, 300)) return;
    const Palette& colors = ui.colors();
    const Trace& trace = ui.run().trace();
    const Cell cell = trace.cellOf(node.entry);
    Color fill = trace.retiredAt(node.entry) <= ui.step() ? colors.closed.at(0.6F) : colors.open;
    if (cell == ui.scene().start) fill = colors.start;
    if (cell == ui.scene().goal) fill = colors.goal;
    const std::string name = ui.nameOf(cell);
    const bool isHovered =
        drawChip(box, name, fill, fill.isLight() ? rgb(0x14171D) : rgb(0xF2F4F8));
    if (ui.probe != nullptr && window.contains(box.center()))
        ui.probe->controls["Tree/" + name] = box;

    const auto outline = [&](Color color) {
        strokeRect(list, box.min, box.max, color, box.size().y / 4, Ui::em() / 7);
    };
    if (current_ && &nodes_[*current_] == &node) outline(colors.current);
    if (cell == ui.view.hovered) outline(colors.current.withAlpha(150));
    if (cell == ui.view.selected) outline(colors.detour);
    if (!isHovered) return;
    ui.view.hoveredInTree = cell;
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) drawCellTooltip(ui, ui.focus(), cell);
    if (!wasClickInPlace()) return;
    ui.reveal(cell);
    ui.view.tab = Tab::OneCell;
}

void TreePanel::draw(Ui& ui) {
    ui.heading(ui.bench.runs().size() > 1 ? concat("Search tree of ", Ui::runLetter(ui.focus()))
                                          : "Search tree");
    if (ui.run().trace().opensThrough(ui.step()) > kMostTreeEntries)
        return ui.note(concat("A tree holds up to ", formatCount(kMostTreeEntries),
                              " entries. Go back to an earlier step to see it."));
    // A window learns its content's size, and so how far it can scroll, a frame late.
    if (update(ui)) framesToScroll_ = 2;
    if (nodes_.empty()) return;

    pushFont(ui.theme.fonts.footnote);
    const Grid& grid = ui.scene().grid;
    const float label = !ui.scene().world().hasGrid()
                            ? 4 * Ui::em()
                            : textSize(ui.nameOf({grid.width() - 1, grid.height() - 1}) + '0').x;
    pitch_ = {std::round(label + 1.2F * Ui::em()), std::round(1.9F * Ui::em())};
    if (ImGui::BeginChild("nodes", {0, 0}, 0, ImGuiWindowFlags_HorizontalScrollbar)) {
        const Point origin = ImGui::GetCursorScreenPos();
        ImGui::InvisibleButton(
            "tree", {toFloat(columns_) * pitch_.x, toFloat(nodes_.back().row + 1) * pitch_.y});
        if (ImGui::IsItemActive()) {
            ImGui::SetScrollX(ImGui::GetScrollX() - ImGui::GetIO().MouseDelta.x);
            ImGui::SetScrollY(ImGui::GetScrollY() - ImGui::GetIO().MouseDelta.y);
        }
        if (const auto target = selected_ ? selected_ : current_; framesToScroll_ > 0 && target)
            scrollTo(nodes_[*target]);
        framesToScroll_ = std::max(0, framesToScroll_ - 1);
        for (std::size_t index = 0; index < nodes_.size(); ++index)
            if (nodes_[index].parent != TreeNode::kNoParent) drawBranch(ui, index, origin);
        for (const TreeNode& node : nodes_) drawNode(ui, node, origin);
    }
    ImGui::EndChild();
    ImGui::PopFont();
}

} // namespace pathscope::detail
