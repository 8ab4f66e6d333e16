#include "pathscope/overlay/detail/widgets/theme.hpp"

namespace pathscope::detail {

Palette Palette::light() {
    Palette colors;
    colors.backdrop = rgb(0xDDE1E8);
    colors.panel = rgb(0xF6F7F9);
    colors.control = rgb(0xE2E6EC);
    colors.selected = rgb(0xB3D3F5);
    colors.accent = rgb(0x1F6AC0);
    colors.onAccent = rgb(0xFFFFFF);
    colors.text = rgb(0x171B22);
    colors.dimText = rgb(0x525B6A);
    colors.goodText = rgb(0x15599F);
    colors.warningText = rgb(0x934500);
    colors.errorText = rgb(0xB3261E);
    colors.openText = rgb(0x735800);

    colors.ground = rgb(0xFFFFFF);
    colors.wall = rgb(0x14171D);
    colors.costlyGround = rgb(0x96683F);
    colors.cheapGround = rgb(0xA9BCB6);
    colors.start = rgb(0x16894E);
    colors.goal = rgb(0xD8382F);
    colors.open = rgb(0xF2B75C);
    colors.path = rgb(0xFFE033);
    colors.pathEdge = rgb(0x14171D);
    colors.current = rgb(0x14171D);
    colors.closed = Ramp::between(rgb(0xB4D2F5), rgb(0x679EE0));
    colors.shortest = rgb(0x00707E);
    colors.smoothed = rgb(0x14171D);
    colors.detour = rgb(0x9A2FC0);
    colors.link = rgb(0x087A58);
    colors.oneWay = rgb(0xC2490B);
    colors.overestimate = rgb(0xE8803A);
    colors.underestimate = Ramp::between(rgb(0xDCE9FA), rgb(0x1B4C8C));
    colors.work = {rgb(0x7DB0E8), rgb(0xEFC04F), rgb(0x8A2F86)};
    colors.inBoth = rgb(0xC3C9D4);
    colors.lane = rgb(0x86A6CF);
    colors.fixText = rgb(0x1B6630);
    return colors;
}

} // namespace pathscope::detail
