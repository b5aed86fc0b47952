// The one query that is for drawing. Unlike the others, it leaves the trees as they are, so it changes nothing.
#include "2d/query/search.h"
#include "2d/world/world.h"

typedef struct UserVisit {
  const PhysicsWorld *world;
  void (*visit)(void *context, uint64_t user);
  void *context;
} UserVisit;

static void visit_user(void *context, int shape) {
  const UserVisit *own = context;
  own->visit(own->context, own->world->colliders.items[own->world->shapes.items[shape].collider].user);
}

void physics_world_visit_near(const PhysicsWorld *world, Bounds bounds, void (*visit)(void *context, uint64_t user),
                              void *context) {
  search_shapes(world, &(AabbCast){.bounds = bounds}, visit_user, &(UserVisit){world, visit, context});
}
