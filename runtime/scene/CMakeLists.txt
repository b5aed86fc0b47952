# The core is a target of its own, so that it cannot include physics or a family of components.
file(GLOB core_sources CONFIGURE_DEPENDS core/*.c)
add_library(perigee_scene_core OBJECT ${core_sources})
target_include_directories(perigee_scene_core PRIVATE core/include)
target_link_libraries(perigee_scene_core PUBLIC perigee_render)

# Every folder named include holds headers that the layers above may use.
file(GLOB public_folders CONFIGURE_DEPENDS include */include */*/include)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources ${core_sources})
add_library(perigee_scene STATIC ${sources} $<TARGET_OBJECTS:perigee_scene_core>)
target_include_directories(perigee_scene PUBLIC ${public_folders} PRIVATE .)
target_link_libraries(perigee_scene PUBLIC perigee_physics perigee_render)
