# SDL for browsers. It comes with a configuration for Emscripten, so the minutes that its own checks take are saved.
source_folder(libsdl2 folder)

# Its sound calls back with a pointer, which it takes to have 32 bits.
file(READ ${folder}/src/audio/emscripten/SDL_emscriptenaudio.c text)
string(REPLACE "dynCall('vi', " "dynCall('vp', " text "${text}")
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/SDL_emscriptenaudio.c "${text}")

set(sdl_sources . atomic audio cpuinfo events file haptic haptic/dummy hidapi joystick joystick/emscripten loadso/dlopen
                render sensor sensor/dummy stdlib thread thread/generic timer timer/unix video video/emscripten
                video/yuv2rgb audio/disk audio/dummy)
list(TRANSFORM sdl_sources REPLACE ".+" "src/\\0/*.c")
own_library(libsdl2 SDL2 SOURCES ${sdl_sources} ${CMAKE_CURRENT_BINARY_DIR}/SDL_emscriptenaudio.c
            INCLUDES include src/audio/emscripten DEFINITIONS SDL_RENDER_DISABLED
            OPTIONS -fwrapv -fwrapv-pointer -fno-strict-aliasing HEADERS include/*.h FOLDER SDL2 LICENSES LICENSE.txt)
add_custom_target(libsdl2 DEPENDS SDL2_library)
