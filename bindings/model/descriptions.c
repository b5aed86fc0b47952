#include "descriptions.h"

#include <stdio.h>

#include "call_sites.h"
#include "description_parts.h"
#include "fingerprints.h"
#include "handles.h"
#include "references.h"
#include "unknown_keys.h"
#include "values.h"
#include "vm/reports.h"
#include "vm/suggest.h"
#include "vm/vectors.h"

typedef struct Descriptions {
  RegistryKey metatable, empty_list;
} Descriptions;

const char *description_name(const Description *description) {
  if (description->class) return description->class->name;
  if (description->type) return description->type->name;
  return description->kind == DESCRIBES_OBJECT ? object_kind_name(description->is_3d) : "Ref";
}

PropertyTable description_properties(const Description *description) {
  return description->type ? description->type->properties : object_kind_properties(description->is_3d);
}

Description *description_check(lua_State *L, int index, const char *what, DescriptionKind kind) {
  Description *description = description_at(L, index);
  const char *expected =
      kind == DESCRIBES_SCENE ? "a description such as Scene { ... }" : "a description such as GameObject { ... }";
  if (!description) type_error(L, index, what, expected);
  if (description->kind != kind)
    vm_error(L, "%s: expected %s, got one of a %s", what, expected, description_name(description));
  return description;
}

Settings description_settings(const Description *description, SettingsRoom *room) {
  return settings_unpack(description_properties(description), description->packed, description->packed_size, room);
}

static void push_description(lua_State *L, const Description *head, Settings settings, int user_values) {
  size_t bytes = settings_packed_size(settings);
  Description *description = lua_newuserdatauv(L, sizeof(Description) + bytes, user_values);
  *description = *head;
  description->tag = TAG_DESCRIPTION;
  description->packed_size = (uint16_t)bytes;
  settings_pack(description_properties(head), settings, description->packed);
  registry_push(L, model_of(L)->descriptions->metatable);
  lua_setmetatable(L, -2);
}

void description_push_copy(lua_State *L, int index) {
  const Description *original = description_at(L, index);
  SettingsRoom room;
  push_description(L, original, description_settings(original, &room), DESCRIPTION_SOURCE);
  for (int value = DESCRIPTION_PARTS; value < DESCRIPTION_SOURCE; value++) {
    lua_getiuservalue(L, index, value);
    lua_setiuservalue(L, -2, value);
  }
}

void description_follow_class(lua_State *L, int index) {
  Description *description = lua_touserdata(L, index);
  if (!registry_is_metatable_of(L, model_of(L)->descriptions->metatable, index) || !description->class) return;
  lua_getiuservalue(L, index, DESCRIPTION_SOURCE);
  description->class = class_at(L, -1);
  lua_pop(L, 1);
}

Value description_value(const Description *description, const Property *property) {
  SettingsRoom room;
  Settings settings = description_settings(description, &room);
  for (int i = 0; i < settings.count; i++)
    if (settings.items[i].property == property) return settings.items[i].value;
  return property->initial;
}

void description_push_parts(lua_State *L, int index) {
  if (description_push_held(L, index, DESCRIPTION_PARTS) != LUA_TNIL) return;
  lua_pop(L, 1);
  registry_push(L, model_of(L)->descriptions->empty_list);
}

int description_push_entry(lua_State *L, int index, int user_value, int key) {
  if (description_push_held(L, index, user_value) != LUA_TTABLE) return LUA_TNIL;
  lua_pushvalue(L, key);
  int type = lua_rawget(L, -2);
  lua_replace(L, -2);
  return type;
}

// `Rigidbody2D()` is as good as `Rigidbody2D {}`.
static void check_options(lua_State *L, int index, const char *name) {
  if (lua_gettop(L) > index) vm_error(L, "%s: expected one table, as in %s { ... }", name, name);
  if (lua_gettop(L) < index) lua_newtable(L);
  check_table(L, index, name);
}

// Pops a value into the table at index `values`, under the key at index `key`. The table is created on first use.
static void keep_value(lua_State *L, int values, int key) {
  if (lua_isnil(L, values)) {
    lua_newtable(L);
    lua_replace(L, values);
  }
  lua_pushvalue(L, key);
  lua_insert(L, -2);
  lua_rawset(L, values);
}

static const Property *described_property(lua_State *L, int key, const Description *head) {
  const char *owner = description_name(head);
  PropertyTable table = description_properties(head);
  if (lua_type(L, key) != LUA_TSTRING) vm_error(L, "%s: every value needs a key, as in { key = value }", owner);
  const char *name = check_string(L, key, owner);
  const Property *property = property_find(table, name);
  if (property && property_is_described(property)) return property;
  if (property)
    vm_error(L, "%s: '%s' %s", owner, name,
             property->flags & PROPERTY_READ_ONLY ? "is read-only" : "can be set only while running");
  Suggestion suggestion = suggestion_for(name);
  for (int i = 0; i < table.count; i++)
    if (property_is_described(&table.items[i])) suggestion_offer(&suggestion, table.items[i].name);
  unknown_property_error(L, head->type, head->is_3d, owner, "key", &suggestion);
}

void description_check_key(lua_State *L, const ComponentType *type, int key) {
  described_property(L, key, &(Description){.type = type});
}

// A validator is called with these, and raises if the entry is a mistake.
enum { VALIDATED_HEAD = 1, VALIDATED_KEY, VALIDATED_VALUE, VALIDATED_DEFAULTS };

// Under `perigee check`, reports each invalid named entry of the table and removes it, so that loading continues and
// finds more mistakes. `defaults` is the index of a script's defaults, or 0.
static void drop_mistakes(lua_State *L, int index, lua_CFunction validator, Description *head, int defaults) {
  if (!vm_of(L)->reports->listener.hear) return;
  int key = lua_gettop(L) + 1;
  for (lua_pushnil(L); lua_next(L, index); lua_settop(L, key)) {
    if (lua_type(L, key) != LUA_TSTRING) continue;
    lua_pushcfunction(L, validator);
    lua_pushlightuserdata(L, head);
    lua_pushvalue(L, key);
    lua_pushvalue(L, key + 1);
    defaults ? lua_pushvalue(L, defaults) : lua_pushnil(L);
    if (vm_pcall(L, VALIDATED_DEFAULTS, 0)) continue;
    vm_report_error(L, NULL);
    lua_pushvalue(L, key);
    lua_pushnil(L);
    lua_rawset(L, index);
  }
}

static void insert_in_order(Setting *settings, int count, Setting setting) {
  for (; count > 0 && settings[count - 1].property > setting.property; count--) settings[count] = settings[count - 1];
  settings[count] = setting;
}

// The key and value are on top of the stack, and stay there.
static void read_entry(lua_State *L, Description *head, Setting *settings, int *count, int values) {
  int key = lua_gettop(L) - 1;
  const char *owner = description_name(head);
  const Property *property = described_property(L, key, head);
  if (reference_fits(L, key + 1, owner, property)) {
    head->has_references = true;
    lua_pushvalue(L, key + 1);
    keep_value(L, values, key);
    return;
  }
  Value value = value_check(L, key + 1, owner, property);
  insert_in_order(settings, (*count)++, (Setting){property, value});
  if (property_type_borrows(value_type(property, value))) keep_value(L, values, key);
  lua_settop(L, key + 1);
}

static int validate_builtin_entry(lua_State *L) {
  lua_pushvalue(L, VALIDATED_KEY);
  lua_pushvalue(L, VALIDATED_VALUE);
  read_entry(L, lua_touserdata(L, VALIDATED_HEAD), &(Setting){0}, &(int){0}, VALIDATED_DEFAULTS);
  return 0;
}

static DescriptionKind kind_of(const ComponentType *type) {
  if (!type) return DESCRIBES_OBJECT;
  if (type == &scene_settings_type) return DESCRIBES_SCENE;
  return type->singleton_name ? DESCRIBES_SINGLETON : DESCRIBES_COMPONENT;
}

// Records the current file and line in the description on top of the stack.
static void note_place(lua_State *L) {
  ScriptPlace place = vm_current_place(L);
  lua_pushstring(L, place.file);
  lua_setiuservalue(L, -2, DESCRIPTION_FILE);
  lua_pushinteger(L, place.line);
  lua_setiuservalue(L, -2, DESCRIPTION_LINE);
}

ScriptPlace description_place(lua_State *L, int index) {
  ScriptPlace place = {0};
  index = lua_absindex(L, index);
  if (description_push_held(L, index, DESCRIPTION_FILE) == LUA_TSTRING)
    snprintf(place.file, sizeof place.file, "%s", lua_tostring(L, -1));
  description_push_held(L, index, DESCRIPTION_LINE);
  place.line = (int)lua_tointeger(L, -1);
  lua_pop(L, 2);
  return place;
}

static void make_builtin(lua_State *L, Description head, int index) {
  const ComponentType *type = head.type;
  const char *owner = description_name(&head);
  bool has_parts = head.kind == DESCRIBES_OBJECT || head.kind == DESCRIBES_SCENE;
  head.site = call_sites_note(model_of(L)->call_sites, L);
  check_options(L, index, owner);
  drop_mistakes(L, index, validate_builtin_entry, &head, 0);
  if (description_properties(&head).count > MAX_PROPERTIES) fatal("internal error: a type has too many properties");
  Setting settings[MAX_PROPERTIES];
  int count = 0;
  lua_pushnil(L);
  int values = lua_gettop(L);
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1))
    if (!has_parts || !lua_isinteger(L, -2)) read_entry(L, &head, settings, &count, values);
  Problem problem;
  if (!settings_check(description_properties(&head), (Settings){settings, count}, &problem))
    problem_error(L, owner, &problem);
  has_parts ? parts_gather(L, index, &head) : lua_pushnil(L);
  bool keeps_place = head.kind == DESCRIBES_SCENE || (head.has_references && !has_parts);
  int user_values = keeps_place             ? DESCRIPTION_LINE
                    : !lua_isnil(L, values) ? DESCRIPTION_VALUES
                    : has_parts             ? DESCRIPTION_PARTS
                                            : 0;
  push_description(L, &head, (Settings){settings, count}, user_values);
  lua_insert(L, values);
  lua_setiuservalue(L, values, DESCRIPTION_PARTS);
  lua_setiuservalue(L, values, DESCRIPTION_VALUES);
  if (keeps_place) note_place(L);
  const TypeApi *api = type && (count > 0 || type_is_collider(type)) ? type_api_of(L, type) : NULL;
  if (api && api->check_description) api->check_description(L, description_at(L, -1));
  fingerprint_description(L);
}

void description_make_builtin(lua_State *L, const ComponentType *type, int index) {
  make_builtin(L, (Description){.kind = kind_of(type), .type = type}, index);
}

void description_make_object(lua_State *L, bool is_3d, int index) {
  make_builtin(L, (Description){.kind = DESCRIBES_OBJECT, .is_3d = is_3d}, index);
}

// Checks the value on top of the stack against the type of its default, and converts it if the default is a vector
// or a rotation.
static void conform_to_default(lua_State *L, int given, int fallback, const char *what) {
  if (lua_type(L, given) == LUA_TNUMBER && isnan(lua_tonumber(L, given))) type_error(L, given, what, "a number");
  if (!lua_toboolean(L, fallback) || description_at(L, fallback)) return;
  Coordinates vector;
  if (to_coordinates(L, fallback, &vector)) {
    push_coordinates(L, check_coordinates(L, given, vector.count, what));
    lua_replace(L, given);
  } else if (lua_type(L, given) != lua_type(L, fallback) && !(lua_istable(L, fallback) && lua_isuserdata(L, given))) {
    TypeName expected = describe_type(L, fallback);
    type_error(L, given, what, lua_pushfstring(L, "%s, like its default", expected.text));
  }
}

// The key and its value are on top of the stack.
static void conform_script_entry(lua_State *L, const ScriptClass *class, int key, int defaults) {
  if (lua_type(L, key) != LUA_TSTRING) vm_error(L, "%s: every value needs a key, as in { key = value }", class->name);
  MemberName what = member_name(class->name, lua_tostring(L, key));
  lua_pushvalue(L, key);
  if (strcmp(lua_tostring(L, key), "enabled") == 0) {
    check_boolean(L, key + 1, what.text);
  } else if (lua_rawget(L, defaults) == LUA_TNIL) {
    unknown_key_error(L, class->name, "key", key, defaults);
  } else {
    conform_to_default(L, key + 1, key + 2, what.text);
  }
  lua_settop(L, key + 1);
}

static int validate_script_entry(lua_State *L) {
  const Description *head = lua_touserdata(L, VALIDATED_HEAD);
  lua_pushvalue(L, VALIDATED_KEY);
  lua_pushvalue(L, VALIDATED_VALUE);
  conform_script_entry(L, head->class, lua_gettop(L) - 1, VALIDATED_DEFAULTS);
  return 0;
}

void description_make_script(lua_State *L, int class_index, int index) {
  ScriptClass *class = class_at(L, class_index);
  Description head = {.kind = class->is_system ? DESCRIBES_SYSTEM : DESCRIBES_SCRIPT, .class = class};
  head.site = call_sites_note(model_of(L)->call_sites, L);
  check_options(L, index, class->name);
  class_push(L, class_index, CLASS_DEFAULTS);
  head.has_references = reference_within(L, -1);
  drop_mistakes(L, index, validate_script_entry, &head, lua_gettop(L));
  lua_pushnil(L);
  int values = lua_gettop(L), defaults = values - 1, key = values + 1;
  for (lua_pushnil(L); lua_next(L, index); lua_settop(L, key)) {
    conform_script_entry(L, class, key, defaults);
    head.has_references |= reference_within(L, -1);
    keep_value(L, values, key);
  }
  int user_values = lua_isnil(L, values) ? DESCRIPTION_SOURCE : DESCRIPTION_DIGESTS;
  push_description(L, &head, NO_SETTINGS, head.has_references ? DESCRIPTION_LINE : user_values);
  lua_insert(L, values);
  lua_setiuservalue(L, values, DESCRIPTION_VALUES);
  lua_pushvalue(L, class_index);
  lua_setiuservalue(L, values, DESCRIPTION_SOURCE);
  if (head.has_references) note_place(L);
  fingerprint_description(L);
}

static int describe_object(lua_State *L) {
  description_make_object(L, false, 1);
  return 1;
}

static int describe_object3(lua_State *L) {
  description_make_object(L, true, 1);
  return 1;
}

static int describe_reference(lua_State *L) {
  check_string(L, 1, "Ref");
  push_description(L, &(Description){.kind = DESCRIBES_REFERENCE}, NO_SETTINGS, DESCRIPTION_VALUES);
  lua_pushvalue(L, 1);
  lua_setiuservalue(L, -2, DESCRIPTION_VALUES);
  return 1;
}

static int refuse_member(lua_State *L) {
  vm_error(L, "this is a description of a %s, and has no '%s'; Scene.spawn and Scene.find give live objects",
           description_name(description_at(L, 1)), luaL_tolstring(L, 2, NULL));
}

void descriptions_open(lua_State *L) {
  vm_new_metatable(L, "description",
                   (const luaL_Reg[]){{"__index", refuse_member}, {"__newindex", refuse_member}, {NULL, NULL}});
  Descriptions *descriptions = model_of(L)->descriptions = arena_alloc(arena_of(L), sizeof *descriptions);
  descriptions->metatable = registry_add(L);
  descriptions->empty_list = registry_add_table(L);
  lua_pushglobaltable(L);
  vm_set_functions(L, (const luaL_Reg[]){{"GameObject", describe_object},
                                         {"GameObject3D", describe_object3},
                                         {"Ref", describe_reference},
                                         {NULL, NULL}});
  lua_pop(L, 1);
}
