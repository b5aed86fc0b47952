#include "model_materials.h"

#include <assimp/material.h>
#include <stdio.h>
#include <stdlib.h>

#include "heap.h"
#include "image/image_decoder.h"

enum { GLTF_NEAREST = 9728 };
enum { MAX_EMBEDDED_PIXELS = 1 << 27 };

// The inverse of to_linear in shaders/world3.glsl.
float shown_channel(float linear) { return linear > 0 ? sqrtf(MIN(linear, 1)) : 0; }

void embedded_images_decode(ModelFiles *files, const struct aiScene *scene, Asset *images, int count) {
  int64_t pixels = 0;
  for (int i = 0; i < count; i++) {
    const struct aiTexture *texture = scene->mTextures[i];
    bool is_file = texture->mHeight == 0 && texture->mWidth > 0 && texture->pcData;
    AssetContent content = {heap_alloc((size_t)texture->mWidth * is_file + 1), .size = is_file ? texture->mWidth : 0};
    if (is_file) memcpy(content.bytes, texture->pcData, content.size);
    const char *problem = !is_file                       ? "it is empty"
                          : pixels > MAX_EMBEDDED_PIXELS ? "its images have too many pixels"
                                                         : decode_image(&content);
    if (problem && !files->problem[0])
      (void)snprintf(files->problem, sizeof files->problem, "cannot decode its image %d: %.200s", i + 1, problem);
    if (problem) {
      free(content.image.pixels);
    } else {
      images[i] =
          (Asset){.kind = ASSET_IMAGE, .version = ++files->assets->versions_made, .content.image = content.image};
      pixels += (int64_t)content.image.width * content.image.height;
    }
    free(content.bytes);
    free(content.warning);
  }
}

static const Asset *image_of(ModelFiles *files, const struct aiMaterial *material, const Asset *images, int count) {
  struct aiString name;
  if (aiGetMaterialString(material, AI_MATKEY_TEXTURE_DIFFUSE(0), &name) != aiReturn_SUCCESS || !name.data[0])
    return NULL;
  if (name.data[0] != '*') return model_files_open(files, ASSET_IMAGE, name.data);
  long index = strtol(name.data + 1, NULL, 10);
  return index >= 0 && index < count ? &images[index] : NULL;
}

static bool has_string(const struct aiMaterial *material, const char *key, const char *wanted) {
  struct aiString text;
  return aiGetMaterialString(material, key, 0, 0, &text) == aiReturn_SUCCESS && strcmp(text.data, wanted) == 0;
}

// In an OBJ file, an image replaces the colour. With neither, assimp makes up a grey, which would darken a tint.
void model_part_set_material(ModelPart *part, ModelFiles *files, const struct aiMaterial *material, const Asset *images,
                             int image_count) {
  part->image = image_of(files, material, images, image_count);
  struct aiColor4D color = {1, 1, 1, 1};
  if (files->is_gltf || !(part->image || has_string(material, "?mat.name", AI_DEFAULT_MATERIAL_NAME)))
    aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color);
  if (!files->is_gltf) aiGetMaterialFloatArray(material, AI_MATKEY_OPACITY, &color.a, &(unsigned){1});
  if (files->is_gltf && !has_string(material, "$mat.gltf.alphaMode", "BLEND")) color.a = 1;
  part->color = (Color){shown_channel(color.r), shown_channel(color.g), shown_channel(color.b),
                        color.a > 0 ? MIN(color.a, 1) : 0};
  int filter = 0;
  aiGetMaterialIntegerArray(material, "$tex.mappingfiltermag", aiTextureType_DIFFUSE, 0, &filter, &(unsigned){1});
  part->is_pixelated = filter == GLTF_NEAREST;
}
