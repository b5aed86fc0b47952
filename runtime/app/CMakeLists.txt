pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)

# All but main is a library, for the unit tests.
perigee_layer(perigee_app)
get_target_property(sources perigee_app SOURCES)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
set_target_properties(perigee_app PROPERTIES SOURCES "${sources}")
target_include_directories(perigee_app PUBLIC .)
target_link_libraries(perigee_app PUBLIC perigee_bindings perigee_platform PkgConfig::ZLIB)
perigee_link_library(perigee_app yajl yajl)
target_compile_definitions(perigee_app PUBLIC PERIGEE_VERSION="${PROJECT_VERSION}")

add_executable(perigee cli/main.c)
target_link_libraries(perigee PRIVATE perigee_app)
set_target_properties(perigee PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(notices.cmake)
perigee_embed(perigee license_notices ${notices})
install(TARGETS perigee COMPONENT runtime)
install(FILES ${notices} DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT runtime)
include(starter.cmake)
