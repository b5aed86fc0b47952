find_file(PERIGEE_FONT DejaVuSans.ttf
  PATHS /usr/share/fonts /usr/local/share/fonts $ENV{HOME}/Library/Fonts /Library/Fonts
  PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF truetype
  DOC "The TrueType font to compile in" NO_CMAKE_FIND_ROOT_PATH)
if(NOT PERIGEE_FONT)
  message(FATAL_ERROR "DejaVuSans.ttf was not found: install the DejaVu fonts, or pass -DPERIGEE_FONT=FILE.ttf")
endif()

perigee_layer(perigee_render)
perigee_embed(perigee_render builtin_font ${PERIGEE_FONT})
target_include_directories(perigee_render PUBLIC include)
target_link_libraries(perigee_render PUBLIC perigee_base)
perigee_link_library(perigee_render harfbuzz harfbuzz>=2.6)
perigee_link_library(perigee_render fribidi fribidi>=1.0)
perigee_link_library(perigee_render yajl yajl)
