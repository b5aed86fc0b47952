#include "model_decoder.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <ctype.h>

#include "gltf_check.h"
#include "heap.h"
#include "model_materials.h"
#include "paths.h"
#include "stable_sort.h"
#include "trial_run.h"
#include "triangle_mesh.h"

#define MAX_COORDINATE 1e6    // metres
enum { TRIAL_SECONDS = 120 }; // several times what the largest model takes

// A mesh where a node puts it.
typedef struct PlacedMesh {
  const struct aiMesh *mesh;
  struct aiMatrix4x4 transform;
  int order;
} PlacedMesh;

typedef struct ModelPlan {
  ARRAY(PlacedMesh) meshes;
  int64_t vertices, triangles;
} ModelPlan;

static bool is_too_large(const ModelPlan *plan) {
  return plan->triangles > MODEL_MAX_TRIANGLES || plan->vertices > 3 * (int64_t)MODEL_MAX_TRIANGLES;
}

// gltf_check limits the depth, and an OBJ file's nodes are not nested.
static void plan_node(ModelPlan *plan, const struct aiScene *scene, const struct aiNode *node,
                      struct aiMatrix4x4 transform) {
  aiMultiplyMatrix4(&transform, &node->mTransformation);
  for (unsigned i = 0; i < node->mNumMeshes && !is_too_large(plan); i++) {
    const struct aiMesh *mesh = scene->mMeshes[node->mMeshes[i]];
    if (!(mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE)) continue;
    array_push(HEAP, plan->meshes, {mesh, transform, plan->meshes.count});
    plan->vertices += mesh->mNumVertices;
    plan->triangles += mesh->mNumFaces;
  }
  for (unsigned i = 0; i < node->mNumChildren; i++) plan_node(plan, scene, node->mChildren[i], transform);
}

static int by_material(const void *left, const void *right) {
  const PlacedMesh *a = left, *b = right;
  return a->mesh->mMaterialIndex != b->mesh->mMaterialIndex
             ? (a->mesh->mMaterialIndex < b->mesh->mMaterialIndex ? -1 : 1)
             : a->order - b->order;
}

static Vec3 widened(struct aiVector3D v) { return (Vec3){v.x, v.y, v.z}; }

// glTF's colours are linear, and those of an OBJ file's vertices are not.
static uint8_t color_byte(float channel, bool is_linear) {
  return (uint8_t)lroundf(UINT8_MAX * (is_linear ? shown_channel(channel) : channel > 0 ? MIN(channel, 1) : 0));
}

// Returns false if a vertex is out of range.
static bool add_mesh(ModelAsset *model, const PlacedMesh *placed, bool is_gltf) {
  const struct aiMesh *mesh = placed->mesh;
  struct aiMatrix4x4 m = placed->transform;
  Mat3 linear = {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}};
  bool is_mirrored = mat3_determinant(linear) < 0;
  Mat3 for_normals = mat3_transposed(mat3_inverse(linear));
  for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
    for (int i = 0; i < 3 && face->mNumIndices == 3; i++)
      model->corners[model->corner_count++] = model->vertex_count + (int)face->mIndices[is_mirrored ? 2 - i : i];
  }
  for (unsigned i = 0; i < mesh->mNumVertices; i++) {
    Vec3 position = vec3_add((Vec3){m.a4, m.b4, m.c4}, mat3_vector(linear, widened(mesh->mVertices[i])));
    if (!(vec3_length(position) <= MAX_COORDINATE)) return false;
    Vec3 normal = mesh->mNormals ? mat3_vector(for_normals, widened(mesh->mNormals[i])) : (Vec3){0, 0, 0};
    Vec2 uv = mesh->mTextureCoords[0] ? vec3_xy(widened(mesh->mTextureCoords[0][i])) : (Vec2){0, 0};
    ModelVertex *vertex = &model->vertices[model->vertex_count];
    *vertex = model_vertex(position, isfinite(vec3_length(normal)) ? vec3_normalized(normal) : (Vec3){0, 0, 0}, uv);
    if (mesh->mColors[0]) {
      struct aiColor4D color = mesh->mColors[0][i];
      vertex->color =
          (Pixel){color_byte(color.r, is_gltf), color_byte(color.g, is_gltf), color_byte(color.b, is_gltf), UINT8_MAX};
    }
    model->bounds = bounds3_with(model->bounds, model_position(model, model->vertex_count++));
  }
  return true;
}

static void *take(char **next, size_t size) {
  *next += size;
  return *next - size;
}

// The arrays are in order of their alignment.
static ModelAsset *allocate_model(AssetContent *content, const ModelPlan *plan, int images, int sources) {
  const size_t sizes[] = {sizeof(ModelAsset),
                          sizeof(Asset) * (size_t)images,
                          sizeof(Asset *) * (size_t)sources,
                          sizeof(ModelPart) * (size_t)plan->meshes.count,
                          sizeof(ModelVertex) * (size_t)plan->vertices,
                          sizeof(int) * 3 * (size_t)plan->triangles};
  for (size_t i = 0; i < COUNT_OF(sizes); i++) content->decoded_size += sizes[i];
  char *next = content->decoded = heap_alloc(content->decoded_size);
  ModelAsset *model = take(&next, sizes[0]);
  *model = (ModelAsset){.bounds = BOUNDS3_EMPTY, .source_count = sources};
  content->inner_images = take(&next, sizes[1]);
  model->sources = take(&next, sizes[2]);
  model->parts = take(&next, sizes[3]);
  model->vertices = take(&next, sizes[4]);
  model->corners = take(&next, sizes[5]);
  content->inner_image_count = images;
  return model;
}

static const char *build_model(ModelFiles *files, const struct aiScene *scene, ModelPlan *plan, AssetContent *content) {
  if (is_too_large(plan)) return asset_problem("it has more than %d triangles", MODEL_MAX_TRIANGLES);
  if (plan->triangles == 0) return "it has no triangles";
  if (scene->mNumTextures > MODEL_MAX_IMAGES) return asset_problem("it holds more than %d images", MODEL_MAX_IMAGES);
  stable_sort(plan->meshes.items, (size_t)plan->meshes.count, sizeof(PlacedMesh), by_material);
  int image_count = (int)scene->mNumTextures;
  ModelAsset *model = allocate_model(content, plan, image_count, files->opened.count);
  for (int i = 0; i < model->source_count; i++) model->sources[i] = files->opened.items[i];
  embedded_images_decode(files, scene, content->inner_images, image_count);
  array_each (placed, plan->meshes) {
    unsigned material = placed->mesh->mMaterialIndex;
    if (placed == plan->meshes.items || placed[-1].mesh->mMaterialIndex != material) {
      ModelPart *part = &model->parts[model->part_count++];
      part->first_corner = model->corner_count;
      model_part_set_material(part, files, scene->mMaterials[material], content->inner_images, image_count);
    }
    if (!add_mesh(model, placed, files->is_gltf))
      return "it has a vertex that is not finite, or is more than 1e+06 m from its origin";
    ModelPart *part = &model->parts[model->part_count - 1];
    part->corner_count = model->corner_count - part->first_corner;
  }
  return NULL;
}

static const char *convert(ModelFiles *files, const struct aiScene *scene, AssetContent *content) {
  ModelPlan plan = {0};
  struct aiMatrix4x4 identity;
  aiIdentityMatrix4(&identity);
  if (scene->mRootNode) plan_node(&plan, scene, scene->mRootNode, identity);
  const char *problem = build_model(files, scene, &plan, content);
  array_free(HEAP, plan.meshes);
  if (!problem && files->problem[0]) content->warning = heap_format("%s; it is drawn without", files->problem);
  if (!problem && !content->warning && scene->mNumAnimations > 0)
    content->warning = heap_format("its animations are not played");
  return problem;
}

static bool has_extension(const char *path, const char *lower_case) {
  const char *own = strrchr(path, '.');
  size_t i = 0;
  while (own && own[i] && tolower((unsigned char)own[i]) == lower_case[i]) i++;
  return own && !own[i] && !lower_case[i];
}

static const struct aiScene *import(ModelFiles *files) {
  struct aiFileIO io = model_files_io(files);
  unsigned steps =
      aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_JoinIdenticalVertices | aiProcess_FlipUVs;
  return aiImportFileEx(model_files_own_name(files), steps, &io);
}

// Some damaged files make assimp fail an assertion, which would end the process.
static void try_import(void *files) { aiReleaseImport(import(files)); }

const char *decode_model(Assets *assets, const char *path, AssetContent *content) {
  ModelFiles files = {assets, path, content, .is_gltf = has_extension(path, ".glb") || has_extension(path, ".gltf")};
  if (!files.is_gltf && !has_extension(path, ".obj"))
    return "a model must be a .glb, .gltf or .obj file; export it as glTF 2.0";
  const char *problem = files.is_gltf ? gltf_check(content) : NULL;
  if (problem) return problem;
  if (!trial_run_survives(try_import, &files, TRIAL_SECONDS)) return "it is damaged";
  const struct aiScene *scene = import(&files);
  if (scene) {
    problem = convert(&files, scene, content);
    aiReleaseImport(scene);
  } else {
    problem = files.problem[0] ? asset_problem("%s", files.problem)
                               : asset_problem("it is damaged: %.200s", aiGetErrorString());
  }
  array_free(HEAP, files.opened);
  return problem;
}
