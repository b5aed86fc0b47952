add_executable(bench_calls EXCLUDE_FROM_ALL calls.c)
target_include_directories(bench_calls SYSTEM PRIVATE ${LUA_INCLUDE_DIRS})
target_link_libraries(bench_calls PRIVATE perigee_bindings)
set_target_properties(bench_calls PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_executable(bench_rewind EXCLUDE_FROM_ALL rewind.c)
target_link_libraries(bench_rewind PRIVATE perigee_app)
set_target_properties(bench_rewind PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
