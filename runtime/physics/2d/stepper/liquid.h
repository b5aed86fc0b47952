// The particles of all the fluids that have one spacing, laid out for the kernels. verlet/fluid_solver.c describes the
// method. Lengths here are in spacings, and speeds are fractions of the speed of sound, so that the kernels need no
// constants of the liquid's.
#pragma once

#include "simd.h"
#include "sorter.h"

// The radius within which particles affect each other, and the greater one within which they are listed.
#define FLUID_SUPPORT 2.25F
#define FLUID_LIST_RADIUS 2.5F
// A coordinate is a 32-bit count of this, kept in the bits of a float. It wraps round, so differences are as precise
// far from the origin as near it.
#define FLUID_UNIT 0x1p-20F
// The Courant number: the spacings that sound may travel in one substep.
#define FLUID_COURANT 1.3F
// The density is that of this fraction of the longest substep ahead, which damps sound.
#define FLUID_LOOKAHEAD 0.35F

// A block is as many particles as the widest vector holds. At rest, a particle has about 20 listed neighbours.
enum { FLUID_BLOCK = 16, FLUID_MAX_NEIGHBOURS = 44 };

// One column for each particle, which counts as its own neighbour.
typedef struct NeighbourBlock {
  int count;
  float padding[FLUID_BLOCK]; // how often each column repeats its own particle, to be `count` long
  RowOffset rows[FLUID_MAX_NEIGHBOURS][FLUID_BLOCK];
} NeighbourBlock;

typedef ARRAY(float) FloatArray;

// The arrays are in the order of `cells`, and are padded to whole blocks.
typedef struct Liquid {
  int first_group;
  double spacing, sound_speed; // in metres, and metres per second
  double least_mass;           // sets the stiffness, since a stiffer liquid would throw its lightest particles
  double viscosity;            // that all its particles have, times their mass; 1 if they differ
  double max_viscosity;        // that its substeps can apply, in square metres per second
  float crowding;              // the strain with which two close particles repel each other
  int substeps_per_list;
  bool is_first_substep;

  Sorter cells;    // of solver particles
  FloatArray x, y; // where the list was made
  ARRAY(NeighbourBlock) neighbours;
  ARRAY(Float4) motions;  // position and velocity
  ARRAY(Float4) stresses; // position, strain, and the strain that a yielding body has relieved
  FloatArray viscosities; // times the mass; empty unless they differ
  FloatArray wall_densities;
  FloatArray overlaps;               // strain that causes no pressure; before the first substep, the most that may
  FloatArray previous_overlaps;      // their order before the last sort
  FloatArray shear_x, shear_y;       // the sum of the neighbours' viscous forces
  FloatArray pressure_x, pressure_y; // and of their pressure forces
} Liquid;

#define LIQUID_FLOAT_ARRAYS(liquid)                                                                                    \
  {                                                                                                                    \
    &(liquid)->x, &(liquid)->y, &(liquid)->viscosities, &(liquid)->wall_densities, &(liquid)->overlaps,                \
        &(liquid)->previous_overlaps, &(liquid)->shear_x, &(liquid)->shear_y, &(liquid)->pressure_x,                   \
        &(liquid)->pressure_y                                                                                          \
  }

// A key has the row of the grid above the column. FLUID_LIST_RADIUS is the height of a row, and the width of
// FLUID_COLUMNS columns. The sorted cells are followed by FLUID_SENTINELS keys that are greater than any.
enum { FLUID_COLUMNS = 4, FLUID_SENTINELS = 4 };
#define FLUID_NEXT_ROW (UINT64_C(1) << 32)

// Each works on blocks `begin` to `end` - 1.
typedef void FluidKernel(Liquid *liquid, int begin, int end);
