// TileRenderer draws one layer of a Tilemap: a grid of tiles, and then any images and texts that stand free of the
// grid. It does no work in ticks that are not shown, and for a large map it draws only the part near the camera.
#pragma once

#include "component.h"
#include "draw_list.h"

enum { TILE_MAX_CORNERS = 4, TILE_MAX_APPEARANCES = UINT16_MAX };

// What is drawn in a cell, whose box measures 1 by 1 from its bottom left corner: an image, or else a polygon.
typedef struct TileAppearance {
  Color color;
  ImagePart part; // its rectangle counts only if `frame` is 0
  int grid_columns, grid_rows, frame;
  Vec2 corner, size; // of the image
  double rotation;   // of the image, about its centre
  Vec2 points[TILE_MAX_CORNERS];
  int point_count;
  // An animation's frames are consecutive appearances. The first has their number, and each the second at which it
  // ends.
  int frame_count;
  double end_time;
} TileAppearance;

typedef enum TileStagger { STAGGER_NONE, STAGGER_COLUMNS, STAGGER_ROWS } TileStagger;

// Where the cells are, in metres. Columns and rows count from 0 at the top left.
typedef struct TileLayout {
  int columns, rows;
  Vec2 cell_size;             // of the box around a cell
  Vec2 origin;                // the bottom left corner of the first cell's box, before any stagger
  Vec2 column_step, row_step; // from one cell to the next
  TileStagger stagger;
  int stagger_parity; // of the columns or rows that are shifted
  Vec2 stagger_shift;
  bool is_isometric;         // the cells of a diagonal lie side by side, and are drawn together
  bool leftward, upward;     // the order of drawing
  bool repeats_x, repeats_y; // the grid repeats without end
  Vec2 parallax_lag;         // as in DrawOptions
  Vec2 parallax_origin;      // relative to the object
  int depth;                 // as in DrawStyle
} TileLayout;

// An image or a text that is not in a cell.
typedef struct TileItem {
  Vec2 position, size; // a text's `size` is the width at which it wraps, or 0, and the height of its letters
  double rotation;
  Color color;
  int appearance; // 0 for a text
  TextAlign align;
  const Asset *font;
  int first, length; // of a text, among the renderer's bytes
} TileItem;

extern const ComponentType tile_renderer_type;

// Replaces the grid, and removes all tiles, items and appearances. Returns false if there is not enough memory.
bool tile_renderer_clear(Scene *scene, ComponentId id, const TileLayout *layout);
// Returns the appearance's number, from 1, or 0 if it has too many.
int tile_renderer_add_appearance(Scene *scene, ComponentId id, const TileAppearance *appearance);
// Cells count from 0 at the top left, row by row. Appearance 0 is nothing. Returns false if there is no such cell or
// appearance.
bool tile_renderer_paint(Scene *scene, ComponentId id, int cell, int appearance);
// `text` has the item's `length`. Returns false if there is no such appearance, or not enough memory.
bool tile_renderer_add_item(Scene *scene, ComponentId id, TileItem item, const char *text);
// Makes a scene that has no camera show this part of the renderer's object too, if that object is new.
void tile_renderer_extend_framing(Scene *scene, ComponentId id, Bounds bounds);

// Call it before destroying a collider that is replaced by `first_new` and the colliders added to its object after
// that. A collider that touches the old one, and goes on touching a new one of the same material in its place, gets no
// exit event and no enter event.
void collider_transfer_contacts(Scene *scene, ComponentId old_id, ComponentId first_new);
