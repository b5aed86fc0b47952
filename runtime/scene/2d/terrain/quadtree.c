#include "quadtree.h"

#include "triangulate.h"

// The root holds all that a collider can reach. Sides are powers of two, so they lie on the grid of region.c.
#define ROOT_HALF_SIDE 0x1p20
#define SMALLEST_SIDE 0x1p-9
// A leaf that is edited is at most this many times as wide as the brush.
#define BRUSHES_PER_LEAF 8
enum { MAX_LEAF_POINTS = 96, MAX_DEPTH = 32 };

typedef struct Edit {
  Arena *arena;
  Quadtree *tree;
  const Brush *brush;
  const PieceOwner *owner;
  double widest_leaf;
  Polygons clipped[MAX_DEPTH]; // the brush, within the node that is being visited at each depth
  Polygons part, result;
} Edit;

static double area_of(PolygonView piece) { return polygon_signed_area(piece.points, piece.count); }

static int add_shape(const PieceOwner *owner, PolygonView piece) {
  if (!owner->world) return -1;
  return physics_collider_add_piece(owner->world, owner->collider, piece.points, piece.count, owner->placement);
}

static int find_piece(const Polygons *pieces, PolygonView wanted) {
  for (int index = 0; index < pieces->ends.count; index++) {
    PolygonView piece = polygons_at(pieces, index);
    if (piece.count == wanted.count && memcmp(piece.points, wanted.points, (size_t)piece.count * sizeof(Vec2)) == 0)
      return index;
  }
  return -1;
}

// A piece that is unchanged keeps its shape, so that what rests on it is not disturbed.
static void set_pieces(Edit *edit, QuadNode *leaf, const Polygons *pieces) {
  QuadNode old = *leaf;
  leaf->pieces = (Polygons){0};
  leaf->shapes = (IntArray){0};
  array_reserve(edit->arena, leaf->pieces.points, pieces->points.count);
  for (int index = 0; index < pieces->ends.count; index++) {
    PolygonView piece = polygons_at(pieces, index);
    int same = find_piece(&old.pieces, piece),
        shape = same < 0 ? add_shape(edit->owner, piece) : old.shapes.items[same];
    if (same >= 0) old.shapes.items[same] = -1;
    polygons_add(edit->arena, &leaf->pieces, piece);
    array_push(edit->arena, leaf->shapes, shape);
    edit->tree->area += area_of(piece);
  }
  for (int index = 0; index < old.pieces.ends.count; index++) {
    edit->tree->area -= area_of(polygons_at(&old.pieces, index));
    if (edit->owner->world && old.shapes.items[index] >= 0)
      physics_collider_remove_piece(edit->owner->world, edit->owner->collider, old.shapes.items[index]);
  }
  edit->tree->piece_count += pieces->ends.count - old.pieces.ends.count;
  polygons_free(edit->arena, &old.pieces);
  array_free(edit->arena, old.shapes);
}

static void divide(Edit *edit, int index) {
  Quadtree *tree = edit->tree;
  int first = tree->nodes.count;
  array_resize(edit->arena, tree->nodes, first + 4);
  QuadNode *parent = &tree->nodes.items[index];
  Vec2 half = vec2_scale(vec2_sub(parent->box.max, parent->box.min), 0.5);
  for (int i = 0; i < 4; i++) {
    Vec2 corner = vec2_add(parent->box.min, (Vec2){i % 2 ? half.x : 0, i / 2 ? half.y : 0});
    QuadNode *child = &tree->nodes.items[first + i];
    *child = (QuadNode){{corner, vec2_add(corner, half)}, .was_filled = parent->was_filled};
    polygons_clip(&parent->pieces, child->box, &edit->part);
    region_combine(&edit->part, &(Polygons){0}, REGION_ADD, &edit->result);
    set_pieces(edit, child, &edit->result);
  }
  set_pieces(edit, parent, &(Polygons){0});
  parent->children = first;
}

static bool reaches_a_piece(const Polygons *brush, const Polygons *pieces) {
  Bounds reach = polygon_bounds(polygon_view(&brush->points));
  for (int index = 0; index < pieces->ends.count; index++)
    if (bounds_intersect(reach, polygon_bounds(polygons_at(pieces, index)))) return true;
  return false;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_DEPTH
static void apply_within(Edit *edit, int index, const Polygons *outlines, int depth) {
  QuadNode *node = &edit->tree->nodes.items[index];
  Polygons *brush = &edit->clipped[depth];
  polygons_clip(outlines, node->box, brush);
  if (brush->ends.count == 0) return;
  if (!node->children) {
    if (edit->brush->operation == REGION_SUBTRACT && !reaches_a_piece(brush, &node->pieces)) return;
    double side = node->box.max.x - node->box.min.x;
    bool is_coarse = side > edit->widest_leaf || node->pieces.points.count + brush->points.count > MAX_LEAF_POINTS;
    if (!is_coarse || side <= SMALLEST_SIDE) {
      region_combine(&node->pieces, brush, edit->brush->operation, &edit->result);
      set_pieces(edit, node, &edit->result);
      node->was_filled |= edit->brush->is_edit && edit->brush->operation == REGION_ADD;
      return;
    }
    divide(edit, index);
  }
  for (int i = 0, first = edit->tree->nodes.items[index].children; i < 4; i++)
    apply_within(edit, first + i, brush, depth + 1);
}

void quadtree_apply(Arena *arena, Quadtree *tree, const Brush *brush, const PieceOwner *owner) {
  if (brush->outlines->ends.count == 0) return;
  if (tree->nodes.count == 0)
    array_push(arena, tree->nodes,
               (QuadNode){.box = bounds_around((Vec2){0, 0}, (Vec2){ROOT_HALF_SIDE, ROOT_HALF_SIDE})});
  Bounds reach = polygon_bounds(polygon_view(&brush->outlines->points));
  double width = MAX(reach.max.x - reach.min.x, reach.max.y - reach.min.y);
  Edit edit = {arena, tree, brush, owner, .widest_leaf = brush->is_edit ? BRUSHES_PER_LEAF * width : INFINITY};
  apply_within(&edit, 0, brush->outlines, 0);
  for (int depth = 0; depth < MAX_DEPTH; depth++) polygons_free(HEAP, &edit.clipped[depth]);
  polygons_free(HEAP, &edit.part);
  polygons_free(HEAP, &edit.result);
  if (tree->piece_count == 0) tree->area = 0;
}

void quadtree_add_shapes(Quadtree *tree, const PieceOwner *owner) {
  array_each (node, tree->nodes)
    for (int index = 0; index < node->shapes.count; index++)
      node->shapes.items[index] = add_shape(owner, polygons_at(&node->pieces, index));
}

void quadtree_free(Arena *arena, Quadtree *tree) {
  array_each (node, tree->nodes) {
    polygons_free(arena, &node->pieces);
    array_free(arena, node->shapes);
  }
  array_free(arena, tree->nodes);
  *tree = (Quadtree){0};
}

void quadtree_visit(const Quadtree *tree, Bounds within, LeafVisitor *visit, void *context) {
  int pending[3 * MAX_DEPTH + 1] = {0};
  for (int count = tree->nodes.count > 0; count > 0;) {
    const QuadNode *node = &tree->nodes.items[pending[--count]];
    if (!bounds_intersect(node->box, within)) continue;
    for (int i = 0; node->children && i < 4; i++) pending[count++] = node->children + i;
    if (node->pieces.ends.count > 0) visit(context, node);
  }
}
