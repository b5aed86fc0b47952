// MeshRenderer, which draws a model.
#include "3d/presenter/presenter3.h"
#include "core/fields.h"

typedef struct MeshRenderer {
  Component base;
  const char *mesh, *image;
  Color color;
  Vec3 offset;
  const Asset *model_asset, *image_asset; // found once, since a search takes longer than drawing
} MeshRenderer;

static void find_assets(Scene *scene, Component *component) {
  MeshRenderer *renderer = (MeshRenderer *)component;
  renderer->model_asset = asset_at_path(scene, ASSET_MODEL, renderer->mesh);
  renderer->image_asset = asset_at_path(scene, ASSET_IMAGE, renderer->image);
}

static void sync_renderer(Scene *scene, Component *component) {
  const MeshRenderer *renderer = (const MeshRenderer *)component;
  if (!renderer->model_asset) find_assets(scene, component);
  const ModelAsset *model = model_of_asset(renderer->model_asset);
  if (!model || !component->running || !object_is_new(scene, component->object)) return;
  Pose3 pose = transform3_world_pose(scene, component->object);
  Mat3 linear = mat3_compose(mat3_from_quat(pose.rotation), transform3_of(component->object)->relative.stretch);
  Vec3 origin = transform3_point_out(component->object, pose, renderer->offset);
  world3_extend_framing(scene, bounds3_transformed(model->bounds, linear, origin));
}

static void draw(const Scene *scene, Presenter3 *presenter, DrawList *list, const Component *component) {
  const MeshRenderer *renderer = (const MeshRenderer *)component;
  const ModelAsset *model = model_of_asset(renderer->model_asset);
  for (int i = 0; model && i < model->part_count; i++) {
    Color own = model->parts[i].color, tint = renderer->color;
    int mesh = presenter3_model_part(presenter, list, renderer->model_asset, i, renderer->image_asset);
    DrawInstance *instance =
        presenter3_add_instance(scene, presenter, list, component->object, mesh,
                                (Color){own.r * tint.r, own.g * tint.g, own.b * tint.b, own.a * tint.a});
    instance->offset = mat3_vector(instance->linear, renderer->offset);
  }
}

#define FIELD(name) .field = offsetof(MeshRenderer, name)

static const Property properties[] = {
    ENABLED_PROPERTY,
    {"mesh", PROPERTY_STRING, PROPERTY_OPTIONAL, .initial = {.is_nil = true}, .asset = ASSET_MODEL, FIELD(mesh)},
    {"color", PROPERTY_COLOR, .initial = {.color = {1, 1, 1, 1}}, FIELD(color)},
    {"image", PROPERTY_STRING, PROPERTY_OPTIONAL, .initial = {.is_nil = true}, .asset = ASSET_IMAGE, FIELD(image)},
    {"offset", PROPERTY_VECTOR3, .initial = {.vector3 = {0, 0, 0}}, SIZE_RANGE, FIELD(offset)},
};

static const ComponentType mesh_renderer_type = {
    .name = "MeshRenderer",
    .properties = TABLE_OF(properties),
    .hooks = &(const ComponentHooks){.size = sizeof(MeshRenderer),
                                     .sync = sync_renderer,
                                     .edited = find_assets,
                                     .draw3 = draw,
                                     .replaces_default3 = true},
    .space = SPACE_3D,
};

const ComponentFamily family_mesh_renderer = {.types = FAMILY_TYPES(&mesh_renderer_type)};
