-- Prints the accuracy table of docs/3d.md. Run it with --headless.
local measuring = require "measuring"
local step = measuring.step
local X, Y, Z = vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)

local function add(description) return measuring.add(GameObject3D(description)) end
local function body(description) return add(description):getComponent(Rigidbody3D) end
local function floor(friction) add { position = -Y, BoxCollider3D { size = { 200, 2, 200 }, friction = friction } } end

local function headOn()
  local balls, passed = {}, 0
  for i = 1, 20 do
    for side = 1, -1, -2 do
      local rb = Rigidbody3D { velocity = X * -200 * side, gravityScale = 0 }
      balls[side * i] = add { position = { side * (10 + i / 12), i, 0 }, rb, SphereCollider3D { radius = 0.1 } }
    end
  end
  step(20)
  for i = 1, 20 do
    if balls[-i].position.x > balls[i].position.x then passed = passed + 1 end
  end
  return ("%d of 20 pass through"):format(passed)
end

local function seams(kind)
  local heights, sliders, caught = {}, {}, 0
  for row = 1, 45 do
    heights[row] = {}
    for column = 1, 65 do
      heights[row][column] = 0
      if kind == "tiles" then add { position = { column - 3, -0.5, row - 3 }, BoxCollider3D { friction = 0 } } end
    end
  end
  if kind == "triangles" then
    add { position = { 30, 0, 20 }, HeightFieldCollider3D { heights = heights, size = { 64, 1, 44 }, friction = 0 } }
  end
  local shapes = { BoxCollider3D {}, SphereCollider3D {}, CapsuleCollider3D { radius = 0.3, height = 1 } }
  local function launch(i) return vec3(2.3 + 0.7 * i, 0, i / 20) end
  for i = 1, 12 do
    local rb = Rigidbody3D { velocity = launch(i), freezeRotation = i % 3 == 2 }
    sliders[i] = body { position = { 0, 0.52, 3 * i }, rb, shapes[i % 3 + 1] }
  end
  step(300)
  for i, rb in ipairs(sliders) do
    if rb.velocity:distance(launch(i)) > launch(i):length() / 100 then caught = caught + 1 end
  end
  return ("%d of 12 catch"):format(caught)
end

local function tumble()
  local rb =
    body { Rigidbody3D { angularVelocity = { 0.05, 5, 0.05 }, gravityScale = 0 }, BoxCollider3D { size = { 1, 2, 3 } } }
  local function momentum()
    local axes = rb.gameObject.rotation * rb.inertiaRotation
    return axes * (rb.inertia * (axes:inverse() * rb.angularVelocity))
  end
  local start, energy = momentum(), momentum():dot(rb.angularVelocity)
  step(3600)
  return ("energy changes by %.4f%%, and angular momentum by %.4f%%"):format(
    100 * (momentum():dot(rb.angularVelocity) / energy - 1),
    100 * momentum():distance(start) / start:length()
  )
end

local function chain(load)
  local last, furthest = nil, 0
  for i = 1, 20 do
    last = add {
      position = X * (i / 2 - 0.25),
      Rigidbody3D { mass = i == 20 and load or 1, velocity = Z * (i - 1) / 5 },
      BoxCollider3D { size = { 0.5, 0.1, 0.1 }, ignore = { "default" } },
      BallJoint3D { connected = last, anchor = -X / 4 },
    }
  end
  for _ = 1, 600 do
    step(1)
    furthest = math.max(furthest, last.position:length())
  end
  return ("stretches %.2f%%"):format(100 * (furthest / 9.75 - 1))
end

local function heavyOnLight()
  floor()
  body { position = Y / 2, Rigidbody3D {}, BoxCollider3D {} }
  local heavy = add { position = Y * 1.5, Rigidbody3D { mass = 1000 }, BoxCollider3D {} }
  step(600)
  return ("sinks %.2f cm"):format(100 * (1.5 - heavy.position.y))
end

local function bounce()
  floor()
  local rb = body { position = Y * 5.5, Rigidbody3D {}, SphereCollider3D { restitution = 1 } }
  step(3600)
  return ("height changes by %.3f%%"):format(100 * ((rb.centerOfMass.y - 0.5 + rb.velocity.y ^ 2 / 20) / 5 - 1))
end

local function roll(collider)
  local slope = quat.angleAxis(0.3, Z)
  add { rotation = slope, BoxCollider3D { size = { 100, 1, 10 } } }
  local rb = body { position = slope * Y, rotation = { math.pi / 2, 0, 0 }, Rigidbody3D {}, collider }
  step(180)
  return ("%.4f of a slider's speed"):format(rb.velocity:length() / (30 * math.sin(0.3)))
end

local function friction()
  floor(0.4)
  local boxes, worst = {}, 0
  for i = 1, 24 do
    local way = quat.angleAxis(i * math.pi / 12, Y) * X
    boxes[i] = add { position = way * 10 + Y / 2, Rigidbody3D { velocity = way * 8 }, BoxCollider3D { friction = 0.4 } }
  end
  step(180)
  for i, box in ipairs(boxes) do
    worst = math.max(worst, box.position:distance(quat.angleAxis(i * math.pi / 12, Y) * X * 18 + Y / 2))
  end
  return ("all stop within %.1f cm of 8 m"):format(100 * worst)
end

local function column()
  floor()
  local top
  for i = 1, 30 do
    top = body { position = Y * (i - 0.5), Rigidbody3D {}, BoxCollider3D {} }
  end
  for tick = 1, 1200 do
    step(1)
    if top.sleeping then
      return ("sleeps after %.1f s, %.1f cm lower"):format(tick / 60, 100 * (29.5 - top.centerOfMass.y))
    end
  end
  return "stays awake"
end

local rows = {
  { "two balls head-on at 200 m/s each", headOn },
  { "sliding over separate tiles", seams, "tiles" },
  { "sliding over triangles", seams, "triangles" },
  { "box tumbling about its middle axis for 60 s", tumble },
  { "20-link chain swinging 100 times a link's mass", chain, 100 },
  { "20-link chain swinging 1000 times a link's mass", chain, 1000 },
  { "1000 kg box on a 1 kg box", heavyOnLight },
  { "perfectly elastic ball after 60 s", bounce },
  { "ball rolling down a slope, against 5/7", roll, SphereCollider3D {} },
  { "cylinder rolling down a slope, against 2/3", roll, CylinderCollider3D {} },
  { "boxes sliding in 24 directions", friction },
  { "column of 30 cubes", column },
}

return Scene { Physics3DSystem { gravity = { 0, -10, 0 } }, measuring.system(rows, GameObject3D {}) }
