# What `cpack` makes: a .tar.gz and, where there is dpkg, a .deb of each install component.
set(CPACK_GENERATOR TGZ)
find_program(PERIGEE_SHLIBDEPS dpkg-shlibdeps)
if(PERIGEE_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_CONTACT "The Perigee project" CACHE STRING "The Maintainer of the .deb files")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "deterministic 2D physics")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# Left to find a lone component by itself, CPack would name its package as if it were the whole.
get_cmake_property(CPACK_COMPONENTS_ALL COMPONENTS)

string(TOLOWER ${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} edition)
set(CPACK_PACKAGE_FILE_NAME perigee-${edition})
set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
set(CPACK_ARCHIVE_RUNTIME_FILE_NAME perigee-${edition})
set(CPACK_ARCHIVE_PHYSICS_FILE_NAME perigee-physics-${edition})
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackByGenerator.cmake)
file(CONFIGURE OUTPUT ${CPACK_PROJECT_CONFIG_FILE} @ONLY CONTENT [[
if(CPACK_GENERATOR STREQUAL TGZ)
  set(CPACK_COMPONENT_INCLUDE_TOPLEVEL_DIRECTORY ON)
endif()
]])

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_RUNTIME_PACKAGE_NAME perigee)
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SHLIBDEPS ON)
# OpenGL is loaded at run time, so dpkg-shlibdeps cannot see it. Mesa draws screenshots where there is no display.
set(CPACK_DEBIAN_RUNTIME_PACKAGE_DEPENDS "libgl1, libegl1, libegl-mesa0, libgl1-mesa-dri")
set(CPACK_DEBIAN_RUNTIME_DESCRIPTION "Runs, tests and packs games written in Lua, with hot reload and rewind.")
set(CPACK_DEBIAN_PHYSICS_PACKAGE_NAME libperigee-physics-dev)
set(CPACK_DEBIAN_PHYSICS_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PHYSICS_PACKAGE_DEPENDS "libc6-dev | libc-dev")
set(CPACK_DEBIAN_PHYSICS_DESCRIPTION "Perigee's physics as a static library for C and C++, with its header.")

include(CPack)
