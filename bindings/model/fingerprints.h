// Content hashes of descriptions, with which a reload tells whether a description or one of its values has changed.
#pragma once

#include "descriptions.h"

// A hash of one setting; one that is left out hashes as its default.
uint64_t fingerprint_setting(const Description *description, const Property *property);

// Computes the fingerprint of the finished description on top of the stack, including its parts. For references and
// functions only their presence is hashed, not their content.
void fingerprint_description(lua_State *L);

// Whether two descriptions of a script were made with equal tables under `key`. It compares the hashes taken at that
// time, because `self` shares the table and may have changed it since. The indices are absolute.
bool fingerprints_agree_on_table(lua_State *L, int before, int after, int key);

// A hash of which functions a value holds. A built-in script calls its functions to describe objects, so for it a new
// function is a change.
uint64_t fingerprint_functions(lua_State *L, int index);
