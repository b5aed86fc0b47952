# perigee on a second release of Lua, for `./dev other-lua`. Only the bindings include Lua's headers, so only they are
# compiled again, and without optimisation to save time.
set(PERIGEE_OTHER_LUA "" CACHE FILEPATH "The library of a second Lua 5.4, as PREFIX/lib/FILE, for perigee_other_lua")
if(NOT PERIGEE_OTHER_LUA)
  return()
endif()

cmake_path(GET PERIGEE_OTHER_LUA PARENT_PATH folder)
get_target_property(sources perigee_bindings SOURCES)
get_target_property(libraries perigee_bindings LINK_LIBRARIES)
list(REMOVE_ITEM libraries ${PERIGEE_LUA_LIBRARY})

add_executable(perigee_other_lua EXCLUDE_FROM_ALL ${sources} $<TARGET_OBJECTS:perigee>)
add_dependencies(perigee_other_lua perigee_app)
target_compile_options(perigee_other_lua PRIVATE -O0)
target_include_directories(perigee_other_lua PRIVATE ${folder}/../include
                                                     $<TARGET_PROPERTY:perigee_bindings,INCLUDE_DIRECTORIES>)
# The target perigee_app would bring the first Lua with it, so this names its file.
target_link_libraries(perigee_other_lua PRIVATE $<TARGET_FILE:perigee_app> ${PERIGEE_OTHER_LUA} ${libraries}
                                                perigee_platform ${PERIGEE_MINIZIP_LIBRARY})
set_target_properties(perigee_other_lua PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                                   EXPORT_COMPILE_COMMANDS OFF)
