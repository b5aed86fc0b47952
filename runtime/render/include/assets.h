// The images, fonts, sounds and shaders that a game uses, as plain data outside the arenas. A file is read when it is
// first used, and after that only by assets_refresh, so a run depends on the disk only at known moments.
#pragma once

#include "array.h"

typedef enum AssetKind {
  ASSET_NONE,
  ASSET_MAP_FILE, // a map, a tileset or a template; it is not decoded here
  ASSET_IMAGE,
  ASSET_FONT,
  ASSET_SOUND,
  ASSET_SHADER,
  ASSET_SHEET,      // Aseprite's JSON file. To ask for one by a path that does not end in .json is to ask for an image.
  ASSET_MODEL,      // glTF or OBJ
  ASSET_MODEL_PART, // a file other than an image that a model names; it is decoded with the model
  ASSET_KIND_COUNT
} AssetKind;

enum { IMAGE_MAX_SIDE = 8192 }; // pixels
enum { ASSET_PROBLEM_SIZE = 320 };

typedef struct Pixel {
  uint8_t r, g, b, a; // not premultiplied
} Pixel;

typedef struct Image {
  int width, height;
  Pixel *pixels; // in rows from the top; from malloc
} Image;

typedef struct AssetContent {
  char *bytes; // the file, followed by a zero; from malloc
  size_t size;
  Image image; // of an ASSET_IMAGE
  // From malloc. For a shader, its ShaderInterface. For a compressed font, the plain OpenType file. For a sheet, its
  // SpriteSheet. For a model, its ModelAsset. Otherwise NULL.
  void *decoded;
  size_t decoded_size;
  struct Asset *inner_images; // within `decoded`: those that a model holds. Their pixels are from malloc.
  int inner_image_count;
  char *warning; // from malloc: what the file has that is not supported; or NULL
  int *holders;  // how many assets and AssetSnapshot share it; NULL until an asset has taken it
} AssetContent;

// An asset never moves and lives as long as its store, so a component or a draw command may point to it.
typedef struct Asset {
  int id; // its index in the store's `known`
  AssetKind kind;
  char *path;  // normalized
  int version; // 0 until it has loaded; each successful reload gives it a new number and may free the old content
  AssetContent content;
  char problem[ASSET_PROBLEM_SIZE]; // why the file as it is now cannot be used, or ""
  uint64_t refused_bytes; // the hash of the last contents that failed to decode, so that they are reported once
  bool just_saved;        // the last assets_refresh found new contents, which are valid unless there is a `problem`
  bool unapplied;         // it is a map's file, and the game's maps have not been rebuilt since it was saved
} Asset;

// Validates a file's bytes, and for an image fills in the pixels. Returns NULL, or a phrase that says what is wrong.
typedef const char *AssetDecoder(AssetContent *content);

// Formats such a phrase. It lasts until this thread's next call, so it cannot be one of the arguments.
__attribute__((format(printf, 1, 2))) const char *asset_problem(const char *format, ...);

// Whether the file has those characters at that offset.
static inline bool asset_content_has(const AssetContent *content, size_t offset, const char *signature) {
  return content->size >= offset + strlen(signature) &&
         memcmp(content->bytes + offset, signature, strlen(signature)) == 0;
}

// The same for a model, which opens the other files that it names.
struct Assets;
typedef const char *ModelDecoder(struct Assets *assets, const char *path, AssetContent *content);

// One decoder for each kind of asset. A font or sound with no decoder is accepted unchecked.
typedef struct AssetDecoders {
  AssetDecoder *of[ASSET_KIND_COUNT];
  ModelDecoder *model;
} AssetDecoders;

// Reads a file into memory from malloc, and puts a zero after it. Returns NULL, or a phrase that says why it failed.
typedef const char *AssetReader(const void *project, const char *path, char **bytes, size_t *size);

// Gives a path's normal form, from malloc. Returns NULL, or a phrase that says why it is no path within the project.
typedef const char *AssetPathNormalizer(const char *path, char **normal);

// Fill in the first four members and zero the rest.
typedef struct Assets {
  const void *project; // for `read`
  AssetReader *read;
  AssetPathNormalizer *normalize;
  AssetDecoders decoders;
  ARRAY(Asset *) files; // in the order in which they were first used
  ARRAY(Asset *) known; // `files`, and those that assets_restore has removed from it
  int versions_made;
  struct TextShaper *shaper; // see assets_text_shaper
} Assets;

void assets_free(Assets *assets);

// Such as "image".
const char *asset_kind_name(AssetKind kind);

// The kind that asking for `wanted` at that path gives.
AssetKind asset_kind_at(AssetKind wanted, const char *path);

// Finds or loads a file by its normalized path. A file that cannot be used gets version 0 and a `problem`. It is still
// listed, so that assets_refresh notices when it appears or is fixed.
const Asset *assets_open(Assets *assets, AssetKind kind, const char *path);

// Finds a loaded asset by its normalized path. Returns NULL if there is none, or if `assets` is NULL.
const Asset *assets_find(const Assets *assets, AssetKind kind, const char *path);

// Reads every file again, and returns whether any has changed. A damaged or missing file keeps its old content.
bool assets_refresh(Assets *assets);

// The shaper that measures text in these fonts. It is made when it is first needed.
struct TextShaper *assets_text_shaper(Assets *assets);

// A snapshot of the assets. Zero-initialise it before use.
typedef ARRAY(Asset) AssetSnapshot;

void assets_snapshot(const Assets *assets, AssetSnapshot *states);
// Restores a snapshot. A file that was first used after the snapshot is read again when it is next used.
void assets_restore(Assets *assets, const AssetSnapshot *states);
void asset_snapshot_free(AssetSnapshot *states);
