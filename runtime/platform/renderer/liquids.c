// Each drop adds a smooth bump to a grid, and marching squares fills where the sum is above a level (metaballs).
#include "liquids.h"

// In spacings: how far a bump reaches, and the finest grid. The sum is about 2.3 inside a liquid, and 1 at a lone drop.
#define BUMP_RADIUS 1.7
#define CELL_SIZE 0.55
#define SURFACE_LEVEL 0.7F
// The liquid is paler from this level out to its surface, by up to this fraction of the way to white.
#define RIM_LEVEL 1.5F
#define RIM_PALENESS 0.45F
enum { MIN_CELL_PIXELS = 2 };

typedef struct Grid {
  Mesh *mesh;
  Affine to_pixels;
  FieldSample *samples;
  Vec2 origin;
  double cell, radius;
  int columns, rows;
} Grid;

static Vec2 drop_position(const LiquidDrop *drop, double lag) {
  return vec2_sub(drop->position, vec2_scale((Vec2){drop->velocity_x, drop->velocity_y}, lag));
}

static Bounds visible_area(const Mesh *mesh, Affine to_pixels) {
  Affine to_world = affine_inverse(to_pixels);
  Vec2 first = affine_point(to_world, mesh->device.area.min);
  Bounds area = {first, first};
  for (int corner = 1; corner < 4; corner++) {
    Vec2 point = affine_point(to_world, bounds_corner(mesh->device.area, corner));
    area = bounds_union(area, (Bounds){point, point});
  }
  return area;
}

// The grid stays put in the world as the view moves, so that still liquid does not shimmer.
static bool place_grid(Grid *grid, const LiquidDrop *drops, const DrawLiquid *liquid, double lag) {
  double pixel = 1 / MIN(vec2_length(grid->to_pixels.x_axis), vec2_length(grid->to_pixels.y_axis));
  if (!(pixel > 0 && isfinite(pixel) && fabs(affine_determinant(grid->to_pixels)) > 0)) return false;
  for (grid->cell = CELL_SIZE * liquid->spacing; grid->cell < MIN_CELL_PIXELS * pixel;) grid->cell *= 2;
  grid->radius = MAX(BUMP_RADIUS * liquid->spacing, 1.5 * grid->cell);
  Bounds view = bounds_grown(visible_area(grid->mesh, grid->to_pixels), grid->radius + grid->cell);
  Bounds area = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
  for (const LiquidDrop *drop = drops; drop < drops + liquid->count; drop++) {
    Vec2 position = drop_position(drop, lag);
    if (bounds_intersect(view, (Bounds){position, position})) area = bounds_union(area, (Bounds){position, position});
  }
  if (area.min.x > area.max.x) return false;
  area = bounds_grown(area, grid->radius);
  grid->origin = (Vec2){floor(area.min.x / grid->cell) * grid->cell, floor(area.min.y / grid->cell) * grid->cell};
  grid->columns = (int)((area.max.x - grid->origin.x) / grid->cell) + 2;
  grid->rows = (int)((area.max.y - grid->origin.y) / grid->cell) + 2;
  return true;
}

static void add_bump(const Grid *grid, Vec2 position, Color color) {
  Vec2 center = vec2_scale(vec2_sub(position, grid->origin), 1 / grid->cell);
  double reach = grid->radius / grid->cell;
  if (!(center.x > -reach && center.x < grid->columns + reach && center.y > -reach && center.y < grid->rows + reach))
    return;
  int left = (int)MAX(center.x - reach + 1, 0), right = (int)MIN(center.x + reach, grid->columns - 1);
  float falloff = (float)(1 / (reach * reach));
  for (int row = (int)MAX(center.y - reach + 1, 0); row <= (int)MIN(center.y + reach, grid->rows - 1); row++) {
    float y = (float)(row - center.y);
    FieldSample *sample = grid->samples + (size_t)row * (size_t)grid->columns + left;
    for (int column = left; column <= right; column++, sample++) {
      float x = (float)(column - center.x);
      float near = MAX(1 - (x * x + y * y) * falloff, 0), weight = near * near * near;
      sample->weight += weight;
      sample->color = (Color){sample->color.r + weight * color.r, sample->color.g + weight * color.g,
                              sample->color.b + weight * color.b, sample->color.a + weight * color.a};
    }
  }
}

static Color color_of(FieldSample sample) {
  float share = 1 / sample.weight;
  Color color = {sample.color.r * share, sample.color.g * share, sample.color.b * share, sample.color.a * share};
  float rim = CLAMP((RIM_LEVEL - sample.weight) / (RIM_LEVEL - SURFACE_LEVEL), 0, 1);
  return color_lerp(color, (Color){1, 1, 1, color.a}, RIM_PALENESS * rim);
}

// A shader gets the place in the world as its `uv`.
static Vertex vertex_at(const Grid *grid, Vec2 cells, FieldSample sample) {
  Vec2 point = vec2_add(grid->origin, vec2_scale(cells, grid->cell));
  return (Vertex){affine_point(grid->to_pixels, point), point, color_of(sample)};
}

// Fills the part of the cells from `left` to `right` that is inside the liquid, going by their outer corners.
static void fill_cells(const Grid *grid, int left, int right, int row) {
  const FieldSample *below = grid->samples + (size_t)row * (size_t)grid->columns, *above = below + grid->columns;
  const FieldSample samples[4] = {below[left], below[right], above[right], above[left]};
  const Vec2 corners[4] = {{left, row}, {right, row}, {right, row + 1}, {left, row + 1}};
  Vertex outline[6];
  int count = 0;
  for (int i = 0; i < 4; i++) {
    FieldSample from = samples[i], to = samples[(i + 1) % 4];
    if (from.weight >= SURFACE_LEVEL) outline[count++] = vertex_at(grid, corners[i], from);
    if ((from.weight >= SURFACE_LEVEL) == (to.weight >= SURFACE_LEVEL)) continue;
    float share = (SURFACE_LEVEL - from.weight) / (to.weight - from.weight);
    outline[count++] = vertex_at(grid, vec2_lerp(corners[i], corners[(i + 1) % 4], share),
                                 (FieldSample){SURFACE_LEVEL, color_lerp(from.color, to.color, share)});
  }
  for (int i = 1; i + 1 < count; i += 2)
    mesh_quad(grid->mesh, (Vertex[]){outline[0], outline[i], outline[i + 1], outline[MIN(i + 2, count - 1)]},
              &(Fill){.mode = FILL_FLAT});
}

static bool is_alike(const FieldSample *sample, Color color) {
  float weight = sample->weight;
  return weight >= RIM_LEVEL && fabsf(sample->color.r - weight * color.r) + fabsf(sample->color.g - weight * color.g) +
                                        fabsf(sample->color.b - weight * color.b) +
                                        fabsf(sample->color.a - weight * color.a) <
                                    weight / 255;
}

// Cells of one colour, deep inside, are filled together.
static void fill_row(const Grid *grid, int row) {
  const FieldSample *below = grid->samples + (size_t)row * (size_t)grid->columns, *above = below + grid->columns;
  for (int left = 0, right; left + 1 < grid->columns; left = right) {
    right = left + 1;
    if (MAX(MAX(below[left].weight, below[right].weight), MAX(above[left].weight, above[right].weight)) < SURFACE_LEVEL)
      continue;
    if (below[left].weight >= RIM_LEVEL) {
      Color color = color_of(below[left]);
      int end = left;
      while (end < grid->columns && is_alike(&below[end], color) && is_alike(&above[end], color)) end++;
      right = MAX(right, end - 1);
    }
    fill_cells(grid, left, right, row);
  }
}

void liquid_paint(Mesh *mesh, LiquidField *field, const DrawList *list, const DrawLiquid *liquid, Affine to_pixels,
                  double blend) {
  const LiquidDrop *drops = list->drops.items + liquid->first;
  double lag = (1 - blend) * liquid->step;
  Grid grid = {mesh, to_pixels, .samples = NULL};
  if (!place_grid(&grid, drops, liquid, lag)) return;
  array_fill_zeros(HEAP, *field, grid.columns * grid.rows);
  grid.samples = field->items;
  for (const LiquidDrop *drop = drops; drop < drops + liquid->count; drop++)
    add_bump(&grid, drop_position(drop, lag), drop->color);
  for (int row = 0; row + 1 < grid.rows; row++) fill_row(&grid, row);
}
