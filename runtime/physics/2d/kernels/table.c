#include "2d/kernels/declarations.h"

const Kernels KERNEL(kernels) = {
    .lanes = LANES,
    .pose_shapes = KERNEL(pose_shapes),
    .find_pairs = KERNEL(find_pairs),
    .filter_candidates = KERNEL(filter_candidates),
    .collide = KERNEL(collide),
    .integrate_velocities = KERNEL(integrate_velocities),
    .integrate_positions = KERNEL(integrate_positions),
    .constraints = {[KIND_COUPLING] = &coupling_kernels,
                    [KIND_AXIS] = &KERNEL(axis_kernels),
                    [KIND_POINT] = &KERNEL(point_kernels),
                    [KIND_CONTACT] = &KERNEL(contact_kernels),
                    [KIND_STATIC_CONTACT] = &KERNEL(contact_kernels)},
    .list_fluid_neighbours = KERNEL(list_fluid_neighbours),
    .sum_fluid_densities = KERNEL(sum_fluid_densities),
    .sum_fluid_pressures = KERNEL(sum_fluid_pressures),
};
