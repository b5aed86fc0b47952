// What a Window is made of.
#pragma once

#include "input_devices.h"
#include "renderer/renderer.h"
#include "window_appearance.h"

struct Window {
  SDL_Window *handle;
  SDL_GLContext context;
  Renderer *renderer;
  bool has_new_frame; // painted, and not yet presented
  WindowAppearance appearance;
  InputDevices devices;
};
