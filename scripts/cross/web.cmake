# The toolchain for browsers: Emscripten, whose em++ must be on PATH.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm64)
set(EMSCRIPTEN ON)

# With MEMORY64=2, pointers have 64 bits in C and the result is still ordinary 32-bit WebAssembly. Lua paces its
# collector in bytes, so its objects must have the sizes that they have elsewhere.
set(settings -sMEMORY64=2 -fwasm-exceptions -sSUPPORT_LONGJMP=wasm)

# Emscripten's driver takes longer to start than most files take to compile. So it is asked for its flags once, its
# Clang is called directly, and it only links.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES PERIGEE_LLVM PERIGEE_EMSCRIPTEN_FLAGS)
if(NOT PERIGEE_LLVM)
  set(options OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND em++ ${settings} --cflags OUTPUT_VARIABLE PERIGEE_EMSCRIPTEN_FLAGS ${options})
  execute_process(COMMAND em-config LLVM_ROOT OUTPUT_VARIABLE PERIGEE_LLVM ${options})
endif()
set(CMAKE_C_COMPILER ${PERIGEE_LLVM}/clang)
set(CMAKE_CXX_COMPILER ${PERIGEE_LLVM}/clang++)
set(CMAKE_AR ${PERIGEE_LLVM}/llvm-ar CACHE FILEPATH "")
set(CMAKE_RANLIB ${PERIGEE_LLVM}/llvm-ranlib CACHE FILEPATH "")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

list(JOIN settings " " settings)
foreach(language C CXX)
  set(CMAKE_${language}_FLAGS_INIT ${PERIGEE_EMSCRIPTEN_FLAGS})
  if(CMAKE_PROJECT_NAME STREQUAL perigee)
    set(CMAKE_${language}_LINK_EXECUTABLE "em++ ${settings} <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
  else() # Some libraries insist on building programs, which nothing here runs.
    set(CMAKE_${language}_LINK_EXECUTABLE "<CMAKE_COMMAND> -E touch <TARGET>")
  endif()
endforeach()

include(${CMAKE_CURRENT_LIST_DIR}/prefix.cmake)
