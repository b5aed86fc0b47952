// A folder of kernels is compiled once for each instruction set, so its external names end in the set's: KERNEL_LEVEL.
#pragma once

#define KERNEL_PASTE(name, level) name##_##level
#define KERNEL_NAME(name, level) KERNEL_PASTE(name, level)
#define KERNEL(name) KERNEL_NAME(name, KERNEL_LEVEL)
