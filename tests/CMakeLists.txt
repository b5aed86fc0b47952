pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# ThreadSanitizer can find something only where a second thread has work, so its build has only these tests. The
# picture example is left out for its length: unit/physics/verlet puts threads through the same loops.
set(threaded_tests
    # The physics' workers
    unit/base/containers unit/bindings/snapshot unit/bindings/toolbox unit/bindings/physics3
    unit/physics/determinism unit/physics/dissection unit/physics/verlet accuracy/continuous accuracy/creeping
    accuracy/mass_ratio lua/joint_edits lua/unruly_scripts examples/swarm process/run
    # The watchdog's timer
    process/timeout
    # The sound mixer
    window/sound)
list(JOIN threaded_tests | threaded_pattern)

# Lists the files that match the patterns, less those that this build has no use for.
function(find_tests result)
  file(GLOB paths CONFIGURE_DEPENDS ${ARGN})
  if(PERIGEE_SANITIZE STREQUAL thread)
    list(FILTER paths INCLUDE REGEX "/(${threaded_pattern})[^/]*$")
  endif()
  set(${result} ${paths} PARENT_SCOPE)
endfunction()
if(PERIGEE_SANITIZE)
  add_compile_definitions(PERIGEE_SANITIZED)
  add_library(mesa_sanitizing OBJECT window/mesa_sanitizing.c)
  target_sources(perigee_platform INTERFACE $<TARGET_OBJECTS:mesa_sanitizing>)
endif()

# unit/LAYER/NAME_test.c is one cmocka program, linked against that layer and the folder's other C files.
file(GLOB layers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/unit unit/*)
list(FILTER layers EXCLUDE REGEX "\\.")
foreach(layer ${layers})
  find_tests(programs unit/${layer}/*_test.c)
  file(GLOB support CONFIGURE_DEPENDS unit/${layer}/*.c)
  list(FILTER support EXCLUDE REGEX "_test\\.c$")
  add_library(${layer}_testing INTERFACE)
  target_include_directories(${layer}_testing INTERFACE unit $<TARGET_PROPERTY:perigee_${layer},INCLUDE_DIRECTORIES>)
  target_link_libraries(${layer}_testing INTERFACE perigee_${layer} PkgConfig::CMOCKA)
  set(libraries ${layer}_testing)
  if(programs AND support)
    add_library(${layer}_support OBJECT ${support})
    target_link_libraries(${layer}_support PRIVATE ${layer}_testing)
    list(APPEND libraries ${layer}_support)
  endif()
  foreach(source ${programs})
    cmake_path(GET source STEM name)
    add_executable(${layer}_${name} ${source})
    target_link_libraries(${layer}_${name} PRIVATE ${libraries})
    add_test(NAME unit/${layer}/${name} COMMAND ${layer}_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endforeach()
endforeach()

if(TARGET app_split_screen_test) # It plugs in SDL's virtual joysticks.
  target_link_libraries(app_split_screen_test PRIVATE platform_testing)
endif()

# Lua tests: each file of the API's, and each example's folder. The timeout allows for sanitizers.
find_tests(lua_tests lua/*_test.lua lua/*/*_test.lua)
find_tests(examples ${PROJECT_SOURCE_DIR}/scripts/examples/*)
foreach(path ${lua_tests} ${examples})
  string(REGEX MATCH "[^/]+/[^/]+$" name ${path})
  add_test(NAME ${name} COMMAND perigee test ${path} --timeout 60 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

# Tests of the whole process, in Python's unittest. Those in window/ start an X server of their own.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
find_tests(process_tests process/*_test.py)
if(NOT APPLE)
  find_tests(window_tests window/*_test.py)
endif()
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  list(FILTER process_tests EXCLUDE REGEX "/(web_)?pack_test.py$")
elseif(NOT PERIGEE_SANITIZE)
  find_tests(install_tests install/*_test.py)
endif()
if(NOT PERIGEE_SANITIZE)
  find_tests(lint_tests lint/*_test.py)
endif()
set(environment PERIGEE=$<TARGET_FILE:perigee> PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/process
                PERIGEE_FONT=${PERIGEE_FONT})
if(PERIGEE_SANITIZE)
  list(APPEND environment PERIGEE_SANITIZED=1)
  list(APPEND environment "LSAN_OPTIONS=print_suppressions=0:suppressions='${CMAKE_CURRENT_SOURCE_DIR}/window/leaks.supp'")
endif()
if(PERIGEE_SANITIZE STREQUAL thread)
  list(APPEND environment LP_NUM_THREADS=0) # Mesa is not instrumented, so its own threads would seem to race.
endif()
foreach(path ${process_tests} ${window_tests} ${install_tests} ${lint_tests})
  string(REGEX MATCH "[^/]+/[^/]+$" name ${path})
  cmake_path(GET path PARENT_PATH folder)
  cmake_path(GET name STEM module)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest ${module} WORKING_DIRECTORY ${folder})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}")
endforeach()

# Tests of the debugger, in Node's test runner. `./dev` installs the client that they use, and names its folder.
set(PERIGEE_NODE_MODULES "" CACHE PATH "A node_modules folder that has @vscode/debugadapter-testsupport")
find_tests(debugger_tests debugger/*_test.js)
if(APPLE)
  list(FILTER debugger_tests EXCLUDE REGEX "/window_test.js$")
endif()
foreach(path ${debugger_tests})
  string(REGEX MATCH "[^/]+/[^/]+$" name ${path})
  add_test(NAME ${name} COMMAND node ${path})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment};NODE_PATH=${PERIGEE_NODE_MODULES}")
endforeach()

add_subdirectory(other_lua)
if(NOT PERIGEE_SANITIZE STREQUAL thread)
  add_subdirectory(fuzz)
endif()
