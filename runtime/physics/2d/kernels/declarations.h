// The kernels of one instruction set.
#pragma once

#include "2d/stepper/kernel_table.h"
#include "core/kernel_names.h"

ListedWork KERNEL(pose_shapes);
WorkFunction KERNEL(find_pairs), KERNEL(integrate_velocities), KERNEL(integrate_positions);
FilterKernel KERNEL(filter_candidates);
CollideKernel KERNEL(collide);
FluidKernel KERNEL(list_fluid_neighbours), KERNEL(sum_fluid_densities), KERNEL(sum_fluid_pressures);
PassKernel KERNEL(apply_restitution), KERNEL(prepare_rolling), KERNEL(resist_rolling);
extern const ConstraintKernels KERNEL(contact_kernels), KERNEL(point_kernels), KERNEL(axis_kernels);
// Couplings are solved one at a time, so every instruction set shares these.
extern const ConstraintKernels coupling_kernels;
extern const Kernels KERNEL(kernels);
