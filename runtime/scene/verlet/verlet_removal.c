// Removing particles, links and pins. The last of each takes the index of the one that is removed.
//
// Removing a particle must find the links and pins that refer to it, and to the last particle. Scanning them all is the
// fastest way for a few removals, but quadratic for many. So a longer run of removals builds adjacency lists, which
// last until links or pins are removed in another way, or until the next step. Both ways give the same arrays.
#include "verlet_state.h"

// Building the lists costs about as much as this many scans.
enum { SCANS_BEFORE_ADJACENCY = 16 };

_Static_assert(offsetof(ParticleLink, a) == 0 && offsetof(ParticleLink, b) == sizeof(int) &&
                   offsetof(ParticlePin, particle) == 0 && offsetof(ParticlePin3, particle) == 0 &&
                   offsetof(VerletPin, particle) == 0,
               "see ParticleRefs");

void verlet_forget_adjacency(Scene *scene, VerletComponent *verlet) {
  for (int i = 0; i < REF_ARRAY_COUNT; i++) adjacency_free(scene->arena, &verlet->adjacency[i]);
  verlet->scanned_removals = 0;
}

void verlet_remove_link(Scene *scene, VerletComponent *verlet, int link) {
  verlet_space(verlet)->remove_link(scene, verlet->body, link);
  verlet->scanned_removals = 0;
}

static bool remove_pin(VerletPins *pins, int particle) {
  int count = pins->count;
  for (int i = count - 1; i >= 0; i--) {
    if (pins->items[i].particle == particle) pins->items[i] = array_pop(*pins);
  }
  return pins->count < count;
}

void verlet_remove_pin(VerletComponent *verlet, VerletPins *pins, int particle) {
  if (remove_pin(pins, particle)) verlet->scanned_removals = 0;
}

// As adjacency_remove_particle, without the lists.
static int scan_out(ParticleRefs refs, int removed, int moved) {
  for (int i = refs.count - 1; i >= 0; i--) {
    int *ends = (int *)((char *)refs.items + (size_t)i * refs.item_size), *last = ends + refs.ends - 1;
    if (*ends == removed || *last == removed) {
      memmove(ends, (char *)refs.items + (size_t)--refs.count * refs.item_size, refs.item_size);
    } else if (*ends == moved || *last == moved) {
      *(*ends == moved ? ends : last) = removed;
    }
  }
  return refs.count;
}

static void remove_from_arrays(Scene *scene, VerletComponent *verlet, int particle, bool has_adjacency) {
  const VerletSpace *space = verlet_space(verlet);
  VerletContents parts = verlet_contents(scene, verlet);
  ParticleRefs refs[REF_ARRAY_COUNT] = {
      [REFS_LINKS] = {parts.links, parts.link_count, sizeof(ParticleLink), 2},
      [REFS_PHYSICS_PINS] = parts.pins3 ? (ParticleRefs){parts.pins3, parts.pin_count, sizeof(ParticlePin3), 1}
                                        : (ParticleRefs){parts.pins2, parts.pin_count, sizeof(ParticlePin), 1},
      [REFS_PINS] = {verlet->pins.items, verlet->pins.count, sizeof(VerletPin), 1},
      [REFS_DRAGS] = {verlet->drags.items, verlet->drags.count, sizeof(VerletPin), 1},
  };
  for (int i = 0; i < REF_ARRAY_COUNT; i++) {
    if (has_adjacency) adjacency_extend(scene->arena, &verlet->adjacency[i], refs[i], parts.particle_count);
    refs[i].count = has_adjacency ? adjacency_remove_particle(&verlet->adjacency[i], refs[i], particle)
                                  : scan_out(refs[i], particle, parts.particle_count - 1);
  }
  while (parts.link_count > refs[REFS_LINKS].count) space->remove_link(scene, verlet->body, --parts.link_count);
  while (parts.pin_count > refs[REFS_PHYSICS_PINS].count) space->remove_pin(scene, verlet->body, --parts.pin_count);
  verlet->pins.count = refs[REFS_PINS].count;
  verlet->drags.count = refs[REFS_DRAGS].count;
  space->remove_particle(scene, verlet->body, particle);
}

// Loose particles have nothing to scan. The lists must also fit in the arena, with the spare room of growing arrays.
static bool needs_adjacency(const Scene *scene, const VerletComponent *verlet) {
  VerletContents parts = verlet_contents(scene, verlet);
  size_t nodes = 2 * (size_t)parts.link_count + (size_t)(parts.pin_count + verlet->pins.count + verlet->drags.count);
  size_t bytes = nodes * sizeof(AdjacencyNode) + (size_t)parts.particle_count * REF_ARRAY_COUNT * sizeof(int);
  return nodes > 0 && 4 * bytes < arena_room(scene->arena);
}

void verlet_remove_particle(Scene *scene, VerletComponent *verlet, int particle) {
  if (verlet->scanned_removals == SCANS_BEFORE_ADJACENCY && needs_adjacency(scene, verlet)) {
    remove_from_arrays(scene, verlet, particle, true);
  } else {
    if (verlet->adjacency[REFS_LINKS].first_nodes.items) verlet_forget_adjacency(scene, verlet);
    verlet->scanned_removals = MIN(verlet->scanned_removals + 1, SCANS_BEFORE_ADJACENCY);
    remove_from_arrays(scene, verlet, particle, false);
  }
  verlet->traits.items[particle] = array_pop(verlet->traits);
  if (particle >= verlet->ring) return;
  verlet->ring = 0;
  verlet_configure(scene, verlet);
}
