// How the mouse pulls a body, in 2D and 3D alike.
#pragma once

#define PULL_RATE 15.0          // the grabbed point's speed is this many times its distance from the target
#define PULL_MAX_FRACTION 0.5   // of that distance in one tick, for low tick rates
#define PULL_ACCELERATION 400.0 // m/s^2 at most, besides holding the weight; so that walls still hold the body
#define PULL_SPIN_DAMPING 3.0   // per second
#define PULL_MAX_TURN 0.25      // radians in a tick; beyond it the grabbed point no longer moves in a line
