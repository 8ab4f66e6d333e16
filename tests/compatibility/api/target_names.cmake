# Stops the build unless every CMake target that the docs name is there.
foreach(name search trace overlay gl)
    if(NOT TARGET pathscope::${name})
        message(FATAL_ERROR "The released target pathscope::${name} is gone.")
    endif()
endforeach()
