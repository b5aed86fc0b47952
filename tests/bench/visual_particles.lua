-- One emitter keeps 100,000 particles alive, all of them on screen.
local emitter = ParticleEmitter2D { rate = 100000, lifetime = 1, area = { 12, 6 }, speed = { 0, 2 }, size = 0.02 }

return Scene { Camera { height = 10 }, GameObject { emitter } }
