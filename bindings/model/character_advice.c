#include "character_advice.h"

#include <stdio.h>

#include "character.h"
#include "descriptions.h"
#include "handles.h"
#include "instances.h"
#include "origins.h"
#include "types.h"

// Whether the character on top of the stack has the key switched on, or was described with it either way.
static bool has_chosen(lua_State *L, const ComponentType *type) {
  const Property *property = property_find(type->properties, "collisionEvents");
  if (component_get(scene_of(L), component_handle(L, -1)->id, property).boolean) return true;
  origin_push(L, lua_gettop(L));
  SettingsRoom room;
  Settings settings = description_at(L, -1) ? description_settings(description_at(L, -1), &room) : NO_SETTINGS;
  for (int i = 0; i < settings.count; i++)
    if (settings.items[i].property == property) return true;
  return false;
}

void advise_on_character_events(lua_State *L, int slot) {
  const Instance *instance = instance_at(L, slot);
  Callback callback = CALLBACK_COLLISION_ENTER;
  while (callback <= CALLBACK_COLLISION_EXIT && !(instance->class->callbacks & 1U << callback)) callback++;
  if (callback > CALLBACK_COLLISION_EXIT || !component_alive(scene_of(L), instance->component)) return;
  int top = lua_gettop(L);
  ObjectId object = component_object(scene_of(L), instance->component);
  const ComponentType *type = object_is_3d(scene_of(L), object) ? &character3_type : &character_type;
  if (type_push_first(L, (TypeQuery){.builtin = type}, object) && !has_chosen(L, type) &&
      instance_push_method(L, slot, callback_names[callback])) {
    ScriptPlace place = vm_function_place(L, -2);
    char advice[256];
    snprintf(advice, sizeof advice,
             "a character gets collision events only from dynamic bodies. For walls, floors and other characters too, "
             "write %s { collisionEvents = true }; false keeps it as it is, without this warning",
             type->name);
    vm_advise(L, &place, advice);
  }
  lua_settop(L, top);
}
