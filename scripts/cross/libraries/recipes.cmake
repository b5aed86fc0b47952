# The two ways in which CMakeLists.txt builds a library. Both add its licence to PERIGEE_CROSS_PREFIX/notices.
include(ExternalProject)

file(WRITE ${prefix}/notices "")
# The libraries that are compiled here and need no other are built first, so the others can find them.
add_custom_target(plain_libraries)

function(source_folder name result)
  string(MAKE_C_IDENTIFIER PERIGEE_SOURCE_${name} variable)
  string(TOUPPER ${variable} variable)
  set(${variable} ${PERIGEE_SOURCES}/${name} CACHE PATH "The source of ${name}")
  set(${result} ${${variable}} PARENT_SCOPE)
endfunction()

function(add_notice name)
  foreach(path ${ARGN})
    file(READ ${path} text)
    file(APPEND ${prefix}/notices "\n== ${name} ==\n\n${text}")
  endforeach()
endfunction()

function(write_header path text)
  file(CONFIGURE OUTPUT ${prefix}/include/${path} CONTENT "${text}\n")
endfunction()

# package(NAME VERSION LIBRARY... [CFLAGS FLAG...])
function(package name version)
  cmake_parse_arguments(PARSE_ARGV 2 "" "" "" CFLAGS)
  list(JOIN _UNPARSED_ARGUMENTS " " libraries)
  list(JOIN _CFLAGS " " flags)
  string(REPLACE ${prefix} "\${prefix}" flags "-I${prefix}/include ${flags}")
  file(WRITE ${prefix}/pkgconfig/${name}.pc "prefix=\${pcfiledir}/..\nName: ${name}\nDescription: ${name}\n"
                                            "Version: ${version}\nCflags: ${flags}\nLibs: -L\${prefix}/lib ${libraries}\n")
endfunction()

# Builds a library with its own CMake files. ON and OFF list its options.
function(cmake_library name)
  cmake_parse_arguments(PARSE_ARGV 1 "" "" SUBFOLDER "AFTER;LICENSES;ON;OFF;FLAGS;ARGUMENTS")
  source_folder(${name} folder)
  list(TRANSFORM _LICENSES PREPEND ${folder}/)
  add_notice(${name} ${_LICENSES})
  list(TRANSFORM _ON REPLACE ".+" "-D\\0=ON")
  list(TRANSFORM _OFF REPLACE ".+" "-D\\0=OFF")
  list(JOIN _FLAGS " " flags)
  set(flags "${for_size} -DNDEBUG -w -ffunction-sections -fdata-sections ${flags}")
  ExternalProject_Add(${name} SOURCE_DIR ${folder} SOURCE_SUBDIR "${_SUBFOLDER}" DEPENDS plain_libraries ${_AFTER}
    CMAKE_ARGS -DCMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE} -DPERIGEE_CROSS_PREFIX=${prefix}
               -DCMAKE_INSTALL_PREFIX=${prefix} -DCMAKE_INSTALL_LIBDIR:PATH=lib -DCMAKE_BUILD_TYPE=MinSizeRel
               -DCMAKE_C_FLAGS_MINSIZEREL=${flags} -DCMAKE_CXX_FLAGS_MINSIZEREL=${flags} -DBUILD_SHARED_LIBS=OFF
               -DBUILD_TESTING=OFF ${_ON} ${_OFF} ${_ARGUMENTS}
    LOG_CONFIGURE ON LOG_BUILD ON LOG_INSTALL ON LOG_OUTPUT_ON_FAILURE ON)
endfunction()

# Compiles some of a library's files, where it has no CMake files or they would build far more than is needed. Paths are
# within its source, and may be patterns. HEADERS are installed into FOLDER. UNITY compiles so many files as one,
# except for those that match APART.
function(own_library name library)
  cmake_parse_arguments(PARSE_ARGV 2 "" "" "EXCEPT;FOLDER;UNITY;APART"
                        "SOURCES;INCLUDES;DEFINITIONS;OPTIONS;HEADERS;LICENSES;AFTER")
  source_folder(${name} folder)
  foreach(list _SOURCES _INCLUDES _HEADERS _LICENSES)
    list(TRANSFORM ${list} PREPEND ${folder}/ REGEX "^[^/]")
  endforeach()
  add_notice(${name} ${_LICENSES})
  file(GLOB sources ${_SOURCES})
  if(_EXCEPT)
    list(FILTER sources EXCLUDE REGEX ${_EXCEPT})
  endif()
  if(_HEADERS)
    file(GLOB headers ${_HEADERS})
    file(COPY ${headers} DESTINATION ${prefix}/include/${_FOLDER})
  endif()
  set(target ${library}_library)
  add_library(${target} STATIC ${sources})
  target_include_directories(${target} PRIVATE ${_INCLUDES} ${prefix}/include)
  target_compile_definitions(${target} PRIVATE ${_DEFINITIONS})
  target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections ${_OPTIONS})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${library} ARCHIVE_OUTPUT_DIRECTORY ${prefix}/lib)
  if(_UNITY)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${_UNITY})
  endif()
  if(_APART)
    list(FILTER sources INCLUDE REGEX ${_APART})
    set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
  if(_AFTER)
    add_dependencies(${target} ${_AFTER})
  else()
    add_dependencies(plain_libraries ${target})
  endif()
endfunction()
