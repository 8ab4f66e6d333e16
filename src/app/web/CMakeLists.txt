# Links the window for the browser, and makes the one file pathscope.html of it.

add_executable(pathscope_program main.cpp)
target_link_libraries(pathscope_program PRIVATE pathscope_window)
pathscope_compile_options(pathscope_program)

set(exports start frame input drop keep source show_error describe enter run_tasks)
list(TRANSFORM exports PREPEND _pathscope_)
list(JOIN exports "," exports)
# -O1 keeps the names of the imports, which the page replaces. Binaryen optimizes below.
target_link_options(pathscope_program PRIVATE -O1 --profiling-funcs --no-entry
    -sMODULARIZE -sEXPORT_NAME=createPathscope -sENVIRONMENT=web -sFORCE_FILESYSTEM -sDYNAMIC_EXECUTION=0
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sINCOMING_MODULE_JS_API=instantiateWasm
    "-sEXPORTED_FUNCTIONS=${exports}"
    -sEXPORTED_RUNTIME_METHODS=FS,GL,HEAPU8,UTF8ToString,ccall,stackSave,stackRestore)
set_target_properties(pathscope_program PROPERTIES LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/imports.js")

# Asyncify slows down and enlarges each function that might be on the stack at a pause. These never
# are: they neither call allowPause nor wait for a frame, directly or through a callback.
set(never_pausing "*runSearchLoop*" "*::~*" "Im*" "stb*" "mu::*" "pugi::*" "ZSTD*" "HUF*" "FSE*"
    "inflate*" "deflate*" "EGif*" "*printf*" "pathscope::detail::draw*" "pathscope::detail::Widgets::*"
    "std::__2::basic_*" "std::__2::num_*" "std::__2::money_*" "std::__2::time_*" "std::__2::locale*")
list(JOIN never_pausing "," never_pausing)

find_program(PATHSCOPE_WASM_OPT wasm-opt HINTS "$ENV{EM_BINARYEN_ROOT}/bin" REQUIRED)
find_program(PATHSCOPE_GZIP libdeflate-gzip REQUIRED)
find_package(Python3 REQUIRED)
set(pausable "${CMAKE_CURRENT_BINARY_DIR}/pausable.wasm")
add_custom_command(OUTPUT "${pausable}.gz"
    COMMAND "${PATHSCOPE_WASM_OPT}" "${PROJECT_BINARY_DIR}/pathscope_program.wasm" -o "${pausable}"
        --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext --enable-mutable-globals
        --asyncify "--pass-arg=asyncify-imports@env.page_pause,env.invoke_*"
        "--pass-arg=asyncify-removelist@${never_pausing}" -O1 --strip-debug
    # This packs 4% tighter than zlib does.
    COMMAND "${PATHSCOPE_GZIP}" -12 -k -f "${pausable}"
    DEPENDS pathscope_program COMMENT "Making the program pausable" VERBATIM)

set(scripts program coroutines input keyboard files storage address page)
list(TRANSFORM scripts REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/\\0.js")
set(parts "${CMAKE_CURRENT_SOURCE_DIR}/page.html" "${PROJECT_SOURCE_DIR}/src/package/pathscope.svg" "${pausable}.gz")
add_custom_command(OUTPUT "${PROJECT_BINARY_DIR}/pathscope.html"
    COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/make_page.py"
        "${PROJECT_BINARY_DIR}/pathscope.html" ${parts} $<TARGET_FILE:pathscope_program> ${scripts}
    DEPENDS make_page.py ${parts} ${scripts} VERBATIM)
add_custom_target(pathscope ALL DEPENDS "${PROJECT_BINARY_DIR}/pathscope.html")
