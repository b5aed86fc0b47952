local RIGHT, DOWN = { 1, 0 }, { 0, -1 }
local U = { { 0, 0 }, { 3, 0 }, { 3, 3 }, { 2, 3 }, { 2, 1 }, { 1, 1 }, { 1, 3 }, { 0, 3 } }

local function place(x, y, ...) return Scene.spawn(GameObject { position = { x, y }, ... }):getComponent(Collider2D) end

local function colliders(hits)
  local list = {}
  for i, hit in ipairs(hits) do
    list[i] = hit.collider
  end
  return list
end

test("a hit names what was hit, where, and how far away, for a direction of any length", function(t)
  local top =
    Scene.spawn(GameObject { Rigidbody2D {}, GameObject { name = "a", position = { 5, 0 }, BoxCollider2D {} } })
  for _, length in ipairs { 1, 30, 1e-300, 1e300 } do
    local hit = Physics2D.raycast({ 0, 0.25 }, { length, 0 }, 1e308)
    t:equal({ hit.other, hit.body }, { top:find "a", top:getComponent(Rigidbody2D) })
    t:equal({ hit.point, hit.normal, hit.distance }, { vec2(4.5, 0.25), vec2(-1, 0), 4.5 })
  end
  t:equal(Physics2D.raycast({ 0, 0 }, RIGHT, 4.5).distance, 4.5)
  t:equal(Physics2D.raycast({ 0, 0 }, RIGHT, 4.49), nil)
  t:near(Physics2D.raycast({ -1e9, 0 }, RIGHT, 2e9).point, { 4.5, 0 })
end)

test("circles and boxes are cast, and touch at a point of the collider", function(t)
  place(5, 0, BoxCollider2D {})
  local hit = Physics2D.circleCast({ 0, 1.1 }, 1, RIGHT, 10)
  t:near(hit.distance, 3.7)
  t:near(hit.normal, { -0.8, 0.6 })
  t:near(hit.point, { 4.5, 0.5 })
  t:near(Physics2D.boxCast({ 0, 0 }, { 1, 1 }, math.pi / 4, RIGHT, 10).distance, 4.5 - math.sqrt(0.5))
  t:near(Physics2D.boxCast({ 0, 0.5 }, { 1, 1 }, 0, RIGHT, 10).point, { 4.5, 0.25 })
  t:near(Physics2D.boxCast({ 0, 0 }, { 0, 1 }, 0, RIGHT, 10).distance, 4.5)
  t:near(Physics2D.boxCast({ 0, 0 }, { 0, 0 }, 0, RIGHT, 10).distance, 4.5)
end)

test("shapes slide along tiles, and rays do not slip between them", function(t)
  local first = place(0, -0.05, BoxCollider2D { size = { 0.7, 0.1 } })
  for i = 1, 9 do
    place(0.7 * i, -0.05, BoxCollider2D { size = { 0.7, 0.1 } })
  end
  t:equal(Physics2D.boxCast({ 0, 0.15 }, { 0.3, 0.3 }, 0, RIGHT, 9), nil)
  t:equal(Physics2D.circleCast({ 0, 0.3 }, 0.3, RIGHT, 9), nil)
  t:equal(Physics2D.circleCast({ 0, 0.3 }, 0.3, { 1, 1 }, 9), nil)
  t:near(Physics2D.circleCast({ 0, 0.3 }, 0.3, { 1, -1 }, 9).distance, 0)
  t:equal(Physics2D.raycast({ 0, 0 }, DOWN, 1).collider, first)
  t:equal(Physics2D.raycast({ 0, 0 }, { 0, 1 }, 1), nil)
  for i = 0, 8 do
    t:near(Physics2D.raycast({ 0.35 + 0.7 * i, 1 }, DOWN, 2).normal, { 0, 1 })
  end
end)

test("a concave collider counts once, and is skipped whole from inside", function(t)
  local cup = place(0, 0, PolygonCollider2D { points = U })
  t:equal(colliders(Physics2D.raycastAll({ -1, 2 }, RIGHT, 9)), { cup })
  t:equal(Physics2D.overlapBox({ 1.5, 1.5 }, { 9, 9 }, 1), { cup })
  t:equal(Physics2D.overlapCircle({ 1.5, 2 }, 0.4), {})
  for x = 0.25, 2.75, 0.25 do
    for y = 0.25, 0.75, 0.25 do
      t:equal(Physics2D.overlapPoint { x, y }, { cup })
      for angle = 0, 7 do
        t:equal(Physics2D.raycast({ x, y }, vec2(1, 0):rotated(angle * math.pi / 4), 9), nil)
      end
    end
  end
  local hit = Physics2D.raycast({ 0.5, 2 }, RIGHT, 9, { inside = true })
  t:equal({ hit.distance, hit.point, hit.normal }, { 0, vec2(0.5, 2), vec2(-1, 0) })
  t:near(Physics2D.raycast({ 1, 2 }, RIGHT, 9).point, { 2, 2 })
end)

test("a cast along the floor of a concave collider stops at its wall", function(t)
  local cup = place(0, 0, PolygonCollider2D { points = U }).gameObject
  for step = 0, 62 do
    local angle = step / 10
    cup.rotation = angle
    for side = -1, 1, 2 do
      local along = vec2(side, 0):rotated(angle)
      local box = Physics2D.boxCast(vec2(1.5, 1.2):rotated(angle), { 0.4, 0.4 }, angle, along, 9)
      t:near(box.distance, 0.3)
      t:near(box.normal, -along)
      t:near(Physics2D.circleCast(vec2(1.5, 1.2):rotated(angle), 0.2, along, 9).distance, 0.3)
      t:near(Physics2D.raycast(vec2(1.5, 1):rotated(angle), along, 9).normal, -along)
    end
  end
end)

test("edges are hit from both sides and at their joins, and a loop is hollow", function(t)
  place(0, 0, EdgeCollider2D { points = { { -1, 0 }, { 0, 0.3 }, { 1, 0 }, { 0, -2 } }, loop = true })
  t:near(Physics2D.raycast({ 0, 1 }, DOWN, 9).distance, 0.7)
  t:near(Physics2D.raycast({ 0, 0 }, { 0, 1 }, 9).distance, 0.3)
  t:near(Physics2D.raycast({ 0, 0.3 }, DOWN, 9).distance, 2.3)
  t:equal(Physics2D.overlapPoint { 0, 0 }, {})
end)

test("lists are ordered by distance and then by creation, however long they are", function(t)
  local far, near = place(9, 0, BoxCollider2D {}), {}
  for i = 1, 400 do
    near[i] = place(5, i * 7 % 11 / 32, BoxCollider2D {})
  end
  near[1].enabled = false
  near[1].enabled = true
  t:equal(Physics2D.raycast({ 0, 0 }, RIGHT, 20).collider, near[1])
  t:equal(Physics2D.overlapPoint { 5, 0 }, near)
  near[#near + 1] = far
  t:equal(colliders(Physics2D.raycastAll({ 0, 0 }, RIGHT, 20)), near)
end)

test("filters choose layers, triggers and objects", function(t)
  local sensor = place(2, 0, BoxCollider2D { isTrigger = true })
  local player =
    place(4, 0, BoxCollider2D {}, GameObject { GameObject { name = "hand", CircleCollider2D { radius = 0.1 } } })
  local hand = Scene.find("hand"):getComponent(Collider2D)
  local wall = place(6, 0, BoxCollider2D { layer = "wall" })
  local function found(filter) return colliders(Physics2D.raycastAll({ 0, 0 }, RIGHT, 20, filter)) end
  t:equal(found {}, { player, hand, wall })
  t:equal(found { triggers = true }, { sensor, player, hand, wall })
  t:equal(found { exclude = player.gameObject }, { wall })
  t:equal(found { exclude = hand.gameObject }, { player, wall })
  t:equal(found { layers = { "wall", "unused" } }, { wall })
  t:equal(found { layers = {} }, {})
end)

test("queries see edits at once, and never the world's bounds", function(t)
  Physics2D.bounds = { min = { -9, -9 }, max = { 9, 9 } }
  local box = place(5, 0, BoxCollider2D {}, Rigidbody2D {})
  t:step(1)
  box.gameObject.position = { 7, 0 }
  box.size = { 2, 2 }
  t:near(Physics2D.raycast({ 0, 0 }, RIGHT, 20).distance, 6)
  box.gameObject:destroy()
  t:equal(Physics2D.raycast({ 0, 0 }, RIGHT, 20), nil)
end)

test("overlap frees a collider from all of a concave one", function(t)
  local cup = place(0, 0, PolygonCollider2D { points = U })
  local box = place(1.1, 1.1, BoxCollider2D { size = { 0.6, 0.4 } })
  t:near(Physics2D.overlap(box, cup), { 0.2, 0.1 })
  t:near(Physics2D.overlap(cup, box), { -0.2, -0.1 })
  box.gameObject.position = box.gameObject.position + Physics2D.overlap(box, cup)
  t:equal(Physics2D.overlap(box, cup), nil)
  box.gameObject.position = { 1.5, 2.5 }
  box.size = { 1.2, 0.4 }
  t:near(Physics2D.overlap(box, cup), { 0, 0.7 })
  box.enabled = false
  t:equal(Physics2D.overlap(box, cup), nil)
end)

test("overlap does not leave an edge in the join between two pieces", function(t)
  local cup = place(0, 0, PolygonCollider2D { points = U })
  for _, slope in ipairs { -1, 0, 1 } do
    local edge = place(0.5, 0.6, EdgeCollider2D { points = { { -0.1, -0.1 * slope }, { 0.1, 0.1 * slope } } })
    t:between(Physics2D.overlap(edge, cup):length(), 0.5, 0.61)
  end
  local chain = place(0, 9, EdgeCollider2D { points = { { -5, 0 }, { 0, 0 }, { 5, 0.1 } } })
  local post = place(0.1, 9.2, EdgeCollider2D { points = { { 0, -1 }, { 0, 1 } } })
  t:near(Physics2D.overlap(post, chain):length(), 0.8, 0.01)
  post.gameObject.position = { -1, 10 }
  t:equal(Physics2D.overlap(post, chain), nil)
end)

test("ignoreCollision exempts one pair, also after it was off for a while, until it is ended", function(t)
  local floor = place(0, -0.5, BoxCollider2D { size = { 20, 1 } })
  local balls = {}
  for i = 1, 4 do
    balls[i] = place(2 * i, 0.5, CircleCollider2D { radius = 0.5 }, Rigidbody2D {})
    Physics2D.ignoreCollision(balls[i], floor)
  end
  balls[4].gameObject:destroy()
  Physics2D.ignoreCollision(floor, balls[3], false)
  balls[2].enabled = false
  balls[2].enabled = true
  t:step(60)
  t:equal({ balls[1].gameObject.position.y < -3, balls[2].gameObject.position.y < -3 }, { true, true })
  t:near(balls[3].gameObject.position.y, 0.5, 0.01)
end)

test("exemptions that are begun, ended and destroyed in any order leave the others in force", function(t)
  local balls, ignored = {}, {}
  local function make(i)
    balls[i], ignored[i] = place(2 * i, 0.5, CircleCollider2D { radius = 0.5 }, Rigidbody2D {}), false
  end
  local floor = place(0, -0.5, BoxCollider2D { size = { 200, 1 } })
  for i = 1, 30 do
    make(i)
  end
  for _ = 1, 600 do
    local i, on = math.random(30), math.random(3) > 1
    if math.random(8) == 1 then
      balls[i].gameObject:destroy()
      make(i)
    else
      Physics2D.ignoreCollision(balls[i], balls[i % 30 + 1], not on)
      Physics2D.ignoreCollision(floor, balls[i], on)
      ignored[i] = on
    end
  end
  floor.enabled = false
  floor.enabled = true
  t:step(60)
  for i, ball in ipairs(balls) do
    t:equal(ball.gameObject.position.y < -3, ignored[i])
  end
end)

test("mistakes name the argument or key", function(t)
  local box, origin = place(0, 0, BoxCollider2D {}), { 0, 0 }
  for message, call in pairs {
    ["raycast: origin"] = { "raycast", { 0 / 0, 0 }, RIGHT, 1 },
    ["direction: must not be zero"] = { "raycast", origin, origin, 1 },
    ["distance: must not be negative"] = { "raycastAll", origin, RIGHT, -1 },
    ["distance: expected a finite number"] = { "raycast", origin, RIGHT, math.huge },
    ["circleCast: radius"] = { "circleCast", origin, -1, RIGHT, 1 },
    ["boxCast: size"] = { "boxCast", origin, { -1, 1 }, 0, RIGHT, 1 },
    ["overlapBox: rotation"] = { "overlapBox", origin, { 1, 1 } },
    ["'layers'"] = { "overlapPoint", origin, { layer = { "a" } } },
    ["layers: expected a list of strings"] = { "overlapPoint", origin, { layers = "a" } },
    ["overlapCircle: exclude"] = { "overlapCircle", origin, 1, { exclude = box } },
    ["expected named keys"] = { "overlapPoint", origin, { "a" } },
    ["a live Collider2D"] = { "overlap", box, box.gameObject },
    ["ignoreCollision"] = { "ignoreCollision", box, box, 1 },
    ["call it with '.'"] = { "raycast", Physics2D, origin, RIGHT, 1 },
  } do
    t:raises(function() Physics2D[call[1]](table.unpack(call, 2)) end, message)
  end
end)
