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

void paint_commands(Painter *painter, const Pass *pass, int first, int end) {
  const DrawList *list = pass->list;
  const DrawCommand *commands = pass->is_ui ? list->ui.items : list->world.items;
  DrawSpace space = {pass->to_pixels, {0, pass->is_ui ? -1 : 1}, pass->ui_unit};
  for (int i = first, frame = -1; i < end; i++) {
    const DrawCommand *command = &commands[i];
    if (!pass->is_ui && command->frame != frame) {
      frame = command->frame;
      space.to_pixels = affine_compose(pass->to_pixels, draw_frame_to_world(&list->frames.items[frame], pass->blend));
    }
    if (command->style.options) {
      paint_with_options(painter, pass, command, space);
    } else {
      mesh_set_state(&painter->mesh, PROGRAM_FLAT, command->style.blend, (Material){0});
      paint_command(painter, pass, command, &default_draw_options, &space);
    }
  }
}
