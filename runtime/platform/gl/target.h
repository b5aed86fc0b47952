// Render targets. Their first row is the top one, as in an image, so only target_show turns a picture over.
#pragma once

#include "api.h"
#include "assets.h"

// A zeroed target has no pixels yet.
typedef struct Target {
  GLuint framebuffer;
  GLuint texture;      // unless it is multisampled
  GLuint renderbuffer; // if it is
  GLuint depth;        // or 0
  int width, height;
} Target;

// Its content is undefined if its size changes.
void target_resize(Target *target, int width, int height, bool multisampled);
// Gives it a depth buffer, which lasts until its size changes, and leaves it bound.
void target_need_depth(Target *target);
// Makes `to` the same size as `from`, with one sample in each pixel, and copies the picture.
void target_resolve(const Target *from, Target *to);

// These take a target that is not multisampled. The first copies it to the window.
void target_show(const Target *target);
// The same for a window of another size, in whose middle it is shown as large as fits.
void target_show_fitted(const Target *target, int width, int height);
// The caller frees the pixels.
Image target_read(const Target *target);
