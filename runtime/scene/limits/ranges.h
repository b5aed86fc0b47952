// Ranges of properties that are the same in 2D and 3D, where physics itself sets no limit.
#pragma once

#define MAX_GRAVITY_SCALE 1e3
#define MAX_DAMPING 1e6
#define MAX_FRICTION 1e6
