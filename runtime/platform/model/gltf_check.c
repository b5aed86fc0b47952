#include "gltf_check.h"

#include <stdlib.h>

#include "heap.h"
#include "json_events.h"
#include "little_endian.h"
#include "model_asset.h"

enum { GLB_HEADER_SIZE = 20, GLB_JSON_SIZE_AT = 12 };
enum { MAX_NESTING = 64, MAX_NODE_DEPTH = 256, MAX_ITEMS = 1 << 20, PATH_SIZE = 256 };

typedef struct GltfSurvey {
  // Where the reader is, such as "/nodes/#/children/#", in which # stands for a place in an array.
  char path[PATH_SIZE];
  struct {
    size_t length; // of the path to it
    int index;     // of its current item, if it is an array
    bool is_array;
  } levels[MAX_NESTING];
  int depth;
  bool is_too_deep;

  bool is_version_2;
  IntArray counts;    // of each accessor's elements
  IntArray accessors; // that meshes use, once for each use
  IntArray parents;   // of each node, plus 1
  const char *problem;
} GltfSurvey;

static void extend_path(GltfSurvey *survey, const char *text, size_t length) {
  size_t start = survey->levels[survey->depth - 1].length;
  length = start + length + 2 > PATH_SIZE ? 0 : length;
  if (start + 2 <= PATH_SIZE) survey->path[start++] = '/';
  memcpy(survey->path + start, text, length);
  survey->path[start + length] = '\0';
}

static bool is_at(const GltfSurvey *survey, const char *start) {
  return strncmp(survey->path, start, strlen(start)) == 0;
}

static int *item_at(IntArray *array, int index) {
  if (index >= array->count) array_resize(HEAP, *array, index + 1);
  return &array->items[index];
}

static void take_number(GltfSurvey *survey, const char *text, size_t length) {
  char digits[32] = "";
  memcpy(digits, text, MIN(length, sizeof digits - 1));
  double number = strtod(digits, NULL);
  int whole = number >= 0 && number < INT32_MAX ? (int)number : INT32_MAX, item = survey->levels[1].index;
  if (strcmp(survey->path, "/accessors/#/count") == 0) *item_at(&survey->counts, item) = whole;
  if (is_at(survey, "/meshes/#/primitives/#/attributes/") || is_at(survey, "/meshes/#/primitives/#/indices") ||
      is_at(survey, "/meshes/#/primitives/#/targets/"))
    array_push(HEAP, survey->accessors, whole);
  if (strcmp(survey->path, "/nodes/#/children/#") != 0) return;
  if (whole >= MAX_ITEMS || *item_at(&survey->parents, whole)) {
    survey->problem = "its nodes do not form a tree";
  } else {
    survey->parents.items[whole] = item + 1;
  }
}

static void visit(void *context, JsonEvent event, const char *text, size_t length) {
  GltfSurvey *survey = context;
  if (survey->is_too_deep) return;
  if (event == JSON_END) {
    survey->depth--;
  } else if (event == JSON_KEY) {
    extend_path(survey, text, length);
  } else if (survey->depth > 0 && survey->levels[survey->depth - 1].is_array) {
    survey->levels[survey->depth - 1].index++;
    extend_path(survey, "#", 1);
  }
  if (event == JSON_NUMBER && survey->depth > 2 && survey->levels[1].is_array) take_number(survey, text, length);
  if (event == JSON_STRING && strcmp(survey->path, "/asset/version") == 0)
    survey->is_version_2 = length > 0 && text[0] == '2';
  if (event != JSON_OBJECT && event != JSON_ARRAY) return;
  survey->is_too_deep = survey->depth == MAX_NESTING;
  if (!survey->is_too_deep)
    survey->levels[survey->depth++] = (__typeof__(*survey->levels)){strlen(survey->path), -1, event == JSON_ARRAY};
}

static const char *judge(const GltfSurvey *survey) {
  if (survey->is_too_deep) return "it is nested too deeply";
  if (!survey->is_version_2) return "it is not glTF 2.0";
  if (survey->problem) return survey->problem;
  for (int node = 0; node < survey->parents.count; node++) {
    for (int at = node, depth = 0; at >= 0 && at < survey->parents.count; at = survey->parents.items[at] - 1)
      if (++depth > MAX_NODE_DEPTH) return "its nodes form a cycle, or are nested more than 256 deep";
  }
  // Each corner may have a position, a normal, a tangent, a colour and some more.
  int64_t elements = 0;
  array_each (accessor, survey->accessors)
    if (*accessor < survey->counts.count) elements += survey->counts.items[*accessor];
  return elements > 24 * (int64_t)MODEL_MAX_TRIANGLES
             ? asset_problem("it has more than %d triangles", MODEL_MAX_TRIANGLES)
             : NULL;
}

const char *gltf_check(const AssetContent *content) {
  AssetContent json = {content->bytes, .size = content->size};
  if (asset_content_has(content, 0, "glTF")) {
    if (content->size < GLB_HEADER_SIZE) return "the file is cut off";
    json.bytes += GLB_HEADER_SIZE;
    json.size = little_endian_get((const uint8_t *)content->bytes + GLB_JSON_SIZE_AT, 4);
    uint64_t whole = little_endian_get((const uint8_t *)content->bytes + GLB_JSON_SIZE_AT - 4, 4);
    if (whole > content->size || json.size > content->size - GLB_HEADER_SIZE) return "the file is cut off";
    if (json.size < 3) return "it is not glTF 2.0";
  }
  GltfSurvey survey = {0};
  JsonReader reader = {visit, .context = &survey};
  const char *problem = json_read(&reader, &json);
  json_reader_free(&reader);
  if (!problem) problem = judge(&survey);
  array_free(HEAP, survey.counts);
  array_free(HEAP, survey.accessors);
  array_free(HEAP, survey.parents);
  return problem;
}
