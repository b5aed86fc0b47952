-- Stacks, seams and fast bodies in 3D, on default settings.
local lab = require "lab"
local X, Y = lab.X, lab.Y

local shapes = {
  box = function(size, friction) return BoxCollider3D { size = { size, size, size }, friction = friction } end,
  ball = function(size, friction) return SphereCollider3D { radius = size / 2, friction = friction } end,
  capsule = function(size, friction)
    local radius = size / 4
    return CapsuleCollider3D { radius = radius, height = size, friction = friction }
  end,
  cylinder = function(size, friction)
    return CylinderCollider3D { radius = size / 2, height = size, friction = friction }
  end,
  hull = function(size, friction)
    local points = { Y * size / 2 }
    for i = 1, 5 do
      points[i + 1] = vec3(math.cos(i * 1.2566), -1, math.sin(i * 1.2566)) * size / 2
    end
    return ConvexCollider3D { points = points, friction = friction }
  end,
}

test("columns of cubes and cylinders stand and sleep, at any size", function(t)
  for _, case in ipairs { { "box", 30, 1 }, { "box", 15, 0.05 }, { "box", 15, 20 }, { "cylinder", 15, 1 } } do
    lab.begin(t)
    lab.floor()
    local name, count, size = table.unpack(case)
    local top
    for i = 1, count do
      _, top = lab.body { position = Y * (i - 0.5) * size, rotation = { 0, i, 0 }, Rigidbody3D {}, shapes[name](size) }
    end
    t:stepUntil(lab.allAsleep, 1200)
    t:near(top.position / size, Y * (count - 0.5), 0.05, name)
  end
end)

test("a Jenga tower stands and sleeps, also with blocks taken out", function(t)
  lab.begin(t)
  lab.floor()
  local top
  for level = 0, 17 do
    for place = -1, 1 do
      if not (place == 0 and level % 3 == 1) then
        local turn = quat.angleAxis(level % 2 * math.pi / 2, Y)
        local _, block = lab.body {
          position = turn * vec3(place * 0.026, (level + 0.5) * 0.015, 0),
          rotation = turn,
          Rigidbody3D {},
          BoxCollider3D { size = { 0.025, 0.015, 0.075 } },
        }
        top = block
      end
    end
  end
  local start = top.position
  t:stepUntil(lab.allAsleep, 600)
  t:near(top.position, start, 1e-3)
end)

test("a light box bears one that is 1000 times as heavy", function(t)
  lab.begin(t)
  lab.floor()
  lab.body { position = Y * 0.5, Rigidbody3D {}, BoxCollider3D {} }
  local _, heavy = lab.body { position = Y * 1.5, Rigidbody3D { mass = 1000 }, BoxCollider3D {} }
  t:stepUntil(lab.allAsleep, 600)
  t:near(heavy.position, Y * 1.5, 0.02)
end)

local floors = {
  tiles = function()
    for i = 0, 24 * 24 - 1 do
      Scene.spawn(GameObject3D { position = { i % 24 - 11.5, -0.5, i // 24 - 11.5 }, BoxCollider3D { friction = 0 } })
    end
  end,
  mesh = function() Scene.spawn(GameObject3D { lab.grid(40, 0.6, { friction = 0 }) }) end,
  heights = function()
    local row = { 0, 0, 0, 0, 0, 0, 0, 0, 0 }
    local heights = { row, row, row, row, row }
    Scene.spawn(GameObject3D { HeightFieldCollider3D { heights = heights, size = { 24, 1, 24 }, friction = 0 } })
  end,
}

for floorName, lay in pairs(floors) do
  test("nothing catches on the seams of " .. floorName, function(t)
    for name, shape in pairs(shapes) do
      for _, heading in ipairs { 0, 0.4, math.pi / 4, 2.2 } do
        lab.begin(t)
        lay()
        local velocity = quat.angleAxis(heading, Y) * X * 7
        local rb = lab.body {
          position = -velocity + Y * 0.5,
          rotation = { 0, heading * 3, 0 },
          Rigidbody3D { velocity = velocity, freezeRotation = name == "capsule" },
          shape(1, 0),
        }
        for _ = 1, 120 do
          t:step()
          t:near(rb.velocity, velocity, 0.07, name .. " heading " .. heading)
        end
      end
    end
  end)
end

test("shots of every shape stop at a mesh and at a thin plate, from both sides", function(t)
  for _, wall in ipairs { lab.grid(20, 10), BoxCollider3D { size = { 200, 0.01, 200 } } } do
    lab.begin(t, 0)
    Scene.spawn(GameObject3D { wall })
    local shots = {}
    for _, shape in pairs(shapes) do
      for i = 1, 8 do
        local side = i % 2 * 2 - 1
        local options = { velocity = { 0, -side * 2 ^ (i + 2), 0 }, angularVelocity = { i, -i * 3, i * i } }
        local _, shot = lab.body {
          position = { #shots * 3 - 60, side * (1 + i / 7), i * 5 },
          rotation = { i, i, 1 },
          Rigidbody3D(options),
          shape(0.1),
        }
        table.insert(shots, { shot, side })
      end
    end
    for _ = 1, 20 do
      t:step()
      for _, shot in ipairs(shots) do
        t:that(shot[1].position.y * shot[2] > 0)
      end
    end
  end
end)

test("fast bodies of every shape meet head-on", function(t)
  for name, shape in pairs(shapes) do
    for i = 1, 10 do
      lab.begin(t, 0)
      local a = lab.body { position = X * (-5 - i * 0.37), Rigidbody3D { velocity = X * 50 * i }, shape(0.2) }
      lab.body { position = X * 5, Rigidbody3D { velocity = X * -200 }, shape(0.2) }
      t:step(10)
      t:that(a.velocity.x < 45 * i, name)
    end
  end
end)

test("a heap of mixed shapes stays in its box and sleeps", function(t)
  lab.begin(t)
  Physics3D.bounds = { min = { -2, 0, -2 }, max = { 2, 40, 2 } }
  local names = { "box", "hull", "cylinder", "capsule", "ball" }
  for i = 0, 149 do
    local position = vec3(i % 3 - 1, 1 + i // 9, i // 3 % 3 - 1) * 1.25
    lab.body {
      position = position,
      rotation = { i, i * 2, 0 },
      Rigidbody3D { angularDamping = 4 }, -- What is round would otherwise rock in a dip for a minute.
      shapes[names[i % 5 + 1]](0.7),
    }
  end
  t:stepUntil(lab.allAsleep, 1800)
  for _, rb in ipairs(Scene.getComponents(Rigidbody3D)) do
    t:between(rb.centerOfMass.y, 0.15, 5)
  end
end)

test("a belt carries a box, and a one-way collider holds only from above", function(t)
  lab.begin(t)
  lab.floor { surfaceSpeed = 2 }
  Scene.spawn(GameObject3D { position = { 0, 3, 9 }, BoxCollider3D { size = { 4, 0.2, 4 }, oneWay = true } })
  local carried = lab.body { position = Y * 0.5, Rigidbody3D {}, BoxCollider3D {} }
  local thrown, box = lab.body { position = { 0, 1, 9 }, Rigidbody3D { velocity = Y * 9 }, BoxCollider3D {} }
  t:step(180)
  t:near(carried.velocity, X * 2, 1e-3)
  t:near(box.position.y, 3.6, 0.01)
  thrown:dropThrough()
  t:step(90)
  t:near(box.position.y, 0.5, 0.01)
end)

test("a kinematic platform carries what stands on it", function(t)
  lab.begin(t)
  lab.body {
    Rigidbody3D { type = "kinematic", angularVelocity = Y * 0.5, velocity = Y },
    CylinderCollider3D { radius = 4 },
  }
  local rb, box = lab.body {
    position = { 2, 1, 0 },
    Rigidbody3D { velocity = { 0, 1, -1 }, angularVelocity = Y * 0.5 },
    BoxCollider3D {},
  }
  t:step(240)
  t:near(box.position, quat.angleAxis(2, Y) * X * 2 + Y * 5, 0.03)
  t:near(rb.angularVelocity, Y * 0.5, 0.01)
end)
