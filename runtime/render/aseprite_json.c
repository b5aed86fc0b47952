// Reads the JSON file that Aseprite exports with a sprite sheet, in its hash form or its array form.
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <yajl/yajl_tree.h>

#include "heap.h"
#include "json_events.h"
#include "sprite_sheet.h"
#include "stable_sort.h"

enum { MAX_FILE_SIZE = 32 << 20, MAX_NUMBER = 65535, MAX_TAGS = 4096 };

typedef struct SheetReader {
  SpriteSheet *sheet;
  char *free_text; // where the next name goes, in the sheet's block
  char place[96];  // what is being read, such as "frame 3"
  const char *problem;
  bool has_rotated_frame, has_user_data;
  const char *overlong_tag; // the name of the first that has frames which the sheet lacks
} SheetReader;

// These take NULL, or a value of the wrong type, as empty.
static yajl_val member(yajl_val object, const char *key) {
  return yajl_tree_get(object, (const char *[]){key, NULL}, yajl_t_any);
}

static int item_count(yajl_val list) {
  return YAJL_IS_ARRAY(list) ? (int)list->u.array.len : YAJL_IS_OBJECT(list) ? (int)list->u.object.len : 0;
}

static const char *text_of(yajl_val value) { return YAJL_GET_STRING(value); }

static yajl_val item_at(yajl_val list, int index) {
  return YAJL_IS_ARRAY(list) ? list->u.array.values[index] : list->u.object.values[index];
}

// NULL in an array.
static const char *key_at(yajl_val list, int index) { return YAJL_IS_OBJECT(list) ? list->u.object.keys[index] : NULL; }

static bool is_set(yajl_val object, const char *key) { return YAJL_IS_TRUE(member(object, key)); }

// Only the first mistake is kept, so reading may go on after one.
__attribute__((format(printf, 2, 3))) static void complain(SheetReader *reader, const char *format, ...) {
  if (reader->problem) return;
  char cause[ASSET_PROBLEM_SIZE];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  reader->problem = asset_problem("%s: %s", reader->place, cause);
}

// Reads the member `key` of `object`, or of its member `group` if that is given. Returns `least` after a mistake.
static int read_integer(SheetReader *reader, yajl_val object, const char *group, const char *key, int least) {
  yajl_val item = member(group ? member(object, group) : object, key);
  double number = YAJL_IS_DOUBLE(item) ? YAJL_GET_DOUBLE(item) : NAN;
  if (number >= least && number <= MAX_NUMBER && number == floor(number)) return (int)number;
  char name[64];
  (void)snprintf(name, sizeof name, "%s%s%s", group ? group : "", group ? "." : "", key);
  if (item)
    complain(reader, "%s must be a whole number from %d to %d", name, least, MAX_NUMBER);
  else
    complain(reader, "%s is missing", name);
  return least;
}

static const char *keep_text(SheetReader *reader, const char *text) {
  char *kept = memcpy(reader->free_text, text, strlen(text) + 1);
  reader->free_text += strlen(text) + 1;
  return kept;
}

// Inner padding counts in a frame's rectangle, but not in its spriteSourceSize.
static void drop_padding(SheetReader *reader, yajl_val entry, PixelRect *pixels) {
  if (!member(entry, "spriteSourceSize")) return;
  int padding = (pixels->width - read_integer(reader, entry, "spriteSourceSize", "w", 0)) / 2;
  if (padding <= 0 || pixels->height - read_integer(reader, entry, "spriteSourceSize", "h", 0) != 2 * padding) return;
  *pixels =
      (PixelRect){pixels->x + padding, pixels->y + padding, pixels->width - 2 * padding, pixels->height - 2 * padding};
}

// Trimming to a grid may reach past the canvas.
static void crop_to_canvas(SheetFrame *frame) {
  int left = MAX(frame->left, 0), top = MAX(frame->top, 0);
  int right = MIN(frame->left + frame->pixels.width, frame->canvas_width);
  int bottom = MIN(frame->top + frame->pixels.height, frame->canvas_height);
  PixelRect kept = {frame->pixels.x + left - frame->left, frame->pixels.y + top - frame->top, right - left,
                    bottom - top};
  frame->pixels = kept.width > 0 && kept.height > 0 ? kept : (PixelRect){0};
  frame->left = left;
  frame->top = top;
}

static SheetFrame read_frame(SheetReader *reader, yajl_val entry, int64_t start) {
  SheetFrame frame = {.start = start};
  frame.pixels.x = read_integer(reader, entry, "frame", "x", 0);
  frame.pixels.y = read_integer(reader, entry, "frame", "y", 0);
  frame.pixels.width = read_integer(reader, entry, "frame", "w", 0);
  frame.pixels.height = read_integer(reader, entry, "frame", "h", 0);
  if (MAX(frame.pixels.x + frame.pixels.width, frame.pixels.y + frame.pixels.height) > IMAGE_MAX_SIDE)
    complain(reader, "it reaches past %d pixels, which is the most that an image can have", IMAGE_MAX_SIDE);
  drop_padding(reader, entry, &frame.pixels);
  frame.canvas_width = MAX(frame.pixels.width, 1);
  frame.canvas_height = MAX(frame.pixels.height, 1);
  if (is_set(entry, "trimmed")) {
    frame.canvas_width = read_integer(reader, entry, "sourceSize", "w", 1);
    frame.canvas_height = read_integer(reader, entry, "sourceSize", "h", 1);
    frame.left = read_integer(reader, entry, "spriteSourceSize", "x", -MAX_NUMBER);
    frame.top = read_integer(reader, entry, "spriteSourceSize", "y", -MAX_NUMBER);
  }
  crop_to_canvas(&frame);
  if (is_set(entry, "rotated")) {
    reader->has_rotated_frame = true;
    frame.pixels = (PixelRect){0};
  }
  frame.end = start + (member(entry, "duration") ? read_integer(reader, entry, NULL, "duration", 1)
                                                 : DEFAULT_FRAME_MILLISECONDS);
  return frame;
}

typedef struct FrameEntry {
  yajl_val json;
  const char *key;
  long long number; // the last in its key
  int position;
} FrameEntry;

// Returns the length of what comes before the key's last number, or -1 if it has none.
static int find_number(const char *key, long long *number) {
  int end = key ? (int)strlen(key) : 0;
  while (end > 0 && !isdigit((unsigned char)key[end - 1])) end--;
  int start = end;
  while (start > 0 && isdigit((unsigned char)key[start - 1])) start--;
  if (start == end) return -1;
  *number = strtoll(key + start, NULL, 10);
  return start;
}

static int compare_entries(const void *first, const void *second) {
  const FrameEntry *a = first, *b = second;
  return a->number != b->number ? (a->number > b->number) - (a->number < b->number) : a->position - b->position;
}

// Tools that rewrite JSON may sort a hash's keys, which puts "hero 10" before "hero 2". So keys that differ only in a
// number are put in its order. The result is from malloc.
static FrameEntry *frames_in_order(yajl_val frames, int count) {
  FrameEntry *entries = heap_alloc((size_t)count * sizeof *entries);
  const char *first_key = key_at(frames, 0);
  int prefix = find_number(first_key, &(long long){0});
  bool is_numbered = true;
  for (int position = 0; position < count; position++) {
    FrameEntry *entry = &entries[position];
    *entry = (FrameEntry){item_at(frames, position), key_at(frames, position), 0, position};
    is_numbered = is_numbered && prefix >= 0 && find_number(entry->key, &entry->number) == prefix &&
                  strncmp(entry->key, first_key, (size_t)prefix) == 0;
  }
  if (is_numbered) stable_sort(entries, (size_t)count, sizeof *entries, compare_entries);
  return entries;
}

static void read_frames(SheetReader *reader, const FrameEntry *entries, int count) {
  SpriteSheet *sheet = reader->sheet;
  int64_t time = 0;
  while (sheet->frame_count < count && !reader->problem) {
    yajl_val entry = entries[sheet->frame_count].json;
    const char *key = entries[sheet->frame_count].key, *name = key ? key : text_of(member(entry, "filename"));
    (void)snprintf(reader->place, sizeof reader->place, "frame %d%s%.60s%s", sheet->frame_count + 1, name ? " ('" : "",
                   name ? name : "", name ? "')" : "");
    SheetFrame frame = sheet->frames[sheet->frame_count++] = read_frame(reader, entry, time);
    time = frame.end;
    sheet->right = MAX(sheet->right, frame.pixels.x + frame.pixels.width);
    sheet->bottom = MAX(sheet->bottom, frame.pixels.y + frame.pixels.height);
    sheet->widest = MAX(sheet->widest, (double)frame.canvas_width / frame.canvas_height);
  }
}

static void read_direction(SheetReader *reader, yajl_val direction, SheetTag *tag) {
  static const char *const names[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
  if (!direction) return;
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    if (!text_of(direction) || strcmp(text_of(direction), names[i]) != 0) continue;
    tag->is_reversed = i % 2;
    tag->is_ping_pong = i / 2;
    return;
  }
  complain(reader, "direction must be forward, reverse, pingpong or pingpong_reverse");
}

// Aseprite writes this number as a string.
static int read_repeats(SheetReader *reader, yajl_val entry) {
  const char *text = text_of(member(entry, "repeat"));
  if (!text) return member(entry, "repeat") ? read_integer(reader, entry, NULL, "repeat", 0) : 0;
  char *end;
  long long repeats = strtoll(text, &end, 10);
  if (!*end && repeats >= 0 && repeats <= MAX_NUMBER) return (int)repeats;
  complain(reader, "repeat must be a whole number from 0 to %d", MAX_NUMBER);
  return 0;
}

static void read_tag(SheetReader *reader, yajl_val entry, int number) {
  SpriteSheet *sheet = reader->sheet;
  const char *name = text_of(member(entry, "name"));
  if (!name) {
    (void)snprintf(reader->place, sizeof reader->place, "tag %d", number);
    complain(reader, "name must be a string");
    return;
  }
  (void)snprintf(reader->place, sizeof reader->place, "tag %d ('%.60s')", number, name);
  SheetTag tag = {.name = keep_text(reader, name)};
  tag.first = 1 + read_integer(reader, entry, NULL, "from", -MAX_NUMBER);
  tag.last = 1 + read_integer(reader, entry, NULL, "to", tag.first - 1);
  tag.repeats = read_repeats(reader, entry);
  read_direction(reader, member(entry, "direction"), &tag);
  reader->has_user_data |= member(entry, "data") || member(entry, "properties");
  // An export of only some frames still lists every tag.
  if ((tag.first < 1 || tag.last > sheet->frame_count) && !reader->overlong_tag) reader->overlong_tag = tag.name;
  tag.first = MAX(tag.first, 1);
  tag.last = MIN(tag.last, sheet->frame_count);
  if (tag.first <= tag.last) sheet->tags[sheet->tag_count++] = tag;
}

static void add_warning(AssetContent *content, const char *text) {
  char *earlier = content->warning;
  content->warning = earlier ? heap_format("%s; %s", earlier, text) : heap_format("%s", text);
  free(earlier);
}

static void warn_of_the_rest(SheetReader *reader, yajl_val meta, AssetContent *content) {
  yajl_val layers = member(meta, "layers");
  for (int i = 0; i < item_count(layers); i++)
    reader->has_user_data |= member(item_at(layers, i), "data") || member(item_at(layers, i), "cels");
  if (item_count(member(meta, "slices")) > 0) add_warning(content, "slices are not supported, and are ignored");
  if (reader->has_user_data) add_warning(content, "user data is not supported, and is ignored");
  if (reader->has_rotated_frame) add_warning(content, "rotated frames are not supported, and are not drawn");
  if (reader->overlong_tag)
    add_warning(content, asset_problem("the tag '%.60s' has frames that are not in the sheet, which are left out",
                                       reader->overlong_tag));
}

static SheetReader start_sheet(yajl_val tags, int frame_count, const char *image_name) {
  size_t text_size = strlen(image_name) + 1, tag_count = (size_t)item_count(tags);
  for (int i = 0; i < item_count(tags); i++) {
    const char *name = text_of(member(item_at(tags, i), "name"));
    if (name) text_size += strlen(name) + 1;
  }
  SpriteSheet *sheet =
      heap_alloc(sizeof *sheet + (size_t)frame_count * sizeof(SheetFrame) + tag_count * sizeof(SheetTag) + text_size);
  sheet->frames = (SheetFrame *)(sheet + 1);
  sheet->tags = (SheetTag *)(sheet->frames + frame_count);
  SheetReader reader = {.sheet = sheet, .free_text = (char *)(sheet->tags + tag_count)};
  sheet->image_name = keep_text(&reader, image_name);
  return reader;
}

static const char *read_sheet(yajl_val root, AssetContent *content) {
  yajl_val frames = member(root, "frames"), meta = member(root, "meta");
  yajl_val tags = member(meta, "frameTags"), image = member(meta, "image");
  if (!YAJL_IS_ARRAY(frames) && !YAJL_IS_OBJECT(frames))
    return "it has no list of \"frames\", so it is not a sprite sheet from Aseprite";
  int frame_count = item_count(frames);
  if (frame_count < 1 || frame_count > SHEET_MAX_FRAMES)
    return asset_problem("it has %d frames, and must have from 1 to %d", frame_count, SHEET_MAX_FRAMES);
  if (meta && !YAJL_IS_OBJECT(meta)) return "meta must be an object";
  if (image && !YAJL_IS_STRING(image)) return "meta.image must be a string";
  if (tags && !YAJL_IS_ARRAY(tags)) return "meta.frameTags must be an array";
  if (item_count(tags) > MAX_TAGS) return asset_problem("it has more than %d tags", MAX_TAGS);

  SheetReader reader = start_sheet(tags, frame_count, image ? text_of(image) : "");
  content->decoded = reader.sheet;
  FrameEntry *entries = frames_in_order(frames, frame_count);
  read_frames(&reader, entries, frame_count);
  free(entries);
  for (int i = 0; i < item_count(tags) && !reader.problem; i++) read_tag(&reader, item_at(tags, i), i + 1);
  if (!reader.problem) warn_of_the_rest(&reader, meta, content);
  return reader.problem;
}

// YAJL's tree has no limit on depth and does not say where a fault is, so the file is checked first.
const char *aseprite_json_decode(AssetContent *content) {
  if (content->size > MAX_FILE_SIZE) return "it is larger than 32 MB";
  JsonReader check = {0};
  const char *problem = json_read(&check, content);
  json_reader_free(&check);
  if (problem) return asset_problem("line %d, column %d: %s", check.line, check.column, problem);
  yajl_val root = yajl_tree_parse(json_text(content), NULL, 0);
  problem = read_sheet(root, content);
  yajl_tree_free(root);
  return problem;
}
