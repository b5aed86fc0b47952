// The 3D part of one tick's picture. The scene fills it in, and it borrows from the presenter and the assets.
#pragma once

#include "model_asset.h"
#include "view3.h"

// Triangles with one image.
typedef struct DrawMesh {
  // Equal keys mean equal vertices and corners, so a renderer may keep them. With a key of 0 they change in each tick,
  // and are in the list's own arrays.
  uint64_t key;
  const ModelVertex *vertices;
  const int *corners;
  int vertex_count, corner_count;
  int first_own_vertex, first_own_corner; // with a key of 0
  int first_drawn, drawn_count;           // of its corners
  Vec3 center;                            // of a sphere that holds it
  double radius;
  const Asset *image; // or NULL
  int coarser_count;  // this many of the next meshes are the same shape, each with less detail
  bool is_pixelated;
  bool is_closed; // its back faces are never seen
} DrawMesh;

// Markings that show a plain shape's size and how it turns. solid.frag has these numbers too.
enum { MARK_BOX_EDGES = 1, MARK_SECTORS = 2, MARK_GRID = 4 };

// A point of the mesh is elongated, put through `linear`, moved by `offset`, and then posed.
typedef struct DrawInstance {
  Pose3 previous, current;
  Mat3 linear;
  Vec3 offset;
  Color color;
  float elongation; // moves each vertex this far along y away from the plane y = 0, which makes a sphere a capsule
  int mesh;         // in `meshes`
  int marks;
} DrawInstance;

typedef enum LightKind { LIGHT_POINT, LIGHT_SPOT, LIGHT_SUN } LightKind;

// It shines along the -z of its pose.
typedef struct DrawLight3 {
  LightKind kind;
  Pose3 previous, current;
  Color color;
  double intensity, radius, cone;
  bool shadows;
} DrawLight3;

// Where a frame of 2D commands stands in the 3D world. It faces the view, and is drawn over everything 3D.
typedef struct Billboard {
  Vec3 previous, current;
  bool is_used;
} Billboard;

#define DRAW_LIST3_ARRAYS(X)                                                                                           \
  X(world3.meshes)                                                                                                     \
  X(world3.instances) X(world3.vertices) X(world3.motions) X(world3.corners) X(world3.lights) X(world3.billboards)

typedef struct DrawList3 {
  bool is_shown; // the rest is unused without it
  View3 previous, current;
  Color background; // in place of the sky, unless its alpha is 0
  Color ambient;
  double daylight; // how bright the sky is, from 0 to 1
  bool has_grid;
  double grid_height;
  double size; // metres across the scene, which the haze must not hide
  ARRAY(DrawMesh) meshes;
  ARRAY(DrawInstance) instances;
  ARRAY(ModelVertex) vertices;
  ARRAY(Vec3) motions; // how far each of those has moved since the previous tick
  IntArray corners;
  ARRAY(DrawLight3) lights;
  ARRAY(Billboard) billboards; // by the index of the frame; later frames have none
} DrawList3;
