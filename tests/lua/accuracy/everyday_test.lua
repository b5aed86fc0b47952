-- Squeezing, riding, waking, distance and speed.
local lab = require "lab"

for _, shape in ipairs(lab.shapes) do
  for _, speed in ipairs { 0.2, 2, 20 } do
    test(("a %s under a piston at %g m/s stays above a thin floor, and is not flung"):format(shape, speed), function(t)
      for _, floor in ipairs { lab.slab(40, 0.02), EdgeCollider2D { points = { { -20, 0 }, { 20, 0 } } } } do
        lab.open(t, 10)
        lab.fixed({ 0, 0 }, floor)
        local body = lab.body({ 0, 0.51 }, {}, lab[shape](1))
        local piston = lab.body({ 0, 2.1 }, { type = "kinematic", velocity = { 0, -speed } }, lab.slab(6, 2))
        local fastest, lowest = 0, math.huge
        local function watch(ticks)
          for _ = 1, ticks do
            t:step()
            fastest, lowest = math.max(fastest, body.velocity:length()), math.min(lowest, lab.position(body).y)
          end
        end
        watch(math.floor(60 / speed))
        piston.velocity = { 0, 0 }
        watch(30)
        piston.gameObject:destroy()
        watch(60)
        t:between(lowest, shape == "capsule" and 0.2 or 0.45, 0.52, "lowest")
        t:between(fastest, 0, speed + 3, "fastest")
      end
    end)
  end

  test(("a %s that is spawned inside others comes out gently"):format(shape), function(t)
    lab.open(t, 0)
    lab.floor()
    local bodies = {}
    for i = 1, 6 do
      bodies[i] = lab.body({ i * 0.05, 0.1 }, {}, lab[shape](1))
    end
    for _ = 1, 90 do
      t:step()
      for _, body in ipairs(bodies) do
        t:between(body.velocity:length(), 0, 5)
      end
    end
    for _, body in ipairs(bodies) do
      t:between(lab.position(body).y, 0.2, 10)
    end
  end)
end

test("a row of boxes that a piston presses does not enter the wall", function(t)
  lab.open(t, 10)
  lab.floor()
  lab.fixed({ 0.01, 0 }, lab.slab(0.02, 40))
  local boxes = {}
  for i = 1, 3 do
    boxes[i] = lab.body({ 0.5 - i, 0.5 }, {}, lab.box(1))
  end
  lab.body({ -4.1, 2 }, { type = "kinematic", velocity = { 1, 0 } }, lab.slab(2, 4))
  for _ = 1, 120 do
    t:step()
    for i, box in ipairs(boxes) do
      t:between(lab.position(box).x, -3, -0.45, "box " .. i)
      t:between(box.velocity:length(), 0, 6, "speed of box " .. i)
    end
  end
end)

local drivers = {
  velocity = function(platform, velocity) platform.velocity = velocity end,
  moveTo = function(platform, velocity) platform:moveTo(lab.position(platform) + velocity * Time.dt) end,
}
for name, drive in pairs(drivers) do
  for _, speed in ipairs { 0.0005, 0.01, 0.3, 3 } do
    test(("riders keep pace with a platform driven by %s at %g m/s"):format(name, speed), function(t)
      for _, direction in ipairs { vec2(1, 0), vec2(0, 1), vec2(0, -1), vec2(0.6, -0.8) } do
        lab.open(t, 10)
        local platform = lab.body({ 0, -0.25 }, { type = "kinematic" }, lab.slab(8, 0.5))
        lab.body({ 0, 0.25 }, {}, lab.slab(2, 0.5))
        local rider = lab.body({ 0, 0.75 }, {}, lab.slab(1, 0.5))
        t:stepUntil(function() return rider.sleeping end)
        local function ride(ticks)
          for _ = 1, ticks do
            drive(platform, direction * speed)
            t:step()
          end
          return lab.position(rider) - lab.position(platform)
        end
        local seat = ride(120)
        t:near(ride(300), seat, math.min(speed * 5 * 0.02, 0.005), tostring(direction))
      end
    end)
  end
end

test("a slow conveyor keeps carrying", function(t)
  lab.open(t, 10)
  lab.floor { surfaceSpeed = 0.01 }
  local box = lab.body({ 0, 0.5 }, {}, lab.box(1))
  t:step(600)
  t:near(lab.position(box).x, 0.1, 0.002)
end)

-- Each is done to a box that sleeps on a ledge which slopes a little, and must set it moving.
local edits = {
  ["turning gravity"] = function() Physics2D.gravity = { 0, 10 } end,
  ["a gravity scale"] = function(_, box) box.gravityScale = -1 end,
  ["destroying the support"] = function(ledge) ledge:destroy() end,
  ["deactivating the support"] = function(ledge) ledge.active = false end,
  ["moving the support"] = function(ledge) ledge.position = { 0, -3 } end,
  ["tilting the support"] = function(ledge) ledge.rotation = 1 end,
  ["scaling the support"] = function(ledge) ledge.scale = 0.2 end,
  ["giving the support a body"] = function(ledge) ledge:addComponent(Rigidbody2D {}) end,
  ["ignoring the support"] = function(ledge, box)
    Physics2D.ignoreCollision(ledge:getComponent(Collider2D), box:getComponent(Collider2D))
  end,
}
local properties = {
  enabled = false,
  friction = 0,
  isTrigger = true,
  ignore = { "default" },
  offset = { 0, -2 },
  size = { 9, 0.1 },
  surfaceSpeed = 2,
}
for key, value in pairs(properties) do
  edits["setting the support's " .. key] = function(ledge) ledge:getComponent(Collider2D)[key] = value end
end
for name, edit in pairs(edits) do
  test(name .. " wakes a sleeper", function(t)
    lab.open(t, 10)
    local ledge = lab.fixed({ 0, 0 }, lab.slab(10, 1))
    local box = lab.body(vec2(0, 1):rotated(0.2), {}, lab.box(1))
    ledge.rotation, box.gameObject.rotation = 0.2, 0.2
    t:stepUntil(function() return box.sleeping end)
    local rest = lab.position(box)
    edit(ledge, box)
    t:step(45)
    t:between(lab.position(box):distance(rest), 0.2, 10)
  end)
end

-- Returns where a tower, a bouncing ball, a creeping box and a bullet end up, relative to `origin`.
local function play(t, origin)
  lab.open(t, 10)
  lab.fixed(origin + vec2(0, -1), lab.slab(100, 2))
  lab.fixed(origin + vec2(30, 5), lab.slab(0.02, 10))
  local bodies = {
    lab.body(origin + vec2(-5, 3), {}, lab.circle(0.5, { restitution = 0.8 })),
    lab.body(origin + vec2(-9, 0.5), { velocity = { 0.1, 0 } }, lab.box(1, lab.slippery)),
    lab.body(origin + vec2(20, 1), { velocity = { 500, 0 } }, lab.circle(0.1)),
  }
  for i = 0, 7 do
    bodies[#bodies + 1] = lab.body(origin + vec2(i % 2 * 0.05, i * 1.1 + 0.5), {}, lab.box(1))
  end
  t:step(240)
  local places = {}
  for i, body in ipairs(bodies) do
    places[i] = lab.position(body) - origin
  end
  return places
end

test("results are the same 1,000 km from the origin", function(t)
  local home = play(t, vec2(0, 0))
  for _, origin in ipairs { vec2(1e6, 0), vec2(-1e6, 1e6) } do
    for i, place in ipairs(play(t, origin)) do
      t:near(place, home[i], 1e-3, "body " .. i)
    end
  end
end)

test("there is no speed limit", function(t)
  for _, speed in ipairs { 500, 5000, 1e5 } do
    lab.open(t, 0)
    local body = lab.body({ 0, 0 }, { velocity = { speed, 0 } }, lab.box(0.1))
    t:step(60)
    t:near(lab.position(body), { speed, 0 }, speed * 1e-5)
  end
end)

test("there is no limit on spin", function(t)
  for _, spin in ipairs { 20, 100, 1000 } do
    lab.open(t, 0)
    local wheel = lab.body({ 0, 0 }, { angularVelocity = spin }, lab.circle(1))
    t:step(60)
    t:near(wheel.angularVelocity, spin, 1e-3)
    t:near(vec2(1, 0):rotated(wheel.gameObject.rotation), vec2(1, 0):rotated(spin), 0.02, spin .. " rad/s")
  end
end)
