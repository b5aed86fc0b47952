---@meta

---@class Light2D.Properties: Component.Properties
---The colour of the light. Default: `{ 1, 1, 1, 1 }`.
---@field color Color
---Multiplies the colour. Lights can make things up to twice as bright as they are drawn.
---Default: `1`. Range: 0 to 100, clamped.
---@field intensity number
---The distance at which the light has faded to nothing. Unit: m. Default: `6`. Range: 0 to 1e6, clamped.
---@field radius number
---The width of the beam, which points along the object's x axis.
---Unit: rad. Default: `2 * math.pi`. Range: 0 to `2 * math.pi`, clamped.
---@field cone number
---Where the light is, relative to the object. Unit: m. Default: `{ 0, 0 }`. Range: -1e9 to 1e9.
---@field offset vec2
---Whether colliders cast shadows. Default: `true`.
---@field shadows boolean
---The radius of the lamp itself. A larger one gives softer shadows. Unit: m. Default: `0.15`. Range: 0 to 1e6, clamped.
---@field softness number
---The layers whose colliders cast no shadow. Default: `{}`.
---@field ignore string[]

---@class (partial) Light2D.Options: Light2D.Properties

---Lights the world around its object. Colliders cast shadows, unless they are triggers, are on the same object or body,
---or surround the light.
---@class Light2D: Light2D.Properties, Component
---@overload fun(options: Light2D.Options): Description
Light2D = {}

---One number, or `{ low, high }` for a random one between the two.
---@alias RandomRange number|number[]

---@class ParticleEmitter2D.Properties: Component.Properties
---How many particles it emits in a second. Unit: 1/s. Default: 20, or 0 if it has a `burst`. Range: 0 to 1e7, clamped.
---@field rate number
---How many particles it emits at once, whenever it starts to run. Default: `0`. Range: 0 to 1e6.
---@field burst integer
---Whether to destroy the object once its last particle has died and `rate` is 0. Default: `false`.
---@field autoDestroy boolean
---Whether it runs in real time, through slow motion and a pause. Changing it removes every particle. Default: `false`.
---@field unscaled boolean
---How long a particle lives. Unit: s. Default: `{ 0.6, 1 }`. Range: 0.001 to 1000, clamped.
---@field lifetime RandomRange
---A particle's speed at birth. Unit: m/s. Default: `{ 1, 3 }`. Range: 0 to 1e6, clamped.
---@field speed RandomRange
---The way that particles go, relative to the object. Unit: rad. Default: `math.pi / 2`. Range: -1e9 to 1e9.
---@field direction number
---The width of the fan of directions. Unit: rad. Default: `2 * math.pi`. Range: 0 to `2 * math.pi`, clamped.
---@field spread number
---Where particles are born, relative to the object. Unit: m. Default: `{ 0, 0 }`. Range: -1e9 to 1e9.
---@field offset vec2
---The size of the rectangle in which particles are born. Unit: m. Default: `{ 0, 0 }`. Range: 0 to 1e6, clamped.
---@field area vec2
---The particles' acceleration. A change also moves those that are alive.
---Unit: m/s². Default: `{ 0, 0 }`. Range: -1e6 to 1e6.
---@field gravity vec2
---How quickly particles slow down. A change also moves those that are alive.
---Unit: 1/s. Default: `0`. Range: 0 to 1000, clamped.
---@field drag number
---A particle's height at birth. Unit: m. Default: `{ 0.1, 0.2 }`. Range: 0 to 1e6, clamped.
---@field size RandomRange
---What a particle's size has been multiplied by when it dies. Default: `1`. Range: 0 to 1000, clamped.
---@field endScale number
---A particle's angle at birth. Unit: rad. Default: `{ 0, 0 }`. Range: -1000 to 1000, clamped.
---@field rotation RandomRange
---How fast a particle turns. Unit: rad/s. Default: `{ 0, 0 }`. Range: -1000 to 1000, clamped.
---@field spin RandomRange
---The particles' colour at birth. Default: `{ 1, 1, 1, 1 }`.
---@field color Color
---Their colour when they die. With nil, they fade out. Default: `nil`.
---@field endColor? Color
---The fraction of its life over which a particle appears. Default: `0`. Range: 0 to 1, clamped.
---@field fadeIn number
---What a particle with no image looks like. A spark is stretched along its path. Default: `"circle"`.
---@field shape "circle"|"square"|"glow"|"spark"
---The path of an image for the particles. Default: `nil`.
---@field image? string
---The columns and rows of the image. Its frames play once in a particle's life. Default: `{ 1, 1 }`. Range: 1 to 8192.
---@field grid vec2
---Whether to draw each pixel of the image as a sharp square. Default: `false`.
---@field pixelated boolean
---The drawing order. Lower values are further back. Default: `0`. Range: -1e9 to 1e9.
---@field order integer
---How it combines with what is behind it. Default: `"alpha"`.
---@field blend BlendMode
---A shader to draw it with. Default: `nil`.
---@field shader? Shader
---The most that can be alive. Beyond it, the oldest are dropped. Default: `200000`. Range: 1 to 1e6.
---@field maxParticles integer

---@class (partial) ParticleEmitter2D.Options: ParticleEmitter2D.Properties

---Emits particles that are only seen, and touch nothing. They move in the world, and vanish if the emitter stops
---running. They have random numbers of their own, so they never change what `math.random` gives.
---@class ParticleEmitter2D: ParticleEmitter2D.Properties, Component
---@field count integer Read-only. How many particles are alive.
---@overload fun(options: ParticleEmitter2D.Options): Description
ParticleEmitter2D = {}

---Emits particles at once, if the emitter is running.
---@param count number It is rounded.
---@param position vec2? A point in the world. Unit: m. Default: where the emitter is.
---@overload fun(self: ParticleEmitter2D, count: number, x: number, y: number)
function ParticleEmitter2D:emit(count, position) end

---Removes every particle.
function ParticleEmitter2D:clear() end

---@class TrailRenderer.Properties: Component.Properties
---How long the band lasts. Unit: s. Default: `0.5`. Range: 0 to 1e4, clamped.
---@field time number
---The width at the object. Unit: m. Default: `0.2`. Range: 0 to 1e6, clamped.
---@field width number
---The width at the far end. Unit: m. Default: `0`. Range: 0 to 1e6, clamped.
---@field endWidth number
---The colour at the object. Default: `{ 1, 1, 1, 1 }`.
---@field color Color
---The colour at the far end. With nil, the band fades out. Default: `nil`.
---@field endColor? Color
---Where the band begins, relative to the object. Unit: m. Default: `{ 0, 0 }`. Range: -1e9 to 1e9.
---@field offset vec2
---Whether the band grows. What is already there still fades. Default: `true`.
---@field emitting boolean
---The drawing order. Lower values are further back. Default: `0`. Range: -1e9 to 1e9.
---@field order integer
---How it combines with what is behind it. Default: `"alpha"`.
---@field blend BlendMode
---A shader to draw it with. Default: `nil`.
---@field shader? Shader

---@class (partial) TrailRenderer.Options: TrailRenderer.Properties

---Draws a band along the path that its object has lately taken. `teleport` leaves a gap in it.
---@class TrailRenderer: TrailRenderer.Properties, Component
---@overload fun(options: TrailRenderer.Options): Description
TrailRenderer = {}

---Removes the band that has been drawn so far.
function TrailRenderer:clear() end

---A fragment shader. Its keys are the uniforms that its file declares, and you can read, set and tween them.
---@class Shader
---@field [string] any
---@overload fun(uniforms: table<string, any>): Shader

---Makes a shader from a GLSL file. `Shader { "file.glsl", amount = 1 }` does the same as giving `uniforms`.
---@param path string|table
---@param uniforms table<string, any>? The first values of its uniforms. Any other is zero.
---@return Shader
function Shader(path, uniforms) end
