// What a Window is made of.
#pragma once

#include "input_devices.h"
#include "renderer.h"

struct Window {
  SDL_Window *handle;
  Renderer *renderer;
  InputDevices devices;
};
