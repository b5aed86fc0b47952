#include "3d/world/world.h"

static Verlet3 *verlet_of(const World3 *world, VerletId id) {
  if (!id.generation || world->verlets.items[id.index].generation != id.generation)
    fatal("internal error: a destroyed Verlet body was used");
  return &world->verlets.items[id.index];
}

VerletId physics3_verlet_create(World3 *world, const VerletSettings3 *settings) {
  int index = pool_acquire(world->arena, world->verlets);
  world->verlets.items[index] = (Verlet3){*settings, .generation = world3_next_generation(world)};
  return (VerletId){index, world->verlets.items[index].generation};
}

static void empty(Arena *arena, Verlet3 *verlet) {
  array_free(arena, verlet->particles);
  array_free(arena, verlet->links);
  array_free(arena, verlet->pins);
  verlet->generation = 0;
}

void physics3_verlet_destroy(World3 *world, VerletId id) {
  empty(world->arena, verlet_of(world, id));
  pool_release(world->arena, world->verlets, id.index);
}

void physics3_verlet_configure(World3 *world, VerletId id, const VerletSettings3 *settings) {
  verlet_of(world, id)->settings = *settings;
}

VerletParts3 physics3_verlet_parts(const World3 *world, VerletId id) {
  const Verlet3 *verlet = verlet_of(world, id);
  return (VerletParts3){verlet->particles.items, verlet->links.items, verlet->pins.items,
                        verlet->particles.count, verlet->links.count, verlet->pins.count};
}

void physics3_verlet_add_particle(World3 *world, VerletId id, Particle3 particle) {
  Verlet3 *verlet = verlet_of(world, id);
  array_push(world->arena, verlet->particles, particle);
}

void physics3_verlet_add_link(World3 *world, VerletId id, ParticleLink link) {
  Verlet3 *verlet = verlet_of(world, id);
  array_push(world->arena, verlet->links, link);
}

void physics3_verlet_add_pin(World3 *world, VerletId id, ParticlePin3 pin) {
  Verlet3 *verlet = verlet_of(world, id);
  array_push(world->arena, verlet->pins, pin);
}

void physics3_verlet_remove_particle(World3 *world, VerletId id, int index) {
  Verlet3 *verlet = verlet_of(world, id);
  verlet->particles.items[index] = array_pop(verlet->particles);
}

void physics3_verlet_remove_link(World3 *world, VerletId id, int index) {
  Verlet3 *verlet = verlet_of(world, id);
  verlet->links.items[index] = array_pop(verlet->links);
}

void physics3_verlet_remove_pin(World3 *world, VerletId id, int index) {
  Verlet3 *verlet = verlet_of(world, id);
  verlet->pins.items[index] = array_pop(verlet->pins);
}

void verlets3_free(World3 *world) {
  array_each (verlet, world->verlets) empty(world->arena, verlet);
}

void verlets3_detach(World3 *copy) {
  array_each (verlet, copy->verlets) {
    array_detach(verlet->particles);
    array_detach(verlet->links);
    array_detach(verlet->pins);
  }
}

uint64_t verlets3_hash(const World3 *world, uint64_t hash) {
  array_each (verlet, world->verlets) {
    hash = hash_u64(hash, (uint64_t)verlet->links.count);
    array_each (particle, verlet->particles) hash = hash_vec3(hash_vec3(hash, particle->position), particle->velocity);
  }
  return hash;
}
