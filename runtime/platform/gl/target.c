#include "target.h"

#include "heap.h"

// Every OpenGL ES 3.0 has this many, so pictures look alike everywhere.
enum { SAMPLES = 4 };

static void attach_renderbuffer(const Target *target, GLuint *buffer, GLenum format, GLenum attachment) {
  gl.GenRenderbuffers(1, buffer);
  gl.BindRenderbuffer(GL_RENDERBUFFER, *buffer);
  GLint most = 0;
  if (!target->texture) gl.GetIntegerv(GL_MAX_SAMPLES, &most);
  gl.RenderbufferStorageMultisample(GL_RENDERBUFFER, MIN(SAMPLES, most), format, target->width, target->height);
  gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, *buffer);
}

static void attach_texture(Target *target) {
  gl.GenTextures(1, &target->texture);
  gl.BindTexture(GL_TEXTURE_2D, target->texture);
  gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, target->width, target->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
  gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture, 0);
}

void target_resize(Target *target, int width, int height, bool multisampled) {
  if (target->width == width && target->height == height) return;
  gl.DeleteFramebuffers(1, &target->framebuffer);
  gl.DeleteTextures(1, &target->texture);
  gl.DeleteRenderbuffers(1, &target->renderbuffer);
  gl.DeleteRenderbuffers(1, &target->depth);
  *target = (Target){.width = width, .height = height};
  gl.GenFramebuffers(1, &target->framebuffer);
  gl.BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
  multisampled ? attach_renderbuffer(target, &target->renderbuffer, GL_RGBA8, GL_COLOR_ATTACHMENT0)
               : attach_texture(target);
}

void target_need_depth(Target *target) {
  gl.BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
  if (!target->depth) attach_renderbuffer(target, &target->depth, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
}

static void blit(const Target *from, GLuint to, bool turns_over) {
  int width = from->width, height = from->height;
  gl.Disable(GL_SCISSOR_TEST);
  gl.BindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
  gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  gl.BlitFramebuffer(0, 0, width, height, 0, turns_over ? height : 0, width, turns_over ? 0 : height,
                     GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void target_resolve(const Target *from, Target *to) {
  target_resize(to, from->width, from->height, false);
  blit(from, to->framebuffer, false);
}

void target_show(const Target *target) { blit(target, 0, true); }

void target_show_fitted(const Target *target, int width, int height) {
  double scale = MIN((double)width / target->width, (double)height / target->height);
  int left = (int)((width - target->width * scale) / 2), bottom = (int)((height - target->height * scale) / 2);
  gl.Disable(GL_SCISSOR_TEST);
  gl.BindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
  gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  gl.ClearColor(0, 0, 0, 1);
  gl.Clear(GL_COLOR_BUFFER_BIT);
  gl.BlitFramebuffer(0, 0, target->width, target->height, left, height - bottom, width - left, bottom,
                     GL_COLOR_BUFFER_BIT, GL_LINEAR);
}

Image target_read(const Target *target) {
  Image image = {target->width, target->height, heap_alloc((size_t)target->width * target->height * sizeof(Pixel))};
  gl.BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
  gl.ReadPixels(0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels);
  return image;
}
