#include "world3.h"

#include "frame_uniforms.h"

// What is smaller than this on a shadow map, in texels, casts no shadow that could be seen.
#define LEAST_CASTER_RADIUS 0.5
// Radii, as shares of half the height of the view.
#define MEDIUM_DETAIL_BELOW 0.08
#define LOW_DETAIL_BELOW 0.014

void painter3_free(Painter3 *painter) {
  device3_close(&painter->device);
  array_free(HEAP, painter->frame.instances);
  for (int i = 0; i < CASCADE_COUNT; i++) array_free(HEAP, painter->frame.casters[i]);
  array_free(HEAP, painter->frame.opaque);
  array_free(HEAP, painter->frame.translucent);
  array_free(HEAP, painter->placed);
  array_free(HEAP, painter->vertices);
  sorter_free(&painter->sorter);
}

// Within one tick's turn, a normalized linear blend is as good as a spherical one.
static Quat blended_rotation(Quat from, Quat to, double blend) {
  double back = quat_dot(from, to) < 0 ? blend - 1 : 1 - blend;
  return quat_normalized((Quat){from.x * back + to.x * blend, from.y * back + to.y * blend,
                                from.z * back + to.z * blend, from.w * back + to.w * blend});
}

// No vector is lengthened by more than this. It is exact for a scale along the axes.
static double greatest_stretch(Mat3 m) {
  Mat3 gram = mat3_compose(mat3_transposed(m), m);
  return sqrt(vec3_largest(vec3_add(vec3_abs(gram.x), vec3_add(vec3_abs(gram.y), vec3_abs(gram.z)))));
}

static PlacedInstance placed(const DrawInstance *instance, const DrawMesh *mesh, Vec3 eye, double slope, double blend) {
  Mat3 turn = mat3_from_quat(blended_rotation(instance->previous.rotation, instance->current.rotation, blend));
  Mat3 linear = mat3_compose(turn, instance->linear);
  // The closed meshes are symmetrical, so one that is mirrored can be mirrored back to keep its winding.
  if (mesh->is_closed && mat3_determinant(linear) < 0) linear.x = vec3_negated(linear.x);
  Vec3 origin = vec3_sub(vec3_lerp(instance->previous.position, instance->current.position, blend), eye);
  origin = vec3_add(origin, mat3_vector(turn, instance->offset));
  double stretch = greatest_stretch(instance->linear);
  Mat3 rows = mat3_transposed(linear);
  PlacedInstance result = {{{float4_of(rows.x, origin.x), float4_of(rows.y, origin.y), float4_of(rows.z, origin.z)},
                            instance->color,
                            instance->elongation,
                            (float)instance->marks},
                           vec3_add(origin, mat3_vector(linear, mesh->center)),
                           (mesh->radius + instance->elongation) * stretch,
                           instance->mesh};
  // Round shapes need detail by their girth, and not by their length.
  double girth = MAX(vec3_length(linear.x), vec3_length(linear.z));
  double apparent = girth / (MAX(vec3_length(result.center) - result.radius, girth) * slope);
  result.mesh += MIN(mesh->coarser_count, (apparent < MEDIUM_DETAIL_BELOW) + (apparent < LOW_DETAIL_BELOW));
  return result;
}

static void interpolate_vertices(Painter3 *painter, const DrawList3 *list, double blend) {
  array_resize(HEAP, painter->vertices, list->vertices.count);
  for (int i = 0; i < list->vertices.count; i++) {
    ModelVertex *vertex = &painter->vertices.items[i];
    Vec3 lag = vec3_scale(list->motions.items[i], 1 - blend);
    *vertex = list->vertices.items[i];
    vertex->position[0] -= (float)lag.x, vertex->position[1] -= (float)lag.y, vertex->position[2] -= (float)lag.z;
  }
}

static Batch3 batch_of(const Painter3 *painter, const DrawList3 *list, int mesh_index) {
  Batch3 batch = {list->meshes.items[mesh_index], .first = painter->frame.instances.count};
  if (batch.mesh.key) return batch;
  batch.changes = true;
  batch.mesh.key = (uint64_t)batch.mesh.first_own_corner + 1;
  batch.mesh.vertices = painter->vertices.items + batch.mesh.first_own_vertex;
  batch.mesh.corners = list->corners.items + batch.mesh.first_own_corner;
  return batch;
}

// Makes batches of the instances in the sorter, and empties it.
static void add_batches(Painter3 *painter, const DrawList3 *list, Batches3 *batches) {
  sorter_sort(&painter->sorter);
  batches->count = 0;
  int mesh = -1;
  array_each (entry, painter->sorter.entries) {
    if (painter->placed.items[entry->value].mesh != mesh) {
      mesh = painter->placed.items[entry->value].mesh;
      array_push(HEAP, *batches, batch_of(painter, list, mesh));
    }
    array_last(*batches).count++;
    array_push(HEAP, painter->frame.instances, painter->placed.items[entry->value].data);
  }
  sorter_clear(&painter->sorter);
}

static void add_casters(Painter3 *painter, const DrawList3 *list, int cascade) {
  const FrameUniforms *uniforms = &painter->frame.uniforms;
  double least = LEAST_CASTER_RADIUS * 2 * uniforms->cascades[cascade].w / SHADOW_MAP_SIDE;
  for (int i = 0; uniforms->sun_color.w > 0 && i < painter->placed.count; i++) {
    const PlacedInstance *instance = &painter->placed.items[i];
    if (instance->data.color.a == 1 && instance->radius > least &&
        cascade_holds(uniforms, cascade, instance->center, instance->radius))
      sorter_add(&painter->sorter, (uint64_t)instance->mesh, i);
  }
  add_batches(painter, list, &painter->frame.casters[cascade]);
}

// What is opaque is sorted by mesh and then from the front, so that little is shaded twice. The rest is from the back.
static void add_seen(Painter3 *painter, const DrawList3 *list, bool opaque) {
  const FrameUniforms *uniforms = &painter->frame.uniforms;
  for (int i = 0; i < painter->placed.count; i++) {
    const PlacedInstance *instance = &painter->placed.items[i];
    float alpha = instance->data.color.a;
    if (alpha == 0 || (alpha == 1) != opaque || !frame_sees(uniforms, instance->center, instance->radius)) continue;
    uint32_t order = distance_order(vec3_length(instance->center) + (opaque ? instance->radius : 0));
    sorter_add(&painter->sorter, opaque ? (uint64_t)instance->mesh << 16 | order >> 16 : ~order, i);
  }
  add_batches(painter, list, opaque ? &painter->frame.opaque : &painter->frame.translucent);
}

void paint_world3(Painter3 *painter, Device *device, const DrawList3 *list, double blend) {
  View3 view = view3_lerp(&list->previous, &list->current, blend);
  painter->frame.uniforms = frame_uniforms(list, &view, device->area, blend, &painter->sorter);
  sorter_clear(&painter->sorter);
  interpolate_vertices(painter, list, blend);
  painter->placed.count = painter->frame.instances.count = 0;
  array_each (instance, list->instances)
    array_push(
        HEAP, painter->placed,
        placed(instance, &list->meshes.items[instance->mesh], view.pose.position, painter->frame.uniforms.up.w, blend));
  for (int cascade = 0; cascade < CASCADE_COUNT; cascade++) add_casters(painter, list, cascade);
  add_seen(painter, list, true);
  add_seen(painter, list, false);
  device3_draw(&painter->device, device, &painter->frame);
}
