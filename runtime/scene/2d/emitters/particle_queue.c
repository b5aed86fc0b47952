#include "emitter.h"

// Past these, the queue moves its origin or its epoch, so that floats stay finer than a millimetre and a millisecond.
#define MAX_DISTANCE 4096.0
#define MAX_SECONDS 1024.0

static void include_in_bounds(ParticleQueue *queue, const ParticleBirth *birth, bool is_first) {
  Bounds place = {{birth->x, birth->y}, {birth->x, birth->y}};
  if (is_first) queue->max_speed = queue->max_lifetime = queue->max_size = 0;
  queue->birthplaces = is_first ? place : bounds_union(queue->birthplaces, place);
  queue->max_speed = MAX(queue->max_speed, fabsf(birth->velocity_x) + fabsf(birth->velocity_y));
  queue->max_lifetime = MAX(queue->max_lifetime, birth->lifetime);
  queue->max_size = MAX(queue->max_size, birth->size);
}

// Moves the particles to the front of the array, relative to a new origin and epoch.
static void compact(ParticleQueue *queue, Vec2 origin, double epoch) {
  Vec2 shift = vec2_sub(queue->origin, origin);
  int count = particle_queue_length(queue);
  for (int i = 0; i < count; i++) {
    ParticleBirth *birth = &queue->births.items[i];
    *birth = queue->births.items[queue->first + i];
    birth->x = (float)(birth->x + shift.x);
    birth->y = (float)(birth->y + shift.y);
    birth->time = (float)(birth->time + (queue->epoch - epoch));
    include_in_bounds(queue, birth, i == 0);
  }
  queue->births.count = count;
  queue->first = 0;
  queue->origin = origin;
  queue->epoch = epoch;
}

// The origin moves at most once for each time that the queue fills, so emitting at distant points in turn stays cheap.
void particle_queue_add(Arena *arena, ParticleQueue *queue, Vec2 position, double time, ParticleBirth birth, int most) {
  if (particle_queue_length(queue) >= most) queue->first = queue->births.count - most + 1;
  bool is_far = vec2_distance(position, queue->origin) > MAX_DISTANCE;
  if (queue->first >= particle_queue_length(queue) || time - queue->epoch > MAX_SECONDS)
    compact(queue, is_far || particle_queue_length(queue) == 0 ? position : queue->origin, time);
  birth.x = (float)(position.x - queue->origin.x);
  birth.y = (float)(position.y - queue->origin.y);
  birth.time = (float)(time - queue->epoch);
  include_in_bounds(queue, &birth, queue->births.count == 0);
  array_push(arena, queue->births, birth);
}

static bool is_dead(const ParticleQueue *queue, int index, double time) {
  const ParticleBirth *birth = &queue->births.items[index];
  return time - queue->epoch >= (double)birth->time + birth->lifetime;
}

void particle_queue_expire(ParticleQueue *queue, double time) {
  while (queue->first < queue->births.count && is_dead(queue, queue->first, time)) queue->first++;
}

int particle_queue_count_alive(const ParticleQueue *queue, double time) {
  int count = 0;
  for (int i = queue->first; i < queue->births.count; i++) count += !is_dead(queue, i, time);
  return count;
}

void particle_queue_free(Arena *arena, ParticleQueue *queue) {
  array_free(arena, queue->births);
  queue->first = 0;
}
