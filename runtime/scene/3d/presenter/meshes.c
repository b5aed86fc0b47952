// Lists each mesh once, and keeps the triangles that have been built while they are in use.
#include "hash.h"
#include "presenter3.h"

enum { LISTS_KEPT = 8 };
// The levels of detail of the round primitives.
static const int round_sides[] = {48, 20, 8};

// The top bit keeps it apart from the small keys that a renderer gives to meshes that change.
static uint64_t mesh_key(uint64_t hash) { return hash | UINT64_C(1) << 63; }

void presenter3_begin_meshes(Presenter3 *presenter) {
  presenter->lists_begun++;
  key_map_free(HEAP, &presenter->listed);
  for (int i = 0; i < PRIMITIVE_COUNT; i++) presenter->primitives[i] = -1;
  for (int i = presenter->kept.count - 1; i >= 0; i--) {
    KeptMesh *kept = &presenter->kept.items[i];
    if (kept->last_use + LISTS_KEPT >= presenter->lists_begun) continue;
    triangle_mesh_free(&kept->triangles);
    key_map_remove(&presenter->kept_index, kept->key);
    *kept = array_pop(presenter->kept);
    if (i < presenter->kept.count) key_map_set(HEAP, &presenter->kept_index, kept->key, i);
  }
}

void presenter3_free_meshes(Presenter3 *presenter) {
  array_each (kept, presenter->kept) triangle_mesh_free(&kept->triangles);
  array_free(HEAP, presenter->kept);
  key_map_free(HEAP, &presenter->kept_index);
  key_map_free(HEAP, &presenter->listed);
}

static int list_mesh(Presenter3 *presenter, DrawList *list, uint64_t key, DrawMesh mesh, Bounds3 bounds) {
  mesh.center = bounds3_center(bounds);
  mesh.radius = vec3_length(bounds3_size(bounds)) / 2;
  key_map_set(HEAP, &presenter->listed, key, list->world3.meshes.count);
  array_push(HEAP, list->world3.meshes, mesh);
  return list->world3.meshes.count - 1;
}

static KeptMesh *keep_mesh(const Scene *scene, Presenter3 *presenter, uint64_t key, MeshBuilder *build,
                           const void *source) {
  int index = key_map_get(&presenter->kept_index, key);
  if (index != KEY_MAP_ABSENT) return &presenter->kept.items[index];
  KeptMesh kept = {key, .bounds = {{0, 0, 0}, {0, 0, 0}}};
  build(&kept.triangles, scene, source);
  if (kept.triangles.vertices.count > 0) kept.bounds = BOUNDS3_EMPTY;
  array_each (vertex, kept.triangles.vertices)
    kept.bounds = bounds3_with(kept.bounds, (Vec3){vertex->position[0], vertex->position[1], vertex->position[2]});
  key_map_set(HEAP, &presenter->kept_index, key, presenter->kept.count);
  array_push(HEAP, presenter->kept, kept);
  return &array_last(presenter->kept);
}

int presenter3_built_mesh(const Scene *scene, Presenter3 *presenter, DrawList *list, uint64_t key, MeshBuilder *build,
                          const void *source) {
  key = mesh_key(key);
  int index = key_map_get(&presenter->listed, key);
  if (index != KEY_MAP_ABSENT) return index;
  KeptMesh *kept = keep_mesh(scene, presenter, key, build, source);
  const TriangleMesh *triangles = &kept->triangles;
  kept->last_use = presenter->lists_begun;
  return list_mesh(presenter, list, key,
                   (DrawMesh){key, triangles->vertices.items, triangles->corners.items, triangles->vertices.count,
                              triangles->corners.count, .drawn_count = triangles->corners.count},
                   kept->bounds);
}

typedef struct PrimitiveLevel {
  Primitive primitive;
  int sides;
} PrimitiveLevel;

static void build_primitive(TriangleMesh *mesh, const Scene *scene, const void *source) {
  (void)scene;
  const PrimitiveLevel *level = source;
  if (level->primitive == PRIMITIVE_BOX) triangle_mesh_add_box(mesh);
  if (level->primitive == PRIMITIVE_SPHERE) triangle_mesh_add_sphere(mesh, level->sides);
  if (level->primitive == PRIMITIVE_CYLINDER) triangle_mesh_add_cylinder(mesh, level->sides);
}

int presenter3_primitive(Presenter3 *presenter, DrawList *list, Primitive primitive) {
  if (presenter->primitives[primitive] >= 0) return presenter->primitives[primitive];
  int first = list->world3.meshes.count, count = primitive == PRIMITIVE_BOX ? 1 : (int)COUNT_OF(round_sides);
  for (int i = 0; i < count; i++) {
    PrimitiveLevel level = {primitive, round_sides[i]};
    presenter3_built_mesh(NULL, presenter, list, hash_bytes(0, &level, sizeof level), build_primitive, &level);
    DrawMesh *mesh = &array_last(list->world3.meshes);
    mesh->is_closed = true;
    mesh->coarser_count = count - 1 - i;
    if (primitive == PRIMITIVE_SPHERE) mesh->radius = 1;
  }
  return presenter->primitives[primitive] = first;
}

int presenter3_model_part(Presenter3 *presenter, DrawList *list, const Asset *model, int part, const Asset *image) {
  uint64_t key = mesh_key(hash_u64(hash_text(0, "model"), (uint64_t)model->version));
  uint64_t part_key = mesh_key(hash_u64(hash_u64(key, (uint64_t)part), image ? (uint64_t)image->version : 0));
  int index = key_map_get(&presenter->listed, part_key);
  if (index != KEY_MAP_ABSENT) return index;
  const ModelAsset *whole = model_of_asset(model);
  const ModelPart *own = &whole->parts[part];
  const Asset *own_image = own->image && own->image->version > 0 ? own->image : NULL;
  return list_mesh(presenter, list, part_key,
                   (DrawMesh){key, whole->vertices, whole->corners, whole->vertex_count, whole->corner_count,
                              .first_drawn = own->first_corner, .drawn_count = own->corner_count,
                              .image = image ? image : own_image, .is_pixelated = !image && own->is_pixelated},
                   whole->bounds);
}
