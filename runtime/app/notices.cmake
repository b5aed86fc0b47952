# Writes the file ${notices}: the licences of the font and of Lua, which must go wherever the executable does. They are
# read from the very files that are compiled in, so they stay right for any PERIGEE_FONT.

function(read_font_number result offset size)
  math(EXPR offset "${offset}")
  file(READ ${PERIGEE_FONT} hex OFFSET ${offset} LIMIT ${size} HEX)
  math(EXPR number "0x${hex}")
  set(${result} ${number} PARENT_SCOPE)
endfunction()

function(find_font_names result)
  read_font_number(table_count 4 2)
  foreach(table RANGE 1 ${table_count})
    math(EXPR entry "12 + 16 * (${table} - 1)")
    file(READ ${PERIGEE_FONT} tag OFFSET ${entry} LIMIT 4 HEX)
    string(HEX name wanted)
    if(tag STREQUAL wanted)
      read_font_number(names "${entry} + 8" 4)
      set(${result} ${names} PARENT_SCOPE)
      return()
    endif()
  endforeach()
  message(FATAL_ERROR "${PERIGEE_FONT} is not a TrueType font")
endfunction()

# The UTF-16 string with that number in the font's `name` table, or nothing.
function(read_font_name result wanted)
  set(${result} "" PARENT_SCOPE)
  set(windows_platform 3)
  find_font_names(names)
  read_font_number(count "${names} + 2" 2)
  read_font_number(strings "${names} + 4" 2)
  foreach(index RANGE 1 ${count})
    set(record "${names} + 6 + 12 * (${index} - 1)")
    read_font_number(platform "${record}" 2)
    read_font_number(number "${record} + 6" 2)
    if(platform EQUAL windows_platform AND number EQUAL wanted)
      read_font_number(size "${record} + 8" 2)
      read_font_number(offset "${record} + 10" 2)
      math(EXPR offset "${names} + ${strings} + ${offset}")
      file(READ ${PERIGEE_FONT} hex OFFSET ${offset} LIMIT ${size} HEX)
      string(REGEX REPLACE "...." "\\\\u\\0" escaped "${hex}") # JSON is the only decoder of UTF-16 that CMake has.
      string(JSON text GET "[\"${escaped}\"]" 0)
      string(STRIP "${text}" text)
      set(${result} "${text}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

read_font_name(font_copyright 0)
read_font_name(font_name 4)
read_font_name(font_license 13)
if(NOT font_license)
  message(WARNING "${PERIGEE_FONT} does not state its licence: ship that beside the executable")
endif()

find_file(PERIGEE_LUA_HEADER lua.h HINTS ${LUA_INCLUDE_DIRS} ${LUA_INCLUDEDIR} REQUIRED)
file(READ ${PERIGEE_LUA_HEADER} lua_header)
if(NOT lua_header MATCHES "(\n\\* Copyright[^\n]*(\n\\*( [^\n]*)?)*)\n\\*\\*")
  message(FATAL_ERROR "Lua's licence was not found in ${PERIGEE_LUA_HEADER}")
endif()
string(REGEX REPLACE "\n\\* ?" "\n" lua_license "${CMAKE_MATCH_1}")

# A cross build has every library compiled in.
if(PERIGEE_CROSS_PREFIX)
  file(READ ${PERIGEE_CROSS_PREFIX}/notices other_licenses)
endif()

set(notices ${CMAKE_CURRENT_BINARY_DIR}/copyright)
file(CONFIGURE OUTPUT ${notices} @ONLY CONTENT [[
Perigee has these works compiled in.

== Lua ==
@lua_license@

== The font @font_name@ ==

@font_copyright@

@font_license@
@other_licenses@]])
