# How Emscripten links perigee, and the folder `page`, which has all the files of a game's page but the game.
set(exports _main _malloc _page_toggle_pause _page_seek _page_save_recording)
list(JOIN exports , exports)
set_target_properties(perigee PROPERTIES SUFFIX .js)
# A higher level would run Binaryen's optimiser, which takes minutes and saves nothing once the result is compressed.
set(common -O1 -g0 -Wno-version-check)
target_link_options(perigee PRIVATE ${common}
  -sENVIRONMENT=web -sEXPORT_ES6 -sMODULARIZE -sINVOKE_RUN=0 -sDYNAMIC_EXECUTION=0
  -sEXPORTED_FUNCTIONS=${exports} -sEXPORTED_RUNTIME_METHODS=callMain,FS,ENV
  -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=32MB -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=8MB
  -Wl,--stack-first # A stack that overflows then stops the program, and overwrites nothing.
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS)

# Many hosts send WebAssembly as it is, and the others use gzip. So the page carries it as xz, which is a quarter smaller
# than that, with this program to decompress it.
add_executable(unxz ${PROJECT_SOURCE_DIR}/scripts/web/unxz.c)
set_target_properties(unxz PROPERTIES SUFFIX .wasm)
target_include_directories(unxz SYSTEM PRIVATE ${PERIGEE_CROSS_PREFIX}/include)
target_link_libraries(unxz PRIVATE ${PERIGEE_CROSS_PREFIX}/lib/liblzma.a)
target_link_options(unxz PRIVATE ${common} -sSTANDALONE_WASM --no-entry -sINITIAL_HEAP=32MB)

set(folder ${PROJECT_BINARY_DIR}/page)
set(wasm ${PROJECT_BINARY_DIR}/perigee.wasm)
add_custom_command(OUTPUT ${wasm}.xz DEPENDS perigee
                   COMMAND xz --keep --force --check=crc32 --lzma2=preset=9e,dict=16MiB,pb=0 ${wasm})
file(GLOB page_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/web/player/*)
add_custom_target(web_runtime DEPENDS ${wasm}.xz
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}
  COMMAND esbuild --minify --log-level=error --outdir=${folder} $<TARGET_FILE:perigee>
  COMMAND ${CMAKE_COMMAND} -E copy ${page_files} ${wasm}.xz $<TARGET_FILE:unxz> ${folder}
  COMMAND ${CMAKE_COMMAND} -E copy ${notices} ${folder}/licenses.txt)
