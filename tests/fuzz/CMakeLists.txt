# The fuzzer of recordings needs libFuzzer, and is built by `run`.
add_library(fuzz_rig OBJECT rig.c)
target_link_libraries(fuzz_rig PUBLIC bindings_testing)
if(PERIGEE_SANITIZE) # The ordinary build goes on until it has reached the whole API.
  set(api_fuzzer_seeds 0 3)
endif()
foreach(name api_fuzzer allocation_fuzzer)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} PRIVATE fuzz_rig)
  add_test(NAME fuzz/${name} COMMAND ${name} ${${name}_seeds} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

file(GLOB physics_sources CONFIGURE_DEPENDS physics/*.c)
add_executable(physics_fuzzer ${physics_sources})
target_link_libraries(physics_fuzzer PRIVATE perigee_physics)
add_test(NAME fuzz/physics_fuzzer COMMAND physics_fuzzer)

# These generators are in Lua.
set(seeds 100)
if(PERIGEE_SANITIZE)
  set(seeds 20)
endif()
foreach(name toolbox physics3)
  add_test(NAME fuzz/${name} COMMAND perigee test ${CMAKE_CURRENT_SOURCE_DIR}/${name} --timeout 60 --set count=${seeds})
endforeach()
