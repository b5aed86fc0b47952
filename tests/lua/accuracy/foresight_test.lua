local lab = require "lab"

local function between(low, high) return low + (high - low) * math.random() end

local function follow(t, body, path, tolerance, label)
  for _, expected in ipairs(path) do
    t:step()
    t:near(lab.position(body), expected, tolerance, label)
  end
end

local function scatter(t, seed)
  lab.open(t, 10)
  math.randomseed(seed)
  lab.floor { restitution = 0.5 }
  for i = 1, 8 do
    local collider = lab[lab.shapes[i % 3 + 1]](1)
    local kind = math.random(4)
    if kind == 1 then
      lab.fixed({ 1.5 * i, between(0.5, 3) }, collider)
    elseif kind == 2 then
      lab.body({ 1.5 * i, 2 }, {}, collider, HingeJoint2D { anchor = { 0, 1 } })
    else
      lab.body({ 1.5 * i, 0.5 }, {}, collider)
    end
  end
  t:step(90)
  return lab.body({ -2, 1 }, { velocity = { between(4, 14), between(0, 6) } }, lab.circle(0.4, { density = 8 }))
end

test("a prediction through random obstacles is what then happens", function(t)
  for seed = 1, 40 do
    local ball = scatter(t, seed)
    local path = Physics2D.predict(ball.gameObject, 1.5)
    t:equal(#path, 90)
    follow(t, ball, path, 0.01, "seed " .. seed)
  end
end)

test("predicting changes nothing", function(t)
  local function outcome(predicts)
    local ball, states = scatter(t, 3), {}
    for _ = 1, 90 do
      if predicts then Physics2D.predict(ball.gameObject, 0.5, { velocity = { 9, 1 } }) end
      t:step()
    end
    for i, body in ipairs(Scene.getComponents(Rigidbody2D)) do
      states[i] = { lab.position(body), body.velocity, body.angularVelocity, body.sleeping }
    end
    return states
  end
  t:equal(outcome(true), outcome(false))
end)

test("it tries another velocity, even for a sleeping body", function(t)
  lab.open(t, 10)
  lab.floor()
  local ball = lab.body({ 0, 0.25 }, { linearDamping = 0.2 }, lab.circle(0.5, { restitution = 0.6 }))
  t:stepUntil(lab.allAsleep, 200)
  local path = Physics2D.predict(ball.gameObject, 2, { velocity = { 3, 5 }, angularVelocity = 9 })
  t:that(ball.sleeping)
  ball.velocity, ball.angularVelocity = { 3, 5 }, 9
  follow(t, ball, path, 1e-3)
end)

test("it knows of wind, moving platforms, ropes and carved ground, and runs no scripts", function(t)
  lab.open(t, 10)
  local hill = lab.fixed({ 0, 0 }, Terrain2D { points = { { -20, -9 }, { 20, -9 }, { 20, -3 }, { -20, -3 } } })
  hill:getComponent(Terrain2D):carve({ 0, -3 }, 3)
  lab.fixed({ 0, 0 }, lab.slab(40, 2, { isTrigger = true }), AreaEffector2D { force = { 1, 0 } })
  lab.body({ -8, 1 }, { type = "kinematic", velocity = { 10, 0 } }, lab.slab(2, 0.2))
  local ball = lab.body({ 0, 4 }, {}, lab.circle(0.5, { restitution = 0.3 }), lab.Counter {})
  local path = Physics2D.predict(ball.gameObject, 3)
  t:equal(lab.enters(ball), 0)
  follow(t, ball, path, 0.01)
  local bob = lab.body({ 12, 9 }, {}, lab.circle(0.3))
  local line = lab.fixed(
    { 10, 9 },
    VerletBody2D { points = { { 0, 0 }, { 1, 0 }, { 2, 0 } }, chains = { { 1, 2 }, { 2, 3 } }, pins = { { 0, 0 } } }
  )
  line:getComponent(VerletBody2D):attach(3, bob.gameObject)
  t:step()
  follow(t, bob, Physics2D.predict(bob.gameObject, 1), 0.01)
end)

test("a bad prediction is an error", function(t)
  lab.open(t, 10)
  local ball = lab.body({ 0, 0 }, {}, lab.circle(1)).gameObject
  t:equal(Physics2D.predict(ball, 0), {})
  t:raises(function() Physics2D.predict(ball, -1) end, "seconds")
  t:raises(function() Physics2D.predict(ball, 1e9) end, "seconds")
  t:raises(function() Physics2D.predict(ball, 1, { speed = 1 }) end, "speed")
  t:raises(function() Physics2D.predict(lab.floor(), 1) end, "Rigidbody2D")
end)

test("it gives up on a small machine that is too much work", function(t)
  lab.open(t, 10)
  local link = lab.fixed { 0, 0 }
  for i = 1, 30 do
    local joint = HingeJoint2D { connected = link, anchor = { -0.25, 0 } }
    link = lab.body({ i / 2 - 0.25, 0 }, { mass = i == 30 and 1000 or 1 }, lab.slab(0.4, 0.1), joint).gameObject
  end
  t:equal(#Physics2D.predict(link, 1), 60)
  t:raises(function() Physics2D.predict(link, 500) end, "too much work")
end)

test("it knows of a rope that has just been made or tied elsewhere", function(t)
  lab.open(t, 10)
  local ball = lab.body({ 2, 4 }, {}, lab.circle(0.5))
  local rope = lab.fixed({ 0, 5 }, Rope2D { connected = ball.gameObject }):getComponent(Rope2D)
  follow(t, ball, Physics2D.predict(ball.gameObject, 1), 1e-6)
  rope.anchor = { 0.1, 0 }
  follow(t, ball, Physics2D.predict(ball.gameObject, 1), 1e-6)
end)

test("it allows for the liquid that a body rests in, and for what falls into that", function(t)
  t:load(Scene { Physics2DSystem { bounds = { min = { -1.5, 0 }, max = { 1.5, 9 } } } })
  lab.fixed({ 0, 0.3 }, Fluid2D { size = { 3, 0.6 } })
  local paddle = lab.body({ -1, 0.8 }, {}, lab.slab(0.6, 0.2, { density = 0.3 }), HingeJoint2D { anchor = { -0.3, 0 } })
  t:step(60)
  lab.body({ 1, 1.2 }, {}, lab.box(0.6, { density = 3 }))
  follow(t, paddle, Physics2D.predict(paddle.gameObject, 1), 1e-6)
end)
