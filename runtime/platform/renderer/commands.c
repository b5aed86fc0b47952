#include "commands.h"

#include "boxes.h"
#include "images.h"
#include "ribbons.h"
#include "text.h"

static void apply_clips(Mesh *mesh, const DrawList *list, int innermost, Affine to_pixels) {
  mesh_clear_clips(mesh);
  for (int number = innermost; number; number = list->clips.items[number - 1].parent) {
    const DrawClip *clip = &list->clips.items[number - 1];
    mesh_add_clip(mesh, clip->rect, affine_compose(to_pixels, clip->transform));
  }
}

static void paint_emitter(Mesh *mesh, const DrawEmitter *emitter, Affine to_pixels, double blend) {
  mesh_flush(mesh);
  DrawState state = {PROGRAM_PARTICLES, mesh->state.blend, .nearest = emitter->pixelated,
                     .material = mesh->state.material};
  if (emitter->image) state.texture = texture_cache_get(&mesh->device.textures, emitter->image, true, 0);
  to_pixels.origin = affine_point(to_pixels, emitter->origin);
  device_draw_particles(&mesh->device, &state, emitter, to_pixels,
                        emitter->times[0] + (emitter->times[1] - emitter->times[0]) * blend);
}

static void paint_command(Painter *painter, const Pass *pass, const DrawCommand *command, const DrawOptions *options,
                          const DrawSpace *space) {
  Mesh *mesh = &painter->mesh;
  const DrawList *list = pass->list;
  switch (command->kind) {
  case DRAW_TEXT: text_paint(mesh, &painter->atlas, painter->shaper, list, command, space); break;
  case DRAW_IMAGE: image_paint(mesh, list, command, space); break;
  case DRAW_EMITTER: paint_emitter(mesh, &list->emitters.items[command->first], space->to_pixels, pass->blend); break;
  case DRAW_RIBBON: ribbon_paint(mesh, &list->ribbons.items[command->first], space->to_pixels, pass->blend); break;
  case DRAW_LIQUID:
    liquid_paint(mesh, &painter->field, list, &list->liquids.items[command->first], space->to_pixels, pass->blend);
    break;
  default:
    if (!box_paint(mesh, command, options, space)) shape_paint(mesh, &painter->scratch, list, command, space);
  }
}

static void paint_with_options(Painter *painter, const Pass *pass, const DrawCommand *command, DrawSpace space) {
  Mesh *mesh = &painter->mesh;
  const DrawOptions *options = draw_list_options(pass->list, command);
  mesh_set_state(mesh, PROGRAM_FLAT, command->style.blend,
                 options->material ? draw_list_material(pass->list, options->material - 1) : (Material){0});
  Vec2 shift = parallax_shift(options, pass->center);
  space.to_pixels.origin = vec2_add(space.to_pixels.origin, affine_vector(pass->to_pixels, shift));
  apply_clips(mesh, pass->list, options->clip, space.to_pixels);
  space.to_pixels = affine_compose(space.to_pixels, options->transform);
  space.default_unit *= sqrt(fabs(affine_determinant(options->transform)));
  paint_command(painter, pass, command, options, &space);
  mesh_clear_clips(mesh);
}

// Returns false for a billboard that is not in view.
static bool place_frame(const Pass *pass, Bounds area, int frame, Affine *to_pixels) {
  const DrawList3 *world = &pass->list->world3;
  if (frame >= world->billboards.count || !world->billboards.items[frame].is_used) {
    *to_pixels = affine_compose(pass->to_pixels, draw_frame_to_world(&pass->list->frames.items[frame], pass->blend));
    return true;
  }
  View3 view = view3_lerp(&world->previous, &world->current, pass->blend);
  Vec3 point = vec3_lerp(world->billboards.items[frame].previous, world->billboards.items[frame].current, pass->blend);
  double depth = view3_depth(&view, point);
  if (!pass->shows_3d || depth < view3_near(&view)) return false;
  double zoom = view3_units_per_metre(&view, area, depth);
  *to_pixels = (Affine){{zoom, 0}, {0, -zoom}, view3_to_area(&view, area, point)};
  return true;
}

void paint_commands(Painter *painter, const Pass *pass, int first, int end) {
  const DrawList *list = pass->list;
  const DrawCommand *commands = pass->is_ui ? list->ui.items : list->world.items;
  DrawSpace space = {pass->to_pixels, {0, pass->is_ui ? -1 : 1}, pass->ui_unit};
  bool is_in_view = true;
  for (int i = first, frame = -1; i < end; i++) {
    const DrawCommand *command = &commands[i];
    if (!pass->is_ui && command->frame != frame) {
      frame = command->frame;
      is_in_view = place_frame(pass, painter->mesh.device.area, frame, &space.to_pixels);
    }
    if (!is_in_view) continue;
    if (command->style.options) {
      paint_with_options(painter, pass, command, space);
    } else {
      mesh_set_state(&painter->mesh, PROGRAM_FLAT, command->style.blend, (Material){0});
      paint_command(painter, pass, command, &default_draw_options, &space);
    }
  }
}
