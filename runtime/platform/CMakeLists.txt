# OpenGL is not linked. SDL loads it when something is first drawn, so a run that draws nothing does not need it.
pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2>=2.0.18 SDL2_image freetype2
                  libjpeg libexif libtiff-4 assimp>=5.2
                  sndfile>=1.0.29 ogg libmpg123>=1.26 libopenmpt>=0.5 samplerate)
find_package(GIF 5.1 REQUIRED) # Not every system gives it a file for pkg-config.

perigee_layer(perigee_platform)
file(GLOB shaders CONFIGURE_DEPENDS gl/shaders/*)
foreach(path ${shaders})
  cmake_path(GET path FILENAME name)
  string(MAKE_C_IDENTIFIER ${name} name)
  perigee_embed(perigee_platform ${name} ${path})
endforeach()
target_compile_definitions(perigee_platform PRIVATE SDL_DISABLE_IMMINTRIN_H)
if(WIN32)
  # Without this, SDL's header for OpenGL includes windows.h, whose macros take names such as `near` and `far`.
  target_compile_definitions(perigee_platform PRIVATE APIENTRY=)
endif()
target_include_directories(perigee_platform PUBLIC include PRIVATE .)
target_link_libraries(perigee_platform PUBLIC perigee_scene PRIVATE PkgConfig::SDL GIF::GIF)
