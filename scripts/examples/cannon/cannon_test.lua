local Cannon = require "cannon"
local Sight = require "sight"
local Wind = require "wind"

local function start(t, options)
  t:load "main.lua"
  if options and options.calm then Scene.getSystem(Wind).maxForce = 0 end
  return Scene.find("cannon"):getComponent(Cannon)
end

local function fire(t)
  t:press "space"
  t:step()
  local balls = Scene.findAll "ball"
  return balls[#balls], balls[#balls]:getComponent(Rigidbody2D)
end

local function hold(t, key, ticks)
  t:hold(key)
  t:step(ticks)
  t:release(key)
end

test("A and D move the cannon within its bounds", function(t)
  local cannon = start(t)
  hold(t, "a", 12)
  t:near(cannon.gameObject.position.x, 11)
  hold(t, "a", 120)
  t:equal(cannon.gameObject.position.x, cannon.minX)
  hold(t, "d", 240)
  t:equal(cannon.gameObject.position.x, cannon.maxX)
end)

test("a shot is heard leaving and landing", function(t)
  start(t, { calm = true }).aim = 0
  local ball = fire(t)
  t:equal(t:sounds(), { "sounds/fire.wav" })
  t:stepUntil(function() return not ball.valid end)
  t:equal(table.remove(t:sounds()), "sounds/thud.wav")
end)

test("a shot's smoke and sparks remove themselves", function(t)
  start(t, { calm = true }).aim = 0
  local function emitters() return #Scene.getComponents(ParticleEmitter2D) end
  local before = emitters()
  local ball = fire(t)
  t:that(emitters() > before)
  t:stepUntil(function() return not ball.valid end)
  t:step(70)
  t:equal(emitters(), before)
end)

test("W and S aim from level to upright, and a ball leaves along the barrel", function(t)
  local cannon = start(t)
  hold(t, "w", 120)
  t:equal(cannon.aim, 90)
  t:near(select(2, fire(t)).velocity, { 0, cannon.muzzleSpeed }, 0.2)
  hold(t, "s", 240)
  t:equal(cannon.aim, 0)
  t:near(select(2, fire(t)).velocity, { -cannon.muzzleSpeed, 0 }, 0.2)
end)

test("holding space fires once", function(t)
  start(t)
  hold(t, "space", 20)
  t:equal(#Scene.findAll "ball", 1)
end)

test("a ball digs a crater in the mountain, and enough of them dig through it", function(t)
  start(t, { calm = true }).aim = 25
  local terrain = Scene.find("mountain"):getComponent(Terrain2D)
  local function shoot()
    local ball, before = fire(t), terrain.area
    t:stepUntil(function() return not ball.valid end)
    return before - terrain.area
  end
  t:between(shoot(), 1.4, 2.4)
  local shots = 1
  while shoot() > 0 do
    shots = shots + 1
  end
  t:between(shots, 4, 20)
end)

test("a ball follows the path that the sight shows, through a steady wind and off the wall", function(t)
  local cannon = start(t)
  cannon.muzzleSpeed = 19
  Scene.getSystem(Wind).change = function(self) self.force = -2 end
  t:step(40)
  local ball = fire(t)
  local path = Scene.find("sight"):getComponent(Sight).path
  for _, point in ipairs(path) do
    t:near(ball.position, point, 0.001)
    t:step()
  end
  t:that(path[#path].x > path[#path - 1].x)
end)

test("a ball that clears the summit bounces off the wall", function(t)
  local cannon = start(t, { calm = true })
  cannon.muzzleSpeed = 19
  local ball, rb = fire(t)
  t:stepUntil(function() return rb.velocity.x > 0 end)
  t:between(ball.position.x, -16.2, -15.5)
end)

test("a ball vanishes when it leaves the view", function(t)
  start(t)
  local ball, rb = fire(t)
  rb.velocity = { 30, 0 }
  t:between(t:stepUntil(function() return not ball.valid end), 12, 18)
end)

test("the wind changes twice a second", function(t)
  start(t)
  local wind = Scene.getSystem(Wind)
  local function untilChange()
    local before = wind.force
    return t:stepUntil(function() return wind.force ~= before end)
  end
  t:step(2)
  untilChange()
  t:equal({ untilChange(), untilChange(), untilChange() }, { 30, 30, 30 })
end)

test("the wind pushes balls only near the summit, and clouds drift with it", function(t)
  start(t).aim = 90
  local wind, cloud = Scene.getSystem(Wind), Scene.findAll("cloud")[3]
  wind.change = function(self) self.force = 5 end
  local cloudStart = cloud.position.x
  local ball, rb = fire(t)
  t:stepUntil(function() return ball.position.y > wind.altitude - wind.depth / 2 - 0.5 end)
  t:near(rb.velocity.x, 0)
  t:step(5)
  local speed = rb.velocity.x
  t:step(12)
  t:near(rb.velocity.x - speed, 1, 0.001)
  t:that(cloud.position.x > cloudStart + 0.2)
end)

test("the updraft behind the mountain lifts a ball", function(t)
  start(t, { calm = true })
  local ball, rb = fire(t)
  ball.position, rb.velocity = Scene.find("updraft").position, vec2(0, 0)
  t:step(30)
  t:near(rb.velocity, vec2(4, 16 - 9.81) / 2, 0.001)
end)
