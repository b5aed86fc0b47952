local Host = Component { count = 0, steps = 0, stepped = 0 }
function Host:bump() self.count = self.count + 1 end
function Host:fixedUpdate(dt)
  self.steps, self.stepped = self.steps + 1, self.stepped + dt
  if self.nextScale then Time.scale = self.nextScale() end
end
function Host:lateUpdate(dt) self.lateDt = dt end

local function spawnHost(...) return Scene.spawn(GameObject { Host {}, ... }):getComponent(Host) end

test("dt and now follow the scale, and unscaled time does not drift", function(t)
  Time.scale = 0.25
  t:step(601)
  t:equal({ Time.now, Time.dt, Time.unscaledNow, Time.unscaledDt }, { 2.5, 1 / 240, 10, 1 / 60 })
end)

test("the scale is clamped, and a new scene resets it", function(t)
  Time.scale = -0.02
  t:equal(Time.scale, 0)
  Time.scale = 1e9
  t:equal({ Time.scale, Time.dt }, { 100, 1 })
  t:load(Scene {})
  t:equal(Time.scale, 1)
end)

test("the step is as long as fixedUpdate was told, though the scale changes there", function(t)
  local host = spawnHost(Rigidbody2D { velocity = { 1, 0 }, gravityScale = 0 })
  host.nextScale = function() return 0.1 + Time.tick % 7 end
  t:step(50)
  t:near(host.gameObject.position.x, host.stepped, 1e-9)
  t:step()
  t:near(Time.now + host.lateDt, host.stepped, 1e-9)
end)

test("a scale of 0 stops physics and timers, and lateUpdate gets a dt of 0", function(t)
  local host = spawnHost(Rigidbody2D {})
  host:every(0, "bump")
  t:step(10)
  local position, velocity = host.gameObject.position, host:getComponent(Rigidbody2D).velocity
  for _, scale in ipairs { 0, 1e-300 } do
    Time.scale = scale
    t:step(10)
    t:equal({ host.steps, host.count, host.lateDt, Time.paused }, { 10, 10, 0, false })
    t:equal({ host.gameObject.position, host:getComponent(Rigidbody2D).velocity }, { position, velocity })
  end
end)

test("unscaled timers and coroutines run through slow motion and a pause", function(t)
  local host, unscaled = spawnHost(), { unscaled = true }
  Time.scale = 0.1
  host:every(0.25, "bump", unscaled)
  host:after(0.5, function() Time.paused = true end, unscaled)
  host:run(function()
    wait(1)
    Time.paused = false
  end, unscaled)
  t:step(60)
  t:equal({ host.count, host.steps, Time.paused }, { 3, 30, true })
  t:step()
  t:equal({ host.count, host.steps }, { 4, 31 })
end)

test("anything else after a timer's action is ignored with a warning", function(t)
  local host = spawnHost()
  host:after(0, "bump", 5)
  host:after(0, "bump", { unscald = true })
  t:step()
  t:equal(host.count, 2)
  local warnings = t:warnings()
  t:contains(warnings, "ignoring its last argument")
  t:contains(warnings, "ignoring unscald")
end)

test("an unscaled tween brings time back from a stop", function(t)
  Time.scale = 0
  spawnHost():tween(Time, 0.5, { scale = 1 }, { unscaled = true, ease = "inBack" })
  t:step(31)
  t:equal(Time.scale, 1)
end)

local SCALES = {
  slow = function() return 0.05 end,
  slowest = function() return 0.001 end,
  blip = function(tick) return tick < 20 and 0.02 or 1 end,
  tweened = function(tick) return 0.5 + 0.5 * math.cos(tick / 10) end,
  fast = function() return 10 end,
}

local function spawnPyramid(rows)
  Scene.spawn(GameObject { position = { 0, -0.5 }, BoxCollider2D { size = { 100, 1 } } })
  for row = 0, rows - 1 do
    for column = 1, rows - row do
      Scene.spawn(GameObject { position = { column + row / 2, row + 0.5 }, Rigidbody2D {}, BoxCollider2D {} })
    end
  end
  local bodies = Scene.getComponents(Rigidbody2D)
  return bodies[#bodies]
end

for name, scaleAt in pairs(SCALES) do
  test(("a resting pyramid neither jumps nor sinks (%s)"):format(name), function(t)
    Physics2D.sleep = false
    local top = spawnPyramid(14)
    t:step(300)
    local rest = top.gameObject.position
    for tick = 1, 120 do
      Time.scale = tick <= 90 and scaleAt(tick) or 1
      t:step()
      t:near(top.gameObject.position, rest, 1e-3)
      t:near(top.velocity, vec2(0, 0), 0.01)
    end
  end)

  test(("a sleeping pyramid sleeps on, and a character stays on its feet (%s)"):format(name), function(t)
    local top = spawnPyramid(4)
    local walker = Scene.spawn(GameObject { position = { -5, 0.6 }, CharacterController2D {}, BoxCollider2D {} })
    local character = walker:getComponent(CharacterController2D)
    t:stepUntil(function() return top.sleeping end)
    character:walk(-1)
    local distance = 0
    for tick = 1, 90 do
      Time.scale = scaleAt(tick)
      distance = distance + Time.dt
      t:step()
      t:that(top.sleeping and character.grounded)
    end
    t:near(walker.position.x, -5 - distance)
  end)

  test(("a ball bounces as high as at full speed (%s)"):format(name), function(t)
    spawnPyramid(0)
    local ball = Scene.spawn(GameObject { position = { 0, 0.51 }, CircleCollider2D { restitution = 0.5 } })
    local body, tick = ball:addComponent(Rigidbody2D { velocity = { 0, -10 } }), 0
    t:stepUntil(function()
      tick = tick + 1
      Time.scale = scaleAt(tick)
      return body.velocity.y > 0
    end)
    t:near(ball.position.y - 0.5 + body.velocity.y ^ 2 / (2 * 9.81), 25 / (2 * 9.81), 0.02)
  end)
end

test("a character can be moved while time stands still", function(t)
  local walker = Scene.spawn(GameObject { CharacterController2D { topDown = true }, BoxCollider2D {} })
  Time.scale = 0
  walker:getComponent(CharacterController2D):move(1, 2)
  t:step()
  t:near(walker.position, vec2(1, 2))
end)

local function farthestMove(t, body, scaleAt)
  Physics2D.sleep = false
  t:step(600)
  local rest, farthest = {}, 0
  for particle = 1, body.particleCount do
    rest[particle] = vec2(body:getPosition(particle))
  end
  for tick = 1, 150 do
    Time.scale = tick <= 90 and scaleAt(tick) or 1
    t:step()
    for particle, position in ipairs(rest) do
      farthest = math.max(farthest, (vec2(body:getPosition(particle)) - position):length())
    end
  end
  return farthest
end

for name, scaleAt in pairs(SCALES) do
  for _, type in ipairs { Rope2D, Cloth2D } do
    test(("a hanging %s stays still (%s)"):format(type, name), function(t)
      local object = Scene.spawn(GameObject { type(type == Rope2D and { length = 4 } or {}) })
      t:between(farthestMove(t, object:getComponent(type), scaleAt), 0, 1e-3)
    end)
  end

  test(("a column of grains stays still (%s)"):format(name), function(t)
    local points = {}
    for index = 0, 9 do
      points[index + 1] = { 0, 0.1 + index * 0.2 }
    end
    spawnPyramid(0)
    local pile = Scene.spawn(GameObject { VerletBody2D { points = points, radius = 0.1, selfCollision = true } })
    t:between(farthestMove(t, pile:getComponent(VerletBody2D), scaleAt), 0, 1e-3)
  end)
end
