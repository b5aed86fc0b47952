// The inspector's tree of singletons, systems and objects. A line holds no text, so lines that are off screen are
// cheap.
#include <ctype.h>

#include "component_ref.h"
#include "game/game_state.h"
#include "game_inspect.h"
#include "model/instances.h"

bool hierarchy_is_open(const Hierarchy *hierarchy, ObjectId object) {
  return key_map_get(&hierarchy->open, id_pack(object)) != KEY_MAP_ABSENT;
}

void hierarchy_toggle(Hierarchy *hierarchy, ObjectId object) {
  if (hierarchy_is_open(hierarchy, object)) {
    key_map_remove(&hierarchy->open, id_pack(object));
  } else {
    key_map_set(HEAP, &hierarchy->open, id_pack(object), 0);
  }
}

void hierarchy_reveal(Hierarchy *hierarchy, Game *game, ObjectId object) {
  const Scene *scene = game->model.scene;
  if (!object_alive(scene, object)) return;
  for (object = object_parent(scene, object); !id_is_none(object); object = object_parent(scene, object))
    key_map_set(HEAP, &hierarchy->open, id_pack(object), 0);
}

// Moves the line to the next object that is listed, or to NO_OBJECT.
static void advance(const Hierarchy *hierarchy, const Scene *scene, HierarchyLine *line) {
  ObjectId object = line->subject.object;
  ObjectId next = hierarchy_is_open(hierarchy, object) ? object_first_child(scene, object) : NO_OBJECT;
  for (line->depth++; id_is_none(next) && !id_is_none(object); line->depth--) {
    next = object_next_sibling(scene, object);
    if (id_is_none(next)) object = object_parent(scene, object);
  }
  line->subject.object = next;
}

void hierarchy_read(Hierarchy *hierarchy, Game *game) {
  const Scene *scene = game->model.scene;
  hierarchy->lines.count = 0;
  for (int position = 0; component_ref_exists(component_ref_at(game_lua(game), NO_OBJECT, position)); position++)
    array_push(HEAP, hierarchy->lines, {.subject.component = position});
  HierarchyLine line = {.subject.object = object_first_child(scene, NO_OBJECT)};
  for (; !id_is_none(line.subject.object); advance(hierarchy, scene, &line)) array_push(HEAP, hierarchy->lines, line);
}

bool search_matches(const char *name, const char *text) {
  for (;; name++) {
    size_t same = 0;
    while (text[same] && tolower((unsigned char)name[same]) == tolower((unsigned char)text[same])) same++;
    if (!text[same] || !*name) return !text[same];
  }
}

static bool object_matches(lua_State *L, ObjectId object, const char *text) {
  const Scene *scene = scene_of(L);
  const char *tag = object_tag(scene, object);
  if (search_matches(object_name(scene, object), text) || (tag && search_matches(tag, text))) return true;
  for (ComponentId id = component_first(scene, object); !id_is_none(id); id = component_next(scene, id))
    if (search_matches(component_ref_name(L, component_ref_of(scene, id)), text)) return true;
  return false;
}

void hierarchy_search(Hierarchy *hierarchy, Game *game, const char *text) {
  lua_State *L = game_lua(game);
  const Scene *scene = game->model.scene;
  hierarchy->lines.count = 0;
  ComponentRef ref;
  for (int position = 0; component_ref_exists(ref = component_ref_at(L, NO_OBJECT, position)); position++)
    if (search_matches(component_ref_name(L, ref), text))
      array_push(HEAP, hierarchy->lines, {.subject.component = position});
  for (ObjectId id = object_next_created(scene, NO_OBJECT); !id_is_none(id); id = object_next_created(scene, id))
    if (object_matches(L, id, text)) array_push(HEAP, hierarchy->lines, {.subject.object = id});
}

void hierarchy_free(Hierarchy *hierarchy) {
  array_free(HEAP, hierarchy->lines);
  key_map_free(HEAP, &hierarchy->open);
}

SubjectSummary subject_summary(Game *game, Subject subject) {
  lua_State *L = game_lua(game);
  Scene *scene = game->model.scene;
  if (object_alive(scene, subject.object))
    return (SubjectSummary){.name = object_name(scene, subject.object),
                            .id = object_serial(scene, subject.object),
                            .active = object_get(scene, subject.object,
                                                 property_find(object_property_table(scene, subject.object), "active"))
                                          .boolean,
                            .has_children = !id_is_none(object_first_child(scene, subject.object))};
  ComponentRef ref = id_is_none(subject.object) ? component_ref_at(L, NO_OBJECT, subject.component) : (ComponentRef){0};
  if (!component_ref_exists(ref)) return (SubjectSummary){0};
  return (SubjectSummary){.name = component_ref_name(L, ref),
                          .active = !ref.slot || instance_at(L, ref.slot)->enabled,
                          .is_system = ref.slot != 0};
}
