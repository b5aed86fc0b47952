local lab = require "lab"

local function totals(objects)
  local mass, linear, angular, moment = 0, vec2(0, 0), 0, vec2(0, 0)
  for _, object in ipairs(objects) do
    local body = object:getComponent(Rigidbody2D)
    mass, linear, moment = mass + body.mass, linear + body.velocity * body.mass, moment + body.centerOfMass * body.mass
    angular = angular + body.inertia * body.angularVelocity + body.centerOfMass:cross(body.velocity) * body.mass
  end
  return mass, linear, angular, moment / mass
end

local function between(low, high) return low + (high - low) * math.random() end

local function star()
  local points, count = {}, math.random(5, 14)
  for i = 1, count do
    points[i] = lab.direction(2 * math.pi * (i + between(0, 0.6)) / count) * between(0.3, 1.2)
  end
  return points
end

local function randomCollider(offset)
  local material = { density = between(0.5, 4), friction = 0.25, restitution = 0.125, offset = offset }
  if math.random(2) == 1 then return lab[lab.shapes[math.random(3)]](between(0.6, 2), material) end
  material.points = star()
  return PolygonCollider2D(material)
end

local function randomObject(position)
  local parts = { randomCollider() }
  for i = 2, math.random(3) do
    local place = { between(-0.5, 0.5), between(-0.5, 0.5) }
    parts[i] = math.random(2) == 1 and randomCollider(place)
      or GameObject { position = place, rotation = between(0, 6), randomCollider() }
  end
  local motion = { velocity = { between(-3, 3), between(-3, 3) }, angularVelocity = between(-4, 4) }
  motion.mass = math.random(4) == 1 and 7 or nil
  return Scene.spawn(GameObject { position = position, rotation = between(0, 6), Rigidbody2D(motion), parts })
end

local function cutAnyhow(object)
  local center = object:getComponent(Rigidbody2D).centerOfMass + vec2(between(-0.2, 0.2), between(-0.2, 0.2))
  if math.random(2) == 1 then return object:shatter(center, math.random(2, 24)) end
  local along = lab.direction(between(0, 7)) * 9
  return object:slice(center - along, center + along)
end

test("pieces of random objects keep the mass, both momenta and the material", function(t)
  local cuts = 0
  for seed = 1, 150 do
    lab.open(t, 0)
    math.randomseed(seed)
    local object = randomObject { between(-5, 5), between(-5, 5) }
    for _ = 1, 3 do
      local mass, linear, angular, center = totals { object }
      local pieces = cutAnyhow(object)
      t:equal(object.valid, #pieces == 0)
      if #pieces == 0 then break end
      cuts = cuts + 1
      local massAfter, linearAfter, angularAfter, centerAfter = totals(pieces)
      t:near(massAfter, mass, 1e-4 * mass, "mass " .. seed)
      t:near(linearAfter, linear, 1e-3 * mass, "momentum " .. seed)
      t:near(angularAfter, angular, 1e-2 * mass, "angular momentum " .. seed)
      t:near(centerAfter, center, 1e-3, "centre " .. seed)
      object = pieces[math.random(#pieces)]
    end
    for _, collider in ipairs(Scene.getComponents(Collider2D)) do
      t:equal({ collider.friction, collider.restitution }, { 0.25, 0.125 })
    end
  end
  t:between(cuts, 300, 450)
end)

test("shards gain no energy, stay above the floor, and come to rest", function(t)
  for seed = 1, 6 do
    lab.open(t, 10)
    math.randomseed(seed)
    lab.floor()
    local pane = lab.body({ 0, 1.5 }, {}, seed % 2 == 0 and lab.slab(0.4, 2) or PolygonCollider2D { points = star() })
    local before = lab.energy(pane, 10)
    local shards = pane.gameObject:shatter({ 0, 1.4 }, 8 * seed)
    t:equal(#shards, 8 * seed)
    local peak = lab.peak(t, 600, function()
      local energy = 0
      for _, shard in ipairs(shards) do
        energy = energy + lab.energy(shard:getComponent(Rigidbody2D), 10)
      end
      return energy
    end)
    t:between(peak, 0, before * 1.002)
    t:that(lab.allAsleep(), "asleep " .. seed)
    for _, shard in ipairs(shards) do
      t:that(shard.worldPosition.y > 0)
    end
  end
end)

test("a cut takes only what it passes right through", function(t)
  lab.open(t, 0)
  local fork = { { -2, 0 }, { 2, 0 }, { 2, 3 }, { 1, 3 }, { 1, 1 }, { -1, 1 }, { -1, 3 }, { -2, 3 } }
  for _, case in ipairs { { -3, 3, 3 }, { -3, 0, 2 }, { -3, 1.5, 2 }, { -3, -1.5, 0 }, { -0.5, 0.5, 0 } } do
    local object = lab.body({ 0, 0 }, {}, PolygonCollider2D { points = fork }).gameObject
    t:equal(#object:slice({ case[1], 2 }, { case[2], 2 }), case[3])
  end
end)

test("a cut along an edge, through corners or for a sliver is clean", function(t)
  lab.open(t, 0)
  local box = lab.body({ 0, 0 }, {}, lab.box(2)).gameObject
  for _, y in ipairs { 1, 1 - 1e-9, 0.9995 } do
    t:equal(box:slice({ -5, y }, { 5, y }), {})
  end
  t:equal(box:slice({ 0, 0 }, { 0, 0 }), {})
  local halves = box:slice({ -1, -1 }, { 1, 1 })
  t:near({ totals { halves[1] }, (totals { halves[2] }) }, { 2, 2 }, 1e-3)
  t:equal(lab.body({ 9, 9 }, {}, lab.box(0.003)).gameObject:shatter({ 9, 9 }, 50), {})
end)

test("joints and ropes go to the piece that their anchor is in", function(t)
  lab.open(t, 10)
  local plank = lab.body({ 0, 0 }, {}, lab.slab(4, 0.2), FixedJoint2D { anchor = { -1.9, 0 } }).gameObject
  local lamp = lab.body(
    { -1, -1 },
    {},
    lab.circle(0.2),
    DistanceJoint2D { connected = plank, connectedAnchor = { -1, 0 } }
  )
  local rope = Scene.spawn(GameObject { VerletBody2D { points = { { -1.5, 0 } } } }):getComponent(VerletBody2D)
  rope:attach(1, plank)
  t:step(10)
  local pieces = plank:slice({ 0, 1 }, { 0, -1 })
  table.sort(pieces, function(a, b) return a.position.x < b.position.x end)
  t:step(60)
  t:near(pieces[1].position, { -1, 0 }, 0.02)
  t:near(pieces[2].position.y, -5, 0.1)
  t:equal(lamp:getComponent(DistanceJoint2D).connected, pieces[1])
  t:near(lab.position(lamp), { -1, -1 }, 0.02)
  t:near({ rope:getPosition(1) }, { -1.5, 0 }, 0.02)
end)

test("scenery gives static pieces, and what rests on it stays", function(t)
  lab.open(t, 10)
  local wall = lab.fixed({ 0, -0.5 }, lab.slab(6, 1))
  local crate = lab.body({ -2, 0.5 }, {}, lab.box(1))
  t:stepUntil(function() return crate.sleeping end, 200)
  local pieces = wall:slice({ 0, 2 }, { 0, -2 })
  t:step(30)
  t:near(lab.position(crate).y, 0.5, 0.01)
  for _, piece in ipairs(pieces) do
    piece:destroy()
  end
  t:step(30)
  t:that(lab.position(crate).y < 0)
end)

test("an object can shatter in its own collision", function(t)
  lab.open(t, 10)
  lab.floor()
  local Fragile = Component {}
  function Fragile:onCollisionEnter(hit) self.gameObject:shatter(hit.point, 6) end
  lab.body({ 0, 2 }, {}, lab.box(1), Fragile {})
  t:step(120)
  t:equal(#Scene.getComponents(Rigidbody2D), 6)
end)

test("what cannot be cut is an error that changes nothing", function(t)
  lab.open(t, 0)
  local box = lab.body({ 0, 0 }, {}, lab.box(1)).gameObject
  t:raises(function() box:shatter({ 0, 0 }, 257) end, "count")
  t:raises(function() box:slice({ 0 / 0, 0 }, { 1, 1 }) end, "slice")
  t:raises(function() lab.fixed({ 0, 0 }):shatter({ 0, 0 }, 2) end, "no running collider")
  t:raises(function() lab.fixed({ 5, 0 }, Terrain2D { points = star() }):shatter({ 5, 0 }, 2) end, "carve")
  local piece = box:shatter({ 0, 0 }, 2)[1]
  t:raises(function() piece:reset() end, "no description")
  t:that(piece:getComponent(PolygonCollider2D))
end)

test("a centre of mass that was set by hand gives the pieces no energy", function(t)
  for _, motion in ipairs { { { 30, 0 }, 0 }, { { 0, 0 }, 3 }, { { 5, -2 }, -4 } } do
    lab.open(t, 0)
    local settings = { localCenterOfMass = { 0.3, -0.4 }, velocity = motion[1], angularVelocity = motion[2] }
    local body = lab.body({ 0, 0 }, settings, lab.slab(2, 1))
    local before, after, momentum = lab.energy(body, 0), 0, body.velocity * body.mass
    local pieces = body.gameObject:slice({ 0, -2 }, { 0, 2 })
    for _, piece in ipairs(pieces) do
      after = after + lab.energy(piece:getComponent(Rigidbody2D), 0)
    end
    t:between(after, 0, before * 1.00001)
    t:near(select(2, totals(pieces)), momentum, 1e-4)
  end
end)

test("an object's own rope stays on the piece that it holds", function(t)
  lab.open(t, 10)
  local crate = lab.body({ 0, 0 }, {}, lab.box(1), Rope2D { anchor = { 0, 0.5 }, connectedAnchor = { 0, 3 } })
  local rope = crate:getComponent(Rope2D)
  t:step(30)
  crate.gameObject:slice({ -2, 0 }, { 2, 0 })
  t:step(60)
  t:near(rope.gameObject.position, { 0, 0.25 }, 0.03)
  t:near(rope.anchor, { 0, 0.25 }, 0.03)
end)

test("the pieces of a character fly on as bodies, and a tile map refuses", function(t)
  lab.open(t, 10)
  local enemy = lab.fixed({ 0, 5 }, CharacterController2D { velocity = { 3, 0 } }, CapsuleCollider2D {})
  local pieces = enemy:slice({ -2, 5 }, { 2, 5 })
  t:step(30)
  t:equal(#pieces, 2)
  for _, piece in ipairs(pieces) do
    t:near(piece:getComponent(Rigidbody2D).velocity, { 3, -5 }, 0.01)
  end
  local map = lab.fixed({ 20, 0 }, Tilemap { rows = { "##" }, legend = { ["#"] = { color = "#0f0" } } })
  t:raises(function() map:slice({ 21, -2 }, { 21, 2 }) end, "Tilemap")
end)
