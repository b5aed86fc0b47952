// The 3D kernels of one instruction set.
#pragma once

#include "3d/stepper/kernel_table.h"
#include "core/kernel_names.h"
#include "simd3.h"

AxisKernel KERNEL(best_face), KERNEL(best_edges);
SearchKernel KERNEL(search_tree3);
WorkFunction KERNEL(integrate_velocities3), KERNEL(integrate_positions3);
PassKernel3 KERNEL(apply_restitution3);
extern const ConstraintKernels3 KERNEL(contact_kernels3), KERNEL(joint_kernels3), KERNEL(point_kernels3);
extern const Kernels3 KERNEL(kernels3);
