# Lua, built so that a script cannot tell it from Debian's on x86-64. Everything that it allocates is part of the
# simulation, so any difference would make a recording diverge.
source_folder(lua5.4 folder)
set(copy ${CMAKE_CURRENT_BINARY_DIR}/lua)
file(GLOB names RELATIVE ${folder}/src ${folder}/src/l*.[ch])
list(REMOVE_ITEM names lua.c luac.c)
foreach(name ${names})
  file(READ ${folder}/src/${name} text)
  # On Windows, Lua would keep to C89, and read and write numbers by other code.
  string(REPLACE "defined(_WIN32)" "0" text "${text}")
  if(name STREQUAL lstrlib.c)
    string(REPLACE "sizeof(long)" "8" text "${text}") # for the "l" of string.pack
    string(REPLACE "#include \"lualib.h\"" "#include \"lualib.h\"\n#include \"hex_floats.h\"" text "${text}")
  endif()
  file(WRITE ${copy}/unchecked "${text}")
  configure_file(${copy}/unchecked ${copy}/${name} COPYONLY) # It leaves an unchanged file's time alone.
endforeach()

write_header(lua5.4-deb-multiarch.h "#define DEB_HOST_MULTIARCH \"\"")
own_library(lua5.4 lua5.4 SOURCES ${copy}/*.c INCLUDES ${CMAKE_CURRENT_LIST_DIR} DEFINITIONS LUA_COMPAT_5_3
            OPTIONS -O2 -ffp-contract=off HEADERS ${copy}/lua.h ${copy}/luaconf.h ${copy}/lualib.h ${copy}/lauxlib.h)
