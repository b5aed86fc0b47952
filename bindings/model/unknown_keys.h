// Explains a key that a built-in type does not have: it may be misspelt, belong to another type, or be another engine's
// name for one of ours.
#pragma once

#include "model.h"
#include "vm/suggest.h"

// The type is NULL for a GameObject. The suggestion has been offered the names that it does have. `kind` is "key" or
// "property".
_Noreturn // `is_3d` is for an object.
    void
    unknown_property_error(lua_State *L, const ComponentType *type, bool is_3d, const char *owner, const char *kind,
                           const Suggestion *suggestion);
