---@meta

---@class Verlet3D.Properties: Component.Properties
---The radius of each particle. Unit: m. Default: `0.05`. Range: 1e-4 to 1e6.
---@field radius number
---The coefficient of friction between the particles and colliders. Default: `0.6`. Range: 0 to 1e6.
---@field friction number
---The rate at which the particles' velocity decays. Unit: 1/s. Default: `0.1`. Range: 0 to 1e6.
---@field damping number
---Multiplies the scene's gravity for these particles. Default: `1`. Range: -1e6 to 1e6.
---@field gravityScale number
---An acceleration that is added to gravity, such as wind.
---Unit: m/s². Default: `{ 0, 0, 0 }`. Range: -1e6 to 1e6.
---@field acceleration vec3
---The name of the collision layer, for `ignore` lists. Default: `"default"`.
---@field layer string
---The layers that the particles pass through. Default: `{}`.
---@field ignore string[]

---The properties of every Verlet component that has links, which is all of them except `Particles3D`.
---@class VerletLinks3D.Properties: Verlet3D.Properties
---Points in the object's local space. Each holds the nearest particle in place.
---Unit: m. Default: `{}`. Range: -1e6 to 1e6.
---@field pins vec3[]
---The stiffness of each link. With nil, links are rigid. Unit: N/m. Default: `nil`. Range: 1e-6 to 1e20.
---@field stiffness? number
---The damping along each link that is not rigid. Unit: N·s/m. Default: `1`. Range: 0 to 1e20.
---@field linkDamping number
---A link is removed when its force exceeds this. With nil, links never break.
---Unit: N. Default: `nil`. Range: 0 to 1e20.
---@field breakForce? number

---The settings of one particle. The defaults are for a new particle; `emit` takes its position, velocity and lifetime
---from the emitter.
---@class ParticleOptions3D
---The position in world space. Unit: m. Default: the point given to `addParticle`. Range: -1e9 to 1e9.
---@field position? vec3
---The velocity. Unit: m/s. Default: `{ 0, 0, 0 }`. Range: -1e7 to 1e7.
---@field velocity? vec3
---The radius. Unit: m. Default: the component's. Range: 1e-4 to 1e6.
---@field radius? number
---The mass. Unit: kg. Default: that of the component's other particles. Range: 1e-9 to 1e15.
---@field mass? number
---The colour. Default: the component's.
---@field color? Color
---The time until the particle is removed. Unit: s. Default: unlimited. Range: 0 or more.
---@field lifetime? number

---The settings of a new link.
---@class LinkOptions3D
---A chain limits the distance between two particles, a spring keeps it, and an offset also keeps the direction.
---Default: `"chain"`.
---@field kind? "chain"|"spring"|"offset"
---The rest length. Unit: m. Default: the current distance. Range: 0 to 1e6.
---@field length? number
---The position of the second particle relative to the first. Unit: m. Default: the current offset. Range: -1e6 to 1e6.
---@field offset? vec3
---The stiffness. Unit: N/m. Default: the component's. Range: 1e-6 to 1e20.
---@field stiffness? number
---The damping along the link. Unit: N·s/m. Default: the component's `linkDamping`. Range: 0 to 1e20.
---@field damping? number
---The force that breaks the link. Unit: N. Default: the component's. Range: 0 to 1e20.
---@field breakForce? number

---The members that ropes, cloth and particles all have. Particles are numbered from 1 to `particleCount`,
---and their positions are in world space.
---@class Verlet3D: Component
---@field gameObject GameObject3D Read-only. The object that the component is on.
---@field particleCount integer Read-only. The number of particles.
---@field linkCount integer Read-only. The number of links.
---@field center? vec3 Read-only. The centre of mass, or nil if there are no particles. Unit: m.
local Verlet3D = {}

---Adds a particle with no links, and returns its number.
---@param x number Unit: m. Range: -1e9 to 1e9.
---@param y number Unit: m. Range: -1e9 to 1e9.
---@param z number Unit: m. Range: -1e9 to 1e9.
---@param options? ParticleOptions3D
---@return integer particle
---@overload fun(self: Verlet3D, position: vec3, options?: ParticleOptions3D): integer
function Verlet3D:addParticle(x, y, z, options) end

---Changes the settings that `options` names, and leaves the others as they are.
---@param particle integer
---@param options ParticleOptions3D
function Verlet3D:setParticle(particle, options) end

---Removes a particle, with its links and its pin. The last particle then takes its number.
---@param particle integer
function Verlet3D:removeParticle(particle) end

---Returns the position of a particle, in metres.
---@param particle integer
---@return number x
---@return number y
---@return number z
function Verlet3D:getPosition(particle) end

---Moves a particle immediately.
---@param particle integer
---@param x number Unit: m. Range: -1e9 to 1e9.
---@param y number Unit: m. Range: -1e9 to 1e9.
---@param z number Unit: m. Range: -1e9 to 1e9.
---@overload fun(self: Verlet3D, particle: integer, position: vec3)
function Verlet3D:setPosition(particle, x, y, z) end

---Returns the velocity of a particle, in m/s.
---@param particle integer
---@return number x
---@return number y
---@return number z
function Verlet3D:getVelocity(particle) end

---Sets the velocity of a particle.
---@param particle integer
---@param x number Unit: m/s. Range: -1e7 to 1e7.
---@param y number Unit: m/s. Range: -1e7 to 1e7.
---@param z number Unit: m/s. Range: -1e7 to 1e7.
---@overload fun(self: Verlet3D, particle: integer, velocity: vec3)
function Verlet3D:setVelocity(particle, x, y, z) end

---Links two different particles.
---@param a integer
---@param b integer
---@param options? LinkOptions3D
function Verlet3D:addLink(a, b, options) end

---Returns the two particles that a link joins, and the force in the link.
---@param link integer Range: 1 to `linkCount`.
---@return integer a
---@return integer b
---@return number force Unit: N.
function Verlet3D:getLink(link) end

---Removes the link between two particles, and returns whether there was one.
---@param a integer
---@param b integer
---@return boolean removed
function Verlet3D:removeLink(a, b) end

---Holds a particle at a point in world space.
---@param particle integer
---@param x? number Unit: m. Default: where the particle is. Range: -1e9 to 1e9.
---@param y? number Unit: m. Default: where the particle is. Range: -1e9 to 1e9.
---@param z? number Unit: m. Default: where the particle is. Range: -1e9 to 1e9.
---@overload fun(self: Verlet3D, particle: integer, position: vec3)
function Verlet3D:pin(particle, x, y, z) end

---Holds a particle at a point on an object. The particle then pulls on the object's body.
---@param particle integer
---@param object GameObject3D
---@param anchor? vec3 In the object's local space. Unit: m. Default: where the particle is. Range: -1e6 to 1e6.
function Verlet3D:attach(particle, object, anchor) end

---Releases a particle from `pin` or `attach`.
---@param particle integer
function Verlet3D:unpin(particle) end

---Pulls a particle towards a point during the next step, unless the particle is pinned.
---@param particle integer
---@param x number Unit: m. Range: -1e9 to 1e9.
---@param y number Unit: m. Range: -1e9 to 1e9.
---@param z number Unit: m. Range: -1e9 to 1e9.
---@overload fun(self: Verlet3D, particle: integer, target: vec3)
function Verlet3D:drag(particle, x, y, z) end

---Returns the particle nearest to a point, and its distance. Returns nil if there is none within `reach`.
---@param x number Unit: m. Range: -1e9 to 1e9.
---@param y number Unit: m. Range: -1e9 to 1e9.
---@param z number Unit: m. Range: -1e9 to 1e9.
---@param reach? number Unit: m. Default: unlimited. Range: 0 or more.
---@return integer? particle
---@return number? distance
---@overload fun(self: Verlet3D, point: vec3, reach?: number): integer?, number?
function Verlet3D:nearest(x, y, z, reach) end

---Removes the links that pass through a triangle, and returns how many there were.
---@param a vec3 Unit: m. Range: -1e9 to 1e9.
---@param b vec3 Unit: m. Range: -1e9 to 1e9.
---@param c vec3 Unit: m. Range: -1e9 to 1e9.
---@return integer count
function Verlet3D:cut(a, b, c) end

---@class VerletBody3D.Properties: VerletLinks3D.Properties
---The positions of the particles, in the object's local space. Unit: m. Default: `{}`. Range: -1e6 to 1e6.
---@field points vec3[]
---Pairs of indices into `points`. Each pair can come closer together, but cannot move further apart.
---Default: `{}`. Range: 1 to the number of points.
---@field chains [integer, integer][]
---Pairs of indices into `points`. Each pair keeps its distance. Default: `{}`. Range: 1 to the number of points.
---@field springs [integer, integer][]
---Pairs of indices into `points`. Each pair keeps its distance and its direction.
---Default: `{}`. Range: 1 to the number of points.
---@field offsets [integer, integer][]
---The mass of each particle. Unit: kg. Default: `1`. Range: 1e-9 to 1e15.
---@field particleMass number
---The colour that it is drawn in. Default: `{ 0.85, 0.88, 0.95, 1 }`.
---@field color Color
---Whether its particles collide with each other. Default: `true`.
---@field selfCollision boolean
---Whether its links also collide with colliders. Default: `false`.
---@field solidLinks boolean

---@class (partial) VerletBody3D.Options: VerletBody3D.Properties

---Particles and links in any shape that you list. In `getComponent`, this type also matches ropes, cloth and
---particle emitters.
---@class VerletBody3D: VerletBody3D.Properties, Verlet3D
---@overload fun(options: VerletBody3D.Options): Description
VerletBody3D = {}

---@class Rope3D.Properties: VerletLinks3D.Properties
---The length of the rope. Set it to reel the rope in or out.
---Unit: m. Default: the length of its route, or 5 for a free rope with no `via`. Range: 1e-4 to 1e6.
---@field length? number
---The number of links. Default: `25`. Range: 1 to 10000.
---@field segments integer
---The mass of the whole rope. Unit: kg. Default: `1`. Range: 1e-9 to 1e15.
---@field mass number
---Whether the start of the rope is held at `anchor`. Default: `true`.
---@field pinned boolean
---The start of the rope, in its own object's local space. Unit: m. Default: `{ 0, 0, 0 }`. Range: -1e6 to 1e6.
---@field anchor vec3
---The object that holds the end of the rope. With nil, the end is held in the world or is free. Default: `nil`.
---@field connected? ObjectReference
---Where the end is held, in the space of `connected` or of the world. If both are nil, the end is free.
---Unit: m. Default: `nil`. Range: -1e9 to 1e9.
---@field connectedAnchor? vec3
---Points to lay the rope through, in its own object's local space.
---Unit: m. Default: `{}`. Range: -1e6 to 1e6.
---@field via vec3[]
---The direction in which a free end is laid out. It cannot be zero. Default: `{ 0, -1, 0 }`. Range: -1e6 to 1e6.
---@field direction vec3
---The colour that it is drawn in. Default: `{ 0.87, 0.72, 0.47, 1 }`.
---@field color Color
---Whether its particles collide with each other. Default: `false`.
---@field selfCollision boolean
---Whether its links also collide with colliders. Default: `true`.
---@field solidLinks boolean

---@class (partial) Rope3D.Options: Rope3D.Properties

---A chain of particles that bends around colliders and can carry a load.
---@class Rope3D: Rope3D.Properties, Verlet3D
---@field tension number Read-only. The greatest force in any link. Unit: N.
---@overload fun(options: Rope3D.Options): Description
Rope3D = {}

---@class Cloth3D.Properties: VerletLinks3D.Properties
---The full width and height. Unit: m. Default: `{ 2, 2 }`. Range: 1e-4 to 1e6.
---@field size vec2
---The number of particles across. Default: `16`. Range: 2 to 500.
---@field columns integer
---The number of particles from top to bottom. Default: `16`. Range: 2 to 500.
---@field rows integer
---The mass of the whole cloth. Unit: kg. Default: `1`. Range: 1e-9 to 1e15.
---@field mass number
---Which particles are held in place. Default: `"top"`.
---@field pinned "top"|"corners"|"left"|"none"
---The colour that it is drawn in. Default: `{ 0.9, 0.4, 0.45, 1 }`.
---@field color Color
---Whether its particles collide with each other. Default: `false`.
---@field selfCollision boolean
---Whether its links also collide with colliders. Default: `false`.
---@field solidLinks boolean

---@class (partial) Cloth3D.Options: Cloth3D.Properties

---A grid of linked particles, centred in the plane of its object's x and y. They are numbered row by row from the top
---left.
---@class Cloth3D: Cloth3D.Properties, Verlet3D
---@overload fun(options: Cloth3D.Options): Description
Cloth3D = {}

---The properties of the nozzle of a `Particles3D`.
---@class Nozzle3D.Properties: Verlet3D.Properties
---How quickly particles are emitted. Unit: particles per second. Default: `0`. Range: 0 to 1e7.
---@field rate number
---The velocity of a new particle, along the object's own axes. Unit: m/s. Default: `{ 0, 0, 0 }`. Range: -1e6 to 1e6.
---@field velocity vec3
---The full angle of the cone in which particles are emitted. Unit: rad. Default: `0`. Range: 0 to `2 * math.pi`.
---@field spread number
---The side of the square nozzle. Unit: m. Default: `0`. Range: 0 to 1e6.
---@field width number
---How long each particle lasts. With nil, it lasts for ever. Unit: s. Default: `nil`. Range: 0 to 1e9.
---@field lifetime? number
---Nothing is emitted while there are this many particles. Default: `1000000`. Range: 0 to 1000000.
---@field maxParticles integer

---@class Particles3D.Properties: Nozzle3D.Properties
---The mass of each new particle. Unit: kg. Default: `0.01`. Range: 1e-9 to 1e15.
---@field particleMass number
---The colour of each new particle. Default: `{ 0.29, 0.76, 0.85, 1 }`.
---@field color Color
---Whether its particles collide with each other. Default: `true`.
---@field selfCollision boolean

---@class (partial) Particles3D.Options: Particles3D.Properties

---Emits particles that have no links.
---@class Particles3D: Particles3D.Properties, Verlet3D
---@overload fun(options: Particles3D.Options): Description
Particles3D = {}

---Emits one particle immediately, and returns its number.
---@param options? ParticleOptions3D
---@return integer? particle Nil if there are already `maxParticles`.
function Particles3D:emit(options) end
