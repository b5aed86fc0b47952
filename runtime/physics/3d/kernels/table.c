#include "3d/kernels/declarations.h"

const Kernels3 KERNEL(kernels3) = {
    .lanes = LANES,
    .search_tree = KERNEL(search_tree3),
    .best_face = KERNEL(best_face),
    .best_edges = KERNEL(best_edges),
    .integrate_velocities = KERNEL(integrate_velocities3),
    .integrate_positions = KERNEL(integrate_positions3),
    .joints = &KERNEL(joint_kernels3),
    .points = &KERNEL(point_kernels3),
    .contacts = &KERNEL(contact_kernels3),
};
