# Left to itself the compiler packs scalar stores into vectors by way of the stack, where reading them back stalls.
add_compile_options(-fno-tree-slp-vectorize)

# The kernels are one source, compiled once for each instruction set.
file(GLOB kernel_sources CONFIGURE_DEPENDS 2d/kernels/*.c 3d/kernels/*.c)
list(FILTER kernel_sources EXCLUDE REGEX "/(kernel_dispatch|coupling_kernel)\\.c$")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/*.c 2d/*.c 3d/*.c)
list(REMOVE_ITEM sources ${kernel_sources})
add_library(perigee_physics STATIC ${sources})
target_include_directories(perigee_physics PUBLIC include PRIVATE .)
target_link_libraries(perigee_physics PUBLIC perigee_base)

function(perigee_kernels level)
  string(TOUPPER ${level} upper)
  add_library(perigee_kernels_${level} OBJECT ${kernel_sources})
  target_include_directories(perigee_kernels_${level} PRIVATE include .)
  target_link_libraries(perigee_kernels_${level} PRIVATE perigee_base)
  target_compile_definitions(perigee_kernels_${level} PRIVATE SIMD_USE_${upper} KERNEL_LEVEL=${level})
  target_compile_options(perigee_kernels_${level} PRIVATE ${ARGN})
  target_sources(perigee_physics PRIVATE $<TARGET_OBJECTS:perigee_kernels_${level}>)
endfunction()

perigee_kernels(scalar)
if(NOT PERIGEE_SIMD)
  set_source_files_properties(2d/kernels/kernel_dispatch.c 3d/stepper/stepper.c PROPERTIES COMPILE_DEFINITIONS SCALAR_ONLY)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  perigee_kernels(sse2)
  perigee_kernels(avx2 -mavx2)
  perigee_kernels(avx512 -mavx512f -mavx512vl -mavx512dq)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  perigee_kernels(neon)
endif()
