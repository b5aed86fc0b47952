// The starts of some of Lua's private structures, from lobject.h and lstate.h. They are the same in every release of
// Lua 5.4, and stack_check_layout makes sure of that at start-up.
#pragma once

#include <lua.h>
#include <stddef.h>
#include <stdint.h>

#if LUA_VERSION_NUM != 504
#error "Perigee needs Lua 5.4"
#endif

// A value's tag has its type in the low four bits, then two bits for a variant, and then this one.
enum { TYPE_BITS = 0x0f, IS_COLLECTABLE = 0x40 };
enum {
  VALUE_FALSE = LUA_TBOOLEAN,
  VALUE_TRUE = LUA_TBOOLEAN | 1 << 4,
  VALUE_INTEGER = LUA_TNUMBER,
  VALUE_FLOAT = LUA_TNUMBER | 1 << 4,
  VALUE_SHORT_STRING = LUA_TSTRING | IS_COLLECTABLE,
  VALUE_TABLE = LUA_TTABLE | IS_COLLECTABLE,
  VALUE_LUA_FUNCTION = LUA_TFUNCTION | IS_COLLECTABLE,
  VALUE_LIGHT_C_FUNCTION = LUA_TFUNCTION | 1 << 4,
  VALUE_C_CLOSURE = LUA_TFUNCTION | 2 << 4 | IS_COLLECTABLE,
  VALUE_USERDATA = LUA_TUSERDATA | IS_COLLECTABLE,
};

// A TValue. On a stack and in a node, Lua uses the padding for other things, so copy one member by member.
typedef struct ValueHead {
  union {
    double number;
    lua_Integer integer;
    void *object;
    lua_CFunction function;
  } as;
  unsigned char tag;
} ValueHead;

typedef struct NodeHead {
  double value;
  unsigned char tag, key_tag;
  int next; // how many nodes further on the next key with this hash is; 0 for none
  const void *key;
} NodeHead;

typedef struct TableHead {
  const void *next;
  unsigned char tag, mark, flags, log_of_node_count;
  unsigned array_limit; // the array has at least this many items
  const ValueHead *array;
  const NodeHead *nodes;
  void *last_free, *metatable;
} TableHead;

typedef struct StringHead {
  void *next;
  unsigned char tag, mark, extra, length;
  unsigned hash;
  void *next_with_hash;
  char text[];
} StringHead;

// A userdata's memory follows this. If it has user values, a pointer and then those come in between.
typedef struct UserdataHead {
  void *next;
  unsigned char tag, mark;
  unsigned short value_count;
  size_t size;
  const void *metatable;
} UserdataHead;

// Of Proto.
typedef struct PrototypeHead {
  void *next;
  unsigned char tag, marked, parameter_count, is_vararg, stack_size;
  int upvalue_count, constant_count, code_size, other_sizes[4], lines[2];
  void *constants;
  const uint32_t *code;
} PrototypeHead;

// Of LClosure.
typedef struct ClosureHead {
  void *next;
  unsigned char tag, marked, upvalue_count;
  void *gray_list;
  const PrototypeHead *prototype;
} ClosureHead;

typedef struct CClosureHead {
  void *next;
  unsigned char tag, mark, upvalue_count;
  void *gray_list;
  lua_CFunction function;
  ValueHead upvalues[];
} CClosureHead;

// Of global_State.
typedef struct GlobalHead {
  lua_Alloc allocate;
  void *context;
  ptrdiff_t total_bytes, debt; // the collector takes a step when the debt is above 0
  size_t estimates[2];
  struct {
    void *buckets;
    int used, size;
  } strings;
  ValueHead registry, nil;
  unsigned seed;
  unsigned char current_white, collector_phase;
  unsigned char collector_settings[10];
  void *objects;        // a list of all that have no finalizer, from the newest
  void **next_to_sweep; // a link in that list
} GlobalHead;

enum { PHASE_SWEEP_OBJECTS = 3, PHASE_PAUSE = 8 };

// Of CallInfo.
typedef struct CallHead {
  ValueHead *function, *top;
  struct CallHead *previous, *next; // `next` is a spare one, or NULL
} CallHead;

// Of lua_State.
typedef struct StateHead {
  void *next;
  unsigned char tag, mark, status, allows_hook;
  unsigned short call_count;
  ValueHead *top; // the first free slot
  GlobalHead *global;
  const CallHead *call;
  const ValueHead *stack_end;
} StateHead;
