-- Casts, overlaps, explosions and predictions in 3D.
local lab = require "lab"
local X, Y, Z, ZERO = lab.X, lab.Y, lab.Z, lab.ZERO

local function place(options) return Scene.spawn(GameObject3D(options)) end
local function randomVector() return vec3(math.random(), math.random(), math.random()) * 2 - vec3(1, 1, 1) end

test("a hit names what was hit, where, and how far away, for a direction of any length", function(t)
  lab.begin(t)
  local rb, box = lab.body { position = Z * 5, Rigidbody3D {}, BoxCollider3D {} }
  local hit = Physics3D.raycast({ 0.1, 0.2, 0 }, Z * 1e-3, 10)
  t:that(hit.other == box and hit.body == rb and hit.collider == box:getComponent(Collider3D))
  t:near(hit.point, vec3(0.1, 0.2, 4.5))
  t:near(hit.normal, -Z)
  t:near(hit.distance, 4.5)
  t:equal(Physics3D.raycast(ZERO, Z, 4.4), nil)
  t:equal(Physics3D.raycast(Z * 5, Z, 9), nil, "from inside")
end)

test("each shape is cast to where it first touches", function(t)
  lab.begin(t)
  lab.floor()
  local from, tilt = Y * 5, quat.euler(0, 0, math.pi / 4)
  t:near(Physics3D.sphereCast(from, 1, -Y, 9).distance, 4, 1e-5)
  t:near(Physics3D.boxCast(from, { 2, 2, 2 }, tilt, -Y, 9).distance, 5 - math.sqrt(2), 1e-5)
  t:near(Physics3D.capsuleCast(from, 0.5, 3, tilt, -Y, 9).distance, 4.5 - math.sqrt(0.5), 1e-5)
  t:equal(Physics3D.boxCast(Y * 0.5, { 1, 1, 1 }, nil, X, 9), nil, "along the floor")
end)

test("no ray slips between the triangles of a mesh or a height field", function(t)
  lab.begin(t)
  place { lab.grid(8, 1) }
  place {
    position = X * 20,
    HeightFieldCollider3D { heights = { { 0, 1, 2 }, { 0, 1, 2 }, { 0, 1, 2 } }, size = { 8, 2, 8 } },
  }
  for x = -3.5, 3.5, 0.5 do
    for z = -3.5, 3.5, 0.5 do
      local slant = vec3(math.random() - 0.5, 2, math.random() - 0.5)
      t:near(Physics3D.raycast(vec3(x, 0, z) + slant, -slant, 9).point, vec3(x, 0, z), 1e-6)
      t:near(Physics3D.raycast({ x, -1, z }, Y, 9).normal, -Y, 1e-6)
      t:near(Physics3D.raycast({ 20 + x, 9, z }, -Y, 20).point.y, 2 + x / 2, 1e-6)
    end
  end
end)

test("in random scenes, a cast stops where overlaps begin", function(t)
  lab.begin(t)
  for _ = 1, 12 do
    for _, collider in ipairs {
      BoxCollider3D { size = { 1, 0.2, 2 } },
      SphereCollider3D {},
      CapsuleCollider3D { radius = 0.2 },
      CylinderCollider3D {},
      ConvexCollider3D { points = { X, Y, Z, randomVector() - vec3(1, 1, 1) } },
      lab.grid(2, 0.7),
    } do
      place { position = randomVector() * 4, rotation = quat.angleAxis(3, randomVector()), collider }
    end
  end
  local hits = 0
  for _ = 1, 100 do
    local from, turn = randomVector():normalized() * 12, quat.angleAxis(2, randomVector())
    local direction = (randomVector() * 2 - from):normalized()
    for hit, overlaps in pairs {
      [Physics3D.sphereCast(from, 0.3, direction, 24) or 1] = function(at) return Physics3D.overlapSphere(at, 0.3) end,
      [Physics3D.boxCast(from, { 1, 0.3, 0.5 }, turn, direction, 24) or 2] = function(at)
        return Physics3D.overlapBox(at, { 1, 0.3, 0.5 }, turn)
      end,
      [Physics3D.capsuleCast(from, 0.2, 1, turn, direction, 24) or 3] = function(at)
        return Physics3D.overlapCapsule(at, 0.2, 1, turn)
      end,
    } do
      local free = type(hit) == "number" and 24 or hit.distance
      for travel = free - 1e-3, 0, -0.4 do
        t:equal(#overlaps(from + direction * travel), 0)
      end
      if free < 24 then
        hits = hits + 1
        t:that(#overlaps(from + direction * free - hit.normal * 1e-3) > 0)
      end
    end
  end
  t:that(hits > 200)
end)

test("lists are ordered, filters choose, and edits are seen at once", function(t)
  lab.begin(t)
  local far, near =
    place { position = X * 6, BoxCollider3D { layer = "wall" } }, place { position = X * 4, SphereCollider3D {} }
  local zone = place { position = X * 2, BoxCollider3D { isTrigger = true } }
  local hits = Physics3D.raycastAll(ZERO, X, 9)
  t:that(#hits == 2 and hits[1].other == near and hits[2].other == far)
  t:that(Physics3D.raycast(ZERO, X, 9, { layers = { "wall" } }).other == far)
  t:that(Physics3D.raycast(ZERO, X, 9, { triggers = true }).other == zone)
  t:that(Physics3D.raycast(ZERO, X, 9, { exclude = near }).other == far)
  near.position = X * 6.25
  local found = Physics3D.overlapPoint(X * 6)
  t:that(#found == 2 and found[1].gameObject == far and found[2].gameObject == near)
  t:near(Physics3D.overlap(found[2], found[1]), X * 0.75, 1e-6)
end)

test("an explosion fades with distance, and pushes at the nearest point", function(t)
  lab.begin(t, 0)
  local near = lab.body { position = Z * 1.5, Rigidbody3D {}, BoxCollider3D {} }
  local aside = lab.body { position = { -2.5, 0.75, 0 }, Rigidbody3D {}, BoxCollider3D {} }
  local far = lab.body { position = Y * 9, Rigidbody3D {}, BoxCollider3D {} }
  Physics3D.explode(ZERO, 4, 8)
  t:near(near.velocity, Z * 6, 1e-5)
  t:that(aside.velocity.x < 0 and aside.angularVelocity.z < 0)
  t:equal(far.velocity, ZERO)
end)

test("a prediction is what then happens", function(t)
  lab.begin(t)
  lab.floor()
  for i = 1, 4 do
    lab.body { position = { 5, i - 0.5, 0.2 }, Rigidbody3D {}, BoxCollider3D {} }
  end
  t:stepUntil(lab.allAsleep, 300)
  local rb, ball = lab.body { position = Y, Rigidbody3D {}, SphereCollider3D { restitution = 0.5, density = 3 } }
  local path = Physics3D.predict(ball, 2, { velocity = { 8, 4, 0 } })
  t:equal(ball.position, Y)
  t:equal(#path, 120)
  rb.velocity = { 8, 4, 0 }
  for _, point in ipairs(path) do
    t:step()
    t:near(ball.position, point, 1e-9)
  end
  t:that(ball.position.x < 12, "it met the boxes")
end)

test("mistakes name the argument", function(t)
  lab.begin(t)
  t:raises(function() Physics3D.raycast(ZERO, ZERO, 1) end, "direction")
  t:raises(function() Physics3D.raycast(vec2(0, 0), X, 1) end, "origin")
  t:raises(function() Physics3D.sphereCast(ZERO, -1, X, 1) end, "radius")
  t:raises(function() Physics3D.overlapBox(ZERO, X, { 0, 0, 0, 0 }) end, "zero")
  t:raises(function() Physics3D.predict(place {}, 1) end, "Rigidbody3D")
end)
