local lab = require "lab"

local function bullet(position, velocity, material, ...)
  return lab.body(position, { mass = 1, velocity = velocity }, lab.circle(0.1, material), ...)
end

-- Each stands along x = 5.
local walls = {}
function walls.static() lab.fixed({ 5, 0 }, lab.slab(0.02, 400)) end
function walls.edge() lab.fixed({ 5, 0 }, EdgeCollider2D { points = { { 0, -200 }, { 0, 200 } } }) end
function walls.kinematic() lab.body({ 5, 0 }, { type = "kinematic" }, lab.slab(0.02, 400)) end
function walls.dynamic() lab.body({ 5, 0 }, { mass = 1e9 }, lab.slab(0.02, 400)) end

for kind, build in pairs(walls) do
  for _, shape in ipairs(lab.shapes) do
    test(("no %s crosses a thin %s wall"):format(shape, kind), function(t)
      for _, speed in ipairs { 4, 30, 400, shape == "capsule" and 1000 or 5000 } do
        for _, spin in ipairs { 0, 50 } do
          lab.open(t, 0)
          build()
          local shots = {}
          for i = 1, 12 do
            local properties = { velocity = { speed, 0 }, angularVelocity = spin }
            local collider = lab[shape](i % 2 == 0 and 0.02 or 0.3, { ignore = { "shot" }, layer = "shot" })
            shots[i] = lab.body({ 4.7 - speed / 60 * i / 12, i }, properties, collider)
            shots[i].gameObject.rotation = i
          end
          t:step(20)
          for i, shot in ipairs(shots) do
            t:between(lab.position(shot).x, -math.huge, 5, ("shot %d at %g m/s, spin %g"):format(i, speed, spin))
          end
        end
      end
    end)
  end
end

for _, shape in ipairs(lab.shapes) do
  for _, speed in ipairs { 8, 200, 5000 } do
    test(("a %s that meets another at %g m/s each loses no time"):format(shape, speed), function(t)
      for i = 1, 25 do
        lab.open(t, 0)
        local start, collider = 0.05 + speed / 60 * (1 + i / 25), lab[shape](0.1, lab.elastic)
        local left = lab.body({ -start, 0 }, { velocity = { speed, 0 } }, collider)
        lab.body({ start, 0 }, { velocity = { -speed, 0 } }, collider)
        t:step(6)
        local touch = shape == "capsule" and 0.025 or 0.05
        t:near(lab.position(left).x, start - 2 * touch - speed / 10, 0.02 + speed * 1e-3, "shot " .. i)
      end
    end)
  end
end

for _, speed in ipairs { 50, 300, 1000, 5000 } do
  test(("a bullet at %g m/s rattles between walls 1 m apart"):format(speed), function(t)
    lab.open(t, 0)
    lab.fixed({ -0.56, 0 }, lab.slab(0.02, 4))
    lab.fixed({ 0.56, 0 }, lab.slab(0.02, 4))
    local ball = bullet({ 0, 0 }, { speed, 0 }, lab.elastic)
    t:between(lab.peak(t, 60, function() return math.abs(lab.position(ball).x) end), 0, 0.52)
    t:near(ball.velocity:length(), speed, speed * 0.02)
  end)

  test(("bullets at %g m/s stay in a closed room"):format(speed), function(t)
    lab.open(t, 10)
    lab.fixed({ 0, 0 }, EdgeCollider2D { points = { { -2, -2 }, { 2, -2 }, { 2, 2 }, { -2, 2 } }, loop = true })
    local shots = {}
    for i = 1, 12 do
      local collider = lab[lab.shapes[i % 3 + 1]](0.2, { restitution = 0.9 })
      shots[i] = lab.body(vec2(1, 0):rotated(i / 2), { velocity = vec2(speed, 0):rotated(i * 2.4) }, collider)
    end
    t:step(60)
    for i, shot in ipairs(shots) do
      local x, y = shot:getPosition()
      t:between(math.max(math.abs(x), math.abs(y)), 0, 2, "shot " .. i)
    end
  end)

  test(("a hit at %g m/s passes from ball to ball, and stops at a wall"):format(speed), function(t)
    lab.open(t, 0)
    local first = bullet({ 0, 0 }, { speed, 0 }, lab.elastic)
    local second, third = bullet({ 0.7, 0 }, { 0, 0 }, lab.elastic), bullet({ 1.5, 0 }, { 0, 0 }, lab.elastic)
    t:step(6)
    t:near(lab.position(first).x, 0.6, 0.03, "first")
    t:near(lab.position(second).x, 1.4, 0.03, "second")
    t:near(third.velocity.x, speed, speed * 0.02, "third")

    lab.open(t, 0)
    walls.static()
    lab.body({ 3, 0 }, { mass = 100, velocity = { speed, 0 } }, lab.box(0.5))
    local struck = lab.body({ 4, 0 }, { mass = 1 }, lab.box(0.2))
    t:between(lab.peak(t, 30, function() return lab.position(struck).x end), 4, 5, "a box driven at a wall")
  end)

  test(("a kinematic wall at %g m/s bats a ball away"):format(speed), function(t)
    for _, towards in ipairs { 0, speed } do
      lab.open(t, 0)
      lab.body({ -2.1, 0 }, { type = "kinematic", velocity = { speed, 0 } }, lab.slab(0.02, 4))
      local ball = bullet({ 0, 0 }, { -towards, 0 }, lab.elastic)
      t:step(6)
      t:near(ball.velocity, { 2 * speed + towards, 0 }, speed * 0.02)
    end
  end)

  test(("a miss by 3 cm at %g m/s is no hit"):format(speed), function(t)
    for _, shape in ipairs { "circle", "box" } do
      for i = 1, 10 do
        lab.open(t, 0)
        local heading = i * 0.3
        local function place(x, y) return vec2(x, y):rotated(heading) end
        local collider = lab[shape](0.1)
        local shot = lab.body(place(-1 - speed * i / 600, 0), { velocity = place(speed, 0) }, collider, lab.Counter {})
        shot.gameObject.rotation = heading
        lab.fixed(place(0, 0.58), lab.box(1)).rotation = heading
        lab.fixed(place(1, -0.58), lab.circle(1))
        bullet(place(4, 0.13), place(-speed, 0))
        t:step(8)
        t:equal(lab.enters(shot), 0, shape .. " " .. i)
        t:near(shot.velocity, place(speed, 0), speed * 1e-5, shape .. " " .. i)
      end
    end
  end)

  test(("a trigger sees a bullet at %g m/s, on the path that it really takes"):format(speed), function(t)
    lab.open(t, 0)
    walls.static()
    local function gate(x, y) return lab.fixed({ x, y }, lab.box(0.05, { isTrigger = true }), lab.Counter {}) end
    local before, after, behind, between = gate(4.5, -0.45), gate(4.5, 0.45), gate(5.4, 0.45), gate(4.4, 0)
    bullet({ 3.94, -1 }, { speed, speed }, lab.elastic)
    t:step(10)
    t:equal({ lab.enters(before), lab.enters(after), lab.enters(behind), lab.enters(between) }, { 1, 1, 0, 0 })
    t:equal(before:getComponent(lab.Counter).exits, 1)
  end)
end

test("a bullet does not hit what has left its path", function(t)
  lab.open(t, 0)
  local shot = bullet({ -3, 0 }, { 200, 0 }, nil, lab.Counter {})
  bullet({ 0, 0 }, { 0, 200 })
  t:step(5)
  t:equal(lab.enters(shot), 0)
  t:near(shot.velocity, { 200, 0 })
end)

for _, spin in ipairs { 10, 60, 150, 600 } do
  test(("a rod that spins at %g rad/s hits a small ball"):format(spin), function(t)
    for _, kind in ipairs { "kinematic", "dynamic" } do
      for i = 1, 8 do
        lab.open(t, 0)
        lab.body({ 0, 0 }, { type = kind, mass = 1000, angularVelocity = spin }, lab.slab(4, 0.04))
        local ball = bullet(vec2(1.5, 0):rotated(i * 0.35), { 0, 0 }, lab.elastic)
        t:step(math.ceil(3 / spin * 60))
        t:near(ball.velocity:length(), 3 * spin, 0.3 * spin, kind .. " " .. i)
      end
    end
  end)

  test(("a rod that spins at %g rad/s does not cut through a thin wall"):format(spin), function(t)
    for i = 1, 8 do
      lab.open(t, 0)
      walls.static()
      local rod = lab.body({ 5 - i * 0.12, 0 }, { angularVelocity = spin }, lab.slab(0.04, 2), lab.Counter {})
      local function reach() return math.max(rod.gameObject:toWorld(0, 1).x, rod.gameObject:toWorld(0, -1).x) end
      t:between(lab.peak(t, 30, reach), 0, 5.03, "rod " .. i)
      t:that(lab.enters(rod) > 0, "rod " .. i)
    end
  end)
end

test("a collider far from its body's centre is swept as it swings", function(t)
  lab.open(t, 0)
  local head = GameObject { position = { 3, 0 }, lab.circle(0.1) }
  lab.body({ 0, 0 }, { type = "kinematic", angularVelocity = 60 }, head)
  local ball = bullet(vec2(3, 0):rotated(0.5), { 0, 0 })
  t:step(2)
  t:between(ball.velocity:length(), 150, 220)
end)

test("a discrete body is not swept", function(t)
  lab.open(t, 0)
  walls.static()
  local shot = bullet({ 0, 0 }, { 200, 0 })
  shot.collisionDetection = "discrete"
  t:step(3)
  t:near(lab.position(shot), { 10, 0 }, 1e-3)
end)
