// The curves are Robert Penner's. Each is given for easing in; the other two directions are its reflections.
#include "easing.h"

#include <ctype.h>
#include <stdio.h>

#include "portable_math.h"
#include "vm/suggest.h"

// It makes the back curve overshoot by a tenth.
#define BACK_PULL 1.70158
#define ELASTIC_PERIOD 0.3

static double linear(double t) { return t; }
static double quad(double t) { return t * t; }
static double cubic(double t) { return t * t * t; }
static double quart(double t) { return quad(t) * quad(t); }
static double quint(double t) { return quad(t) * cubic(t); }
static double sine(double t) { return 1 - portable_cos(t * PI / 2); }
static double expo(double t) { return portable_pow(2, 10 * (t - 1)); }
static double circ(double t) { return 1 - sqrt(1 - t * t); }
static double back(double t) { return t * t * (t + BACK_PULL * (t - 1)); }
static double elastic(double t) { return expo(t) * portable_cos(2 * PI * (t - 1) / ELASTIC_PERIOD); }

// A ball that keeps half its speed at each bounce, in reverse. Time is in units of its first fall.
static double bounce(double t) {
  double since_top = 2.75 * (1 - t), half_width = 1;
  for (int arc = 0; arc < 3 && since_top > half_width; arc++) {
    since_top -= 1.5 * half_width;
    half_width /= 2;
  }
  return quad(half_width) - quad(since_top);
}

static const struct {
  const char *name;
  double (*in)(double t);
} curves[] = {{"Linear", linear}, {"Quad", quad},       {"Cubic", cubic},  {"Quart", quart},
              {"Quint", quint},   {"Sine", sine},       {"Expo", expo},    {"Circ", circ},
              {"Back", back},     {"Elastic", elastic}, {"Bounce", bounce}};

static const char *const directions[] = {"in", "out", "inOut"};

enum { QUAD = 1, CURVE_COUNT = COUNT_OF(curves), DIRECTION_COUNT = COUNT_OF(directions) };

typedef struct Spelling {
  char text[32];
} Spelling;

static Spelling joined(const char *first, const char *second) {
  Spelling spelling;
  snprintf(spelling.text, sizeof spelling.text, "%s%s", first, second);
  return spelling;
}

// In lower case, without separators or a leading "ease".
static Spelling folded(const char *name) {
  Spelling spelling = {""};
  for (size_t length = 0; *name && length + 1 < sizeof spelling.text; name++)
    if (!strchr("-_. ", *name)) spelling.text[length++] = (char)tolower((unsigned char)*name);
  return strncmp(spelling.text, "ease", strlen("ease")) == 0 ? joined(spelling.text + strlen("ease"), "") : spelling;
}

static bool spells(Spelling given, const char *first, const char *second) {
  return strcmp(given.text, folded(joined(first, second).text).text) == 0;
}

static _Noreturn void unknown_easing_error(lua_State *L, const char *given, const char *what) {
  Spelling names[CURVE_COUNT][DIRECTION_COUNT];
  Suggestion suggestion = suggestion_for(given);
  suggestion_offer(&suggestion, "linear");
  for (int curve = QUAD; curve < CURVE_COUNT; curve++) {
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
      names[curve][direction] = joined(directions[direction], curves[curve].name);
      suggestion_offer(&suggestion, names[curve][direction].text);
    }
  }
  if (suggestion.nearest) unknown_name_error(L, what, "easing", &suggestion);
  vm_error(L,
           "%s: unknown easing '%.100s' (expected 'linear', or 'in', 'out' or 'inOut' followed by Quad, Cubic, Quart, "
           "Quint, Sine, Expo, Circ, Back, Elastic or Bounce)",
           what, given);
}

Easing check_easing(lua_State *L, int index, const char *what) {
  const char *name = check_string(L, index, what);
  Spelling given = folded(name);
  if (spells(given, "linear", "")) return (Easing){0};
  for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
    if (spells(given, directions[direction], "")) return (Easing){QUAD, direction};
    for (int curve = QUAD; curve < CURVE_COUNT; curve++) {
      const char *family = curves[curve].name;
      if (spells(given, directions[direction], family) || spells(given, family, directions[direction]))
        return (Easing){curve, direction};
    }
  }
  unknown_easing_error(L, name, what);
}

double ease(Easing easing, double t) {
  if (t <= 0 || t >= 1) return CLAMP(t, 0, 1);
  double (*in)(double) = curves[easing.curve].in;
  if (easing.direction == EASE_IN) return in(t);
  if (easing.direction == EASE_OUT) return 1 - in(1 - t);
  return t < 0.5 ? in(2 * t) / 2 : 1 - in(2 - 2 * t) / 2;
}
