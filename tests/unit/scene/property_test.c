#include <stdio.h>
#include <stdlib.h>

#include "assets.h"
#include "heap.h"
#include "scene_world3.h"
#include "stage.h"

static const Vec2 triangle[] = {{0, 0}, {1, 0}, {0, 1}};

// The largest image, in which the first and last frames of the largest grid are solid.
static Image largest_sheet(void) {
  size_t count = (size_t)IMAGE_MAX_SIDE * IMAGE_MAX_SIDE;
  Pixel *pixels = heap_alloc(count * sizeof *pixels);
  pixels[0].a = pixels[count - 1].a = UINT8_MAX;
  return (Image){IMAGE_MAX_SIDE, IMAGE_MAX_SIDE, pixels};
}

static ComponentId instance3_of(Stage *stage, const ComponentType *type) {
  static const double corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1}, face[] = {1, 2, 3};
  edit(stage, singleton_id(stage->scene, &physics3_system_type), "verletSubsteps", NUMBER(1));
  const Key offered[] = {{"points", {.grid = {corners, 4, 3}}},
                         {"vertices", {.grid = {corners, 4, 3}}},
                         {"triangles", {.grid = {face, 1, 3}}},
                         {"heights", {.grid = {corners, 4, 3}}}};
  Key keys[COUNT_OF(offered) + 1] = {0};
  for (size_t i = 0, count = 0; i < COUNT_OF(offered); i++)
    if (property_find(type->properties, offered[i].name)) keys[count++] = offered[i];
  ObjectId object;
  assert_true(object3_create(stage->scene, NO_OBJECT, (Settings){0}, &object, &stage->problem));
  return add(stage, object, type, keys);
}

// It has what its type cannot do without, and a grid that holds every frame.
static ComponentId instance_of(Stage *stage, const ComponentType *type) {
  if (type->singleton_name) return singleton_id(stage->scene, type);
  if (type->space == SPACE_3D) return instance3_of(stage, type);
  // The largest rate heaps thousands of particles on one point, where each substep is slow.
  edit(stage, singleton_id(stage->scene, &physics_system_type), "verletSubsteps", NUMBER(1));
  const Key offered[] = {{"points", {.points = {triangle, 3}}},
                         {"image", STRING("sheet.png")},
                         {"grid", VECTOR(IMAGE_MAX_SIDE, IMAGE_MAX_SIDE)},
                         {"frame", NUMBER(1)},
                         {"pulley", VECTOR(0, 1)},
                         {"connectedPulley", VECTOR(1, 1)}};
  Key keys[COUNT_OF(offered) + 1] = {0};
  for (size_t i = 0, count = 0; i < COUNT_OF(offered); i++) {
    const Property *wanted = property_find(type->properties, offered[i].name);
    if (wanted && !(wanted->flags & PROPERTY_READ_ONLY)) keys[count++] = offered[i];
  }
  return add(stage, spawn(stage, NO_OBJECT, NULL), type, keys);
}

static void assert_reads(Stage *stage, ComponentId component, const char *name, Value wanted, double tolerance) {
  Value actual = look(stage, component, name);
  assert_int_equal(actual.is_nil, wanted.is_nil);
  if (!wanted.is_nil) assert_near(actual.number, wanted.number, tolerance);
}

static void check_number_property(Stage *stage, ComponentId component, const Property *property) {
  const char *name = property->name;
  Value before = look(stage, component, name);
  if (!property->initial.is_nil) assert_near(before.number, property->initial.number, 0);
  const double wrong[] = {NAN, INFINITY, -INFINITY, floor(nextafter(property->min, -INFINITY)), property->max * 2};
  for (size_t i = 0; i < COUNT_OF(wrong); i++) {
    assert_refused(stage, try_edit(stage, component, name, NUMBER(wrong[i])), name);
  }
  assert_reads(stage, component, name, before, 0);
  const Value edges[] = {NUMBER(property->min), NUMBER(property->max), before};
  for (size_t i = 0; i < COUNT_OF(edges); i++) {
    edit(stage, component, name, edges[i]);
    assert_reads(stage, component, name, edges[i], fabs(edges[i].number) * 1e-6);
    run_ticks(stage, 1);
  }
}

SCENE_TEST(every_number_has_its_default_takes_its_range_and_refuses_the_rest) {
  char path[] = "sheet.png";
  Asset sheet = {.kind = ASSET_IMAGE, .path = path, .version = 1, .content.image = largest_sheet()};
  const Assets assets = {.files = {.items = (Asset *[]){&sheet}, .count = 1}};
  scene_use_assets(stage->scene, &assets);
  for (const ComponentType *const *type = builtin_types(); *type; type++) {
    for (int i = 0; (*type)->hooks && i < (*type)->properties.count; i++) {
      const Property *property = &(*type)->properties.items[i];
      scene_clear(stage->scene, &stage->host);
      ComponentId component = instance_of(stage, *type);
      if (property->flags & PROPERTY_READ_ONLY) {
        assert_refused(stage, try_edit(stage, component, property->name, NUMBER(1)), "read-only");
      } else if (property->type == PROPERTY_NUMBER || property->type == PROPERTY_INTEGER) {
        check_number_property(stage, component, property);
      }
    }
  }
  scene_clear(stage->scene, &stage->host);
  scene_use_assets(stage->scene, NULL);
  free(sheet.content.image.pixels);
}

SCENE_TEST(descriptions_are_checked_as_a_whole) {
  ObjectId object = spawn(stage, NO_OBJECT, NULL), other;
  ComponentId added;
  const Vec2 bow_tie[] = {{0, 0}, {1, 1}, {1, 0}, {0, 2}};
  assert_refused(stage, try_add(stage, object, &polygon_collider_type, NULL, &added), "points must be given");
  assert_refused(stage,
                 try_add(stage, object, &polygon_collider_type, KEYS({"points", {.points = {bow_tie, 4}}}), &added),
                 "points cannot be used");
  assert_refused(stage, try_add(stage, object, &shape_renderer_type, KEYS({"order", NUMBER(0.5)}), &added), "whole");
  assert_refused(stage, try_add(stage, object, &collider_base_type, NULL, &added), "Collider2D");
  assert_refused(stage, try_add(stage, object, &camera_type, NULL, &added), "Camera");
  assert_refused(stage, try_spawn(stage, NO_OBJECT, KEYS({"worldPosition", VECTOR(0, 0)}), &other), "description");
  assert_true(id_is_none(component_first(stage->scene, object)));
  add(stage, object, &rigidbody_type, NULL);
  assert_refused(stage, try_add(stage, object, &rigidbody_type, NULL, &added), "already");
}

SCENE_TEST(strings_are_copied_and_only_optional_ones_may_be_nil) {
  char name[] = "first";
  ObjectId object = spawn(stage, NO_OBJECT, KEYS({"name", STRING(name)}, {"tag", STRING("enemy")}));
  name[0] = 'F';
  set(stage, object, "name", get(stage, object, "name"));
  assert_string_equal(get(stage, object, "name").string, "first");
  assert_refused(stage, try_set(stage, object, "name", NIL), "name cannot be nil");
  set(stage, object, "tag", NIL);
  assert_true(get(stage, object, "tag").is_nil);
}

SCENE_TEST(layers_decide_what_collides_and_run_out_cleanly) {
  spawn_floor(stage);
  ObjectId ghost = spawn_crate(stage, NO_OBJECT, (Vec2){0, 0.5}, NULL);
  ComponentId box = component_next(stage->scene, component_first(stage->scene, ghost));
  edit(stage, box, "ignore", (Value){.strings = {(const char *[]){"default"}, 1}});
  run_ticks(stage, 60);
  assert_true(get(stage, ghost, "position").vector.y < -3);
  char name[sizeof "layer-2147483648"];
  for (int i = 1; i < PHYSICS_MAX_LAYERS; i++) {
    (void)snprintf(name, sizeof name, "layer%d", i);
    edit(stage, box, "layer", STRING(name));
  }
  assert_refused(stage, try_edit(stage, box, "layer", STRING("one too many")), "64 layers");
  assert_string_equal(look(stage, box, "layer").string, name);
  edit(stage, box, "layer", STRING("default"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGED(every_number_has_its_default_takes_its_range_and_refuses_the_rest),
      STAGED(descriptions_are_checked_as_a_whole),
      STAGED(strings_are_copied_and_only_optional_ones_may_be_nil),
      STAGED(layers_decide_what_collides_and_run_out_cleanly),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
