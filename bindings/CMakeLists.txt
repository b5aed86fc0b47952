pkg_search_module(LUA REQUIRED lua5.4 lua-5.4 lua54 lua>=5.4)

# Lua's `^` calls pow, and only a statically linked Lua is sure to call ours on every system. It is faster too.
# Where Lua comes only as a shared library, as from conda-forge, an ELF linker still binds its pow to ours.
list(GET LUA_LIBRARIES 0 lua_name)
find_library(PERIGEE_LUA_LIBRARY NAMES lib${lua_name}.a ${lua_name} HINTS ${LUA_LIBRARY_DIRS} ${LUA_LIBDIR} REQUIRED)

perigee_layer(perigee_bindings)
perigee_embed(perigee_bindings testing_lua ${PROJECT_SOURCE_DIR}/scripts/lib/testing.lua)
perigee_embed(perigee_bindings dispatch_lua ${PROJECT_SOURCE_DIR}/scripts/lib/dispatch.lua)
perigee_embed(perigee_bindings fennel_lua ${PROJECT_SOURCE_DIR}/scripts/lib/fennel.lua)
perigee_embed(perigee_bindings show_lua ${PROJECT_SOURCE_DIR}/scripts/lib/show.lua)

# Compiles the files of scripts/lib/FOLDER into the array FOLDER_files; see vm/embedded.h.
function(embed_lua_library folder)
  foreach(name ${ARGN})
    set(text ${folder}_${name}_lua)
    perigee_embed(perigee_bindings ${text} ${PROJECT_SOURCE_DIR}/scripts/lib/${folder}/${name}.lua)
    string(APPEND declarations "extern const unsigned char ${text}[];\n")
    string(APPEND entries "{\"${name}\", (const char *)${text}},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${folder}_files.c CONTENT
       "#include \"vm/embedded.h\"\n${declarations}const EmbeddedFile ${folder}_files[] = {\n${entries}{0, 0}};\n")
  target_sources(perigee_bindings PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${folder}_files.c)
endfunction()

embed_lua_library(tilemap class colliders documents drawing layer layout ldtk ldtk_schema ldtk_tiles lua_export maps
                  methods place placements plan properties rows schema shapes spots tiled tiled_objects tiled_schema
                  tilesets tmx)
# These run in this order.
embed_lua_library(ui options theme layout screen pointer actions navigation focus editing paint frame widgets probe)
embed_lua_library(editor lexer parser files literals stacks patches parameters offsets values choices objects prefabs
                  plans)

# Each file api/types/NAME.c defines the methods of built-in types in an array `NAME_api`, and needs no listing by hand.
file(GLOB types CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/api/types api/types/*.c)
list(TRANSFORM types REPLACE "\\.c$" _api)
list(JOIN types "[], " declarations)
list(JOIN types ", " names)
file(CONFIGURE OUTPUT type_apis.c CONTENT "#include \"api/api.h\"
extern const TypeApi ${declarations}[];
const TypeApi *const type_apis[] = {${names}, NULL};\n")
target_sources(perigee_bindings PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/type_apis.c)

target_include_directories(perigee_bindings PUBLIC include PRIVATE .)
target_include_directories(perigee_bindings SYSTEM PRIVATE ${LUA_INCLUDE_DIRS})
target_link_libraries(perigee_bindings PUBLIC perigee_scene PRIVATE ${PERIGEE_LUA_LIBRARY} ${CMAKE_DL_LIBS})
perigee_link_library(perigee_bindings expat expat)
perigee_link_library(perigee_bindings nettle nettle)
perigee_link_library(perigee_bindings z zlib)
perigee_link_library(perigee_bindings zstd libzstd)

# See vm/concat_repair.c.
if(LUA_VERSION VERSION_EQUAL 5.4.4 AND NOT APPLE)
  set_source_files_properties(vm/concat_repair.c PROPERTIES COMPILE_DEFINITIONS PERIGEE_REPAIR_CONCAT)
  target_link_options(perigee_bindings INTERFACE LINKER:--wrap=luaT_tryconcatTM,--undefined=__wrap_luaT_tryconcatTM)
endif()

# See vm/hook_call.c and vm/shortcuts.c. The linker can redirect a call only if Lua is linked statically.
if(PERIGEE_LUA_LIBRARY MATCHES "\\.a$" AND NOT APPLE)
  set_source_files_properties(vm/hook_call.c PROPERTIES COMPILE_DEFINITIONS PERIGEE_WRAP_HOOK)
  set(wrapped luaD_hook)
  # Earlier releases have no luaD_precall like today's. And ThreadSanitizer does not see Lua's longjmp, so its record of
  # the stack would gain the wrapper's frame at every yield, until it overflowed.
  if(LUA_VERSION VERSION_GREATER_EQUAL 5.4.3 AND NOT PERIGEE_SANITIZE STREQUAL thread)
    set_source_files_properties(vm/shortcuts.c PROPERTIES COMPILE_DEFINITIONS PERIGEE_WRAP_CALLS)
    list(APPEND wrapped luaD_precall luaT_callTMres luaT_trybinTM luaT_trybinassocTM)
  endif()
  foreach(name ${wrapped})
    target_link_options(perigee_bindings INTERFACE LINKER:--wrap=${name},--undefined=__wrap_${name})
  endforeach()
endif()
