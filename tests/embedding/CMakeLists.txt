# The example game, as a project of its own. check.sh builds it in each way that a game can.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C CXX)

if(GAME_GETS_PATHSCOPE_BY STREQUAL "package")
    find_package(pathscope REQUIRED)
elseif(GAME_GETS_PATHSCOPE_BY STREQUAL "git")
    include(FetchContent)
    FetchContent_Declare(pathscope GIT_REPOSITORY "${PATHSCOPE_URL}" GIT_TAG "${PATHSCOPE_TAG}")
    FetchContent_MakeAvailable(pathscope)
else()
    add_subdirectory(../.. pathscope)
endif()

include(../compatibility/api/target_names.cmake)

# The game's own Dear ImGui, whichever the system has.
find_package(PkgConfig QUIET)
find_package(glfw3 REQUIRED)
find_package(OpenGL REQUIRED)
include(../../third_party/imgui.cmake)

add_executable(game game.cpp)
target_link_libraries(game PRIVATE pathscope::overlay third_party::imgui_backends OpenGL::GL)
if(GAME_USES_SHADER)
    target_link_libraries(game PRIVATE pathscope::gl)
    target_compile_definitions(game PRIVATE GAME_USES_SHADER GL_GLEXT_PROTOTYPES "PATHSCOPE_GL_HEADER=<GL/glcorearb.h>")
endif()
