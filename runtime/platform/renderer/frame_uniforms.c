#include "frame_uniforms.h"

// All three are multiples of the view's scale.
static const double cascade_radii[CASCADE_COUNT] = {0.3, 0.9, 4};
#define SHADOW_HALF_DEPTH 16.0
#define HAZE_DISTANCE 14.0

#define LEAST_HAZE_DISTANCE 280.0 // metres
#define CASCADE_LEAD 0.95         // how far ahead of the eye a cascade's centre is, in radii
#define SPOT_SOFTNESS 0.7         // the share of a spot's cone that has its full light
#define SUN_STRENGTH 0.85         // so that a surface in the sun and under the sky has about its own colour
#define LAMP_STRENGTH 2.0

static Vec3 linear_light(Color color, double strength) {
  return vec3_scale((Vec3){color.r * color.r, color.g * color.g, color.b * color.b}, strength);
}

bool frame_sees(const FrameUniforms *frame, Vec3 center, double radius) {
  double depth = float4_dot(frame->forward, center), across = frame->right.w, high = frame->up.w;
  return depth > -radius &&
         fabs(float4_dot(frame->right, center)) - depth * across < radius * sqrt(1 + across * across) &&
         fabs(float4_dot(frame->up, center)) - depth * high < radius * sqrt(1 + high * high);
}

bool cascade_holds(const FrameUniforms *frame, int cascade, Vec3 center, double radius) {
  Float4 box = frame->cascades[cascade];
  return fabs(float4_dot(frame->sun_axes[0], center) - box.x) < box.w + radius &&
         fabs(float4_dot(frame->sun_axes[1], center) - box.y) < box.w + radius;
}

// A cascade's size does not depend on where the view looks, it changes in steps, and it moves by whole texels. So the
// edges of shadows do not shimmer while the view moves.
static void place_cascades(FrameUniforms *frame, const View3 *view, Quat sun) {
  double scale = exp2(ceil(3 * log2(view->scale)) / 3);
  Vec3 eye = quat_unrotate(sun, view->pose.position), forward = quat_unrotate(sun, view3_forward(view));
  for (int i = 0; i < CASCADE_COUNT; i++) {
    double radius = (float)(cascade_radii[i] * scale), texel = 2 * radius / SHADOW_MAP_SIDE;
    Vec3 center = vec3_along(eye, forward, CASCADE_LEAD * radius);
    center.x = round(center.x / texel) * texel;
    center.y = round(center.y / texel) * texel;
    frame->cascades[i] = float4_of(vec3_sub(center, eye), radius);
  }
  frame->sun_color.w = (float)(1 / (SHADOW_HALF_DEPTH * scale));
}

static Pose3 light_pose(const DrawLight3 *light, double blend) {
  return (Pose3){vec3_lerp(light->previous.position, light->current.position, blend),
                 quat_slerp(light->previous.rotation, light->current.rotation, blend)};
}

static void set_sun(FrameUniforms *frame, const View3 *view, const DrawLight3 *sun, double blend) {
  Quat rotation = light_pose(sun, blend).rotation;
  Mat3 axes = mat3_from_quat(rotation);
  frame->sun_axes[0] = float4_of(axes.x, 0);
  frame->sun_axes[1] = float4_of(axes.y, 0);
  frame->sun_axes[2] = float4_of(axes.z, 0);
  frame->sun_color = float4_of(linear_light(sun->color, SUN_STRENGTH * sun->intensity), 0);
  if (sun->shadows && sun->intensity > 0) place_cascades(frame, view, rotation);
}

// A sun after the first is a lamp so far away, and of such a radius, that its light is the same everywhere.
static LampUniforms lamp_of(const DrawLight3 *light, const View3 *view, double blend) {
  Pose3 pose = light_pose(light, blend);
  Vec3 direction = quat_rotate(pose.rotation, (Vec3){0, 0, -1});
  if (light->kind == LIGHT_SUN)
    return (LampUniforms){float4_of(vec3_scale(direction, -1e12), 1e18),
                          float4_of(linear_light(light->color, SUN_STRENGTH * light->intensity), -2),
                          float4_of(direction, 1)};
  double outer = light->kind == LIGHT_SPOT ? cos(light->cone / 2) : -2;
  double inner = light->kind == LIGHT_SPOT ? cos(SPOT_SOFTNESS * light->cone / 2) : -1;
  return (LampUniforms){float4_of(vec3_sub(pose.position, view->pose.position), light->radius),
                        float4_of(linear_light(light->color, LAMP_STRENGTH * light->intensity), outer),
                        float4_of(direction, 1 / MAX(inner - outer, 1e-6))};
}

// If too many lamps reach into the view, the nearest are kept.
static void set_lights(FrameUniforms *frame, const DrawList3 *list, const View3 *view, double blend, Sorter *lamps) {
  bool has_sun = false;
  sorter_clear(lamps);
  for (int i = 0; i < list->lights.count; i++) {
    const DrawLight3 *light = &list->lights.items[i];
    Vec3 center = vec3_sub(light->current.position, view->pose.position);
    if (light->kind == LIGHT_SUN) {
      has_sun ? sorter_add(lamps, 0, i) : set_sun(frame, view, light, blend);
      has_sun = true;
    } else if (light->intensity * light->radius > 0 && frame_sees(frame, center, light->radius)) {
      sorter_add(lamps, distance_order(vec3_length(center)), i);
    }
  }
  sorter_sort(lamps);
  int count = MIN(lamps->entries.count, MAX_LAMPS);
  for (int i = 0; i < count; i++)
    frame->lamps[i] = lamp_of(&list->lights.items[lamps->entries.items[i].value], view, blend);
  frame->ambient = float4_of(linear_light(list->ambient, 1), count);
}

// The lines are a power of ten apart, which is a metre in a scene of everyday size.
static Float4 grid_of(const DrawList3 *list, const View3 *view) {
  double spacing = pow(10, floor(log10(view->scale / 2.5) * 0.6));
  Vec3 eye = view->pose.position;
  return float4_of((Vec3){fmod(eye.x, 10 * spacing), fmod(eye.z, 10 * spacing), eye.y - list->grid_height}, spacing);
}

FrameUniforms frame_uniforms(const DrawList3 *list, const View3 *view, Bounds area, double blend, Sorter *scratch) {
  Mat3 axes = mat3_from_quat(view->pose.rotation);
  Vec2 slopes = view3_slopes(view, area);
  double haze = MAX(HAZE_DISTANCE * view->scale, MAX(LEAST_HAZE_DISTANCE, 2 * list->size));
  Color background = list->background;
  FrameUniforms frame = {
      float4_of(axes.x, slopes.x),
      float4_of(axes.y, slopes.y),
      float4_of(vec3_negated(axes.z), view3_near(view)),
      .background = {background.r, background.g, background.b, background.a},
      .grid = grid_of(list, view),
      .air = float4_of((Vec3){list->daylight, 1 / haze, list->has_grid}, 1.0 / SHADOW_MAP_SIDE),
  };
  set_lights(&frame, list, view, blend, scratch);
  return frame;
}
