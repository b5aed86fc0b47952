// The methods of VerletBody2D, VerletBody3D and the types that build on them. Scripts number particles from 1.
#include "model/handles.h"
#include "verlet_body.h"
#include "vm/vectors.h"

typedef struct Call {
  Scene *scene;
  VerletComponent *verlet;
  VerletContents parts;
  const char *method;
  bool is_3d;
} Call;

static Call begin_as(lua_State *L, const char *method, const ComponentType *type, Access access) {
  Scene *scene = scene_of(L);
  VerletComponent *verlet = verlet_at(scene, component_receiver(L, method, type, access));
  return (Call){scene, verlet, verlet_contents(scene, verlet), method, type->space == SPACE_3D};
}

static Call begin(lua_State *L, const char *method, Access access) {
  const ComponentHandle *self = component_handle(L, 1);
  return begin_as(L, method, self && self->type->space == SPACE_3D ? &verlet_body3_type : &verlet_body_type, access);
}

static int check_particle(lua_State *L, int index, const Call *call) {
  if (call->parts.particle_count == 0) vm_error(L, "%s: there are no particles", call->method);
  return (int)check_integer_within(L, index, call->method, 1, call->parts.particle_count) - 1;
}

// A vector, or its two or three numbers.
static Vec3 check_numbers(lua_State *L, int *index, const Call *call, double limit) {
  return call->is_3d ? check_within3(L, check_xyz(L, index, call->method), limit, call->method)
                     : vec3_in_plane(check_within(L, check_xy(L, index, call->method), limit, call->method));
}

static Vec3 check_point(lua_State *L, int *index, const Call *call) {
  return check_numbers(L, index, call, PHYSICS_MAX_POSITION);
}

static Vec3 check_vector(lua_State *L, int index, const Call *call, double limit, const char *name) {
  return call->is_3d ? check_within3(L, check_vec3(L, index, name), limit, name)
                     : vec3_in_plane(check_within(L, check_vec2(L, index, name), limit, name));
}

static int push_numbers(lua_State *L, const Call *call, Vec3 vector) {
  return call->is_3d ? push_xyz(L, vector) : push_xy(L, vec3_xy(vector));
}

static void check_room(lua_State *L, const Call *call) {
  if (!verlet_has_room(call->scene, call->verlet)) vm_error(L, "%s: there is no room for more", call->method);
}

static int push_particle(lua_State *L, int particle) {
  particle < 0 ? lua_pushnil(L) : lua_pushinteger(L, particle + 1);
  return 1;
}

// Returns the position in `keys` of the key that lua_next has just pushed.
static int check_option(lua_State *L, const Call *call, const char *const *keys) {
  if (lua_type(L, -2) != LUA_TSTRING) vm_error(L, "%s: options have only named keys", call->method);
  return check_name(L, -2, call->method, "key", keys);
}

static void read_particle_options(lua_State *L, int index, const Call *call, NewParticle *into) {
  enum { POSITION, VELOCITY, RADIUS, MASS, COLOR, LIFETIME };
  static const char *const keys[] = {"position", "velocity", "radius", "mass", "color", "lifetime", NULL};
  if (lua_isnoneornil(L, index)) return;
  check_table(L, index, call->method);
  Particle3 *particle = &into->particle;
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    int key = check_option(L, call, keys), value = lua_gettop(L);
    const char *name = keys[key];
    float rgba[4];
    switch (key) {
    case POSITION: particle->position = check_vector(L, value, call, PHYSICS_MAX_POSITION, name); break;
    case VELOCITY: particle->velocity = check_vector(L, value, call, PHYSICS_MAX_SPEED, name); break;
    case RADIUS:
      particle->radius = (float)check_number_within(L, value, name, PHYSICS_MIN_SIZE, PHYSICS_MAX_SIZE);
      break;
    case MASS: particle->mass = (float)check_number_within(L, value, name, PHYSICS_MIN_MASS, PHYSICS_MAX_MASS); break;
    case LIFETIME: into->traits.lifetime = check_number_within(L, value, name, 0, INFINITY); break;
    default: check_color(L, value, name, rgba); into->traits.color = (Color){rgba[0], rgba[1], rgba[2], rgba[3]};
    }
  }
}

static int add_particle(lua_State *L) {
  Call call = begin(L, "addParticle", ACCESS_EDIT);
  int next = 2;
  NewParticle added = verlet_new_particle(call.verlet, check_point(L, &next, &call));
  read_particle_options(L, next, &call, &added);
  check_room(L, &call);
  return push_particle(L, verlet_add_particle(call.scene, call.verlet, added));
}

static int emit(lua_State *L) {
  const ComponentHandle *self = component_handle(L, 1);
  Call call = begin_as(
      L, "emit", self && (self->type == &fluid_type || self->type == &particles3_type) ? self->type : &particles_type,
      ACCESS_EDIT);
  NewParticle emitted = particles_next(call.scene, call.verlet);
  read_particle_options(L, 2, &call, &emitted);
  return push_particle(L, particles_emit(call.scene, call.verlet, emitted));
}

static int set_particle(lua_State *L) {
  Call call = begin(L, "setParticle", ACCESS_EDIT);
  int particle = check_particle(L, 2, &call);
  check_table(L, 3, call.method);
  NewParticle edited = {particle_at(&call.parts, particle), *verlet_attributes(call.verlet, particle)};
  read_particle_options(L, 3, &call, &edited);
  verlet_replace_particle(call.scene, call.verlet, particle, edited);
  return 0;
}

static int remove_particle(lua_State *L) {
  Call call = begin(L, "removeParticle", ACCESS_EDIT);
  verlet_remove_particle(call.scene, call.verlet, check_particle(L, 2, &call));
  return 0;
}

static int get_position(lua_State *L) {
  Call call = begin(L, "getPosition", ACCESS_READ);
  return push_numbers(L, &call, particle_at(&call.parts, check_particle(L, 2, &call)).position);
}

static int get_velocity(lua_State *L) {
  Call call = begin(L, "getVelocity", ACCESS_READ);
  return push_numbers(L, &call, particle_at(&call.parts, check_particle(L, 2, &call)).velocity);
}

static int set_position(lua_State *L) {
  Call call = begin(L, "setPosition", ACCESS_EDIT);
  int index = check_particle(L, 2, &call);
  Particle3 particle = particle_at(&call.parts, index);
  particle.position = check_point(L, &(int){3}, &call);
  particle_set(&call.parts, index, particle);
  return 0;
}

static int set_velocity(lua_State *L) {
  Call call = begin(L, "setVelocity", ACCESS_EDIT);
  int index = check_particle(L, 2, &call);
  Particle3 particle = particle_at(&call.parts, index);
  particle.velocity = check_numbers(L, &(int){3}, &call, PHYSICS_MAX_SPEED);
  particle_set(&call.parts, index, particle);
  return 0;
}

static void read_link_options(lua_State *L, int index, const Call *call, ParticleLink *link) {
  enum { KIND, LENGTH, OFFSET, STIFFNESS, DAMPING, BREAK_FORCE };
  static const char *const keys[] = {"kind", "length", "offset", "stiffness", "damping", "breakForce", NULL};
  static const char *const kinds[] = {
      [PARTICLE_CHAIN] = "chain", [PARTICLE_SPRING] = "spring", [PARTICLE_OFFSET] = "offset", NULL};
  if (lua_isnoneornil(L, index)) return;
  check_table(L, index, call->method);
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    int key = check_option(L, call, keys), value = lua_gettop(L);
    const char *name = keys[key];
    switch (key) {
    case KIND: link->kind = (ParticleLinkKind)check_choice(L, value, name, kinds); break;
    case LENGTH: link->length = (float)check_number_within(L, value, name, 0, PHYSICS_MAX_SIZE); break;
    case STIFFNESS:
      link->stiffness = (float)check_number_within(L, value, name, VERLET_MIN_STIFFNESS, PHYSICS_MAX_FORCE);
      break;
    case DAMPING: link->damping = (float)check_number_within(L, value, name, 0, PHYSICS_MAX_FORCE); break;
    case BREAK_FORCE: link->break_force = (float)check_number_within(L, value, name, 0, PHYSICS_MAX_FORCE); break;
    default: {
      Vec3 offset = check_vector(L, value, call, PHYSICS_MAX_SIZE, name);
      link->offset_x = (float)offset.x;
      link->offset_y = (float)offset.y;
      link->offset_z = (float)offset.z;
    }
    }
  }
}

static int add_link(lua_State *L) {
  Call call = begin(L, "addLink", ACCESS_EDIT);
  int a = check_particle(L, 2, &call), b = check_particle(L, 3, &call);
  if (a == b) vm_error(L, "addLink: a particle cannot be linked to itself");
  ParticleLink link = verlet_new_link(call.scene, call.verlet, a, b, PARTICLE_CHAIN);
  read_link_options(L, 4, &call, &link);
  check_room(L, &call);
  verlet_add_link(call.scene, call.verlet, link);
  return 0;
}

static int remove_link(lua_State *L) {
  Call call = begin(L, "removeLink", ACCESS_EDIT);
  int a = check_particle(L, 2, &call), b = check_particle(L, 3, &call);
  lua_pushboolean(L, verlet_unlink(call.scene, call.verlet, a, b) > 0);
  return 1;
}

static int get_link(lua_State *L) {
  Call call = begin(L, "getLink", ACCESS_READ);
  if (call.parts.link_count == 0) vm_error(L, "getLink: there are no links");
  ParticleLink link = call.parts.links[check_integer_within(L, 2, call.method, 1, call.parts.link_count) - 1];
  push_particle(L, link.a);
  push_particle(L, link.b);
  lua_pushnumber(L, link.force);
  return 3;
}

static int pin(lua_State *L) {
  Call call = begin(L, "pin", ACCESS_EDIT);
  int particle = check_particle(L, 2, &call);
  Vec3 point = lua_isnoneornil(L, 3) ? particle_at(&call.parts, particle).position : check_point(L, &(int){3}, &call);
  verlet_pin(call.scene, call.verlet, particle, NO_OBJECT, point);
  return 0;
}

static int attach(lua_State *L) {
  Call call = begin(L, "attach", ACCESS_EDIT);
  int particle = check_particle(L, 2, &call);
  ObjectId object = object_check_kind(L, 3, call.method, call.is_3d);
  Vec3 anchor = lua_isnoneornil(L, 4) ? verlet_position_on(call.scene, call.verlet, particle, object)
                                      : check_numbers(L, &(int){4}, &call, PHYSICS_MAX_SIZE);
  verlet_pin(call.scene, call.verlet, particle, object, anchor);
  return 0;
}

static int unpin(lua_State *L) {
  Call call = begin(L, "unpin", ACCESS_EDIT);
  verlet_unpin(call.verlet, check_particle(L, 2, &call));
  return 0;
}

static int drag(lua_State *L) {
  Call call = begin(L, "drag", ACCESS_EDIT);
  int particle = check_particle(L, 2, &call);
  verlet_drag(call.scene, call.verlet, particle, check_point(L, &(int){3}, &call));
  return 0;
}

static int nearest(lua_State *L) {
  Call call = begin(L, "nearest", ACCESS_READ);
  int next = 2;
  Vec3 point = check_point(L, &next, &call);
  double reach = lua_isnoneornil(L, next) ? INFINITY : check_number_within(L, next, call.method, 0, INFINITY);
  int particle = verlet_nearest(call.scene, call.verlet, point, reach);
  push_particle(L, particle);
  if (particle < 0) return 1;
  lua_pushnumber(L, vec3_distance(point, particle_at(&call.parts, particle).position));
  return 2;
}

static int cut(lua_State *L) {
  Call call = begin(L, "cut", ACCESS_EDIT);
  int next = 2;
  Vec3 from = check_point(L, &next, &call), to = check_point(L, &next, &call);
  lua_pushinteger(L, call.is_3d
                         ? verlet3_cut(call.scene, call.verlet, (const Vec3[]){from, to, check_point(L, &next, &call)})
                         : verlet_cut(call.scene, call.verlet, vec3_xy(from), vec3_xy(to)));
  return 1;
}

static const luaL_Reg verlet_methods[] = {
    {"addParticle", add_particle},
    {"setParticle", set_particle},
    {"removeParticle", remove_particle},
    {"getPosition", get_position},
    {"setPosition", set_position},
    {"getVelocity", get_velocity},
    {"setVelocity", set_velocity},
    {"addLink", add_link},
    {"getLink", get_link},
    {"removeLink", remove_link},
    {"pin", pin},
    {"attach", attach},
    {"unpin", unpin},
    {"drag", drag},
    {"nearest", nearest},
    {"cut", cut},
    {NULL, NULL},
};

static const luaL_Reg particles_methods[] = {{"emit", emit}, {NULL, NULL}};

const TypeApi verlet_api[] = {
    {&verlet_body_type, .methods = verlet_methods},   {&particles_type, .methods = particles_methods},
    {&fluid_type, .methods = particles_methods},      {&verlet_body3_type, .methods = verlet_methods},
    {&particles3_type, .methods = particles_methods}, {0}};
