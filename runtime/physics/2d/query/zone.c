#include <stdlib.h>

#include "2d/geometry/outline.h"
#include "2d/query/clip.h"
#include "2d/query/minkowski.h"
#include "2d/query/search.h"
#include "2d/world/world.h"
#include "hash.h"
#include "heap.h"

// One shape of a trigger, in the world.
typedef struct ZoneShape {
  int shape;
  Piece piece;
  Piece polygon; // the same, but faceted if it is round
  Bounds bounds; // of the polygon
} ZoneShape;

struct Zone {
  PhysicsWorld *world;
  ARRAY(ZoneShape) parts;
};

Zone *physics_zone_create(PhysicsWorld *world) {
  Zone *zone = heap_alloc(sizeof *zone);
  *zone = (Zone){.world = world};
  return zone;
}

void physics_zone_destroy(Zone *zone) {
  array_free(HEAP, zone->parts);
  free(zone);
}

static Piece piece_of_shape(const PhysicsWorld *world, int shape, Vec2 origin) {
  PlacedShape placed;
  shape_place(world, shape, origin, &placed);
  return placed.piece;
}

void physics_zone_add(Zone *zone, ColliderId trigger) {
  EACH_COLLIDER_SHAPE(zone->world, collider_index(zone->world, trigger), shape) {
    Piece piece = piece_of_shape(zone->world, shape, (Vec2){0, 0});
    Piece polygon = piece.radius > 0 ? piece_faceted(&piece) : piece;
    array_push(HEAP, zone->parts, (ZoneShape){shape, piece, polygon, piece_bounds(&polygon)});
  }
}

uint64_t physics_zone_hash(const Zone *zone) {
  uint64_t hash = 0;
  array_each (part, zone->parts) {
    const Shape *shape = &zone->world->shapes.items[part->shape];
    hash = hash_double(hash_u64(hash_u64(hash, shape->layer), shape->ignored_layers), part->piece.radius);
    for (int i = 0; i < part->piece.count; i++)
      hash = hash_double(hash_double(hash, part->piece.points[i].x), part->piece.points[i].y);
  }
  return hash;
}

static bool zone_shape_affects(const PhysicsWorld *world, const ZoneShape *part, int index) {
  const Shape *shape = &world->shapes.items[index];
  return shape->dynamic && !shape->is_trigger && pair_may_collide(world, &world->shapes.items[part->shape], shape);
}

typedef struct ZoneOverlapQuery {
  const PhysicsWorld *world;
  const ZoneShape *part;
  Sorter bodies;
} ZoneOverlapQuery;

static void collect_overlapping_body(void *context, int shape) {
  ZoneOverlapQuery *query = context;
  if (!zone_shape_affects(query->world, query->part, shape)) return;
  Piece piece = piece_of_shape(query->world, shape, (Vec2){0, 0});
  int body = query->world->shapes.items[shape].body;
  if (piece_distance_between(&query->part->piece, &piece).distance < 0)
    sorter_add(&query->bodies, (uint64_t)body, body);
}

void physics_zone_bodies(const Zone *zone, Arena *arena, BodyIds *bodies) {
  search_prepare(zone->world);
  ZoneOverlapQuery query = {.world = zone->world};
  array_each (part, zone->parts) {
    query.part = part;
    AabbCast bounds = aabb_cast_around(&part->piece, (Vec2){0, 0}, 0);
    search_shapes(zone->world, &bounds, collect_overlapping_body, &query);
  }
  sorter_sort(&query.bodies);
  bodies->count = 0;
  array_each (entry, query.bodies.entries) {
    if (bodies->count > 0 && array_last(*bodies).index == entry->value) continue;
    array_push(arena, *bodies, (BodyId){entry->value, zone->world->bodies.items[entry->value].generation});
  }
  sorter_free(&query.bodies);
}

Immersion physics_zone_immersion(const Zone *zone, BodyId body, Vec2 position_delta) {
  const PhysicsWorld *world = zone->world;
  Vec2 center = vec2_add(physics_body_mass(zone->world, body).world_center, position_delta);
  Moments sum = {0};
  ClipPolygons clips = {0};
  EACH_BODY_SHAPE(world, body.index, shape) {
    clips.count = 0;
    array_each (part, zone->parts) {
      if (part->polygon.count > 2 && zone_shape_affects(world, part, shape))
        array_push(HEAP, clips, (ClipPolygon){&part->polygon, part->bounds});
    }
    Piece piece = piece_of_shape(world, shape, vec2_scale(position_delta, -1));
    clip_add_moments(&piece, &clips, center, &sum);
  }
  array_free(HEAP, clips);
  if (sum.area <= 0) return (Immersion){0};
  return (Immersion){sum.area, {sum.first.x / sum.area, sum.first.y / sum.area}, MAX(sum.second, 0)};
}

static double share_inside(const ZoneShape *part, const Particle *particle) {
  if (!bounds_contain(bounds_grown(part->bounds, particle->radius), particle->position)) return 0;
  double distance = piece_distance_to(&part->piece, particle->position).distance;
  return CLAMP(0.5 - distance / (2 * particle->radius), 0, 1);
}

// Shares add up, so that a particle on the seam between two triggers is wholly inside.
void physics_zone_particles(const Zone *zone, VerletId id, ParticleVisitor *visit, void *context) {
  VerletParts parts = physics_verlet_parts(zone->world, id);
  const VerletSettings *settings = &zone->world->verlet.items[id.index].settings;
  for (int i = 0; zone->parts.count > 0 && i < parts.particle_count; i++) {
    double share = 0;
    array_each (part, zone->parts) {
      const Shape *shape = &zone->world->shapes.items[part->shape];
      if (!verlet_ignores_shape(settings, shape)) share += share_inside(part, &parts.particles[i]);
    }
    if (share > 0) visit(context, i, MIN(share, 1));
  }
}
