-- In a crowd that moves together, the broad phase leaves out the pairs that are not about to meet. None that do meet
-- may be missed, whatever changes a body's path.
local lab = require "lab"

local RADIUS, SIDE, SPACING = 0.2, 5, 0.55

local function scatter(size) return vec3(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5) * size end

local function crowd(velocity)
  local bodies = {}
  for i = 0, SIDE ^ 3 - 1 do
    bodies[#bodies + 1] = lab.body {
      position = vec3(i % SIDE, i // SIDE % SIDE, i // SIDE ^ 2) * SPACING + scatter(0.1),
      Rigidbody3D { velocity = velocity + scatter(1) },
      SphereCollider3D { radius = RADIUS },
    }
  end
  return bodies
end

local function deepestOverlap(bodies)
  local positions, nearest = {}, math.huge
  for i, rb in ipairs(bodies) do
    positions[i] = rb.gameObject.position
    for k = 1, i - 1 do
      nearest = math.min(nearest, positions[i]:distance(positions[k]))
    end
  end
  return 2 * RADIUS - nearest
end

local disturbances = {
  ["left alone"] = function() end,
  ["kicked"] = function(rb) rb.velocity = rb.velocity + scatter(4) end,
  ["pushed"] = function(rb) rb:addForce(scatter(200) * rb.mass) end,
  ["in changing time"] = function() Time.scale = 0.5 + math.random() end,
}

for name, disturb in pairs(disturbances) do
  test("the balls of a flying crowd stay out of each other when " .. name, function(t)
    for seed = 1, 3 do
      math.randomseed(seed)
      lab.begin(t, 0)
      local bodies, deepest = crowd(scatter(1):normalized() * 9), -math.huge
      for _ = 1, 40 do
        disturb(bodies[math.random(#bodies)])
        t:step()
        deepest = math.max(deepest, deepestOverlap(bodies))
      end
      t:that(deepest > -0.005, "some of them meet")
      t:that(deepest < 0.03, ("seed %d: an overlap of %.3f m"):format(seed, deepest))
    end
  end)
end

-- All the balls have the same velocity. It returns them, and the one in the middle.
local function formation(t, velocity)
  lab.begin(t, 0)
  local bodies = {}
  for i = 0, 26 do
    bodies[i + 1] = lab.body {
      position = vec3(i % 3 - 1, i // 3 % 3 - 1, i // 9 - 1) * 0.6,
      Rigidbody3D { velocity = velocity },
      SphereCollider3D { radius = RADIUS },
    }
  end
  return bodies, bodies[14]
end

test("a ball that is put to sleep in a flying crowd is hit by the one behind it", function(t)
  for wait = 10, 14 do
    local bodies, middle = formation(t, vec3(1, 1, 1) * 9)
    t:step(wait)
    middle.sleeping = true
    for _ = 1, 8 do
      t:step()
      t:that(deepestOverlap(bodies) < 0.03, "no overlap")
    end
    t:that(middle.velocity:length() > 1, "it was hit")
  end
end)

test("a trigger in a flying crowd sees a ball that is knocked through it", function(t)
  local bodies, middle = formation(t, vec3(1, 1, 1) * 9)
  local entered = 0
  local Counter = Component {}
  function Counter.onTriggerEnter() entered = entered + 1 end
  t:step(10)
  middle.gameObject:getComponent(SphereCollider3D).isTrigger = true
  middle.gameObject:addComponent(Counter {})
  t:step(6)
  t:equal(entered, 0)
  bodies[13].velocity = bodies[13].velocity + lab.X * 6
  t:step(5)
  t:that(entered > 0)
end)
