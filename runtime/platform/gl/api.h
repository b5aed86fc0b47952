// The OpenGL functions that Perigee uses, all of which are in both OpenGL 3.3 core and OpenGL ES 3.0.
#pragma once

#define GL_GLEXT_PROTOTYPES // only their types are used
#include <SDL_opengl.h>
#include <stdbool.h>

// clang-format off
#define GL_FUNCTIONS(X)                                                                                                \
  X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindFramebuffer) X(BindRenderbuffer) X(BindSampler) X(BindTexture)  \
  X(BindVertexArray) X(BlendFuncSeparate) X(BlitFramebuffer) X(BufferData) X(Clear) X(ClearColor) X(ColorMask)         \
  X(CompileShader) X(CreateProgram) X(CreateShader) X(DeleteFramebuffers) X(DeleteProgram) X(DeleteRenderbuffers)      \
  X(DeleteShader) X(DeleteTextures) X(Disable) X(DrawArraysInstanced) X(DrawElements) X(Enable)                        \
  X(EnableVertexAttribArray) X(FramebufferRenderbuffer) X(FramebufferTexture2D) X(GenBuffers) X(GenFramebuffers)       \
  X(GenRenderbuffers) X(GenSamplers) X(GenTextures) X(GenVertexArrays) X(GenerateMipmap) X(GetIntegerv)                \
  X(GetProgramInfoLog) X(GetProgramiv) X(GetShaderInfoLog) X(GetShaderiv) X(GetUniformLocation) X(LinkProgram)         \
  X(ReadPixels) X(RenderbufferStorageMultisample) X(SamplerParameteri) X(Scissor) X(ShaderSource) X(TexImage2D)        \
  X(TexParameteri) X(TexSubImage2D) X(Uniform1f) X(Uniform1i) X(Uniform2f) X(Uniform3f) X(Uniform4f) X(Uniform4fv)     \
  X(UseProgram) X(VertexAttribDivisor) X(VertexAttribPointer) X(Viewport)                                               \
  X(BindBufferBase) X(DeleteBuffers) X(DepthFunc) X(DepthMask) X(DrawBuffers) X(DrawElementsInstanced)                 \
  X(FramebufferTextureLayer) X(FrontFace) X(PolygonOffset) X(ReadBuffer) X(TexImage3D)
// clang-format on

#define GL_MEMBER(name) __typeof__(gl##name) *(name);

// A process has one context at a time, and this is its table.
typedef struct GlApi {
  GL_FUNCTIONS(GL_MEMBER)
  bool is_es;
} GlApi;

extern GlApi gl;
