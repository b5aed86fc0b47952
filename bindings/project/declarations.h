// Reads from a script's text what Lua cannot tell at run time, such as the name of a class or a method. These are
// heuristics based on how code is usually written, and are used for messages and to recognise code across a reload.
//
// `code` is a whole file, as for token_first. Lines count from 1.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// It is empty if no name was found.
typedef struct DeclaredName {
  char text[64];
} DeclaredName;

typedef struct LineRange {
  int first, last;
} LineRange;

// The variable that a line such as `local Thruster = Component {` assigns to.
DeclaredName declared_variable(const char *code, int line);
// The same for Lua that a compiler made, where the statement may follow others on its line.
DeclaredName declared_in_compiled(const char *code, int line);
// The name of the function that starts on the line, such as "Enemy:fixedUpdate". If several do, the number of
// parameters, with `self`, must tell them apart.
DeclaredName declared_function(const char *code, int line, int parameter_count);

// A hash of the function on those lines. It does not depend on the function's name, on layout or comments, or on what
// the variable `own_name` is called.
uint64_t code_hash_function(const char *code, LineRange lines, const char *own_name);
// How many functions start on the line. code_hash_function cannot tell them apart.
int code_count_functions(const char *code, int line);
// A hash of the line from the arguments of its first call on.
uint64_t code_hash_arguments(const char *code, int line);
// The share of their text that two files have in common, from 0 to 1, without regard to layout and comments.
double code_similarity(const char *first, const char *second);

// Whether the file names the method anywhere but where it defines it: as `self:name()`, or as "name" for a timer.
bool code_uses_method(const char *code, const char *name);
// Whether the file has `self.name` or `self:name`, as `mark` says.
bool code_uses_on_self(const char *code, const char *mark, const char *name);
// The first of the lines that has `self.field =`, or 0.
int code_find_assignment_to_self(const char *code, LineRange lines, const char *field);
