# The headers here are portable. Each system implements them in a folder of its own, and common/ has what needs only
# ISO C.
if(WIN32)
  file(GLOB sources CONFIGURE_DEPENDS common/*.c windows/*.c)
  add_library(perigee_os STATIC ${sources})
  target_include_directories(perigee_os PUBLIC .)
  target_link_libraries(perigee_os PRIVATE bcrypt shell32)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS common/*.c posix/*.c)
if(EMSCRIPTEN) # Emscripten gives most of POSIX. A file in web/ takes the place of the one that has its name.
  file(GLOB own CONFIGURE_DEPENDS web/*.c)
  list(TRANSFORM own REPLACE "/web/([^/]*)$" "/posix/\\1" OUTPUT_VARIABLE replaced)
  list(REMOVE_ITEM sources ${replaced})
  list(APPEND sources ${own})
  set(CMAKE_C_EXTENSIONS ON) # for EM_ASM
endif()
add_library(perigee_os STATIC ${sources})
target_include_directories(perigee_os PUBLIC .)
target_compile_definitions(perigee_os PRIVATE _GNU_SOURCE _DARWIN_C_SOURCE)
# The sanitizers spin on locks of their own, which they do not release at a fork.
string(COMPARE EQUAL "${PERIGEE_SANITIZE}" "" fork_is_safe)
target_compile_definitions(perigee_os PRIVATE FORK_IS_SAFE=${fork_is_safe})
target_link_libraries(perigee_os PUBLIC Threads::Threads m)
