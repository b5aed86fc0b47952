# Lua, built so that a script cannot tell it from Debian's on x86-64. Everything that it allocates is part of the
# simulation, so any difference would make a recording diverge.
source_folder(lua5.4 folder)
set(copy ${CMAKE_CURRENT_BINARY_DIR}/lua)
file(GLOB names RELATIVE ${folder}/src ${folder}/src/l*.[ch])
list(REMOVE_ITEM names lua.c luac.c)

# Changes `text`, and fails if this release of Lua does not have the passage.
function(replace_in file passage replacement)
  if(name STREQUAL file)
    string(FIND "${text}" "${passage}" place)
    if(place LESS 0)
      message(FATAL_ERROR "${file} lacks this passage: ${passage}")
    endif()
    string(REPLACE "${passage}" "${replacement}" text "${text}")
    set(text "${text}" PARENT_SCOPE)
  endif()
endfunction()

macro(poll_before file passage)
  replace_in(${file} "${passage}" "POLL_TIMER(); ${passage}")
endmacro()

foreach(name ${names})
  file(READ ${folder}/src/${name} text)
  # On Windows, Lua would keep to C89, and read and write numbers by other code.
  string(REPLACE "defined(_WIN32)" "0" text "${text}")
  replace_in(lstrlib.c "sizeof(long)" 8) # for the "l" of string.pack
  replace_in(lstrlib.c "#include \"lualib.h\"" "#include \"lualib.h\"\n#include \"hex_floats.h\"")
  if(EMSCRIPTEN)
    replace_in(llimits.h "((unsigned int)((size_t)(p) & UINT_MAX))" "address_space_offset((const void *)(p))")
    replace_in(lvm.c "{ pc += GETARG_sJ(i) + e;" "{ if (GETARG_sJ(i) < 0) POLL_TIMER(); pc += GETARG_sJ(i) + e;")
    poll_before(lvm.c "updatetrap(ci);  /* allows a signal")
    poll_before(lvm.c "trap = L->hookmask")
    poll_before(ldo.c "checkstackGCp(L, LUA_MINSTACK, func)")
    replace_in(lapi.c "int lua_geti (lua_State *L, int idx, lua_Integer n) {"
               "int lua_geti (lua_State *L, int idx, lua_Integer n) { POLL_TIMER();")
    poll_before(lstrlib.c "if (p != ms->p_end) {")
    poll_before(lstrlib.c "init++;")
    replace_in(lstrlib.c "while (n-- > 1) {" "while (n-- > 1) { POLL_TIMER();")
  endif()
  file(WRITE ${copy}/unchecked "${text}")
  configure_file(${copy}/unchecked ${copy}/${name} COPYONLY) # It leaves an unchanged file's time alone.
endforeach()

write_header(lua5.4-deb-multiarch.h "#define DEB_HOST_MULTIARCH \"\"")
if(EMSCRIPTEN) # WebAssembly has no computed goto.
  set(browser_options "SHELL:-include browser_lua.h" -DLUA_USE_JUMPTABLE=0)
endif()
own_library(lua5.4 lua5.4 SOURCES ${copy}/*.c INCLUDES ${CMAKE_CURRENT_LIST_DIR} DEFINITIONS LUA_COMPAT_5_3
            OPTIONS -O2 -ffp-contract=off ${browser_options}
            HEADERS ${copy}/lua.h ${copy}/luaconf.h ${copy}/lualib.h ${copy}/lauxlib.h)
