# Stops the build unless every CMake target of release 0.1.0 is still there.
foreach(name grid search trace analysis workbench overlay gl)
    if(NOT TARGET pathscope::${name})
        message(FATAL_ERROR "The released target pathscope::${name} is gone.")
    endif()
endforeach()
