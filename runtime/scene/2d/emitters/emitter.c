#include "emitter.h"

#define DEFAULT_RATE 20.0 // particles in a second

static RunningList *running_emitters(const Scene *scene) { return FAMILY_STATE(scene, emitters); }
static Emitter *emitter_at(const Scene *scene, ComponentId id) { return (Emitter *)component_at(scene, id); }

static double rate_of(const Emitter *emitter) {
  if (!isnan(emitter->rate)) return emitter->rate;
  return emitter->burst > 0 ? 0 : DEFAULT_RATE;
}

// The start and the end of this tick, on the clock that the particles age by.
static double start_time(const Scene *scene, const Emitter *emitter) {
  return emitter->unscaled ? scene->clock.unscaled_now : scene->clock.now;
}

static double end_time(const Scene *scene, const Emitter *emitter) {
  return emitter->unscaled ? scene->clock.unscaled_now + 1 / scene->clock.tick_rate : time_after_step(scene);
}

static double pick(Emitter *emitter, Vec2 range) {
  return range.x + (range.y - range.x) * random_fraction(&emitter->random);
}
static double pick_around_zero(Emitter *emitter, double width) { return pick(emitter, (Vec2){-width / 2, width / 2}); }

static Affine placement_of(const Scene *scene, const Emitter *emitter) {
  Affine placement = transform_to_world(scene, emitter->listed.base.object);
  placement.origin = affine_point(placement, emitter->offset);
  return placement;
}

// Each number is drawn in a statement of its own, since C leaves the order of arguments to the compiler.
static void emit_one(Scene *scene, Emitter *emitter, Affine placement, double time) {
  ParticleBirth birth = {.lifetime = (float)pick(emitter, emitter->lifetime)};
  birth.size = (float)pick(emitter, emitter->size);
  birth.rotation = (float)pick(emitter, emitter->rotation);
  birth.spin = (float)pick(emitter, emitter->spin);
  Vec2 heading = vec2_from_angle(emitter->direction + pick_around_zero(emitter, emitter->spread));
  Vec2 velocity = vec2_scale(vec2_normalized(affine_vector(placement, heading)), pick(emitter, emitter->speed));
  birth.velocity_x = (float)velocity.x;
  birth.velocity_y = (float)velocity.y;
  Vec2 place = {pick_around_zero(emitter, emitter->area.x), 0};
  place.y = pick_around_zero(emitter, emitter->area.y);
  particle_queue_add(scene->arena, &emitter->queue, affine_point(placement, place), time, birth,
                     (int)emitter->max_particles);
  emitter->has_emitted = true;
}

// Particles that would at once be dropped are not made, and nor are any when memory is short.
static int affordable(const Scene *scene, const Emitter *emitter, double count) {
  count = MIN(count, emitter->max_particles);
  double growth = 4 * (emitter->queue.births.count + count) * sizeof(ParticleBirth);
  return growth < (double)arena_room(scene->arena) ? (int)count : 0;
}

static void emit_burst(Scene *scene, Emitter *emitter, double count, Affine placement) {
  for (int left = affordable(scene, emitter, count); left > 0; left--)
    emit_one(scene, emitter, placement, end_time(scene, emitter));
}

void emitter_emit(Scene *scene, ComponentId id, int count, const Vec2 *position) {
  Emitter *emitter = emitter_at(scene, id);
  Affine placement = placement_of(scene, emitter);
  if (position) placement.origin = *position;
  if (emitter->listed.base.running) emit_burst(scene, emitter, count, placement);
}

// The births are spread over the step and along the emitter's path, so that a fast emitter leaves no clumps.
static void emit_steadily(Scene *scene, Emitter *emitter, Affine placement) {
  double start = start_time(scene, emitter), dt = end_time(scene, emitter) - start;
  emitter->owed += rate_of(emitter) * dt;
  int count = affordable(scene, emitter, floor(emitter->owed));
  emitter->owed -= floor(emitter->owed);
  Vec2 position = placement.origin;
  for (int i = 1; i <= count; i++) {
    double share = (double)i / count;
    placement.origin = vec2_lerp(emitter->last_position, position, share);
    emit_one(scene, emitter, placement, start + dt * share);
  }
}

static void update(Scene *scene, Emitter *emitter) {
  Affine placement = placement_of(scene, emitter);
  if (!emitter->has_started || emitter->listed.base.object->teleported_in == scene->clock.tick)
    emitter->last_position = placement.origin;
  particle_queue_expire(&emitter->queue, start_time(scene, emitter));
  emit_steadily(scene, emitter, placement);
  if (!emitter->has_started) emit_burst(scene, emitter, emitter->burst, placement);
  emitter->has_started = true;
  emitter->last_position = placement.origin;
}

static bool is_spent(const Emitter *emitter) {
  return emitter->auto_destroy && emitter->has_emitted && rate_of(emitter) == 0 &&
         particle_queue_length(&emitter->queue) == 0;
}

// Destroying an object takes emitters out of the list, so that waits until the list has been walked.
static void before_draw(Scene *scene, const Input *input) {
  (void)input;
  ARRAY(ObjectId) spent = {0};
  list_each (listed, *running_emitters(scene), link) {
    update(scene, (Emitter *)listed);
    if (is_spent((Emitter *)listed)) array_push(HEAP, spent, listed->base.object->id);
  }
  array_each (object, spent) object_destroy(scene, *object);
  array_free(HEAP, spent);
}

// The allowance of two sizes covers an image that is wider than it is high, and the tail of a spark.
static Bounds bounds_of(const Emitter *emitter) {
  const ParticleQueue *queue = &emitter->queue;
  double life = queue->max_lifetime;
  Bounds born = {vec2_add(queue->origin, queue->birthplaces.min), vec2_add(queue->origin, queue->birthplaces.max)};
  return bounds_grown(born, (queue->max_speed + vec2_length(emitter->gravity) * life / 2) * life +
                                2 * queue->max_size * MAX(emitter->end_scale, 1));
}

static void draw_emitter(const Scene *scene, DrawList *list, const Emitter *emitter) {
  const ParticleQueue *queue = &emitter->queue;
  DrawEmitter drawn = {.particles = queue->births.items + queue->first,
                       .count = particle_queue_length(queue),
                       .origin = queue->origin,
                       .times = {start_time(scene, emitter) - queue->epoch, end_time(scene, emitter) - queue->epoch},
                       .gravity = emitter->gravity,
                       .drag = emitter->drag,
                       .end_scale = emitter->end_scale,
                       .fade_in = emitter->fade_in,
                       .color = emitter->color,
                       .end_color = end_color_or_clear(emitter->color, emitter->end_color),
                       .shape = (ParticleShape)emitter->shape,
                       .image = asset_at_path(scene, ASSET_IMAGE, emitter->image),
                       .columns = (int)emitter->grid.x,
                       .rows = (int)emitter->grid.y,
                       .pixelated = emitter->pixelated};
  draw_list_begin_object(list, NO_OBJECT);
  draw_list_emitter(list, &drawn, paint_style(list, &emitter->paint, emitter->color));
  array_last(list->world).order = (int)emitter->paint.order;
}

static void draw(const Scene *scene, Presenter *presenter, DrawList *list) {
  list_each (listed, *running_emitters(scene), link) {
    const Emitter *emitter = (const Emitter *)listed;
    if (particle_queue_length(&emitter->queue) > 0 && presenter_sees(presenter, bounds_of(emitter)))
      draw_emitter(scene, list, emitter);
  }
}

static void release(Scene *scene, Component *emitter) {
  particle_queue_free(scene->arena, &((Emitter *)emitter)->queue);
}

void emitter_clear(Scene *scene, ComponentId id) { release(scene, component_at(scene, id)); }

static void sync(Scene *scene, Component *component) {
  Emitter *emitter = (Emitter *)component;
  if (!running_list_sync(running_emitters(scene), component)) return;
  if (emitter->random.counter == 0) emitter->random = random_seeded((uint64_t)component->serial);
  emitter->has_started = emitter->has_emitted = false;
  release(scene, component);
}

// The particles that are alive were born by the other clock.
static const char *set_unscaled(Scene *scene, void *owner, Value value) {
  Emitter *emitter = owner;
  if (value.boolean != emitter->unscaled) release(scene, owner);
  emitter->unscaled = value.boolean;
  return NULL;
}

static Value get_rate(Scene *scene, void *emitter) {
  (void)scene;
  return (Value){.number = rate_of(emitter)};
}

static Value get_count(Scene *scene, void *emitter) {
  return (Value){.number = particle_queue_count_alive(&((Emitter *)emitter)->queue, end_time(scene, emitter))};
}

static const char *const shape_names[] = {[PARTICLE_CIRCLE] = "circle",
                                          [PARTICLE_SQUARE] = "square",
                                          [PARTICLE_GLOW] = "glow",
                                          [PARTICLE_SPARK] = "spark",
                                          NULL};

#define FIELD(name) .field = offsetof(Emitter, name)
#define RANGE(low, high, least, most)                                                                                  \
  PROPERTY_RANGE, PROPERTY_CLAMPED, .initial = {.vector = {low, high}}, .min = (least), .max = (most)

static const Property properties[] = {
    ENABLED_PROPERTY,
    {"rate", PROPERTY_NUMBER, PROPERTY_OPTIONAL | PROPERTY_CLAMPED, .initial = {.is_nil = true}, .max = 1e7,
     FIELD(rate), .get = get_rate},
    {"burst", PROPERTY_INTEGER, .initial = {.number = 0}, .max = EMITTER_MAX_PARTICLES, FIELD(burst)},
    {"autoDestroy", PROPERTY_BOOLEAN, .initial = {.boolean = false}, FIELD(auto_destroy)},
    {"unscaled", PROPERTY_BOOLEAN, .initial = {.boolean = false}, FIELD(unscaled), .set = set_unscaled},
    {"lifetime", RANGE(0.6, 1, 1e-3, 1e3), FIELD(lifetime)},
    {"speed", RANGE(1, 3, 0, 1e6), FIELD(speed)},
    {"direction", PROPERTY_NUMBER, .initial = {.number = PI / 2}, .min = -1e9, .max = 1e9, FIELD(direction)},
    {"spread", CLAMPED_NUMBER(2 * PI, 2 * PI), FIELD(spread)},
    {"offset", PROPERTY_VECTOR, .initial = {.vector = {0, 0}}, POSITION_RANGE, FIELD(offset)},
    {"area", PROPERTY_VECTOR, PROPERTY_CLAMPED, .initial = {.vector = {0, 0}}, .max = 1e6, FIELD(area)},
    {"gravity", PROPERTY_VECTOR, .initial = {.vector = {0, 0}}, .min = -1e6, .max = 1e6, FIELD(gravity)},
    {"drag", CLAMPED_NUMBER(0, 1e3), FIELD(drag)},
    {"size", RANGE(0.1, 0.2, 0, 1e6), FIELD(size)},
    {"endScale", CLAMPED_NUMBER(1, 1e3), FIELD(end_scale)},
    {"rotation", RANGE(0, 0, -1e3, 1e3), FIELD(rotation)},
    {"spin", RANGE(0, 0, -1e3, 1e3), FIELD(spin)},
    {"color", PROPERTY_COLOR, .initial = {.color = {1, 1, 1, 1}}, FIELD(color)},
    {"endColor", PROPERTY_COLOR, PROPERTY_OPTIONAL, .initial = {.is_nil = true}, FIELD(end_color)},
    {"fadeIn", CLAMPED_NUMBER(0, 1), FIELD(fade_in)},
    {"shape", PROPERTY_CHOICE, .initial = {.choice = PARTICLE_CIRCLE}, .choices = shape_names, FIELD(shape)},
    {"image", PROPERTY_STRING, PROPERTY_OPTIONAL, .initial = {.is_nil = true}, .asset = ASSET_IMAGE, FIELD(image)},
    {"grid", PROPERTY_VECTOR, .initial = {.vector = {1, 1}}, .min = 1, .max = IMAGE_MAX_SIDE, FIELD(grid),
     .check = check_whole_vector},
    {"pixelated", PROPERTY_BOOLEAN, .initial = {.boolean = false}, FIELD(pixelated)},
    PAINT_PROPERTIES(Emitter),
    {"maxParticles", PROPERTY_INTEGER, .initial = {.number = 200000}, .min = 1, .max = EMITTER_MAX_PARTICLES,
     FIELD(max_particles)},
    {"count", PROPERTY_INTEGER, PROPERTY_READ_ONLY, .get = get_count},
};

const ComponentType particle_emitter_type = {
    .name = "ParticleEmitter2D",
    .properties = TABLE_OF(properties),
    .hooks = &(const ComponentHooks){.size = sizeof(Emitter), .sync = sync, .release = release},
};

const ComponentFamily family_emitters = {
    .types = FAMILY_TYPES(&particle_emitter_type),
    .state_size = sizeof(RunningList),
    .before_draw = before_draw,
    .draw = draw,
};
