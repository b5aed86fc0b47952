// What the particle step uses of the direct solver: the rows of an island, which say how it answers a small push, and
// the projection that mends what those rows leave out.
#include "2d/direct/direct_solver.h"
#include "2d/stepper/stepper.h"
#include "2d/world/integration.h"
#include "2d/world/world.h"

// A contact between two members is listed at its second shape.
static void list_contacts(DirectIsland *island) {
  const PhysicsWorld *world = island->world;
  for (int slot = 0; slot < island->member_shape_count; slot++) {
    EACH_SHAPE_CONTACT(world, island->shapes.items[slot].index, end) {
      const Contact *contact = &world->contacts.items[end / 2];
      if (contact->is_sensor || (end % 2 == 0 && world->shapes.items[contact->shape[1]].dynamic)) continue;
      DirectPair pair = {.shape = {contact->shape[0], contact->shape[1]}, .contact = end / 2, .is_near = true};
      for (int side = 0; side < 2; side++) {
        pair.body[side] = island_body(island, world->shapes.items[pair.shape[side]].body);
        pair.history[side].force = contact->force[side];
      }
      pair.history[2].force = contact->friction_force;
      pair.history[3].force = contact->rolls ? world->rolling.items[end / 2].torque : 0;
      array_push(HEAP, island->pairs, pair);
    }
  }
}

// Both limits of an axis start with its one signed force.
static double force_of(const ConstraintRow *row) {
  if (row->pair || row->coupled || row->kind != ROW_ONE_SIDED) return row->history->force;
  return row->error < row->tolerance ? fabs(row->history->force) : 0;
}

static void add_row(DirectIsland *island, ConstraintRow *row, LinearRows *rows) {
  double most = row->kind == ROW_FRICTION ? 0 : row->max_force;
  LinearRow added = {*problem_add(island, row, row->speed, row->kind == ROW_ONE_SIDED ? 0 : -most, most),
                     .force = force_of(row), .drives = row->kind == ROW_FRICTION || row->kind == ROW_MOTOR};
  if (row->kind == ROW_ONE_SIDED && added.force == 0) added.gap = MAX(row->error, 0);
  for (int side = 0; side < LCP_MAX_SIDES; side++) {
    int *body = &added.row.bodies[side];
    *body = side < 2 + added.row.extra_sides && *body != NONE ? island->bodies.items[*body].index : NONE;
  }
  array_push(HEAP, *rows, added);
}

bool direct_linearize(PhysicsStepper *stepper, int body, IntArray *members, LinearRows *rows) {
  DirectIsland *island = direct_begin(stepper);
  island->time = stepper->dt / 2;
  bool fits = members_add(island, body);
  array_each (member, island->bodies) array_push(HEAP, *members, member->index);
  if (fits) {
    members_list_parts(island);
    list_contacts(island);
    rows_from_contacts(island, stepper->dt);
    rows_from_joints(island, 0);
    problem_begin(island);
    array_each (row, island->rows)
      if (row->kind != ROW_SPRING) add_row(island, row, rows);
  }
  island->pairs.count = 0;
  direct_clear(island);
  return fits;
}

bool direct_close_joints(PhysicsStepper *stepper, int body) {
  enum { PASSES = 24, BUDGET = 200000 };
  DirectIsland *island = direct_begin(stepper);
  island->time = island->last_substep = stepper->dt;
  if (members_add(island, body)) members_list_parts(island);
  island->lcp.work_limit = island->lcp.work + BUDGET;
  for (int pass = 0; pass < PASSES && island->joints.count > 0 && island->lcp.work < island->lcp.work_limit; pass++) {
    rows_from_joints(island, 0);
    project_positions(island);
  }
  array_each (member, island->bodies)
    if (member->body.type == BODY_DYNAMIC)
      body_displace(&island->world->bodies.items[member->index], member->position_delta, member->angle_delta);
  bool has_joints = island->joints.count > 0;
  direct_clear(island);
  return has_joints;
}
