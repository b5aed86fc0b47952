cmake_minimum_required(VERSION 3.20)
project(perigee VERSION 0.2.0 LANGUAGES C)

option(PERIGEE_APP "Build perigee itself; without it, only the layers that need no SDL" ON)
option(PERIGEE_PHYSICS_ONLY "Build only the physics library, which needs neither Lua nor SDL" OFF)
option(PERIGEE_SIMD "Build the vector kernels too; the scalar ones give the same results, more slowly" ON)
option(PERIGEE_TESTS "Build the tests (needs cmocka)" OFF)
option(PERIGEE_WERROR "Treat compiler warnings as errors" OFF)
set(PERIGEE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A fused multiply-add rounds differently from the two operations, and GCC fuses even intrinsics unless told not to.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes)
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  # A Vec2 arrives in two registers. To pair them GCC stores each and loads both, and that load stalls.
  add_compile_options(-fno-tree-slp-vectorize)
endif()
# Only runtime/os asks the C library for more than ISO C, so a call to the system from elsewhere does not compile.
add_compile_options(-Werror=implicit-function-declaration)
if(WIN32)
  # GCC checks formats against Microsoft's printf, which is not the one in use. It also aligns the stack to only 16
  # bytes here, so wider vectors must be stored with the instructions that allow that.
  add_compile_options(-Wno-format -Wa,-muse-unaligned-vector-move)
  # Structs in Lua's memory must have the sizes that they have elsewhere, and scripts need as deep a stack.
  add_compile_options(-mno-ms-bitfields)
  add_link_options(LINKER:--stack,8388608,--gc-sections,--no-insert-timestamp -s)
endif()
if(EMSCRIPTEN)
  add_compile_options(-msimd128)
  # A player waits for every byte, so only the physics, which sets its own level, is optimised for speed alone.
  set(CMAKE_C_FLAGS_RELEASE "-Os -DNDEBUG")
endif()
if(PERIGEE_WERROR)
  add_compile_options(-Werror)
endif()
if(PERIGEE_SANITIZE)
  add_compile_options(-fsanitize=${PERIGEE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${PERIGEE_SANITIZE})
endif()

include(GNUInstallDirs)
find_package(Threads REQUIRED)

# One layer: every C file below the calling folder. A layer sees only the headers of the layers that it links.
function(perigee_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  add_library(${name} STATIC ${sources})
endfunction()

# Links the library that pkg-config knows as `package`. A cross build gives its file as PERIGEE_NAME_LIBRARY.
function(perigee_link_library target name package)
  string(TOUPPER ${name} upper)
  pkg_check_modules(${upper} REQUIRED ${package})
  find_library(PERIGEE_${upper}_LIBRARY ${name} HINTS ${${upper}_LIBRARY_DIRS} ${${upper}_LIBDIR} REQUIRED)
  target_include_directories(${target} SYSTEM PRIVATE ${${upper}_INCLUDE_DIRS})
  target_compile_options(${target} PRIVATE ${${upper}_CFLAGS_OTHER})
  target_link_libraries(${target} PRIVATE ${PERIGEE_${upper}_LIBRARY})
endfunction()

# Compiles a file into a target as `const unsigned char NAME[]`, with a zero after its `const size_t NAME_size` bytes.
function(perigee_embed target name path)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(SHA1 ${path} digest)
  if(NOT EXISTS ${source} OR NOT digest STREQUAL "${PERIGEE_EMBEDDED_${name}}")
    file(READ ${path} hex HEX)
    string(REGEX REPLACE ".." "0x\\0," bytes "${hex}")
    file(WRITE ${source} "#include <stddef.h>\nconst unsigned char ${name}[] = {${bytes}0};\n"
                         "const size_t ${name}_size = sizeof ${name} - 1;\n")
    set(PERIGEE_EMBEDDED_${name} ${digest} CACHE INTERNAL "")
  endif()
  target_sources(${target} PRIVATE ${source})
endfunction()

add_subdirectory(runtime/os)
add_subdirectory(runtime/base)
add_subdirectory(runtime/physics)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_subdirectory(runtime/physics/library)
endif()
if(PERIGEE_PHYSICS_ONLY)
  include(runtime/packages.cmake)
  return()
endif()

find_package(PkgConfig REQUIRED)
add_subdirectory(runtime/render)
add_subdirectory(runtime/scene)
add_subdirectory(bindings)
if(PERIGEE_APP)
  add_subdirectory(runtime/platform)
  add_subdirectory(runtime/app)
endif()
if(EMSCRIPTEN)
  return()
endif()
include(runtime/packages.cmake)

# Tests may call the system directly.
add_compile_definitions(_DEFAULT_SOURCE _DARWIN_C_SOURCE)
if(NOT WIN32)
  add_subdirectory(tests/bench)
endif()
add_subdirectory(tests/determinism)

if(PERIGEE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
