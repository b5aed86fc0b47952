pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# unit/LAYER/NAME_test.c is one cmocka program, linked against that layer and the folder's other C files.
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*/*_test.c)
foreach(source ${unit_tests})
  cmake_path(GET source STEM name)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME layer)
  file(GLOB support CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER support EXCLUDE REGEX "_test\\.c$")
  add_executable(${layer}_${name} ${source} ${support})
  target_include_directories(${layer}_${name} PRIVATE unit $<TARGET_PROPERTY:perigee_${layer},INCLUDE_DIRECTORIES>)
  target_link_libraries(${layer}_${name} PRIVATE perigee_${layer} PkgConfig::CMOCKA)
  add_test(NAME unit/${layer}/${name} COMMAND ${layer}_${name})
endforeach()

# Lua tests: each file of the API's, and each example's folder. The timeout allows for sanitizers.
file(GLOB lua_tests CONFIGURE_DEPENDS lua/*_test.lua lua/*/*_test.lua)
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/examples/*)
foreach(path ${lua_tests} ${examples})
  string(REGEX MATCH "[^/]+/[^/]+$" name ${path})
  add_test(NAME ${name} COMMAND perigee test ${path} --timeout 60 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

# Tests of the whole process, in Python's unittest. Those in window/ start an X server of their own.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
file(GLOB process_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} process/*_test.py)
if(NOT APPLE)
  file(GLOB window_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} window/*_test.py)
endif()
set(environment PERIGEE=$<TARGET_FILE:perigee> PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/process)
if(PERIGEE_SANITIZE)
  # OpenGL drivers leak, and run threads that the sanitizers cannot follow.
  list(APPEND environment SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
       "LSAN_OPTIONS=print_suppressions=0:suppressions='${CMAKE_CURRENT_SOURCE_DIR}/window/leaks.supp'")
endif()
foreach(name ${process_tests} ${window_tests})
  cmake_path(GET name PARENT_PATH folder)
  cmake_path(GET name STEM module)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest ${module}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}")
endforeach()
