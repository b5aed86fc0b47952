// Which part of the world is on screen: the game's own views, as the user has panned and zoomed them.
#pragma once

#include "window.h"

// Where a view was in the last picture. Areas are in the drawUI units of the window.
typedef struct ShownView {
  ViewBox box;
  Bounds area;
} ShownView;

// A zeroed viewport shows the game's views.
typedef struct Viewport {
  Vec2 pan;          // metres
  double zoom_steps; // positive is closer
  Bounds screen;     // the game's, within the window
  ShownView views[MAX_VIEWS + 1];
  int view_count;
  int active;                      // the view that the functions below convert through
  DrawView moved_views[MAX_VIEWS]; // what viewport_apply lends to the list

  bool shows_3d; // in the first of `views`
  Orbit orbit;
  Vec3 pan3;
  View3 game_view3, view3; // before and after those two are applied

  // The editor holds the view still, although the game's camera may follow or frame what is edited.
  bool is_held;
  ViewBox held_box;
  View3 held_view3;
} Viewport;

bool viewport_moved(const Viewport *viewport);
void viewport_reset(Viewport *viewport);
// The world follows the mouse by `shift`, in drawUI units.
void viewport_pan(Viewport *viewport, Vec2 shift);
// What is under `pointer` stays there.
void viewport_zoom(Viewport *viewport, double steps, Vec2 pointer);

// Shows the camera's view of that picture, and no other view, until `is_held` is cleared.
void viewport_hold(Viewport *viewport, const DrawList *list);
// Draws the held view back and aside, so that what filled the screen fills a narrower part of it.
void viewport_fit_held(Viewport *viewport, Bounds screen, Bounds part);

// Changes the views of a picture that is about to be painted, and remembers what they show. `list` must be a shallow
// copy, and `screen` is where the game's screen lies in the window.
void viewport_apply(Viewport *viewport, DrawList *list, double blend, Bounds screen);
// Makes the view under the window's pointer the active one.
void viewport_follow_pointer(Viewport *viewport, const WindowState *window);

double viewport_metres_per_unit(const Viewport *viewport);
Vec2 viewport_to_world(const Viewport *viewport, Vec2 pointer);
Vec2 viewport_to_screen(const Viewport *viewport, Vec2 point);

// The same for a point of either kind. A 2D one has a z of 0, and is looked at along -z.
bool viewport_project(const Viewport *viewport, bool is_3d, Vec3 point, Vec2 *at);
Ray3 viewport_ray(const Viewport *viewport, bool is_3d, Vec2 pointer);
// The metres that one drawUI unit covers at that point.
double viewport_unit_at(const Viewport *viewport, bool is_3d, Vec3 point);
// Returns false, and leaves `hit` as it is, if the plane is behind the ray or nearly along it.
bool ray_meets_plane(Ray3 ray, Vec3 point, Vec3 normal, Vec3 *hit);

// The game has a drawUI screen of its own, which is smaller than the window if that is letterboxed. These give its
// width, a point of the window on it, and a point of it in the world. The last leaves out shaking.
double viewport_game_width(const Viewport *viewport);
Vec2 viewport_to_game(const Viewport *viewport, Vec2 pointer);
Vec2 viewport_game_to_world(const Viewport *viewport, Vec2 point);

// viewport3.c
static inline bool viewport3_is_active(const Viewport *viewport) { return viewport->shows_3d && viewport->active == 0; }
void viewport3_apply(Viewport *viewport, DrawList *list, double blend);
void viewport3_orbit(Viewport *viewport, Vec2 shift, double zoom_steps);
void viewport3_pan(Viewport *viewport, Vec2 shift);
// The point under the pointer at that depth in front of the view.
Vec3 viewport3_to_world(const Viewport *viewport, Vec2 pointer, double depth);
// Returns false for a point that is behind the view.
bool viewport3_project(const Viewport *viewport, Vec3 point, Vec2 *at);
// Gives the part that is in front of the view, and returns whether any of that may be on screen.
bool viewport3_project_line(const Viewport *viewport, Vec3 from, Vec3 to, Vec2 ends[2]);
