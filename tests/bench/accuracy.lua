-- Prints the accuracy table of docs/physics.md. Run it with --headless.
local measuring = require "measuring"
local parts = require "parts"
local step = measuring.step

local function add(description) return measuring.add(GameObject(description)) end
local function velocity(object) return object:getComponent(Rigidbody2D).velocity end
local function floor() add { position = { 0, -1 }, BoxCollider2D { size = { 200, 2 } } } end

local function elasticBall(x, y, radius, body)
  local collider = CircleCollider2D { radius = radius, restitution = 1, friction = 0 }
  return add { position = { x, y }, Rigidbody2D(body), collider }
end

local function headOn()
  local balls, passed = {}, 0
  for i = 1, 50 do
    balls[i] = elasticBall(-5 - i / 7.5, i, 0.05, { velocity = { 200, 0 }, gravityScale = 0 })
    elasticBall(5, i, 0.05, { velocity = { -200, 0 }, gravityScale = 0 })
  end
  step(10)
  for _, ball in ipairs(balls) do
    if velocity(ball).x > 0 then passed = passed + 1 end
  end
  return ("%d of 50 pass through"):format(passed)
end

local function seams()
  local boxes, caught = {}, 0
  local tile = BoxCollider2D { size = { 1, 1 }, friction = 0 }
  for i = 1, 20 do
    for x = 0, 125 do
      add { position = { x, i * 5 }, tile }
    end
    boxes[i] = add { position = { i / 20, i * 5 + 1 + i / 10 }, Rigidbody2D { velocity = { 1.5 + i / 2, 0 } }, tile }
  end
  step(600)
  for i, box in ipairs(boxes) do
    if velocity(box).x < (1.5 + i / 2) * 0.99 then caught = caught + 1 end
  end
  return ("%d of 20 catch"):format(caught)
end

local function heavyOnLight()
  floor()
  add { parts.box(0, 0.5, 1) }
  local top = measuring.add(parts.box(0, 1.5, 1, { mass = 1000 }))
  step(600)
  return ("sinks %.2f cm"):format((1.5 - top.position.y) * 100)
end

local function chain(weight)
  local link
  for i = 1, 20 do
    link = add {
      position = { i / 2 - 0.25, 0 },
      Rigidbody2D { mass = i == 20 and weight or 1 },
      BoxCollider2D { size = { 0.5, 0.1 }, ignore = { "default" } },
      HingeJoint2D { connected = link, anchor = { -0.25, 0 } },
    }
  end
  local reach = 0
  for _ = 1, 600 do
    step(1)
    reach = math.max(reach, link.position:length())
  end
  return ("stretches %.2f%%"):format((reach / 9.75 - 1) * 100)
end

local function bounce()
  floor()
  local ball, apex = elasticBall(0, 5.5, 0.5, {}), 0
  step(3450)
  for _ = 1, 150 do
    step(1)
    apex = math.max(apex, ball.position.y - 0.5)
  end
  return ("reaches %.2f%% of its height"):format(apex / 5 * 100)
end

local function cradle()
  local balls, speeds = {}, {}
  for i = 1, 5 do
    balls[i] = elasticBall(i == 1 and -1 or i, 0, 0.5, { velocity = { i == 1 and 5 or 0, 0 }, gravityScale = 0 })
  end
  step(120)
  for i, ball in ipairs(balls) do
    speeds[i] = ("%.2f"):format(velocity(ball):length())
  end
  return table.concat(speeds, ", ") .. " m/s"
end

local function pyramid()
  Physics2D.sleep = false
  floor()
  local boxes = add({ parts.pyramid(100, -49.5, 0) }).children
  step(500)
  return ("top sinks %.2f m"):format(99.5 - boxes[#boxes].position.y)
end

local rows = {
  { "two balls head-on at 200 m/s each", headOn },
  { "box sliding over separate floor tiles", seams },
  { "1000 kg box on a 1 kg box", heavyOnLight },
  { "20-link chain swinging 100 times a link's mass", chain, 100 },
  { "20-link chain swinging 1000 times a link's mass", chain, 1000 },
  { "perfectly elastic ball after 60 s", bounce },
  { "Newton's cradle, one ball in at 5 m/s", cradle },
  { "100-row pyramid after 500 steps", pyramid },
}

return Scene { Physics2DSystem { gravity = { 0, -10 } }, measuring.system(rows, GameObject {}) }
