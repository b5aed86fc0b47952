#include "3d/presenter/point_drawing.h"
#include "camera3_type.h"
#include "colliders3.h"
#include "rigidbody3.h"
#include "stage.h"

#define VECTOR3(x, y, z) ((Value){.vector3 = {x, y, z}})
#define assert_at3(actual, x, y, z) assert_near(vec3_distance(actual, (Vec3){x, y, z}), 0, 1e-5)

static ObjectId spawn3(Stage *stage) {
  ObjectId object;
  assert_true(object3_create(stage->scene, NO_OBJECT, NO_SETTINGS, &object, &stage->problem));
  return object;
}

static void show_tick(Stage *stage, Presenter *presenter, DrawList *list) {
  draw_list_clear(list);
  run_ticks(stage, 1);
  scene_present(stage->scene, presenter, list);
}

SCENE_TEST(a_2d_scene_has_no_3d_picture) {
  Presenter *presenter = presenter_create();
  DrawList list = {0};
  spawn_floor(stage);
  show_tick(stage, presenter, &list);
  assert_false(list.world3.is_shown);
  assert_null(scene_world3_if_any(stage->scene));
  presenter_destroy(presenter);
  draw_list_free(&list);
}

SCENE_TEST(motion_is_interpolated_but_a_teleport_is_not) {
  Presenter *presenter = presenter_create();
  DrawList list = {0};
  ObjectId ball = spawn3(stage);
  add(stage, ball, &rigidbody3_type, KEYS({"velocity", VECTOR3(60, 0, 0)}, {"gravityScale", NUMBER(0)}));
  add(stage, ball, &sphere_collider_type, NULL);
  show_tick(stage, presenter, &list);
  show_tick(stage, presenter, &list);
  scene_present(stage->scene, presenter, &list);
  assert_int_equal(list.world3.instances.count, 1);
  assert_at3(list.world3.instances.items[0].previous.position, 1, 0, 0);
  assert_at3(list.world3.instances.items[0].current.position, 2, 0, 0);
  assert_true(object3_teleport(stage->scene, ball, (Pose3){{50, 0, 0}, QUAT_IDENTITY}, &stage->problem));
  show_tick(stage, presenter, &list);
  assert_at3(list.world3.instances.items[0].previous.position, 51, 0, 0);
  presenter_destroy(presenter);
  draw_list_free(&list);
}

SCENE_TEST(equal_hulls_share_a_mesh_until_one_is_reshaped) {
  static const double small[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1}, tall[] = {0, 0, 0, 1, 0, 0, 0, 5, 0, 0, 0, 1};
  Presenter *presenter = presenter_create();
  DrawList list = {0};
  ComponentId hull = NO_COMPONENT;
  for (int i = 0; i < 3; i++)
    hull = add(stage, spawn3(stage), &convex_collider_type, KEYS({"points", {.grid = {small, 4, 3}}}));
  show_tick(stage, presenter, &list);
  assert_int_equal(list.world3.meshes.count, 1);
  assert_int_equal(list.world3.meshes.items[0].corner_count, 4 * 3);
  edit(stage, hull, "points", (Value){.grid = {tall, 4, 3}});
  for (int i = 0; i < 20; i++) show_tick(stage, presenter, &list);
  assert_int_equal(list.world3.meshes.count, 2);
  assert_at3(list.world3.meshes.items[list.world3.instances.items[2].mesh].center, 0.5, 2.5, 0.5);
  presenter_destroy(presenter);
  draw_list_free(&list);
}

SCENE_TEST(a_shake_moves_only_the_picture_and_fades_out) {
  Presenter *presenter = presenter_create();
  DrawList list = {0};
  spawn3(stage);
  show_tick(stage, presenter, &list);
  Vec3 still = camera3_view(stage->scene).pose.position;
  camera3_shake(stage->scene, 1, 0.5);
  show_tick(stage, presenter, &list);
  assert_in_range(100 * vec3_distance(list.world3.current.pose.position, still), 10, 100);
  assert_true(vec3_equal(camera3_view(stage->scene).pose.position, still));
  for (int i = 0; i < 30; i++) show_tick(stage, presenter, &list);
  assert_at3(list.world3.current.pose.position, still.x, still.y, still.z);
  presenter_destroy(presenter);
  draw_list_free(&list);
}

typedef struct Knot {
  Vec3 position;
  double mass;
  Vec3 velocity;
} Knot;

static const Knot knots[] = {{{5, 0, 0}, 1, {0, 0, 0}}, {{7, 0, 0}, 1, {0, 0, 120}}, {{7, -3, 0}, 1, {0, 0, 0}}};
static const MovingPoints moving = {&knots[0].position, &knots[0].velocity, sizeof(Knot), COUNT_OF(knots)};

// The centre of a capsule's upper end.
static Vec3 end_of(const DrawInstance *capsule, Pose3 pose) {
  return pose3_point(pose, mat3_vector(capsule->linear, (Vec3){0, capsule->elongation, 0}));
}

SCENE_TEST(spheres_and_tubes_lie_on_their_points) {
  Presenter3 presenter = {0};
  DrawList list = {0};
  run_ticks(stage, 1);
  presenter3_begin_meshes(&presenter);
  draw3_spheres(stage->scene, &presenter, &list, moving, 0.25, COLOR_WHITE);
  draw3_tube(stage->scene, &presenter, &list, moving, 0.1, COLOR_WHITE);
  const DrawInstance *instances = list.world3.instances.items, *first = &instances[3];
  assert_int_equal(list.world3.instances.count, 5);
  assert_at3(instances[1].previous.position, 7, 0, -2);
  assert_at3(instances[1].linear.y, 0, 0.25, 0);
  assert_at3(end_of(first, first->current), 7, 0, 0);
  assert_at3(quat_rotate(first->previous.rotation, (Vec3){0, sqrt(2), 0}), 1, 0, -1);
  assert_at3(end_of(&instances[4], instances[4].current), 7, -3, 0);
  presenter3_free(&presenter);
  draw_list_free(&list);
}

SCENE_TEST(a_surface_has_normals_and_the_motion_of_its_points) {
  DrawList list = {0};
  run_ticks(stage, 1);
  draw3_surface(stage->scene, &list, &(MovingSurface){moving, NULL, (int[]){0, 2, 1}, 3, COLOR_WHITE, NULL});
  const DrawList3 *world = &list.world3;
  const ModelVertex *vertex = &world->vertices.items[2];
  assert_at3(pose3_point(world->instances.items[0].current, (Vec3){vertex->position[0], vertex->position[1], 0}), 7, -3,
             0);
  assert_near(vertex->normal[2], 1, 1e-6);
  assert_at3(world->motions.items[1], 0, 0, 2);
  draw_list_free(&list);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGED(a_2d_scene_has_no_3d_picture),
      STAGED(motion_is_interpolated_but_a_teleport_is_not),
      STAGED(equal_hulls_share_a_mesh_until_one_is_reshaped),
      STAGED(a_shake_moves_only_the_picture_and_fades_out),
      STAGED(spheres_and_tubes_lie_on_their_points),
      STAGED(a_surface_has_normals_and_the_motion_of_its_points),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
