// What the families' 3D draw hooks use to add meshes, and to interpolate them. See also point_drawing.h.
#pragma once

#include "3d/transform/transform.h"
#include "core/component_index.h"
#include "key_map.h"
#include "triangle_mesh.h"

#define USUAL_SUN_DIRECTION ((Vec3){0.75, -1, -0.55})

typedef struct PoseHistory3 {
  uint32_t generation;
  int64_t tick;
  Pose3 previous, current;
} PoseHistory3;

typedef enum Primitive { PRIMITIVE_BOX, PRIMITIVE_SPHERE, PRIMITIVE_CYLINDER, PRIMITIVE_COUNT } Primitive;

typedef struct KeptMesh {
  uint64_t key;
  TriangleMesh triangles;
  Bounds3 bounds;
  int64_t last_use; // the number of the list that last had it
} KeptMesh;

// A zeroed presenter is ready.
struct Presenter3 {
  ComponentIndex renderers, colliders, joints;
  ARRAY(PoseHistory3) pose_histories; // by object index
  View3 previous_view, view;          // without shaking
  Vec2 previous_shake, shake;
  int64_t view_tick; // the tick that `view` was shown in, or 0

  ARRAY(KeptMesh) kept;
  KeyMap kept_index;
  int64_t lists_begun;
  KeyMap listed;                   // the meshes of the list that is being filled
  int primitives[PRIMITIVE_COUNT]; // their indices in it, or -1
};

// present3.c
void presenter3_free(Presenter3 *presenter);
// These two are for a scene that has been restored, as in scene_present.h.
void presenter3_forget_components(Presenter3 *presenter);
void presenter3_forget_motion(Presenter3 *presenter);
// Fills in the list's `world3`, if the scene has had a 3D object. `is_again` says that this tick was presented before.
void scene_present3(const Scene *scene, Presenter3 *presenter, DrawList *list, bool is_again);
// Where an object was in the previous tick, and is in this one. The result lasts until the next call.
const PoseHistory3 *presenter3_poses(const Scene *scene, Presenter3 *presenter, const Object *object);
// Adds an instance with the object's poses and scale, and gives it to the caller to adjust.
DrawInstance *presenter3_add_instance(const Scene *scene, Presenter3 *presenter, DrawList *list, const Object *object,
                                      int mesh, Color color);

// meshes.c. Those that return an int give an index in the list's meshes.
void presenter3_begin_meshes(Presenter3 *presenter);
void presenter3_free_meshes(Presenter3 *presenter);
// Each spans -1 to 1 along every axis.
int presenter3_primitive(Presenter3 *presenter, DrawList *list, Primitive primitive);
// The key is a hash of all that decides the triangles. They are built only if the presenter does not have them.
typedef void MeshBuilder(TriangleMesh *mesh, const Scene *scene, const void *source);
int presenter3_built_mesh(const Scene *scene, Presenter3 *presenter, DrawList *list, uint64_t key, MeshBuilder *build,
                          const void *source);
// `image`, if it is not NULL, replaces the part's own.
int presenter3_model_part(Presenter3 *presenter, DrawList *list, const Asset *model, int part, const Asset *image);
