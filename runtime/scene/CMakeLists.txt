perigee_layer(perigee_scene)
target_include_directories(perigee_scene PUBLIC include PRIVATE .)
target_link_libraries(perigee_scene PUBLIC perigee_physics)
