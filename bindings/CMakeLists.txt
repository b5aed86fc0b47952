pkg_search_module(LUA REQUIRED lua5.4 lua-5.4 lua54 lua>=5.4)

# Lua's `^` calls pow, and only a statically linked Lua is sure to call ours on every system. It is faster too.
list(GET LUA_LIBRARIES 0 lua_name)
find_library(PERIGEE_LUA_LIBRARY NAMES lib${lua_name}.a ${lua_name} HINTS ${LUA_LIBRARY_DIRS} ${LUA_LIBDIR} REQUIRED)

perigee_layer(perigee_bindings)
perigee_embed(perigee_bindings testing_lua ${PROJECT_SOURCE_DIR}/scripts/lib/testing.lua)
perigee_embed(perigee_bindings dispatch_lua ${PROJECT_SOURCE_DIR}/scripts/lib/dispatch.lua)
perigee_embed(perigee_bindings show_lua ${PROJECT_SOURCE_DIR}/scripts/lib/show.lua)
foreach(name plan rows tilesets tiled colliders layer placements class)
  perigee_embed(perigee_bindings tilemap_${name}_lua ${PROJECT_SOURCE_DIR}/scripts/lib/tilemap/${name}.lua)
endforeach()
target_include_directories(perigee_bindings PUBLIC include PRIVATE .)
target_include_directories(perigee_bindings SYSTEM PRIVATE ${LUA_INCLUDE_DIRS})
target_link_libraries(perigee_bindings PUBLIC perigee_scene PRIVATE ${PERIGEE_LUA_LIBRARY} ${CMAKE_DL_LIBS})

# See vm/concat_repair.c.
if(LUA_VERSION VERSION_EQUAL 5.4.4 AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  set_source_files_properties(vm/concat_repair.c PROPERTIES COMPILE_DEFINITIONS PERIGEE_REPAIR_CONCAT)
  target_link_options(perigee_bindings INTERFACE LINKER:--wrap=luaT_tryconcatTM,--undefined=__wrap_luaT_tryconcatTM)
endif()
