-- What the third axis adds to a character. The rest of its code is tested in ../character.
local lab = require "lab"
local X, Y, Z = lab.X, lab.Y, lab.Z

local bodies = {
  capsule = CapsuleCollider3D { radius = 0.4, height = 2 },
  box = BoxCollider3D { size = { 0.8, 2, 0.8 } },
  cylinder = CylinderCollider3D { radius = 0.4, height = 2 },
}

local function character(feet, collider, options, script)
  local object = Scene.spawn(
    GameObject3D { position = feet + Y, collider or bodies.capsule, CharacterController3D(options or {}), script }
  )
  return object:getComponent(CharacterController3D), object
end

local function walk(t, controller, velocity, ticks)
  for _ = 1, ticks do
    controller:walk(velocity)
    t:step()
  end
end

local function block(center, size, rotation)
  return Scene.spawn(GameObject3D { position = center, rotation = rotation, BoxCollider3D { size = size } })
end

-- It rises along x from the origin.
local function ramp(degrees, heading)
  local turn = quat.angleAxis(heading, Y) * quat.angleAxis(math.rad(degrees), Z)
  block(turn * vec3(10, -0.5, 0), { 20, 1, 20 }, turn)
end

for name, collider in pairs(bodies) do
  test("a " .. name .. " climbs 30 degrees and stands still there, but does not climb 50", function(t)
    for _, heading in ipairs { 0, 1, 4 } do
      for degrees, climbs in pairs { [30] = true, [50] = false } do
        lab.begin(t)
        lab.floor()
        ramp(degrees, heading)
        local forward = quat.angleAxis(heading, Y) * X
        local controller, hero = character(-forward * 2, collider)
        walk(t, controller, forward * 4, 120)
        t:equal(hero.position.y > 3, climbs)
        if climbs then t:near(hero.position:dot(forward), 6, 0.02) end
        local before = hero.position
        walk(t, controller, lab.ZERO, 60)
        t:near(hero.position, before, 1e-3)
        t:that(controller.grounded)
      end
    end
  end)

  test("a " .. name .. " climbs a step of 0.29 m at any angle, and none of 0.35 m", function(t)
    for _, angle in ipairs { 0, 0.5, 1.1 } do
      for height, climbs in pairs { [0.29] = true, [0.35] = false } do
        lab.begin(t)
        lab.floor()
        block({ 21, height / 2, 0 }, { 40, height, 80 })
        local controller, hero = character(lab.ZERO, collider)
        walk(t, controller, quat.angleAxis(angle, Y) * X * 3, 120)
        t:near(hero.position.y, climbs and 1 + height or 1, 0.01, ("%g m at %g"):format(height, angle))
      end
    end
  end)

  test("a " .. name .. " slides along a wall of blocks at full speed, and stops in its corner", function(t)
    lab.begin(t)
    Scene.spawn(GameObject3D { lab.grid(30, 1) })
    for i = -2, 9 do
      block({ 1.5, 1, i }, { 1, 4, 1 })
    end
    block({ 0, 1, 9 }, { 8, 4, 1 })
    local controller, hero = character(lab.ZERO, collider)
    walk(t, controller, vec3(3, 0, 2), 120)
    t:near(hero.position, vec3(0.6, 1, 4), 0.01)
    walk(t, controller, vec3(3, 0, 2), 180)
    t:near(hero.position, vec3(0.6, 1, 8.1), 0.01)
  end)
end

test("it does not jitter in a sharp corner", function(t)
  lab.begin(t)
  lab.floor()
  for side = -1, 1, 2 do
    block({ 3, 1, side }, { 10, 4, 0.2 }, { 0, side * 0.3, 0 })
  end
  local controller, hero = character(lab.ZERO)
  walk(t, controller, vec3(4, 0, 0.7), 180)
  local before = hero.position
  for _ = 1, 20 do
    walk(t, controller, vec3(4, 0, 0.7), 1)
    t:near(hero.position, before, 1e-3)
  end
end)

test("it slides down steep slopes into the pit between three, where it can stand", function(t)
  lab.begin(t)
  for i = 1, 3 do
    ramp(70, i * 2 * math.pi / 3)
  end
  local controller, hero = character(vec3(0.8, 6, 0.3))
  t:stepUntil(function() return controller.grounded end, 180)
  t:near(hero.position, vec3(0, 0.6 + 0.4 / math.cos(math.rad(70)), 0), 0.03)
end)

test("it follows rolling ground without leaving it", function(t)
  lab.begin(t)
  local heights = {}
  for row = 1, 41 do
    heights[row] = {}
    for column = 1, 41 do
      heights[row][column] = math.sin(row / 3) * math.cos(column / 2)
    end
  end
  Scene.spawn(GameObject3D { HeightFieldCollider3D { heights = heights, size = { 40, 1, 40 } } })
  local controller, hero = character(vec3(-15, 1.5, -9))
  t:stepUntil(function() return controller.grounded end, 90)
  for _ = 1, 300 do
    walk(t, controller, vec3(5, 0, 3), 1)
    t:that(controller.grounded)
  end
  t:near({ hero.position.x, hero.position.z }, { 10, 6 }, 0.1)
end)

test("it jumps to v² / 2g, and stays within the world's bounds", function(t)
  lab.begin(t)
  Physics3D.bounds = { min = { -3, 0, -3 }, max = { 3, 9, 3 } }
  local controller, hero = character(lab.ZERO)
  t:step(5)
  controller:jump(5)
  t:step(30)
  t:near(hero.position.y, 2.25, 0.01)
  walk(t, controller, vec3(-9, 0, 9), 60)
  t:near(hero.position, vec3(-2.6, 1, 2.6), 0.01)
  t:equal({ controller.grounded, controller.groundNormal, controller.ground }, { true, Y })
end)

test("a turning platform and a belt carry it", function(t)
  lab.begin(t)
  lab.body {
    position = -Y / 2,
    Rigidbody3D { type = "kinematic", angularVelocity = Y, velocity = Y },
    CylinderCollider3D { radius = 4 },
  }
  Scene.spawn(GameObject3D {
    position = { 20, -0.5, 0 },
    rotation = { 0, math.pi / 2, 0 },
    BoxCollider3D { size = { 20, 1, 4 }, surfaceSpeed = 2 },
  })
  local _, rider = character(X * 2)
  local _, parcel = character(X * 20)
  t:step(120)
  t:near(rider.position, quat.angleAxis(2, Y) * X * 2 + Y * 3, 0.05)
  t:near(parcel.position, vec3(20, 1, -4), 0.05)
end)

test("it pushes a light crate but not a heavy one, and hears of walls if it asks", function(t)
  local Listener = Component { heard = "" }
  function Listener:onCollisionEnter(hit) self.heard = self.heard .. " " .. hit.other.name end
  for mass, moves in pairs { [1] = true, [100] = false } do
    lab.begin(t)
    lab.floor()
    local _, crate =
      lab.body { name = "crate", position = { 0, 0.5, -2 }, Rigidbody3D { mass = mass }, BoxCollider3D {} }
    local controller, hero = character(lab.ZERO, nil, { collisionEvents = true }, Listener {})
    walk(t, controller, -Z * 2, 120)
    t:equal(crate.position.z < -3, moves)
    t:contains(hero:getComponent(Listener).heard, " floor crate")
  end
end)

test("it enters triggers, and passes a one-way platform upwards and on request", function(t)
  local Gate = Component { count = 0 }
  function Gate:onTriggerEnter() self.count = self.count + 1 end
  lab.begin(t)
  lab.floor()
  Scene.spawn(GameObject3D { position = Y * 2.5, BoxCollider3D { size = { 4, 0.2, 4 }, oneWay = true } })
  local gate = Scene.spawn(GameObject3D { position = Y * 4, SphereCollider3D { isTrigger = true }, Gate {} })
  local controller, hero = character(lab.ZERO)
  t:step(5)
  controller:jump(8)
  t:step(120)
  t:near(hero.position.y, 3.6, 0.01)
  t:equal(gate:getComponent(Gate).count, 1)
  t:that(controller:dropThrough())
  t:step(90)
  t:near(hero.position.y, 1, 0.01)
end)

test("a jump through one-way tiles does not catch on their seams, and lands only if it clears them", function(t)
  lab.begin(t)
  lab.floor()
  for x = -1, 9 do
    for z = -1, 6 do
      Scene.spawn(GameObject3D { position = { x, 1.875, z }, BoxCollider3D { size = { 1, 0.25, 1 }, oneWay = true } })
    end
  end
  for name, collider in pairs(bodies) do
    for _, velocity in ipairs { X * 5, X * 4 + Z * 3 } do
      for k = 0, 13 do
        local peak = 1.52 + k * 0.05
        local controller, hero = character(X * (k / 14), collider)
        local start = hero.position
        t:step(3)
        controller:jump(math.sqrt(2 * lab.G * peak))
        walk(t, controller, velocity, 90)
        t:near(hero.position, start + velocity * 1.5 + Y * (peak > 2 and 2 or 0), 0.01, name .. " " .. peak)
        hero:destroy()
      end
    end
  end
end)

test("a mistake names its cause", function(t)
  lab.begin(t)
  local bare = Scene.spawn(GameObject3D { CharacterController3D {} }):getComponent(CharacterController3D)
  t:raises(function() bare:walk(1, 0) end, "needs a convex collider")
  t:raises(function() character(lab.ZERO):walk(1, 0, 1) end, "use jump for y")
  t:raises(function() return GameObject { CharacterController3D {} } end, "GameObject3D")
end)

test("it hears one enter and one exit for a floor of two colliders on one object", function(t)
  local Listener = Component { heard = "" }
  function Listener:onCollisionEnter() self.heard = self.heard .. " enter" end
  function Listener:onCollisionExit() self.heard = self.heard .. " exit" end
  lab.begin(t)
  Scene.spawn(GameObject3D {
    BoxCollider3D { size = { 4, 1, 4 }, offset = { 0, -0.5, 0 } },
    BoxCollider3D { size = { 4, 1, 4 }, offset = { 4, -0.5, 0 } },
  })
  local controller, hero = character(lab.ZERO, nil, { collisionEvents = true }, Listener {})
  walk(t, controller, X * 4, 60)
  t:equal(hero:getComponent(Listener).heard, " enter")
  walk(t, controller, X * 4, 90)
  t:equal(hero:getComponent(Listener).heard, " enter exit")
end)

test("the edges inside a mesh give no foothold on a slope that is just too steep", function(t)
  for _, radius in ipairs { 0.1, 0.4 } do
    for _, degrees in ipairs { 46, 48, 52 } do
      lab.begin(t)
      local tilt = quat.angleAxis(math.rad(degrees), Z)
      Scene.spawn(GameObject3D { rotation = tilt, lab.grid(40, 1) })
      local controller, hero = character(Y * 0.3, CapsuleCollider3D { radius = radius, height = 2 })
      for _ = 1, 90 do
        t:step()
        t:equal(controller.grounded, false)
      end
      t:that(hero.position.y < -3)
    end
  end
end)
