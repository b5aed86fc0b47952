#include "renderer.h"

#include <stdlib.h>

#include "clock.h"
#include "commands.h"
#include "heap.h"
#include "lighting.h"
#include "world3.h"

static const Color black = {0, 0, 0, 1};

struct Renderer {
  Painter painter;
  Painter3 painter3;
  Lighting lighting;
  Target canvas;       // multisampled, and as large as the picture
  Target small_canvas; // for a game with a resolution of its own
  Target effect_input, picture;
};

Renderer *renderer_create(void) {
  Renderer *renderer = heap_alloc(sizeof *renderer);
  device_open(&renderer->painter.mesh.device);
  renderer->painter.shaper = text_shaper_create();
  return renderer;
}

void renderer_destroy(Renderer *renderer) {
  device_close(&renderer->painter.mesh.device);
  text_shaper_destroy(renderer->painter.shaper);
  glyph_atlas_free(&renderer->painter.atlas);
  array_free(HEAP, renderer->painter.field);
  shape_scratch_free(&renderer->painter.scratch);
  painter3_free(&renderer->painter3);
  lighting_free(&renderer->lighting);
  free(renderer);
}

static double ui_unit_of(Bounds screen) { return (screen.max.y - screen.min.y) / SCREEN_HEIGHT; }

static Bounds pixels_of_view(const DrawView *view, Bounds screen) {
  Bounds area = viewport_area(view->viewport, screen);
  return (Bounds){{round(area.min.x), round(area.min.y)}, {round(area.max.x), round(area.max.y)}};
}

static void paint_background(Mesh *mesh, Color background) {
  if (background.a == 1) {
    device_clear(&mesh->device, background);
    return;
  }
  mesh_set_state(mesh, PROGRAM_FLAT, BLEND_ALPHA, (Material){0});
  mesh_rect(mesh, mesh->device.area, AFFINE_IDENTITY, FOUR_TIMES(background), &(Fill){.mode = FILL_FLAT});
}

static void apply_effects(Renderer *renderer, const DrawList *list, const DrawView *view) {
  Mesh *mesh = &renderer->painter.mesh;
  for (int i = 0; i < view->effect_count; i++) {
    mesh_flush(mesh);
    device_resolve(&mesh->device, mesh->device.target, &renderer->effect_input);
    mesh_set_state(mesh, PROGRAM_FLAT, BLEND_REPLACE, draw_list_material(list, view->first_effect + i));
    mesh_picture(mesh, &renderer->effect_input, mesh->device.area, mesh->device.area, false);
  }
}

// The number of commands at the start of the sorted list that are lit.
static int count_lit(const DrawList *list, const DrawView *view) {
  int count = list->world.count;
  while (count > 0 && list->world.items[count - 1].order >= view->unlit_order) count--;
  return count;
}

static void paint_view(Renderer *renderer, Target *canvas, Bounds screen, const DrawList *list, const DrawView *view,
                       bool shows_3d, double blend) {
  Mesh *mesh = &renderer->painter.mesh;
  Bounds area = pixels_of_view(view, screen);
  if (area.min.x >= area.max.x || area.min.y >= area.max.y) return;
  mesh_set_target(mesh, canvas, area);
  if (shows_3d) {
    target_need_depth(canvas);
    paint_world3(&renderer->painter3, &mesh->device, &list->world3, blend);
  } else {
    paint_background(mesh, view->background);
  }
  ViewBox box = view_box_lerp(view->previous, view->current, blend);
  Pass pass = {list, false, view_box_to_area(box, area), ui_unit_of(screen), blend, box.center, shows_3d};
  bool is_lit = list->lights.count > 0 || MIN(MIN(view->ambient.r, view->ambient.g), view->ambient.b) < 1;
  int lit = is_lit ? count_lit(list, view) : 0;
  paint_commands(&renderer->painter, &pass, 0, lit);
  if (is_lit) lighting_apply(&renderer->lighting, mesh, list, view->ambient, pass.to_pixels, blend);
  paint_commands(&renderer->painter, &pass, lit, list->world.count);
  apply_effects(renderer, list, view);
}

static void paint_ui(Renderer *renderer, Target *canvas, Bounds screen, const DrawList *list) {
  double unit = ui_unit_of(screen);
  mesh_set_target(&renderer->painter.mesh, canvas, screen);
  paint_commands(&renderer->painter, &(Pass){list, true, {{unit, 0}, {0, unit}, screen.min}, unit, .blend = 1}, 0,
                 list->ui.count);
}

static void paint_game(Renderer *renderer, Target *canvas, Bounds screen, const DrawList *list, double blend) {
  DrawView camera = list->view;
  camera.background.a = 1; // There is nothing behind it.
  if (!draw_list_hides_camera(list)) paint_view(renderer, canvas, screen, list, &camera, list->world3.is_shown, blend);
  array_each (view, list->extra_views) paint_view(renderer, canvas, screen, list, view, false, blend);
  paint_ui(renderer, canvas, screen, list);
}

// It is not multisampled, since pixel art wants hard edges.
static void paint_small_game(Renderer *renderer, Bounds screen, const DrawList *list, double blend) {
  Mesh *mesh = &renderer->painter.mesh;
  Bounds small = {{0, 0}, list->window.resolution};
  target_resize(&renderer->small_canvas, (int)small.max.x, (int)small.max.y, false);
  mesh_set_target(mesh, &renderer->small_canvas, small);
  device_clear(&mesh->device, black);
  paint_game(renderer, &renderer->small_canvas, small, list, blend);
  mesh_set_target(mesh, &renderer->canvas, screen);
  mesh_set_state(mesh, PROGRAM_FLAT, BLEND_REPLACE, (Material){0});
  mesh_picture(mesh, &renderer->small_canvas, small, screen, screen.max.y - screen.min.y >= small.max.y);
}

PaintCost renderer_paint(Renderer *renderer, Vec2 pixels, const DrawList *scene, double blend,
                         const DrawList *overlay) {
  Mesh *mesh = &renderer->painter.mesh;
  Device *device = &mesh->device;
  Bounds whole = {{0, 0}, pixels}, screen = window_settings_screen(&scene->window, pixels);
  target_resize(&renderer->canvas, (int)pixels.x, (int)pixels.y, true);
  device->draw_calls = 0;
  device->driver_ms = 0;
  device->time = scene->times[0] + (scene->times[1] - scene->times[0]) * blend;
  double start_ms = clock_thread_ms();
  mesh_set_target(mesh, &renderer->canvas, whole);
  device_clear(device, black);
  if (scene->window.resolution.y > 0) {
    paint_small_game(renderer, screen, scene, blend);
  } else {
    paint_game(renderer, &renderer->canvas, screen, scene, blend);
  }
  if (overlay) paint_ui(renderer, &renderer->canvas, whole, overlay);
  mesh_flush(mesh);
  device_resolve(device, &renderer->canvas, &renderer->picture);
  return (PaintCost){clock_thread_ms() - start_ms - device->driver_ms, device->draw_calls};
}

const Target *renderer_picture(const Renderer *renderer) { return &renderer->picture; }

const ShaderError *renderer_shader_error(Renderer *renderer) {
  return program_cache_error(&renderer->painter.mesh.device.programs);
}

double renderer_text_width(const Renderer *renderer, const char *text, int length) {
  return text_shape(renderer->painter.shaper, text, length, &(FontList){0}, 0)->width;
}
