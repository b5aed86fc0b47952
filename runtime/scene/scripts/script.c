#include "script.h"

#include "core/fields.h"
#include "registry/families.h"

typedef struct ScriptFamilyState {
  ARRAY(ComponentId) toggled; // a queue for script_next_toggled
  int taken;                  // how many have left the queue
} ScriptFamilyState;

static ScriptFamilyState *state_of(const Scene *scene) { return FAMILY_STATE(scene, scripts); }

Script *script_at(const Scene *scene, ComponentId id) {
  Component *component = component_at(scene, id);
  if (!is_script(component)) fatal("internal error: a component was taken for a script");
  return (Script *)component;
}

int script_slot(const Scene *scene, ComponentId id) { return script_at(scene, id)->slot; }
void script_set_slot(Scene *scene, ComponentId id, int slot) { script_at(scene, id)->slot = slot; }

// Destroying a script counts as a change even if it was not running.
static bool has_changed(const Script *script) {
  return script->known_running != script->base.running || script->base.destroyed;
}

static void sync_script(Scene *scene, Component *component) {
  Script *script = (Script *)component;
  if (!script->announced) script->known_running = component->running;
  script->announced = true;
  if (script->queued || !has_changed(script)) return;
  script->queued = true;
  array_push(scene->arena, state_of(scene)->toggled, component->id);
}

bool script_next_toggled(Scene *scene, ComponentId *toggled) {
  ScriptFamilyState *state = state_of(scene);
  while (state->taken < state->toggled.count) {
    Script *script = (Script *)component_lookup(scene, state->toggled.items[state->taken++]);
    if (!script) continue;
    script->queued = false;
    if (!has_changed(script)) continue;
    script->known_running = script->base.running;
    *toggled = script->base.id;
    return true;
  }
  state->taken = state->toggled.count = 0;
  return false;
}

static const Property properties[] = {ENABLED_PROPERTY};

const ComponentType script_type = {
    .name = "Component",
    .properties = TABLE_OF(properties),
    .hooks = &(const ComponentHooks){.size = sizeof(Script), .sync = sync_script},
    .space = SPACE_ANY,
};

static void call_on_destroy(Scene *scene, const ScriptHost *host, Component *component) {
  (void)scene;
  if (is_script(component)) host->script_destroyed(host->context, component->id);
}

static void destroy_family(Scene *scene) { array_free(scene->arena, state_of(scene)->toggled); }

const ComponentFamily family_scripts = {
    .state_size = sizeof(ScriptFamilyState),
    .destroy = destroy_family,
    .component_destroyed = call_on_destroy,
};
