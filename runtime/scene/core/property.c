// Checks of values against their property, which need no scene.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "fields.h"

bool refuse(Problem *problem, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(problem->text, sizeof problem->text, format, arguments);
  va_end(arguments);
  return false;
}

const Property *property_find(PropertyTable table, const char *name) {
  for (int i = 0; i < table.count; i++) {
    if (strcmp(table.items[i].name, name) == 0) return &table.items[i];
  }
  return NULL;
}

static bool check_finite(const Property *property, double number, Problem *problem) {
  return isfinite(number) ||
         refuse(problem, "%s must be finite, not %s", property->name, isnan(number) ? "NaN" : "infinity");
}

static bool check_number(const Property *property, double number, Problem *problem) {
  if (!check_finite(property, number, problem)) return false;
  if (number >= property->min && number <= property->max) return true;
  return refuse(problem, "%s must be between %g and %g, not %.10g", property->name, property->min, property->max,
                number);
}

static bool check_integer(const Property *property, double number, Problem *problem) {
  if (!check_number(property, number, problem)) return false;
  return number == floor(number) || refuse(problem, "%s must be a whole number, not %.10g", property->name, number);
}

static bool check_vector(const Property *property, Vec2 vector, Problem *problem) {
  return check_number(property, vector.x, problem) && check_number(property, vector.y, problem);
}

static bool check_scale(const Property *property, double factor, Problem *problem) {
  if (!check_finite(property, factor, problem)) return false;
  if (factor == 0) return refuse(problem, "%s cannot be zero", property->name);
  if (fabs(factor) >= property->min && fabs(factor) <= property->max) return true;
  return refuse(problem, "%s must be between %g and %g in size, not %.10g", property->name, property->min,
                property->max, factor);
}

static bool check_range(const Property *property, Vec2 range, Problem *problem) {
  if (!check_vector(property, range, problem)) return false;
  return range.x <= range.y ||
         refuse(problem, "%s must be { lo, hi } with lo <= hi, not { %g, %g }", property->name, range.x, range.y);
}

static bool check_color(const Property *property, Color color, Problem *problem) {
  const Property channel = {.name = property->name, .min = 0, .max = 1};
  return check_number(&channel, color.r, problem) && check_number(&channel, color.g, problem) &&
         check_number(&channel, color.b, problem) && check_number(&channel, color.a, problem);
}

static bool check_choice(const Property *property, int choice, Problem *problem) {
  for (int i = 0; property->choices[i]; i++) {
    if (i == choice) return true;
  }
  return refuse(problem, "%s has no such choice", property->name);
}

static bool check_points(const Property *property, PointList points, Problem *problem) {
  if (points.count > PROPERTY_MAX_POINTS) {
    return refuse(problem, "%s can hold at most %d points, not %d", property->name, PROPERTY_MAX_POINTS, points.count);
  }
  for (int i = 0; i < points.count; i++) {
    if (!check_vector(property, points.items[i], problem)) return false;
  }
  return true;
}

static bool check_bounds(const Property *property, Bounds bounds, Problem *problem) {
  if (!check_vector(property, bounds.min, problem) || !check_vector(property, bounds.max, problem)) return false;
  return (bounds.min.x <= bounds.max.x && bounds.min.y <= bounds.max.y) ||
         refuse(problem, "%s has a min that is greater than its max", property->name);
}

static bool check_vector3(const Property *property, Vec3 vector, Problem *problem) {
  return check_vector(property, (Vec2){vector.x, vector.y}, problem) && check_number(property, vector.z, problem);
}

static bool check_bounds3(const Property *property, Bounds3 bounds, Problem *problem) {
  if (!check_vector3(property, bounds.min, problem) || !check_vector3(property, bounds.max, problem)) return false;
  return vec3_equal(vec3_min(bounds.min, bounds.max), bounds.min) ||
         refuse(problem, "%s has a min that is greater than its max", property->name);
}

// A list whose default is empty, and not nil, can be made empty again.
static bool check_grid(const Property *property, NumberGrid grid, Problem *problem) {
  if (grid.rows == 0 && property->initial.is_nil) return refuse(problem, "%s cannot be empty", property->name);
  for (size_t i = 0; i < grid_size(grid); i++) {
    if (property->type == PROPERTY_TRIANGLES && grid.items[i] < 1)
      return refuse(problem, "%s count their vertices from 1, but triangle %zu has %g", property->name, i / 3 + 1,
                    grid.items[i]);
    if (!(property->type == PROPERTY_TRIANGLES ? check_integer : check_number)(property, grid.items[i], problem))
      return false;
  }
  return true;
}

static bool check_by_type(const Property *property, Value value, Problem *problem) {
  switch (property->type) {
  case PROPERTY_NUMBER: return check_number(property, value.number, problem);
  case PROPERTY_INTEGER: return check_integer(property, value.number, problem);
  case PROPERTY_VECTOR: return check_vector(property, value.vector, problem);
  case PROPERTY_SCALE:
    return check_scale(property, value.vector.x, problem) && check_scale(property, value.vector.y, problem);
  case PROPERTY_RANGE: return check_range(property, value.vector, problem);
  case PROPERTY_COLOR: return check_color(property, value.color, problem);
  case PROPERTY_CHOICE: return check_choice(property, value.choice, problem);
  case PROPERTY_POINTS: return check_points(property, value.points, problem);
  case PROPERTY_SHADERS:
    return value.shaders.count <= MAX_EFFECTS ||
           refuse(problem, "%s can hold at most %d shaders", property->name, MAX_EFFECTS);
  case PROPERTY_VIEWPORT:
  case PROPERTY_BOUNDS: return check_bounds(property, value.bounds, problem);
  case PROPERTY_VECTOR3: return check_vector3(property, value.vector3, problem);
  case PROPERTY_SCALE3:
    return check_scale(property, value.vector3.x, problem) && check_scale(property, value.vector3.y, problem) &&
           check_scale(property, value.vector3.z, problem);
  case PROPERTY_ROTATION: return check_finite(property, quat_dot(value.rotation, value.rotation), problem);
  case PROPERTY_BOUNDS3: return check_bounds3(property, value.bounds3, problem);
  case PROPERTY_POINTS3:
  case PROPERTY_TRIANGLES:
  case PROPERTY_GRID: return check_grid(property, value.grid, problem);
  default: return true;
  }
}

bool property_check(const Property *property, Value value, Problem *problem) {
  if (property->flags & PROPERTY_READ_ONLY) return refuse(problem, "%s is read-only", property->name);
  if (value.is_nil) return property->flags & PROPERTY_OPTIONAL || refuse(problem, "%s cannot be nil", property->name);
  if (value.is_name)
    return property->flags & PROPERTY_MAY_BE_NAME || refuse(problem, "%s cannot be a name", property->name);
  if (!check_by_type(property, value, problem)) return false;
  const char *reason = property->check ? property->check(value) : NULL;
  return !reason || refuse(problem, "%s cannot be used: %s", property->name, reason);
}

static bool is_among(const Property *property, Settings settings) {
  for (int i = 0; i < settings.count; i++) {
    if (settings.items[i].property == property) return true;
  }
  return false;
}

bool settings_check(PropertyTable table, Settings settings, Problem *problem) {
  for (int i = 0; i < settings.count; i++) {
    const Property *property = settings.items[i].property;
    if (property->flags & PROPERTY_LIVE_ONLY) {
      return refuse(problem, "%s can be set only while running, not in a description", property->name);
    }
    if (!property_check(property, settings.items[i].value, problem)) return false;
  }
  for (int i = 0; i < table.count; i++) {
    const Property *property = &table.items[i];
    if (property->flags & PROPERTY_REQUIRED && !is_among(property, settings)) {
      return refuse(problem, "%s must be given", property->name);
    }
  }
  return true;
}

const char *check_whole_vector(Value value) {
  return value.vector.x == floor(value.vector.x) && value.vector.y == floor(value.vector.y) ? NULL
                                                                                            : "it takes whole numbers";
}
