// Turns a script's fields into inspector rows. Pushing a string may run the garbage collector, which would change the
// simulation. So tables are only iterated, never indexed by key, and a value is found again by its position.
#include <ctype.h>
#include <stdlib.h>

#include "game/game_state.h"
#include "heap.h"
#include "inspector_model.h"
#include "model/handles.h"
#include "model/instances.h"
#include "vm/vectors.h"

enum { MAX_ENTRIES = 500, MAX_DEPTH = 16, MAX_KEY_LENGTH = 200 };
_Static_assert(2 * MAX_DEPTH + LUA_MINSTACK <= INSPECTION_STACK, "each open table takes two stack slots");

typedef enum KeyKind { KEY_NUMBER, KEY_STRING, KEY_OTHER } KeyKind; // in the order of the rows

typedef struct FieldEntry {
  KeyKind kind;
  double number;
  char *label;
  int position;
} FieldEntry;

static bool is_string(lua_State *L, int index, const char *text) {
  return lua_type(L, index) == LUA_TSTRING && strcmp(lua_tostring(L, index), text) == 0;
}

// Returns the name of the engine's type for the value on top of the stack, or NULL for plain data. The engine's
// metatables hold that name in `__metatable`.
static const char *engine_type_name(lua_State *L) {
  int top = lua_gettop(L);
  const char *name = NULL;
  if (lua_getmetatable(L, -1))
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
      if (is_string(L, -2, "__metatable") && lua_type(L, -1) == LUA_TSTRING) name = lua_tostring(L, -1);
  lua_settop(L, top);
  return name;
}

static bool is_name(const char *text, size_t length) {
  static const char *const keywords[] = {"and",      "break",  "do",   "else", "elseif", "end",  "false", "for",
                                         "function", "goto",   "if",   "in",   "local",  "nil",  "not",   "or",
                                         "repeat",   "return", "then", "true", "until",  "while"};
  for (size_t i = 0; i < length; i++)
    if (!isalnum((unsigned char)text[i]) && text[i] != '_') return false;
  for (size_t i = 0; i < COUNT_OF(keywords); i++)
    if (strcmp(text, keywords[i]) == 0) return false;
  return length > 0 && !isdigit((unsigned char)text[0]);
}

static char *literal_of_number_at(lua_State *L, int index) {
  return lua_isinteger(L, index) ? heap_format("%lld", (long long)lua_tointeger(L, index))
                                 : literal_of_number(lua_tonumber(L, index), true);
}

static char *in_brackets(char *text) {
  char *label = heap_format("[%s]", text);
  free(text);
  return label;
}

// Describes the key that lua_next has just pushed.
static FieldEntry read_entry(lua_State *L, int position) {
  if (lua_type(L, -2) == LUA_TNUMBER)
    return (FieldEntry){KEY_NUMBER, lua_tonumber(L, -2), in_brackets(literal_of_number_at(L, -2)), position};
  size_t length = 0;
  const char *text = lua_type(L, -2) == LUA_TSTRING ? lua_tolstring(L, -2, &length) : NULL;
  if (!text || length > MAX_KEY_LENGTH)
    return (FieldEntry){KEY_OTHER, position, heap_format("[%s %d]", luaL_typename(L, -2), position + 1), position};
  char *label = is_name(text, length) ? heap_format("%s", text) : in_brackets(literal_of_string(text, length));
  return (FieldEntry){KEY_STRING, 0, label, position};
}

static int compare_entries(const void *first, const void *second) {
  const FieldEntry *a = first, *b = second;
  if (a->kind != b->kind) return (int)a->kind - (int)b->kind;
  return a->kind == KEY_STRING ? strcmp(a->label, b->label) : (a->number > b->number) - (a->number < b->number);
}

// Counts the entries of the table on top of the stack, stopping at MAX_ENTRIES + 1.
static int count_entries(lua_State *L) {
  int top = lua_gettop(L), count = 0;
  for (lua_pushnil(L); count <= MAX_ENTRIES && lua_next(L, top); lua_pop(L, 1)) count++;
  lua_settop(L, top);
  return count;
}

// Pushes the key and the value at that position in the iteration of the table on top of the stack.
static void push_entry(lua_State *L, int position) {
  for (lua_pushnil(L); lua_next(L, -2) && position > 0; position--) lua_pop(L, 1);
}

static void show_table(InspectorRow *row, lua_State *L) {
  int count = count_entries(L);
  row->kind = ROW_TABLE;
  row->text = heap_format("%s%d %s", count > MAX_ENTRIES ? "over " : "", MIN(count, MAX_ENTRIES),
                          count == 1 ? "entry" : "entries");
}

static void show_reference(InspectorRow *row, lua_State *L) {
  const ObjectHandle *object = vm_to_tagged(L, -1, TAG_OBJECT);
  const ComponentHandle *component = component_handle(L, -1);
  const char *type_name = engine_type_name(L);
  int slot = instance_slot(L, -1);
  if (object) {
    row_show_object(row, scene_of(L), object->id);
  } else if (component || (slot && !instance_at(L, slot)->class->is_system)) {
    row_show_component(row, L, component ? component->id : instance_at(L, slot)->component);
  } else if (lua_istable(L, -1) && !type_name) {
    show_table(row, L);
  } else {
    row_show_opaque(row, heap_format("%s", type_name ? type_name : luaL_typename(L, -1)));
  }
}

static void show_value(InspectorRow *row, lua_State *L) {
  Coordinates vector;
  if (lua_isboolean(L, -1)) {
    row_show_boolean(row, lua_toboolean(L, -1));
  } else if (lua_type(L, -1) == LUA_TNUMBER) {
    row->kind = ROW_NUMBER;
    row->whole = lua_isinteger(L, -1);
    row->numbers[0] = lua_tonumber(L, -1);
    row->lua = literal_of_number_at(L, -1);
  } else if (lua_type(L, -1) == LUA_TSTRING) {
    row_show_string(row, lua_tostring(L, -1), lua_rawlen(L, -1));
  } else if (to_coordinates(L, -1, &vector)) {
    row_show_vector(row, vector);
  } else {
    show_reference(row, L);
  }
}

char *literal_of_lua_value(lua_State *L) {
  InspectorRow row = {0};
  show_value(&row, L);
  return row_release(&row);
}

// Fills `entries` from the table on top of the stack, and returns their number.
static int read_sorted_entries(lua_State *L, bool is_self, FieldEntry entries[MAX_ENTRIES]) {
  int top = lua_gettop(L), count = 0, position = 0;
  for (lua_pushnil(L); position < MAX_ENTRIES && lua_next(L, top); lua_pop(L, 1), position++)
    if (!is_self || !is_string(L, -2, "gameObject")) entries[count++] = read_entry(L, position);
  lua_settop(L, top);
  qsort(entries, (size_t)count, sizeof *entries, compare_entries);
  return count;
}

static void add_entries(InspectorModel *model, int parent, lua_State *L) {
  FieldEntry entries[MAX_ENTRIES];
  int count = read_sorted_entries(L, model->rows.items[parent].kind == ROW_HEADING, entries);
  for (const FieldEntry *entry = entries; entry < entries + count; entry++) {
    InspectorRow *row = inspector_model_add(model, parent, entry->label, entry->kind != KEY_OTHER);
    push_entry(L, entry->position);
    show_value(row, L);
    if (row->kind == ROW_TABLE && row->depth < MAX_DEPTH && inspector_model_is_toggled(model, row)) {
      row->on = true;
      add_entries(model, model->rows.count - 1, L);
    }
    lua_pop(L, 2);
  }
  if (count_entries(L) > MAX_ENTRIES)
    row_show_opaque(inspector_model_add(model, parent, heap_format("..."), false),
                    heap_format("the rest is not listed"));
}

void inspector_model_add_fields(InspectorModel *model, int heading, lua_State *L, int slot) {
  instance_push_self(L, slot);
  add_entries(model, heading, L);
  lua_pop(L, 1);
}
