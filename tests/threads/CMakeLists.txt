# These tests link only the library, so that the build for ThreadSanitizer is a small one.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(pathscope_thread_tests ${sources})
target_include_directories(pathscope_thread_tests PRIVATE ..)
target_link_libraries(pathscope_thread_tests PRIVATE pathscope::workbench pathscope_test_main)
pathscope_test_options(pathscope_thread_tests)
add_test(NAME threads COMMAND pathscope_thread_tests)
set_tests_properties(threads PROPERTIES TIMEOUT 600)
