// One tick's picture, as plain data outside the arenas. A zeroed list is empty.
//
// The list is cleared before each tick, and scripts record into it during the tick. If the tick will be shown, the
// scene then adds its built-in shapes, sorts the commands and fills in the frames and the views. A renderer paints
// `world` once for each view and then `ui`, each from first to last.
#pragma once

#include "draw_effects.h"
#include "draw_list3.h"
#include "draw_view.h"
#include "material.h"
#include "text_layout.h"

typedef enum DrawKind {
  DRAW_RECT,
  DRAW_CIRCLE,
  DRAW_CAPSULE,
  DRAW_POLYGON,
  DRAW_LINE,
  DRAW_POLYLINE,
  DRAW_ARC,
  DRAW_TEXT,
  DRAW_IMAGE,
  DRAW_EMITTER,
  DRAW_RIBBON,
  DRAW_LIQUID,
} DrawKind;

typedef enum TextAlign { ALIGN_CENTER, ALIGN_LEFT, ALIGN_RIGHT } TextAlign;

typedef struct DrawStyle {
  Color color;
  float size;      // a text's height, or the width of a line or outline, in the frame's units; 0 for the default
  TextAlign align; // which part of a text lies at its x; it is always centred on its y
  bool outline;    // stroke the shape instead of filling it
  bool shaded;     // the default look: a gradient, a darker rim, and on a circle a spoke that shows it turning
  uint8_t blend;   // a BlendMode
  int8_t depth;    // within its order, -1 puts a command behind those with 0, and 1 in front of them
  int options;     // from draw_list_add_options, or 0
} DrawStyle;

// What few commands need, kept apart so that the others stay small. Lengths are in the frame's units.
typedef struct DrawOptions {
  Affine transform; // applied before the frame
  FontList fonts;
  Vec2 parallax_lag;    // the share of the view's motion that it goes along with, along the world's axes
  Vec2 parallax_origin; // it is in its own place while the view is centred on this point of the world
  Color gradient;       // the colour at the bottom, if `has_gradient`
  int clip;             // from draw_list_add_clip, or 0
  int material;         // from draw_list_add_material, or 0
  // Of an image: triangles in `points`, outside which it is not drawn. See draw_list_add_mask.
  int mask_first, mask_count;
  float corner_radius, blur;
  float wrap; // in ems, or 0
  bool has_gradient;
  bool uv_is_position; // a polygon's shader gets its coordinates as `uv`, so that it sees no seam between two
  bool has_order;      // the command's order was given, and is not that of its object
} DrawOptions;

enum { MAX_CLIP_DEPTH = 16 };

// A rectangle outside of which nothing is drawn. It is within `parent`, unless that is 0.
typedef struct DrawClip {
  Affine transform;
  Bounds rect;
  int parent, depth;
} DrawClip;

typedef struct DrawMaterial {
  const Asset *shader;
  int first_uniform, uniform_count;
} DrawMaterial;

// How an ImagePart lies in its rectangle. As in Tiled, the swap comes before the flips.
enum {
  IMAGE_FLIP_X = 1,
  IMAGE_FLIP_Y = 2,
  IMAGE_SWAP_AXES = 4,
  IMAGE_PIXELATED = 8,       // each pixel is a sharp square
  IMAGE_COLOR_KEY_SHIFT = 4, // the bits from here up are a colour key
};

// A colour key makes the pixels of one colour transparent. It is 0 for none.
static inline int color_key_of(int red, int green, int blue) { return 1 << 24 | red << 16 | green << 8 | blue; }

// A rectangle of an image, in pixels from its top left. What lies outside the image is left out.
typedef struct ImagePart {
  const Asset *asset;
  uint16_t x, y, width, height;
  int flags;
} ImagePart;

// One frame of a sprite sheet. Frames count from 1 at the top left, row by row. Pixels that are left over when the
// sheet does not divide evenly belong to no frame.
static inline ImagePart image_frame(const Asset *sheet, int columns, int rows, int frame) {
  int width = MAX(sheet->content.image.width / columns, 1), height = MAX(sheet->content.image.height / rows, 1);
  int column = (frame - 1) % columns, row = (frame - 1) / columns;
  return (ImagePart){sheet, (uint16_t)(column * width), (uint16_t)(row * height), (uint16_t)width, (uint16_t)height, 0};
}

typedef struct DrawCommand {
  DrawKind kind;
  DrawStyle style;
  int frame; // index in `frames`; unused in `ui`
  int order; // lower is further back
  Vec2 at;   // the centre of a rect, circle, capsule, arc, image or text; the start of a line
  union {
    struct {
      Vec2 size;      // rect, image, or the box around an upright capsule
      ImagePart part; // image
    };
    struct {
      double radius;       // circle or arc
      double start, sweep; // arc: angles from the frame's x axis towards its y axis
    };
    Vec2 to; // line
    struct {
      // Polygon or polyline: in `points`; a polygon is simple and of either winding. Text: UTF-8 in `text`, then a
      // zero. Emitter, ribbon or liquid: `first` is in the array of those.
      int first, count;
    };
  };
} DrawCommand;

// A coordinate frame to draw in. It is interpolated from `previous` to `current` while the tick is on screen.
typedef struct DrawFrame {
  uint64_t owner; // a number by which the caller knows whose space this is; 0 for the world
  Pose previous, current;
  Affine local; // applied before the pose
} DrawFrame;

typedef ARRAY(DrawCommand) DrawCommands;

// The arrays that both scripts and the scene add to, other than the commands.
#define DRAW_LIST_SHARED_ARRAYS(X) X(frames) X(points) X(text) X(options) X(materials) X(uniforms)
#define DRAW_LIST_COUNT(name) int name;

typedef struct DrawList {
  DrawCommands world; // y is up
  DrawCommands ui;    // in drawUI units; y is down
  ARRAY(DrawFrame) frames;
  ARRAY(Vec2) points;
  ARRAY(char) text;
  ARRAY(DrawOptions) options;
  ARRAY(DrawClip) clips;
  ARRAY(DrawMaterial) materials;
  ARRAY(Uniform) uniforms;
  bool recording_ui;
  uint64_t targets_begun; // how often draw_list_begin_frame and draw_list_begin_ui have been called

  // The scene adds the rest.
  bool presented;
  struct {
    DRAW_LIST_SHARED_ARRAYS(DRAW_LIST_COUNT)
  } scripted; // how many items there were before it did
  ARRAY(DrawEmitter) emitters;
  ARRAY(DrawRibbon) ribbons;
  ARRAY(DrawLiquid) liquids;
  ARRAY(LiquidDrop) drops;
  ARRAY(DrawLight) lights;
  // Shapes that cast shadows. Those with `style.shaded` are the convex pieces of a terrain, which do not shade each
  // other.
  DrawCommands occluders;
  DrawView view;               // the camera's, which fills the screen
  ARRAY(DrawView) extra_views; // each is drawn over those before it
  DrawList3 world3;            // behind what the camera's view shows
  WindowSettings window;
  double times[2]; // simulated seconds at the previous tick and this one, for shaders
} DrawList;

void draw_list_clear(DrawList *list);
void draw_list_free(DrawList *list);
// Replaces `to` with a copy that has no spare capacity.
void draw_list_copy(DrawList *to, const DrawList *from);
// The bytes that the list's items take, not counting spare capacity.
size_t draw_list_bytes(const DrawList *list);

// Call it before the scene adds to the list. It removes whatever the scene has added before.
void draw_list_begin_presenting(DrawList *list);

// These choose where the next commands go: a new frame (see DrawFrame for `owner`), or the screen.
void draw_list_begin_frame(DrawList *list, uint64_t owner);
void draw_list_begin_ui(DrawList *list);

// Whether the list has reached its size limit. Check it before recording for a script, and raise an error if so.
bool draw_list_full(const DrawList *list);

void draw_list_rect(DrawList *list, Vec2 center, Vec2 size, DrawStyle style);
void draw_list_circle(DrawList *list, Vec2 center, double radius, DrawStyle style);
// `height` includes the caps, so it is at least twice the radius.
void draw_list_capsule(DrawList *list, Vec2 center, double radius, double height, DrawStyle style);
void draw_list_line(DrawList *list, Vec2 from, Vec2 to, DrawStyle style);
void draw_list_polygon(DrawList *list, const Vec2 *points, int count, DrawStyle style);
void draw_list_polyline(DrawList *list, const Vec2 *points, int count, DrawStyle style);
// A sector of a circle or, as an outline, only its curved side.
void draw_list_arc(DrawList *list, Vec2 center, double radius, double start, double sweep, DrawStyle style);
void draw_list_text(DrawList *list, const char *text, int length, Vec2 at, DrawStyle style);
// The image is upright both in the world and in drawUI. Its pixels are multiplied by the style's colour.
void draw_list_image(DrawList *list, ImagePart part, Vec2 center, Vec2 size, DrawStyle style);
void draw_list_emitter(DrawList *list, const DrawEmitter *emitter, DrawStyle style);
void draw_list_ribbon(DrawList *list, const DrawRibbon *ribbon, DrawStyle style);
// Returns its drops, for the caller to fill in before anything else is added. `first`, `blend` and `options` are not
// read. A liquid that is drawn like the one before it joins that, so that no seam shows where they meet.
LiquidDrop *draw_list_liquid(DrawList *list, DrawLiquid liquid, DrawStyle style);

// These return a number from 1. The first two return the same number as the last time if nothing differs.
int draw_list_add_options(DrawList *list, const DrawOptions *options);
int draw_list_add_material(DrawList *list, Material material);
int draw_list_add_clip(DrawList *list, int parent, Affine transform, Bounds rect);
// Adds a simple polygon to the options' mask. Nothing else may be added to the list between two of one mask's.
void draw_list_add_mask(DrawList *list, DrawOptions *options, const Vec2 *points, int count);
// Appends a material to the view's effects. No other material may be added between two of a view's.
void draw_list_add_effect(DrawList *list, DrawView *view, Material material);

// The options that a command has if it has none. Start from a memcpy of them, because options are compared as bytes.
extern const DrawOptions default_draw_options;

static inline const DrawOptions *draw_list_options(const DrawList *list, const DrawCommand *command) {
  return command->style.options ? &list->options.items[command->style.options - 1] : &default_draw_options;
}

// How far a command with these options is moved in the world, for a view with that centre.
static inline Vec2 parallax_shift(const DrawOptions *options, Vec2 center) {
  Vec2 travel = vec2_sub(center, options->parallax_origin);
  return (Vec2){travel.x * options->parallax_lag.x, travel.y * options->parallax_lag.y};
}

// `index` counts from 0.
Material draw_list_material(const DrawList *list, int index);

// `blend` runs from 0, the previous tick, to 1, this one.
Affine draw_frame_to_world(const DrawFrame *frame, double blend);
// The transform from a screen `width` units wide to the world, for the topmost view at `point`. It leaves out shaking.
Affine draw_list_screen_to_world(const DrawList *list, double blend, double width, Vec2 point);
// Whether opaque views cover all of the camera's, as in a split screen.
bool draw_list_hides_camera(const DrawList *list);
