#include "app/window/platform/system_services.hpp"

namespace pathscope::app {

SystemServices systemServices() { return {.runsPrograms = true, .stateFolder = userStateFolder()}; }

} // namespace pathscope::app
