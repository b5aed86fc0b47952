// A call of a C function costs several times as much as adding two vectors, reading a property or adding a force. So
// the linker sends the interpreter's calls to shortcuts.c (see CMakeLists.txt), which does the common cases of such
// functions without a call frame. A shortcut has exactly the effects of its function, allocations included. It raises
// no error, and leaves anything unusual to the function. A build that cannot redirect the calls gives the same results
// more slowly.
#pragma once

#include "stack.h"

// Every userdata's tag is below this.
enum { TAG_LIMIT = 16 };

// For an __index whose first upvalue is a table of members. A member that is a function is the result. For any other,
// or for NULL if the key is none, `read` either fills the stack slot `result` or does nothing and returns false.
typedef struct IndexShortcut {
  lua_CFunction metamethod;
  bool (*read)(lua_State *L, const void *self, const ValueHead *key, const ValueHead *member, ValueHead *result);
} IndexShortcut;

enum { NO_SHORTCUT = -1 };

// `slots` has the function and then its arguments. `call` writes the results over them and returns their number, or
// does nothing and returns NO_SHORTCUT.
typedef struct CallShortcut {
  lua_CFunction function;
  int (*call)(lua_State *L, ValueHead *slots, int argument_count);
} CallShortcut;

typedef struct Shortcuts {
  IndexShortcut indexing[TAG_LIMIT]; // by the userdata's tag
  CallShortcut calls[256];           // a hash table, which must stay mostly empty
} Shortcuts;

// The list ends with {NULL, NULL}.
void shortcuts_add_calls(lua_State *L, const CallShortcut *list);
