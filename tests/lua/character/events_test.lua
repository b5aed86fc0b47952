local course = require "course"

-- Counts the touches that are open, and fails on an exit that has no enter or on a second enter.
local Ear = Component { log = {}, open = {}, stays = 0 }
function Ear:onCollisionEnter(hit)
  assert(not self.open[hit.collider], "a second enter")
  self.open[hit.collider], self.log[#self.log + 1] = true, "+" .. hit.other.name
  self.speed, self.normal = hit.speed, hit.normal
end
function Ear:onCollisionStay() self.stays = self.stays + 1 end
function Ear:onCollisionExit(hit)
  assert(self.open[hit.collider], "an exit with no enter")
  self.open[hit.collider], self.log[#self.log + 1] = nil, "-" .. hit.other.name
end
function Ear:take()
  local text = table.concat(self.log, " ")
  self.log = {}
  return text
end

local ON = { collisionEvents = true }

local function named(name, object)
  object.name = name
  return object
end

course.test("a character and its scenery both hear a landing, a wall and a jump", function(t, run)
  local floor = named("floor", course.floor({}, Ear {})):getComponent(Ear)
  named("wall", course.block(run.side * 3, run.side * 4, 0, 9))
  local character = run.land(0, 1.25, ON, Ear {})
  local ear = character:getComponent(Ear)
  t:equal({ ear:take(), floor:take() }, { "+floor", "+GameObject" })
  t:near(ear.speed, math.sqrt(2 * 9.81 * 1.25), 0.2)
  t:near(ear.normal, vec2(0, 1))
  t:near(floor.normal, vec2(0, -1))
  t:step(10)
  t:equal({ ear.stays, floor.stays }, { 10, 10 })
  run.walk(5)
  t:step(60)
  t:equal({ ear:take(), ear.speed }, { "+wall", 5 })
  run.walk(0)
  character:jump(3)
  t:step(60)
  t:equal({ ear:take(), floor:take() }, { "-floor +floor", "-GameObject +GameObject" })
  run.walk(-1)
  t:step(5)
  t:equal({ ear:take(), t:warnings() }, { "-wall", "" })
end)

course.test("seams and slopes within an object are one touch", function(t, run)
  local side, parts = run.side, { name = "ground" }
  for x = -1, 3 do
    parts[#parts + 1] = BoxCollider2D { offset = { side * (x + 0.5), -0.5 } }
  end
  parts[#parts + 1] = PolygonCollider2D { points = { { side * 4, 0 }, { side * 8, 0 }, { side * 8, 2 } } }
  parts[#parts + 1] = BoxCollider2D { offset = { side * 18, 1 }, size = { 20, 2 } }
  Scene.spawn(GameObject(parts))
  local character = run.land(0, 0.1, ON, Ear {})
  for _, speed in ipairs { 0.7, -0.7, 9, -9 } do
    run.walk(speed)
    t:stepUntil(function() return speed > 0 and run.at().x > 10 or speed < 0 and run.at().x < 0 end, 2000)
  end
  character:jump(5)
  t:step(3)
  t:equal(character:getComponent(Ear):take(), "+ground -ground")
end)

course.test("a wall is a touch of its own, though it is part of the same object as the floor", function(t, run)
  local floor = BoxCollider2D { offset = { 0, -0.5 }, size = { 20, 1 } }
  Scene.spawn(GameObject { name = "room", floor, BoxCollider2D { offset = { run.side * 3, 2 }, size = { 1, 4 } } })
  local ear = run.land(0, 0.1, ON, Ear {}):getComponent(Ear)
  run.walk(3)
  t:step(90)
  t:equal(ear:take(), "+room +room")
  t:near(ear.normal, vec2(-run.side, 0))
end)

course.test("every way of parting gives one exit", function(t, run)
  for way, part in pairs {
    teleport = function(character) character.gameObject.position = { 0, 50 } end,
    destroy = function(character) character.gameObject:destroy() end,
    deactivate = function(character) character.gameObject.active = false end,
    disable = function(character) character.enabled = false end,
    remove = function(character) character:destroy() end,
    optOut = function(character) character.collisionEvents = false end,
    destroyFloor = function(_, floor) floor:destroy() end,
    disableFloor = function(_, floor) floor:getComponent(BoxCollider2D).enabled = false end,
  } do
    local floor = named("floor", course.floor({}, Ear {}))
    local character = run.land(0, 0.1, ON, Ear {})
    local ear, floorEar = character:getComponent(Ear), floor:getComponent(Ear)
    part(character, floor)
    t:step(3)
    t:equal({ ear:take(), floorEar:take() }, { "+floor -floor", "+GameObject -GameObject" }, way)
    floor:destroy()
  end
end)

course.test("a dynamic body is one touch, whether it is pushed or stood on", function(t, run)
  named("floor", course.floor())
  local crate = named("crate", course.block(run.side * 1, run.side * 4, 0, 0.2, {}, Rigidbody2D { mass = 500 }, Ear {}))
  local ear = run.land(0, 0.1, { collisionEvents = true, stepHeight = 0 }, Ear {}):getComponent(Ear)
  run.walk(1)
  t:step(90)
  ear:getComponent(CharacterController2D).stepHeight = 0.3
  t:step(90)
  t:equal({ ear:take(), crate:getComponent(Ear):take() }, { "+floor +crate -floor", "+floor +GameObject" })
end)

course.test("a ball that bounces off it is one enter and one exit", function(t, run)
  course.floor()
  local ear = run.land(0, 0.1, ON, Ear {}):getComponent(Ear)
  ear:take()
  local body = Rigidbody2D { velocity = { -run.side * 30, 0 }, gravityScale = 0 }
  Scene.spawn(
    GameObject { name = "ball", position = { run.side * 3, 0.8 }, body, CircleCollider2D { restitution = 1 } }
  )
  t:step(30)
  t:equal(ear:take(), "+ball -ball")
  t:near(ear.speed, 30, 0.1)
end)

test("two characters hear each other once, if either asks", function(t)
  for _, bothAsk in ipairs { false, true } do
    local function spawn(name, x, asks)
      local controller = CharacterController2D { topDown = true, collisionEvents = asks, velocity = { -x, 0 } }
      return Scene.spawn(GameObject { name = name, position = { x, 0 }, controller, CircleCollider2D {}, Ear {} })
    end
    local a, b = spawn("a", -2, true):getComponent(Ear), spawn("b", 2, bothAsk):getComponent(Ear)
    t:step(60)
    b.gameObject:destroy()
    t:step()
    t:equal({ a:take(), b:take() }, { "+b -b", "+a -a" })
    a.gameObject:destroy()
  end
end)

course.test("editing a tile map ends a touch only when the ground goes", function(t, run)
  local tiles = Tilemap { rows = { ("#"):rep(8) } }
  local map = Scene.spawn(GameObject { name = "map", tiles }):getComponent(Tilemap)
  local top = map:getComponent(Collider2D).bounds
  local middle = (top.min.x + top.max.x) / 2
  local ear = run.land(run.side * middle, top.max.y + 0.1, ON, Ear {}):getComponent(Ear)
  for _, column in ipairs { 2, 7, 4 } do
    map:setTile(column, 1, nil)
    t:step(2)
    map:setTile(column, 1, "#")
    t:step(2)
  end
  t:equal(ear:take(), "+map")
  for column = 1, 8 do
    map:setTile(column, 1, nil)
  end
  t:step(2)
  t:equal(ear:take(), "-map")
end)

course.test("a one-way platform is touched only on landing", function(t, run)
  named("floor", course.floor())
  named("ledge", course.block(-5, 5, 1.9, 2, { oneWay = true }))
  local character = run.land(0, 0.1, ON, Ear {})
  character:jump(8)
  t:step(120)
  t:equal(character:getComponent(Ear):take(), "+floor -floor +ledge")
end)

course.test("without the key it hears no scenery, and is told why unless it chose that", function(t, run)
  course.floor()
  t:equal(run.land(0, 0.1, { collisionEvents = false }, Ear {}):getComponent(Ear):take(), "")
  t:equal(t:warnings(), "")
  t:equal(run.land(0, 0.1, {}, Ear {}):getComponent(Ear):take(), "")
  t:contains(t:warnings(), "collisionEvents = true")
end)
