// Turns a built-in property into an inspector row, using only its entry in the table of properties.
#include <stdlib.h>

#include "heap.h"
#include "inspector_model.h"

enum { MAX_LISTED_ITEMS = 256 };

static Vec2 tidy(Vec2 vector) { return (Vec2){shortest_if_float(vector.x), shortest_if_float(vector.y)}; }

static Vec3 tidy3(Vec3 v) { return (Vec3){shortest_if_float(v.x), shortest_if_float(v.y), shortest_if_float(v.z)}; }

static void show_number(InspectorRow *row, const Property *property, double number) {
  row->kind = ROW_NUMBER;
  row->whole = property->type == PROPERTY_INTEGER;
  row->numbers[0] = shortest_if_float(number);
  row->lua = literal_of_number(row->numbers[0], false);
  if (property->min >= property->max) return;
  row->min = property->min;
  row->max = property->max;
}

static void show_choice(InspectorRow *row, const char *const *choices, int choice) {
  row_show_string(row, choices[choice], strlen(choices[choice]));
  row->kind = ROW_CHOICE;
  row->next_choice = choices[choice + 1] ? choices[choice + 1] : choices[0];
}

static unsigned byte_of(float channel) { return (unsigned)lroundf(channel * 255); }

static void show_color(InspectorRow *row, Color color) {
  row->kind = ROW_COLOR;
  row->color = color;
  row->text = heap_format("#%02x%02x%02x%02x", byte_of(color.r), byte_of(color.g), byte_of(color.b), byte_of(color.a));
  if (color.a == 1) row->text[strlen("#rrggbb")] = '\0';
  row->lua = literal_of_string(row->text, strlen(row->text));
}

// Frees `left` and `right`.
static char *join(char *left, const char *between, char *right) {
  char *text = heap_format("%s%s%s", left, between, right);
  free(left);
  free(right);
  return text;
}

static void show_list(InspectorRow *row, PropertyType type, Value value) {
  int count = type == PROPERTY_POINTS ? value.points.count : value.strings.count;
  if (count > MAX_LISTED_ITEMS) {
    row_show_opaque(row, heap_format("a list of %d", count));
    return;
  }
  char *text = heap_format("{");
  for (int i = 0; i < count; i++)
    text = join(text, i ? ", " : " ",
                type == PROPERTY_POINTS ? literal_of_vector(tidy(value.points.items[i]))
                                        : literal_of_string(value.strings.items[i], strlen(value.strings.items[i])));
  row_show_literal(row, join(text, count ? " " : "", heap_format("}")));
}

static void show_bounds(InspectorRow *row, Coordinates min, Coordinates max) {
  char *corners = join(literal_of_coordinates(min), ", max = ", literal_of_coordinates(max));
  row_show_literal(row, heap_format("{ min = %s }", corners));
  free(corners);
}

static char *literal_of_numbers(const double *numbers, int count) {
  char *text = heap_format("{");
  for (int i = 0; i < count; i++)
    text = join(text, i ? ", " : " ", literal_of_number(shortest_if_float(numbers[i]), false));
  return join(text, " ", heap_format("}"));
}

static void show_grid(InspectorRow *row, NumberGrid grid) {
  if (grid_size(grid) > MAX_LISTED_ITEMS) {
    row_show_opaque(row, heap_format("a list of %d", grid.rows));
    return;
  }
  char *text = heap_format("{");
  for (int i = 0; i < grid.rows; i++)
    text = join(text, i ? ", " : " ", literal_of_numbers(grid.items + i * grid.columns, grid.columns));
  row_show_literal(row, join(text, " ", heap_format("}")));
}

static void show_axes(InspectorRow *row, int axes) {
  static const char *const literals[] = {"false",     "{ \"x\" }",        "{ \"y\" }",        "{ \"x\", \"y\" }",
                                         "{ \"z\" }", "{ \"x\", \"z\" }", "{ \"y\", \"z\" }", "true"};
  row_show_literal(row, heap_format("%s", literals[axes]));
}

static char *literal_of_uniform(const Uniform *uniform, UniformType type) {
  if (type == UNIFORM_BOOL) return heap_format("%s", uniform->numbers[0] != 0 ? "true" : "false");
  if (type == UNIFORM_IMAGE && !uniform->image) return heap_format("nil");
  if (type == UNIFORM_IMAGE) return literal_of_string(uniform->image->path, strlen(uniform->image->path));
  if (type == UNIFORM_FLOAT || type == UNIFORM_INT) return literal_of_number(uniform->numbers[0], false);
  return literal_of_numbers(uniform->numbers, 2 + (int)type - UNIFORM_VEC2);
}

static char *literal_of_shader(const ShaderInstance *instance) {
  char *text =
      join(heap_format("Shader {"), " ", literal_of_string(instance->shader->path, strlen(instance->shader->path)));
  array_each (uniform, instance->uniforms) {
    const UniformDeclaration *declared = shader_find_uniform(instance->shader, uniform->name);
    if (declared)
      text =
          join(text, ", ", join(heap_format("%s", uniform->name), " = ", literal_of_uniform(uniform, declared->type)));
  }
  return join(text, " ", heap_format("}"));
}

static void show_shaders(InspectorRow *row, ShaderList shaders) {
  char *text = heap_format("{");
  for (int i = 0; i < shaders.count; i++) text = join(text, i ? ", " : " ", literal_of_shader(shaders.items[i]));
  row_show_literal(row, join(text, shaders.count ? " " : "", heap_format("}")));
}

static void show_viewport(InspectorRow *row, Bounds viewport) {
  Vec2 size = vec2_sub(viewport.max, viewport.min);
  row_show_literal(
      row, literal_of_numbers((const double[]){viewport.min.x, viewport.min.y, (float)size.x, (float)size.y}, 4));
}

static void show_nil(InspectorRow *row, PropertyType type) {
  row_show_literal(row, heap_format("nil"));
  if (type != PROPERTY_STRING && type != PROPERTY_COLOR) return;
  row->kind = ROW_STRING;
  row->text[0] = '\0';
}

// Leaves the row as it is for an object or a component.
static void show_plain_value(InspectorRow *row, const Property *property, Value value) {
  if (value.is_nil) {
    show_nil(row, property->type);
    return;
  }
  if (value.is_name) { // as a literal, so that a value of the other kind can be typed over it
    row_show_literal(row, literal_of_string(value.string, strlen(value.string)));
    return;
  }
  switch (property->type) {
  case PROPERTY_BOOLEAN: row_show_boolean(row, value.boolean); break;
  case PROPERTY_NUMBER:
  case PROPERTY_INTEGER: show_number(row, property, value.number); break;
  case PROPERTY_VECTOR:
  case PROPERTY_SCALE: row_show_vector(row, vec2_coordinates(tidy(value.vector))); break;
  case PROPERTY_RANGE: row_show_literal(row, literal_of_vector(tidy(value.vector))); break;
  case PROPERTY_COLOR: show_color(row, value.color); break;
  case PROPERTY_CHOICE: show_choice(row, property->choices, value.choice); break;
  case PROPERTY_STRING: row_show_string(row, value.string, strlen(value.string)); break;
  case PROPERTY_POINTS:
  case PROPERTY_STRINGS: show_list(row, property->type, value); break;
  case PROPERTY_BOUNDS: show_bounds(row, vec2_coordinates(value.bounds.min), vec2_coordinates(value.bounds.max)); break;
  case PROPERTY_BOUNDS3:
    show_bounds(row, vec3_coordinates(value.bounds3.min), vec3_coordinates(value.bounds3.max));
    break;
  case PROPERTY_VECTOR3:
  case PROPERTY_SCALE3: row_show_vector(row, vec3_coordinates(tidy3(value.vector3))); break;
  case PROPERTY_ROTATION: row_show_vector(row, quat_coordinates(value.rotation)); break;
  case PROPERTY_AXES: show_axes(row, value.choice); break;
  case PROPERTY_POINTS3:
  case PROPERTY_TRIANGLES:
  case PROPERTY_GRID: show_grid(row, value.grid); break;
  case PROPERTY_VIEWPORT: show_viewport(row, value.bounds); break;
  case PROPERTY_SHADER: row_show_literal(row, literal_of_shader(value.shader)); break;
  case PROPERTY_SHADERS: show_shaders(row, value.shaders); break;
  case PROPERTY_OBJECT:
  case PROPERTY_COMPONENT: break;
  }
}

void inspector_model_add_property(InspectorModel *model, int heading, lua_State *L, const Property *property,
                                  Value value) {
  InspectorRow *row =
      inspector_model_add(model, heading, heap_format("%s", property->name), !(property->flags & PROPERTY_READ_ONLY));
  row->optional = property->flags & PROPERTY_OPTIONAL;
  show_plain_value(row, property, value);
  if (value.is_nil || value.is_name) return;
  if (property->type == PROPERTY_OBJECT) row_show_object(row, scene_of(L), value.object);
  if (property->type == PROPERTY_COMPONENT) row_show_component(row, L, value.component);
}

char *literal_of_property(const Property *property, Value value) {
  InspectorRow row = {0};
  show_plain_value(&row, property, value);
  return row_release(&row);
}
