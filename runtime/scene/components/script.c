#include "script.h"

#include "components/colliders/collider.h"

static Script *script_at(const Scene *scene, ComponentId id) {
  Component *component = component_at(scene, id);
  if (!is_script(component)) fatal("internal error: a component was taken for a script");
  return (Script *)component;
}

int script_slot(const Scene *scene, ComponentId id) { return script_at(scene, id)->slot; }
void script_set_slot(Scene *scene, ComponentId id, int slot) { script_at(scene, id)->slot = slot; }

// Visits the colliders whose events reach `top`: its own, and those of its body.
static void update_colliders(Scene *scene, Object *top) {
  Object *object = top;
  while (object) {
    bool heard = object == top || (top->rigidbody && object->anchor == top->rigidbody);
    list_each (component, object->components, sibling) {
      if (heard && is_collider(component)) collider_update_reports(scene, (Collider *)component);
    }
    object = heard && top->rigidbody ? subtree_next(top, object) : subtree_skip(top, object);
  }
}

void script_listen(Scene *scene, ComponentId id, int collisions, int triggers) {
  Script *script = script_at(scene, id);
  Object *object = script->base.object;
  script->collision_reports = collisions;
  script->trigger_reports = triggers;
  int reports = collisions | triggers;
  // An exit is owed from its enter on, so whoever listens to exits needs the enters too.
  int needed = object->reports | reports | (reports & REPORT_EXIT ? REPORT_ENTER : 0);
  if (needed == object->reports) return;
  object->reports = (uint8_t)needed;
  update_colliders(scene, object);
}

// The end of a script that was not running is news too.
static bool has_news(const Script *script) {
  return script->known_running != script->base.running || script->base.destroyed;
}

static void sync_script(Scene *scene, Component *component) {
  Script *script = (Script *)component;
  if (!script->announced) script->known_running = component->running;
  script->announced = true;
  if (script->queued || !has_news(script)) return;
  script->queued = true;
  array_push(scene->arena, scene->toggled_scripts, component->id);
}

bool script_next_toggled(Scene *scene, ComponentId *toggled) {
  while (scene->toggled_taken < scene->toggled_scripts.count) {
    Script *script = (Script *)component_lookup(scene, scene->toggled_scripts.items[scene->toggled_taken++]);
    if (!script) continue;
    script->queued = false;
    if (!has_news(script)) continue;
    script->known_running = script->base.running;
    *toggled = script->base.id;
    return true;
  }
  scene->toggled_taken = scene->toggled_scripts.count = 0;
  return false;
}

static const Property properties[] = {ENABLED_PROPERTY};

const ComponentType script_type = {
    .name = "Component",
    .properties = TABLE_OF(properties),
    .hooks = &(const ComponentHooks){.size = sizeof(Script), .sync = sync_script},
};
