// Lists what a scope or a value holds, with an expression for each child.
#include <stdio.h>
#include <stdlib.h>

#include "dry_run.h"
#include "frames.h"
#include "game_inspect.h"
#include "heap.h"
#include "model/handles.h"
#include "previews.h"
#include "scope.h"
#include "vm/read_only.h"
#include "vm/vectors.h"

// A client that wants more of a list asks for it in parts.
enum { CHILDREN_MAX = 1000 };

typedef struct Listing {
  const Container *container;
  ChildFilter filter;
  Variables *children;
  const char *parent; // the container's expression, in a form that a dot can follow
  int offered, left_out;
} Listing;

// Counts a child, and returns whether it is to be listed.
static bool accepts(Listing *listing, const char *name) {
  const ChildFilter *filter = &listing->filter;
  if (filter->name) return listing->children->count == 0 && strcmp(name, filter->name) == 0;
  int position = listing->offered++ - filter->first;
  if (position < 0 || (filter->count > 0 && position >= filter->count)) return false;
  listing->left_out += position >= CHILDREN_MAX;
  return position < CHILDREN_MAX;
}

// Lists the value on top of the stack.
static Variable *add(lua_State *L, Listing *listing, const char *name, const char *expression) {
  array_push(HEAP, *listing->children, {.name = heap_format("%s", name), .expression = heap_format("%s", expression)});
  preview_describe(L, PREVIEW_STRING_BYTES, &array_last(*listing->children));
  return &array_last(*listing->children);
}

// Lists the child that an expression gives. Its name and expression are on top of the stack, and are popped.
static void add_evaluated(Game *game, lua_State *L, Listing *listing) {
  int top = lua_gettop(L);
  const char *name = lua_tostring(L, -2), *expression = lua_tostring(L, -1);
  if (accepts(listing, name)) {
    scope_push_value(game, L, listing->container->frame, expression);
    add(L, listing, name, expression)->is_read_only = true;
  }
  lua_settop(L, top - 2);
}

static int index_value(lua_State *L) {
  lua_gettable(L, 1);
  return 1;
}

// A member that cannot be read in the value's present state is left out.
static void add_member(lua_State *L, Listing *listing, int value, const char *name, bool is_read_only) {
  int top = lua_gettop(L);
  const char *expression = lua_pushfstring(L, "%s.%s", listing->parent, name);
  lua_pushcfunction(L, index_value);
  lua_pushvalue(L, value);
  vm_push_string(L, name);
  if (lua_pcall(L, 2, 1, 0) == LUA_OK && accepts(listing, name))
    add(L, listing, name, expression)->is_read_only = is_read_only;
  lua_settop(L, top);
}

static void list_properties(lua_State *L, Listing *listing, int value, PropertyTable properties) {
  for (const Property *property = properties.items; property < properties.items + properties.count; property++)
    add_member(L, listing, value, property->name, property->flags & PROPERTY_READ_ONLY);
}

// A component is named after its type, and a second of that type gets a number.
static void list_components(lua_State *L, Listing *listing, ObjectId object) {
  lua_newtable(L);
  int counts = lua_gettop(L), position = 0;
  for (ComponentId id = component_first(scene_of(L), object); !id_is_none(id); id = component_next(scene_of(L), id)) {
    component_push(L, id);
    const char *type = preview_push_type(L, counts + 1);
    lua_getfield(L, counts, type);
    int count = (int)lua_tointeger(L, -1) + 1;
    lua_pushinteger(L, count);
    lua_setfield(L, counts, type);
    const char *name = count == 1 ? type : lua_pushfstring(L, "%s (%d)", type, count);
    const char *expression = lua_pushfstring(L, COMPONENT_FUNCTION "(%s, %d)", listing->parent, ++position);
    lua_pushvalue(L, counts + 1);
    if (accepts(listing, name)) add(L, listing, name, expression)->is_read_only = true;
    lua_settop(L, counts);
  }
}

static void list_userdata(lua_State *L, Listing *listing, int value) {
  static const char *const hit_fields[] = {"other",  "collider",         "body",  "ownCollider", "point",
                                           "normal", "relativeVelocity", "speed", "impulse"};
  const ObjectHandle *object = vm_to_tagged(L, value, TAG_OBJECT);
  const ComponentHandle *component = component_handle(L, value);
  Coordinates vector;
  if (object && object_exists(scene_of(L), object->id)) {
    list_components(L, listing, object->id);
    list_properties(L, listing, value, object_property_table(scene_of(L), object->id));
    add_member(L, listing, value, "children", true);
  } else if (component) {
    list_properties(L, listing, value, component->type->properties);
    add_member(L, listing, value, "gameObject", true);
  } else if (vm_to_tagged(L, value, TAG_HIT)) {
    for (size_t i = 0; i < COUNT_OF(hit_fields); i++) add_member(L, listing, value, hit_fields[i], true);
  } else if (to_coordinates(L, value, &vector)) {
    for (int axis = 0; axis < vector.count; axis++)
      add_member(L, listing, value, (char[]){COORDINATE_NAMES[axis], '\0'}, false);
  }
}

// Pushes the key as it follows a table in Lua, without the dot. Returns false if Lua cannot spell it.
static bool push_key_name(lua_State *L, int key) {
  if (preview_is_name(L, key)) {
    lua_pushvalue(L, key);
    return true;
  }
  if (lua_type(L, key) == LUA_TSTRING) {
    preview_push_literal(L, key);
  } else if (lua_type(L, key) == LUA_TNUMBER && !lua_isinteger(L, key)) {
    char *number = literal_of_number(lua_tonumber(L, key), true), text[32];
    snprintf(text, sizeof text, "%s", number);
    free(number);
    vm_push_string(L, text);
  } else {
    preview_push(L, key, PREVIEW_STRING_BYTES);
  }
  lua_pushfstring(L, "[%s]", lua_tostring(L, -1));
  lua_remove(L, -2);
  return lua_type(L, key) < LUA_TTABLE && !lua_islightuserdata(L, key);
}

// The members of a record in the list of a table's named entries.
enum { ENTRY_NAME = 1, ENTRY_POSITION, ENTRY_VALUE };

typedef struct SortedEntry {
  const char *name;
  int record;
} SortedEntry;

static int compare_entries(const void *first, const void *second) {
  const SortedEntry *a = first, *b = second;
  int order = strcmp(a->name, b->name);
  return order ? order : a->record - b->record;
}

// Pushes a list of records. A record has a position only if Lua cannot spell its key.
static int push_named_entries(lua_State *L, int table, lua_Integer list_length) {
  lua_newtable(L);
  int records = lua_gettop(L), count = 0, position = 0;
  for (lua_pushnil(L); lua_next(L, table); lua_settop(L, records + 1)) {
    position++;
    lua_Integer number = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : 0;
    if (number >= 1 && number <= list_length) continue;
    lua_createtable(L, ENTRY_VALUE, 0);
    lua_pushinteger(L, push_key_name(L, records + 1) ? 0 : position);
    lua_rawseti(L, -3, ENTRY_POSITION);
    lua_rawseti(L, -2, ENTRY_NAME);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, ENTRY_VALUE);
    lua_rawseti(L, records, ++count);
  }
  return count;
}

static void add_named_entry(lua_State *L, Listing *listing, int record, const char *name) {
  lua_rawgeti(L, record, ENTRY_POSITION);
  int position = (int)lua_tointeger(L, -1);
  const char *expression = position ? lua_pushfstring(L, ENTRY_FUNCTION "(%s, %d)", listing->parent, position)
                                    : lua_pushfstring(L, name[0] == '[' ? "%s%s" : "%s.%s", listing->parent, name);
  lua_rawgeti(L, record, ENTRY_VALUE);
  add(L, listing, name, expression)->is_read_only = position != 0;
}

static void list_named_entries(lua_State *L, Listing *listing, int table, lua_Integer list_length) {
  int count = push_named_entries(L, table, list_length), records = lua_gettop(L);
  SortedEntry *sorted = lua_newuserdatauv(L, (size_t)count * sizeof *sorted, 0);
  for (int record = 1; record <= count; record++, lua_pop(L, 2)) {
    lua_rawgeti(L, records, record);
    lua_rawgeti(L, -1, ENTRY_NAME);
    sorted[record - 1] = (SortedEntry){lua_tostring(L, -1), record};
  }
  qsort(sorted, (size_t)count, sizeof *sorted, compare_entries);
  for (int i = 0; i < count; i++, lua_settop(L, records + 1)) {
    lua_rawgeti(L, records, sorted[i].record);
    if (accepts(listing, sorted[i].name)) add_named_entry(L, listing, lua_gettop(L), sorted[i].name);
  }
}

static void list_table(Game *game, lua_State *L, Listing *listing, int table) {
  read_only_unwrap(L, table);
  lua_Integer length = preview_list_length(L, table);
  for (lua_Integer number = 1; number <= length && !listing->filter.omits_numbered; number++, lua_settop(L, table)) {
    char name[32];
    snprintf(name, sizeof name, "[%lld]", (long long)number);
    if (!accepts(listing, name)) continue;
    const char *expression = lua_pushfstring(L, "%s%s", listing->parent, name);
    lua_rawgeti(L, table, number);
    add(L, listing, name, expression);
  }
  if (listing->filter.omits_named) return;
  list_named_entries(L, listing, table, length);
  if (luaL_getmetafield(L, table, "__metatable") != LUA_TNIL || !lua_getmetatable(L, table)) return;
  lua_pushliteral(L, "(metatable)");
  lua_pushfstring(L, METATABLE_FUNCTION "(%s)", listing->parent);
  add_evaluated(game, L, listing);
}

// A dot can follow the text if that makes a valid assignment to a field.
static const char *push_prefix_expression(lua_State *L, const char *expression) {
  const char *probe = lua_pushfstring(L, "%s.x = 1", expression);
  bool is_prefix = !strstr(expression, "--") && luaL_loadbufferx(L, probe, strlen(probe), "=", "t") == LUA_OK;
  return lua_pushfstring(L, is_prefix ? "%s" : strstr(expression, "--") ? "(%s\n)" : "(%s)", expression);
}

static void list_value(Game *game, lua_State *L, Listing *listing) {
  listing->parent = push_prefix_expression(L, listing->container->expression);
  scope_push_value(game, L, listing->container->frame, listing->container->expression);
  if (lua_istable(L, -1)) {
    list_table(game, L, listing, lua_gettop(L));
  } else if (!listing->filter.omits_named) {
    list_userdata(L, listing, lua_gettop(L));
  }
}

static void list_locals(Game *game, lua_State *L, Listing *listing, const Frame *frame) {
  const char *name;
  for (int number = 1; (name = frame_push_local(L, frame, number)); number++, lua_settop(L, 0))
    if (name[0] != '(' && frame_find_local(L, frame, name) == number && accepts(listing, name))
      add(L, listing, name, name);
  if (!frame_push_local(L, frame, -1)) return;
  lua_pushliteral(L, "...");
  lua_pushliteral(L, "({ ... })");
  add_evaluated(game, L, listing);
}

static void list_upvalues(lua_State *L, Listing *listing, const Frame *frame) {
  const char *name;
  for (int number = 1; (name = frame_push_upvalue(L, frame, number)); number++, lua_settop(L, 0))
    if (strcmp(name, "_ENV") != 0 && !frame_find_local(L, frame, name) && accepts(listing, name))
      add(L, listing, name, name);
}

static void list_scene(lua_State *L, Listing *listing) {
  const Scene *scene = scene_of(L);
  for (ObjectId id = NO_OBJECT; id = object_next_created(scene, id), !id_is_none(id); lua_settop(L, 0)) {
    if (!id_is_none(object_parent(scene, id))) continue;
    lua_Integer serial = object_serial(scene, id);
    const char *name = lua_pushfstring(L, "%s #%I", object_name(scene, id), serial);
    if (!accepts(listing, name)) continue;
    const char *expression = lua_pushfstring(L, OBJECT_FUNCTION "(%I)", serial);
    object_push(L, id);
    add(L, listing, name, expression)->is_read_only = true;
  }
}

static void list_container(Game *game, lua_State *L, void *context) {
  Listing *listing = context;
  Frame frame;
  bool has_frame = frame_find(game, listing->container->frame, &frame);
  ContainerKind kind = listing->container->kind;
  if (kind == CONTAINER_VALUE) list_value(game, L, listing);
  if (listing->filter.omits_named) return;
  if (kind == CONTAINER_LOCALS && has_frame) list_locals(game, L, listing, &frame);
  if (kind == CONTAINER_UPVALUES && has_frame) list_upvalues(L, listing, &frame);
  if (kind == CONTAINER_SCENE) list_scene(L, listing);
}

char *game_list_children(Game *game, const Container *container, ChildFilter filter, Variables *children) {
  Listing listing = {.container = container, .filter = filter, .children = children};
  char *error = dry_run(game, list_container, &listing);
  if (listing.left_out > 0)
    array_push(
        HEAP, *children,
        {.name = heap_format("(more)"), .value = heap_format("%d not shown", listing.left_out), .is_read_only = true});
  return error;
}
