// A contact's rows. With normal n and arms r from the centres of mass to a point, that point's gap grows at
//   J v = n · (v₂ - v₁) + (r₂ × n) ω₂ - (r₁ × n) ω₁.
// Both points lie on one tangent, so one friction row of the same form serves them.
// The rows have the form given in Catto, "Iterative Dynamics with Temporal Coherence" (2005).
#include "2d/direct/direct_island.h"
#include "2d/world/world.h"

// The fraction of the contact margin within which a point counts as touching, on either side of the surface.
#define TOUCH_TOLERANCE 0.05
// Or this fraction of a large shape's size, since its gaps are rounded more coarsely.
#define SIZE_TOLERANCE 2e-4

// No two shapes close faster than twice the fastest of them.
static double closing_limit(const DirectIsland *island, double h) {
  double fastest = 0;
  array_each (own, island->bodies) {
    double speed = vec2_length(own->body.velocity) + fabs(own->body.angular_velocity) * own->body.core_extent +
                   vec2_length(own->acceleration) * h;
    fastest = MAX(fastest, speed);
  }
  return 2 * fastest * h;
}

void rows_from_contacts(DirectIsland *island, double h) {
  double reach = closing_limit(island, h);
  island->rows.count = 0;
  array_each (pair, island->pairs) {
    if (!pair->is_near) continue;
    const Contact *contact = &island->world->contacts.items[pair->contact];
    const Manifold *manifold = &contact->manifold;
    if (manifold_gap(manifold) > MIN(contact->margin + reach, NO_POINT / 2)) {
      pair_forget_forces(pair);
      continue;
    }
    const Hull *smaller = &island->world->shapes.items[pair->shape[1]].hull;
    double tolerance = CLAMP(SIZE_TOLERANCE * (smaller->reach + smaller->radius), TOUCH_TOLERANCE * contact->margin,
                             contact->margin / 4);
    Vec2 normal = {manifold->normal_x, manifold->normal_y};
    for (int i = 0; i < 2 && manifold->separation[i] != NO_POINT; i++) {
      ConstraintRow *row =
          row_add(island, ROW_ONE_SIDED, pair->body, normal, (double[2]){manifold->lever[i][0], manifold->lever[i][1]});
      row->error = manifold->separation[i];
      row->tolerance = tolerance;
      row->restitution = contact->restitution;
      row->history = &pair->history[i];
      row->pair = pair;
    }
    ConstraintRow *row = row_add(island, ROW_FRICTION, pair->body, vec2_left(normal),
                                 (double[2]){manifold->friction_lever[0], manifold->friction_lever[1]});
    row->friction = contact->friction;
    row->speed = contact->surface_speed;
    row->history = &pair->history[2];
    row->pair = pair;
    if (!contact->rolls) continue;
    row = row_add(island, ROW_FRICTION, pair->body, (Vec2){0, 0}, (double[2]){1, 1});
    row->friction = island->world->rolling.items[pair->contact].resistance;
    row->history = &pair->history[3];
    row->pair = pair;
  }
  island->contact_row_count = island->rows.count;
}
