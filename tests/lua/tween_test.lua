local journal = require "fixtures.journal"

local Host = Component { x = 0 }
function Host:finish() journal.note(("done %d"):format(Time.tick)) end

local function spawnHost(...) return Scene.spawn(GameObject { Host {}, ... }):getComponent(Host) end

test("a number moves evenly, ends exactly, and calls onDone once", function(t)
  local host = spawnHost()
  host:tween(host, 1, { x = 10 }, { onDone = "finish" })
  t:step(31)
  t:near(host.x, 5)
  t:step(60)
  t:equal(tostring(host.x), "10")
  t:equal(journal.take(), "done 61")
end)

test("vectors and colours keep the form that they had, and shared tables are left alone", function(t)
  local shared = { 0, 0, 0 }
  local look = { at = vec2(0, 0), list = { 0, 0 }, named = { x = 0, y = 0 }, hex = "#000000", color = shared, 0 }
  local goal = { 2, 4 }
  spawnHost():tween(look, 1, { at = goal, list = vec2(2, 4), named = goal, hex = { 1, 0, 0, 0 }, color = "#ff0000", 8 })
  t:step(31)
  t:equal(look.at, vec2(1, 2))
  t:equal({ look.list, look.named, look.color, look[1] }, { { 1, 2 }, { x = 1, y = 2 }, { 0.5, 0, 0 }, 4 })
  t:equal(look.hex, "#80000080")
  t:equal(shared, { 0, 0, 0 })
end)

test("objects, components, singletons, sounds and proxies are targets", function(t)
  local host = spawnHost(SpriteRenderer { image = "fixtures/sheet.png", color = "#ffffff" })
  local sprite, sound, stored = host:getComponent(SpriteRenderer), Audio.play "fixtures/tone.wav", { glow = 0 }
  host:tween(host.gameObject, 1, { position = { 4, 2 }, rotation = 1, scale = 3 })
  host:tween(sprite, 1, { color = "#00ffff00", order = 5 })
  host:tween(Camera, 1, { height = Camera.height + 2 })
  host:tween(sound, 1, { volume = 0 })
  host:tween(setmetatable({}, { __index = stored, __newindex = stored }), 1, { glow = 2 })
  local height = Camera.height
  t:step(31)
  t:equal({ host.gameObject.position, host.gameObject.scale }, { vec2(2, 1), vec2(2, 2) })
  t:equal({ sprite.color.r, sprite.color.g, sprite.color.a, sprite.order }, { 0.5, 1, 0.5, 3 })
  t:equal({ Camera.height, sound.volume, stored.glow }, { height + 1, 0.5, 1 })
end)

test("an overshoot stays within a property's range, and a scale can shrink to nothing", function(t)
  local host = spawnHost(BoxCollider2D { friction = 1 })
  local other = Scene.spawn(GameObject {})
  host:tween(host:getComponent(BoxCollider2D), 0.5, { friction = 0 }, { ease = "outElastic" })
  host:tween(other, 0.5, { scale = 0 }, { ease = "outBack" })
  t:step(40)
  t:equal(host:getComponent(BoxCollider2D).friction, 0)
  t:near(other.scale, vec2(0, 0), 1e-5)
end)

local function quarterWay(t, ease)
  local host = spawnHost()
  host:tween(host, 1 / 15, { x = 1 }, { ease = ease })
  t:step(Time.tick == 0 and 2 or 1)
  local value = host.x
  t:step(3)
  t:equal(host.x, 1)
  return value
end

test("the easings have their published values", function(t)
  for ease, expected in pairs {
    linear = 0.25,
    inQuad = 0.0625,
    outCubic = 0.578125,
    inOutQuart = 0.03125,
    outQuint = 0.762695,
    outSine = 0.382683,
    outExpo = 0.823223,
    outCirc = 0.661438,
    inBack = -0.064137,
    outBack = 0.817410,
    outElastic = 0.911612,
    outBounce = 0.472656,
    inBounce = 0.027344,
    inOutBounce = 0.117188,
  } do
    t:near(quarterWay(t, ease), expected, 1e-6, ease)
  end
  t:near(quarterWay(t, math.sqrt), 0.5)
end)

test("an easing has several spellings", function(t)
  for _, ease in ipairs { "easeOutQuad", "out-quad", "quadout", "QUAD_OUT", "Quad.Out", "ease-out", "out" } do
    t:near(quarterWay(t, ease), 0.4375, 1e-9, ease)
  end
end)

test("a delayed tween starts from the value that it then finds", function(t)
  local host = spawnHost()
  host:tween(host, 0.5, { x = 10 })
  host:tween(host, 1, { x = 20 }, { delay = 1 })
  t:step(45)
  t:equal(host.x, 10)
  t:step(46)
  t:near(host.x, 15)
end)

test("a later tween takes over only its own keys", function(t)
  local host, point = spawnHost(), { x = 0, y = 0, z = 0 }
  host:tween(point, 1, { x = 10, y = 10 })
  host:tween(point, 1, { z = 10 }, { onDone = "finish" })
  t:step(31)
  spawnHost():tween(point, 0.1, { x = -1, z = -1 })
  t:step(60)
  t:equal(point, { x = -1, y = 10, z = -1 })
  t:equal(journal.take(), "")
end)

test("cancelling, or destroying the target or the script, ends it without onDone", function(t)
  local host, doomed, victim = spawnHost(), spawnHost(), spawnHost(Rigidbody2D {})
  local options = { onDone = "finish" }
  local handle = host:tween(host, 1, { x = 10 }, options)
  host:tween(victim, 1, { x = 10 }, options)
  host:tween(victim.gameObject, 1, { rotation = 1 }, { delay = 0.75, onDone = "finish" })
  host:tween(victim:getComponent(Rigidbody2D), 1, { gravityScale = 0 }, options)
  doomed:tween(doomed, 1, { x = 10 }, options)
  t:step(31)
  handle:cancel()
  victim.gameObject:destroy()
  doomed:destroy()
  t:step()
  host:tween(victim.gameObject, 0, { rotation = 1 }, options)
  t:step(120)
  t:equal({ host.x, victim.x, doomed.x, journal.take() }, { 5, 5, 5, "" })
end)

test("wait follows a tween without a gap, and says how it ended", function(t)
  local host, handle = spawnHost(), nil
  host:run(function(self)
    journal.note(("%s %d"):format(wait(self:tween(self, 0.5, { x = 1 })), Time.tick))
    handle = self:tween(self, 10, { x = 2 })
    journal.note(tostring(wait(handle)))
    journal.note(tostring(wait(handle)))
    journal.note(tostring(wait(self:run(function() wait(0.1) end))))
  end)
  t:step(40)
  local dropped = host:run(function() journal.note(wait(handle)) end)
  dropped:cancel()
  handle:cancel()
  t:step(20)
  t:equal(journal.take(), "true 31 false false true")
end)

test("a mistake is an error at the call, and starts nothing", function(t)
  local host = spawnHost(BoxCollider2D {})
  local object = host.gameObject
  for message, arguments in pairs {
    ["a table, an object or a component"] = { 5, 1, {} },
    ["seconds: must be at least 0, got -1"] = { host, -1, { x = 1 } },
    ["'y': cannot go from nil to a number"] = { host, 1, { x = 1, y = 1 } },
    ["'x': cannot go from a number to a colour"] = { host, 1, { x = "#ff0000" } },
    ["'x': expected a number, a vector or a colour, got a boolean"] = { host, 1, { x = true } },
    ["'x': expected a finite number, got NaN"] = { host, 1, { x = 0 / 0 } },
    ["did you mean 'rotation'"] = { object, 1, { rotaton = 1 } },
    ["now is read-only"] = { Time, 1, { now = 1 } },
    ["friction"] = { host:getComponent(BoxCollider2D), 1, { friction = -1 } },
    ["did you mean 'outBack'"] = { host, 1, { x = 1 }, { ease = "outBak" } },
    ["unknown option 'dealy'"] = { host, 1, { x = 1 }, { dealy = 1 } },
    ["unknown method 'finnish'"] = { host, 1, { x = 1 }, { onDone = "finnish" } },
  } do
    t:raises(function() host:tween(table.unpack(arguments)) end, message)
  end
  t:step(10)
  t:equal(host.x, 0)
end)

test("a script may declare tween as a default or a method", function(t)
  local Data, Method = Component { tween = 3 }, Component {}
  function Method:tween() return "mine" end
  local object = Scene.spawn(GameObject { Data { tween = 4 }, Method {} })
  t:equal({ object:getComponent(Data).tween, object:getComponent(Method):tween() }, { 4, "mine" })
end)
