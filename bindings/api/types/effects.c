// The methods of a ParticleEmitter2D and of a TrailRenderer.
#include "model/handles.h"
#include "particle_emitter.h"
#include "trail_renderer.h"

// The count is rounded, since it is often worked out from the force of a hit.
static int emit(lua_State *L) {
  ComponentId id = component_receiver(L, "emit", &particle_emitter_type, ACCESS_EDIT);
  double count = round(check_number(L, 2, "emit"));
  bool has_position = !lua_isnoneornil(L, 3);
  Vec2 position =
      has_position ? check_within(L, check_xy(L, &(int){3}, "emit"), PHYSICS_MAX_POSITION, "emit") : (Vec2){0, 0};
  emitter_emit(scene_of(L), id, (int)CLAMP(count, 0, EMITTER_MAX_PARTICLES), has_position ? &position : NULL);
  return 0;
}

static int clear_emitter(lua_State *L) {
  emitter_clear(scene_of(L), component_receiver(L, "clear", &particle_emitter_type, ACCESS_EDIT));
  return 0;
}

static int clear_trail(lua_State *L) {
  trail_clear(scene_of(L), component_receiver(L, "clear", &trail_renderer_type, ACCESS_EDIT));
  return 0;
}

static const luaL_Reg emitter_methods[] = {{"emit", emit}, {"clear", clear_emitter}, {NULL, NULL}};
static const luaL_Reg trail_methods[] = {{"clear", clear_trail}, {NULL, NULL}};

const TypeApi effects_api[] = {
    {&particle_emitter_type, .methods = emitter_methods}, {&trail_renderer_type, .methods = trail_methods}, {0}};
