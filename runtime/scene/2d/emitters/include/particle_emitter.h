// ParticleEmitter2D makes particles that are only seen.
#pragma once

#include "component.h"

enum { EMITTER_MAX_PARTICLES = 1000000 };

extern const ComponentType particle_emitter_type;

// Emits at a point in the world, or where the emitter is if that is NULL. It does nothing unless the emitter is
// running.
void emitter_emit(Scene *scene, ComponentId id, int count, const Vec2 *position);
void emitter_clear(Scene *scene, ComponentId id);
