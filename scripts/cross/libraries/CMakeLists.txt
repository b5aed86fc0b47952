# Builds the libraries that Perigee links, for another system, as static libraries in PERIGEE_CROSS_PREFIX.
#
# The source of each is in PERIGEE_SOURCES/NAME, where ../fetch-sources puts it. Without apt, unpack the releases that
# Debian 12 has by yourself, and give each folder as PERIGEE_SOURCE_NAME.
cmake_minimum_required(VERSION 3.20)
project(perigee_libraries LANGUAGES C CXX)

set(PERIGEE_SOURCES "" CACHE PATH "The folder that has a folder for each library's source")
set(prefix ${PERIGEE_CROSS_PREFIX})
set(CMAKE_INSTALL_PREFIX ${prefix})
set(CMAKE_BUILD_TYPE MinSizeRel)
set(for_size -Os)
if(EMSCRIPTEN)
  set(for_size -Oz)
endif()
add_compile_options(-w ${for_size})
include(recipes.cmake)

# Compression and text

own_library(zlib z SOURCES adler32.c compress.c crc32.c deflate.c infback.c inffast.c inflate.c inftrees.c trees.c
                           uncompr.c zutil.c
            HEADERS zlib.h zconf.h LICENSES README)
own_library(zlib minizip SOURCES contrib/minizip/*zip.c contrib/minizip/ioapi.c EXCEPT "minizip\\.c$" INCLUDES .
            HEADERS contrib/minizip/*zip.h contrib/minizip/ioapi.h)
own_library(libzstd zstd SOURCES lib/common/*.c lib/decompress/*.c DEFINITIONS ZSTD_DISABLE_ASM ZSTD_LEGACY_SUPPORT=0
            HEADERS lib/zstd.h lib/zstd_errors.h LICENSES LICENSE)
own_library(nettle nettle SOURCES base64-decode.c HEADERS base64.h nettle-types.h FOLDER nettle
            LICENSES COPYING.LESSERv3 COPYINGv3)
file(CONFIGURE OUTPUT expat/expat_config.h
     CONTENT "#define BYTEORDER 1234\n#define XML_CONTEXT_BYTES 1024\n#define XML_DTD 1\n#define XML_GE 1\n#define XML_NS 1\n")
if(NOT WIN32)
  set(expat_entropy XML_DEV_URANDOM)
endif()
own_library(expat expat SOURCES expat/lib/xmlparse.c expat/lib/xmlrole.c expat/lib/xmltok.c
            DEFINITIONS XML_STATIC ${expat_entropy}
            INCLUDES ${CMAKE_CURRENT_BINARY_DIR}/expat HEADERS expat/lib/expat*.h LICENSES expat/COPYING)

source_folder(yajl folder)
file(COPY ${folder}/src/api/ DESTINATION ${prefix}/include/yajl FILES_MATCHING PATTERN *.h)
own_library(yajl yajl SOURCES src/yajl.c src/yajl_alloc.c src/yajl_buf.c src/yajl_encode.c src/yajl_gen.c src/yajl_lex.c
                              src/yajl_parser.c src/yajl_tree.c
            LICENSES COPYING)

write_header(fribidi-config.h "#define FRIBIDI \"fribidi\"\n#define FRIBIDI_NAME \"GNU FriBidi\"
#define FRIBIDI_BUGREPORT \"\"\n#define FRIBIDI_VERSION \"1.0.8\"\n#define FRIBIDI_INTERFACE_VERSION_STRING \"4\"
#define FRIBIDI_SIZEOF_INT 4\n#define FRIBIDI_LIB_STATIC")
own_library(fribidi fribidi SOURCES lib/*.c INCLUDES lib DEFINITIONS HAVE_STDLIB_H HAVE_STRING_H HAVE_STRINGIZE STDC_HEADERS
            HEADERS lib/fribidi*.h LICENSES COPYING)
own_library(harfbuzz harfbuzz SOURCES src/harfbuzz.cc DEFINITIONS HB_NO_MT HB_NO_SETLOCALE HB_NO_GETENV
            OPTIONS -fno-exceptions -fno-rtti -fno-threadsafe-statics -ffp-contract=off
            HEADERS src/hb*.h LICENSES COPYING)

if(EMSCRIPTEN) # for scripts/web/unxz.c
  set(lzma_folders api check common delta lz lzma rangecoder simple ../common)
  list(TRANSFORM lzma_folders PREPEND src/liblzma/)
  source_folder(xz-utils folder)
  file(COPY ${folder}/src/liblzma/api/ DESTINATION ${prefix}/include FILES_MATCHING PATTERN *.h)
  own_library(xz-utils lzma SOURCES src/liblzma/common/*.c src/liblzma/lz*/*_decoder.c src/liblzma/check/check.c
                                    src/liblzma/check/crc32_small.c
              EXCEPT "(encoder|_mt|hardware|outqueue)[^/]*$" INCLUDES ${lzma_folders} OPTIONS -O2 LICENSES COPYING
              DEFINITIONS HAVE_CHECK_CRC32 HAVE_DECODERS HAVE_DECODER_LZMA2 HAVE_SMALL HAVE_STDBOOL_H HAVE_STDINT_H)
endif()

include(lua.cmake)

# Images and fonts

cmake_library(libpng1.6 LICENSES LICENSE OFF PNG_SHARED PNG_EXECUTABLES PNG_TESTS PNG_HARDWARE_OPTIMIZATIONS)
cmake_library(freetype AFTER libpng1.6 LICENSES docs/FTL.TXT
              ON FT_DISABLE_BZIP2 FT_DISABLE_BROTLI FT_DISABLE_HARFBUZZ FT_REQUIRE_PNG FT_REQUIRE_ZLIB)
cmake_library(libjpeg-turbo LICENSES LICENSE.md README.ijg OFF ENABLE_SHARED WITH_SIMD WITH_TURBOJPEG)
cmake_library(tiff AFTER libjpeg-turbo LICENSES LICENSE.md
              OFF tiff-tools tiff-tests tiff-contrib tiff-docs cxx jbig lerc libdeflate lzma webp zstd)
own_library(libwebp webp SOURCES src/dec/*.c src/dsp/*.c src/utils/*.c EXCEPT "(enc|cost|ssim)[^/]*\\.c$" INCLUDES .
            HEADERS src/webp/*.h FOLDER webp LICENSES COPYING)
own_library(giflib gif SOURCES dgif_lib.c gif_err.c gifalloc.c openbsd-reallocarray.c HEADERS gif_lib.h LICENSES COPYING)

write_header(libexif/_stdint.h "#include <stdint.h>")
file(CONFIGURE OUTPUT exif/config.h CONTENT "#define GETTEXT_PACKAGE \"libexif\"\n")
own_library(libexif exif SOURCES libexif/*.c libexif/*/*.c INCLUDES . ${CMAKE_CURRENT_BINARY_DIR}/exif
            HEADERS libexif/exif-*.h FOLDER libexif LICENSES COPYING)

# Sound

cmake_library(libogg LICENSES COPYING OFF INSTALL_DOCS)
cmake_library(libvorbis AFTER libogg LICENSES COPYING)
cmake_library(flac AFTER libogg LICENSES COPYING.Xiph
              OFF BUILD_CXXLIBS BUILD_PROGRAMS BUILD_EXAMPLES BUILD_DOCS INSTALL_MANPAGES WITH_ASM WITH_STACK_PROTECTOR
                  WITH_FORTIFY_SOURCE)
own_library(opus opus SOURCES src/*.c celt/*.c silk/*.c silk/float/*.c EXCEPT "(demo|opus_compare)\\.c$"
            INCLUDES include celt silk silk/float DEFINITIONS OPUS_BUILD VAR_ARRAYS HAVE_LRINTF
            HEADERS include/*.h FOLDER opus LICENSES COPYING)
if(EMSCRIPTEN)
  file(COPY no_encoders.h DESTINATION ${prefix}/include)
  set(sndfile_flags -isystem ${prefix}/include -include no_encoders.h)
endif()
cmake_library(libsndfile AFTER libvorbis flac LICENSES COPYING
              OFF ENABLE_MPEG BUILD_PROGRAMS BUILD_EXAMPLES ENABLE_CPACK INSTALL_MANPAGES FLAGS -DFLAC__NO_DLL ${sndfile_flags})
cmake_library(mpg123 SUBFOLDER ports/cmake LICENSES COPYING OFF BUILD_LIBOUT123 BUILD_PROGRAMS
              ARGUMENTS -DCMAKE_SYSTEM_PROCESSOR=generic -DHAVE_FPU=1)
# Only the fastest of its filters is used, and the tables of the others take 1.4 MB.
own_library(libsamplerate samplerate SOURCES src/*.c INCLUDES include HEADERS include/samplerate.h LICENSES COPYING
            DEFINITIONS ENABLE_SINC_FAST_CONVERTER HAVE_STDBOOL_H CPU_CLIPS_NEGATIVE=0 CPU_CLIPS_POSITIVE=0
                        PACKAGE="libsamplerate" VERSION="0.2.2")
own_library(libopenmpt openmpt SOURCES common/*.cpp sounddsp/*.cpp soundlib/*.cpp soundlib/plugins/*.cpp
                                       soundlib/plugins/dmo/*.cpp libopenmpt/libopenmpt_c*.cpp
                                       libopenmpt/libopenmpt_impl.cpp libopenmpt/libopenmpt_ext_impl.cpp
            INCLUDES . src common build/svn_version DEFINITIONS LIBOPENMPT_BUILD OPTIONS -std=c++17
            UNITY 24 APART "(_c|_cxx|Echo|Compressor|PluginManager)\\.cpp$"
            HEADERS libopenmpt/libopenmpt*.h FOLDER libopenmpt LICENSES LICENSE)

# Models

# Debian's assimp looks for Draco, which decodes compressed glTF, as a package.
write_header(draco/draco_features.h "#define DRACO_MESH_COMPRESSION_SUPPORTED\n#define DRACO_NORMAL_ENCODING_SUPPORTED
#define DRACO_STANDARD_EDGEBREAKER_SUPPORTED\n#define DRACO_PREDICTIVE_EDGEBREAKER_SUPPORTED
#define DRACO_POINT_CLOUD_COMPRESSION_SUPPORTED\n#define DRACO_BACKWARDS_COMPATIBILITY_SUPPORTED")
file(CONFIGURE OUTPUT ${prefix}/lib/cmake/draco/draco-config.cmake CONTENT "")
set(draco_sources attributes compression compression/* compression/*/* core mesh metadata point_cloud)
list(TRANSFORM draco_sources REPLACE ".+" "contrib/draco/src/draco/\\0/*.cc")
own_library(assimp draco SOURCES ${draco_sources} EXCEPT "(test|encod)[^/]*$" INCLUDES contrib/draco/src
            OPTIONS -ffp-contract=off UNITY 30 LICENSES contrib/draco/LICENSE)

source_folder(assimp assimp_folder)
source_folder(headers folder)
cmake_library(assimp LICENSES LICENSE contrib/rapidjson/license.txt
              ON ASSIMP_NO_EXPORT ASSIMP_BUILD_OBJ_IMPORTER ASSIMP_BUILD_GLTF_IMPORTER
              OFF ASSIMP_BUILD_ALL_IMPORTERS_BY_DEFAULT ASSIMP_BUILD_TESTS ASSIMP_BUILD_ASSIMP_TOOLS ASSIMP_BUILD_ZLIB
                  ASSIMP_WARNINGS_AS_ERRORS
              FLAGS -isystem ${folder}/usr/include/utf8cpp -isystem ${folder}/usr/include/stb -isystem ${prefix}/include
                    -idirafter ${folder}/usr/include -isystem ${assimp_folder}/contrib/draco/src -DASSIMP_ENABLE_DRACO=1)
add_notice(utfcpp ${folder}/usr/share/doc/libutfcpp-dev/copyright)

# The window

if(EMSCRIPTEN)
  include(browser_sdl.cmake)
else()
  cmake_library(libsdl2 LICENSES LICENSE.txt OFF SDL_SHARED SDL_TEST SDL_RENDER_D3D SDL_VULKAN SDL_LIBSAMPLERATE)
endif()
own_library(libsdl2-image SDL2_image SOURCES IMG*.c AFTER libsdl2 libpng1.6 INCLUDES ${prefix}/include/SDL2
            DEFINITIONS LOAD_BMP LOAD_LBM LOAD_PCX LOAD_PNG LOAD_PNM LOAD_QOI LOAD_SVG LOAD_TGA LOAD_WEBP LOAD_XCF LOAD_XPM
                        LOAD_XV SDL_IMAGE_USE_COMMON_BACKEND SDL_IMAGE_SAVE_JPG=0
            HEADERS SDL_image.h FOLDER SDL2 LICENSES LICENSE.txt)

# What each package of pkg-config links. A static library needs its own dependencies named too.
if(WIN32)
  add_notice(mingw-w64 /usr/share/doc/mingw-w64-common/copyright)
  set(sdl_system -lm -luser32 -lgdi32 -lwinmm -limm32 -lole32 -loleaut32 -lversion -luuid -ladvapi32 -lsetupapi -lshell32
                 -ldinput8)
  set(mpg123_system -lshlwapi)
elseif(EMSCRIPTEN)
  execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE root OUTPUT_STRIP_TRAILING_WHITESPACE)
  add_notice(emscripten ${root}/LICENSE)
  add_notice(musl ${root}/system/lib/libc/musl/COPYRIGHT)
  add_notice(libc++ ${root}/system/lib/libcxx/LICENSE.TXT)
endif()
package(zlib 1.2.13 -lz)
package(minizip 1.2.13 -lminizip -lz)
package(libzstd 1.5.4 -lzstd)
package(nettle 3.8.1 -lnettle)
package(expat 2.5.0 -lexpat CFLAGS -DXML_STATIC)
package(yajl 2.1.0 -lyajl)
package(fribidi 1.0.8 -lfribidi)
package(harfbuzz 6.0.0 -lharfbuzz)
package(freetype2 2.12.1 -lfreetype -lpng16 -lz CFLAGS -I${prefix}/include/freetype2)
package(lua5.4 5.4.4 -llua5.4)
package(libjpeg 2.1.5 -ljpeg)
package(libtiff-4 4.5.0 -ltiff -ljpeg -lz)
package(libexif 0.6.24 -lexif)
package(ogg 1.3.5 -logg)
package(sndfile 1.2.0 -lsndfile -lFLAC -lvorbisenc -lvorbis -lopus -logg)
package(libmpg123 1.31.2 -lmpg123 ${mpg123_system})
package(samplerate 0.2.2 -lsamplerate)
package(libopenmpt 0.6.9 -lopenmpt -lstdc++)
package(assimp 5.2.5 -lassimp -ldraco -lminizip -lz -lstdc++)
package(sdl2 2.26.5 -lSDL2 ${sdl_system} CFLAGS -I${prefix}/include/SDL2)
package(SDL2_image 2.6.3 -lSDL2_image -lpng16 -lwebp -lz -lSDL2 ${sdl_system})
