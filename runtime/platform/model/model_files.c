#include "model_files.h"

#include <ctype.h>
#include <stdio.h>

#include "heap.h"
#include "paths.h"

typedef struct OpenFile {
  struct aiFile base;
  const AssetContent *content;
  size_t position;
} OpenFile;

// It is plain, since assimp picks its reader by the name, and looks for other files relative to it.
const char *model_files_own_name(const ModelFiles *files) {
  return !files->is_gltf ? "model.obj" : asset_content_has(files->content, 0, "glTF") ? "model.glb" : "model.gltf";
}

static void decode_uri(char *uri) {
  char *out = uri;
  for (const char *in = uri; *in; in++) {
    bool is_escape = in[0] == '%' && isxdigit((unsigned char)in[1]) && isxdigit((unsigned char)in[2]);
    *out++ = is_escape ? (char)strtol((char[]){in[1], in[2], '\0'}, NULL, 16) : *in;
    if (is_escape) in += 2;
  }
  *out = '\0';
}

// An exporter may write a whole path on the artist's machine. Such a file is looked for beside the model.
static char *path_of(const ModelFiles *files, const char *name) {
  char *given = heap_format("%s", name);
  // assimp leaves the blanks at the end of an OBJ file's line in the name.
  for (size_t end = strlen(given); end > 0 && isblank((unsigned char)given[end - 1]);) given[--end] = '\0';
  if (files->is_gltf) decode_uri(given);
  for (char *slash = given; (slash = strchr(slash, '\\'));) *slash = '/';
  bool is_whole = given[0] == '/' || (given[0] && given[1] == ':');
  int folder_length = (int)(path_last_part(files->path) - files->path);
  char *path = heap_format("%.*s%s", folder_length, files->path, is_whole ? path_last_part(given) : given);
  free(given);
  return path;
}

const Asset *model_files_open(ModelFiles *files, AssetKind kind, const char *name) {
  char *path = path_of(files, name), *normal = NULL;
  const char *problem = files->assets->normalize(path, &normal);
  const Asset *asset = problem ? NULL : assets_open(files->assets, kind, normal);
  if (asset && asset->version == 0) problem = asset->problem;
  if (problem && !files->problem[0])
    (void)snprintf(files->problem, sizeof files->problem, "cannot load its %s '%.120s': %.150s", asset_kind_name(kind),
                   normal ? normal : path, problem);
  free(path);
  free(normal);
  return asset;
}

static size_t file_size(struct aiFile *file) { return ((OpenFile *)file)->content->size; }
static size_t file_tell(struct aiFile *file) { return ((OpenFile *)file)->position; }

static size_t file_read(struct aiFile *base, char *into, size_t size, size_t count) {
  OpenFile *file = (OpenFile *)base;
  count = size ? MIN(count, (file->content->size - file->position) / size) : 0;
  if (count > 0) memcpy(into, file->content->bytes + file->position, size * count);
  file->position += size * count;
  return count;
}

static enum aiReturn file_seek(struct aiFile *base, size_t offset, enum aiOrigin origin) {
  OpenFile *file = (OpenFile *)base;
  size_t from = origin == aiOrigin_SET ? 0 : origin == aiOrigin_CUR ? file->position : file->content->size;
  if (from + offset > file->content->size) return aiReturn_FAILURE;
  file->position = from + offset;
  return aiReturn_SUCCESS;
}

// After a file that is missing, assimp guesses at other names, which are not tried.
static const AssetContent *content_named(ModelFiles *files, const char *name) {
  if (strcmp(path_last_part(name), model_files_own_name(files)) == 0) return files->content;
  const Asset *asset = files->problem[0] ? NULL : model_files_open(files, ASSET_MODEL_PART, name);
  if (asset) array_push(HEAP, files->opened, asset);
  return asset && asset->version > 0 ? &asset->content : NULL;
}

static struct aiFile *open_file(struct aiFileIO *io, const char *name, const char *mode) {
  const AssetContent *content = mode[0] == 'r' ? content_named((ModelFiles *)(void *)io->UserData, name) : NULL;
  if (!content) return NULL;
  OpenFile *file = heap_alloc(sizeof *file);
  *file = (OpenFile){{.ReadProc = file_read, .TellProc = file_tell, .FileSizeProc = file_size, .SeekProc = file_seek},
                     .content = content};
  return &file->base;
}

static void close_file(struct aiFileIO *io, struct aiFile *file) {
  (void)io;
  free(file);
}

struct aiFileIO model_files_io(ModelFiles *files) {
  return (struct aiFileIO){open_file, close_file, (char *)files};
}
