#pragma once

#include "2d/colliders/collider_draw.h"
#include "quadtree.h"
#include "terrain.h"

typedef struct Terrain {
  ColliderComponent collider; // its `points` are `corners`
  PointList points;
  const char *image;
  Vec2 size; // of the image; NaN unless set
  double threshold, tolerance;
  Color color, fill_color;
  bool pixelated;
  RendererPaint paint;

  Quadtree tree;
  Vec2 corners[2];     // of a box around all that it has ever covered
  uint64_t built_from; // a hash of what it was last built from, or 0
  uint64_t history;    // that hash, with every edit since
  Problem refusal;     // storage for a message that includes the image's path
  bool is_listed;
  LINK(struct Terrain) link;
} Terrain;

typedef LIST(Terrain) Terrains;

static inline Terrains *running_terrains(const Scene *scene) { return FAMILY_STATE(scene, terrain); }

static inline const Asset *terrain_image(const Scene *scene, const Terrain *terrain) {
  return asset_at_path(scene, ASSET_IMAGE, terrain->image);
}

// Like a sprite's, the image is a metre high unless it is given a size.
static inline Vec2 terrain_image_size(const Terrain *terrain, const Asset *image) {
  if (!isnan(terrain->size.x)) return terrain->size;
  return (Vec2){image ? (double)image->content.image.width / image->content.image.height : 1, 1};
}

// terrain_draw.c
void terrains_draw(const Scene *scene, Presenter *presenter, DrawList *list);
void terrain_draw_pieces(const ColliderComponent *collider, DrawList *list, Bounds within, DrawStyle style);

// burial.c
// `filled` is in the world.
void terrain_free_buried(Scene *scene, const Terrain *terrain, Bounds filled);
