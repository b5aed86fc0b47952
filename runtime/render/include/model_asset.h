// The triangles of a glTF or OBJ file, with every node's transform applied.
#pragma once

#include "assets.h"
#include "color.h"
#include "geometry3.h"

enum { MODEL_MAX_TRIANGLES = 1 << 21, MODEL_MAX_IMAGES = 256 };

typedef struct ModelVertex {
  float position[3], normal[3], uv[2];
  Pixel color;
} ModelVertex;

// The triangles that have one material.
typedef struct ModelPart {
  int first_corner, corner_count;
  Color color;
  const Asset *image; // NULL if it has none; its version is 0 while it cannot be loaded
  bool is_pixelated;
} ModelPart;

// The `decoded` content of an ASSET_MODEL. Its arrays are in the same block.
typedef struct ModelAsset {
  int vertex_count, corner_count, part_count;
  ModelPart *parts;
  ModelVertex *vertices;
  int *corners; // three vertices for each triangle, anticlockwise from the front
  Bounds3 bounds;
  const Asset **sources; // the ASSET_MODEL_PART files that it was read from
  int source_count;
} ModelAsset;

static inline const ModelAsset *model_of_asset(const Asset *asset) { return asset ? asset->content.decoded : NULL; }

static inline Vec3 model_position(const ModelAsset *model, int vertex) {
  const float *position = model->vertices[vertex].position;
  return (Vec3){position[0], position[1], position[2]};
}
