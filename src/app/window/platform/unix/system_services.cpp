#include "app/window/platform/system_services.hpp"

namespace pathscope::app {

SystemServices systemServices() { return {.stateFolder = userStateFolder()}; }

} // namespace pathscope::app
