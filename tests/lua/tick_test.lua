local journal = require "fixtures.journal"

test("the phases come in order", function(t)
  local All = journal.class(Component, "awake", "onEnable", "earlyUpdate", "fixedUpdate", "draw", "drawUI")
  local Doomed = journal.class(Component, "onDisable", "onCollisionExit", "onDestroy")
  function All:start()
    journal.note "start"
    self:after(0, function() journal.note "timer" end)
  end
  function All:onCollisionEnter() journal.note "enter" end
  function All:lateUpdate()
    journal.note "late"
    Scene.find("b"):destroy()
  end
  t:load(Scene {
    GameObject { name = "a", BoxCollider2D {}, All {} },
    GameObject { name = "b", position = { 0, 0.9 }, Rigidbody2D {}, BoxCollider2D {}, Doomed {} },
  })
  t:equal(journal.take(), "a.awake a.onEnable")
  t:step()
  t:equal(
    journal.take(),
    "start timer a.earlyUpdate a.fixedUpdate enter late b.onDisable b.onCollisionExit b.onDestroy a.draw a.drawUI"
  )
end)

for _, callback in ipairs { "awake", "start", "earlyUpdate", "fixedUpdate", "lateUpdate", "draw", "drawUI" } do
  test(callback .. " goes to components in creation order, then systems", function(t)
    local Part, Rule = journal.class(Component, callback), journal.class(System, callback)
    t:load(Scene {
      Rule { label = "x" },
      GameObject { name = "a", Part {}, GameObject { name = "b", Part {} } },
      Rule { label = "y" },
      GameObject { name = "c", Part {} },
    })
    t:step()
    t:equal(journal.take():gsub("%." .. callback, ""), "a b c x y")
  end)
end

test("onDestroy goes in creation order too, whichever was destroyed first", function(t)
  local Part, Rule = journal.class(Component, "onDestroy"), journal.class(System, "onDestroy")
  t:load(Scene { Rule { label = "x" }, GameObject { name = "a", Part {} }, GameObject { name = "b", Part {} } })
  Scene.getSystem(Rule):destroy()
  Scene.find("b"):destroy()
  Scene.find("a"):destroy()
  t:step()
  t:equal(journal.take(), "a.onDestroy b.onDestroy x.onDestroy")
end)

test("physics steps after every fixedUpdate, wherever it is listed", function(t)
  local Watcher = System {}
  function Watcher:fixedUpdate() self.before = Scene.find("a").position.x end
  function Watcher:lateUpdate() self.later = Scene.find("a").position.x end
  t:load(Scene { Physics2DSystem {}, Watcher {}, GameObject { name = "a", Rigidbody2D { velocity = { 60, 0 } } } })
  t:step()
  t:equal(Scene.getSystem(Watcher).before, 0)
  t:near(Scene.getSystem(Watcher).later, 1)
end)

test("Time counts ticks from 1 and seconds from 0", function(t)
  local seen, Clock = {}, System {}
  function Clock:fixedUpdate(dt) seen[Time.tick] = { Time.now, Time.dt, dt } end
  t:load(Scene { tickRate = 4, Clock {} })
  t:step(2)
  t:equal(seen, { { 0, 0.25, 0.25 }, { 0.25, 0.25, 0.25 } })
  t:raises(function() Time.now = 1 end, "read-only")
end)

test("pausing stops physics, timers, fixedUpdate and Time.now, and nothing else", function(t)
  local Part = journal.class(Component, "earlyUpdate", "fixedUpdate", "lateUpdate", "draw")
  local object = Scene.spawn(GameObject { name = "a", Rigidbody2D {}, Part {} })
  t:step(2)
  object:getComponent(Part):every(0, function() journal.note "timer" end)
  Time.paused = true
  t:step()
  local position, now, tick = object.position, Time.now, Time.tick
  journal.take()
  t:step()
  t:equal(journal.take(), "a.earlyUpdate a.lateUpdate a.draw")
  t:equal({ object.position, Time.now, Time.tick }, { position, now, tick + 1 })
  Time.paused = false
  t:step()
  t:contains(journal.take(), "timer a.earlyUpdate a.fixedUpdate")
end)

local phases = { "start", "earlyUpdate", "fixedUpdate", "onCollisionEnter", "lateUpdate", "draw", "drawUI" }

local function actOnceIn(t, callback, action, ...)
  local Actor = Component { done = false }
  Actor[callback] = function(self)
    if not self.done then action(self) end
    self.done = true
  end
  t:load(Scene { GameObject { Rigidbody2D {}, BoxCollider2D {}, Actor {} }, GameObject { BoxCollider2D {} }, ... })
end

for _, callback in ipairs(phases) do
  test("what " .. callback .. " spawns wakes at once and updates from the next tick", function(t)
    local Part = journal.class(Component, "awake", "start", "fixedUpdate", "lateUpdate")
    actOnceIn(t, callback, function() Scene.spawn(GameObject { name = "a", Part {} }) end)
    t:step()
    t:equal(journal.take(), "a.awake")
    t:step()
    t:equal(journal.take(), "a.start a.fixedUpdate a.lateUpdate")
  end)

  test("what " .. callback .. " destroys gets nothing more but onDestroy", function(t)
    local Part = journal.class(Component, "onDestroy", table.unpack(phases))
    actOnceIn(t, callback, function(self)
      Scene.find("a"):destroy()
      self.gameObject:destroy()
      journal.take()
    end, GameObject { name = "a", Part {} })
    t:step()
    t:equal(journal.take(), "a.onDestroy")
    t:step()
    t:equal(journal.take(), "")
  end)
end

test("a spawned body joins the same tick's step, and starts before its first event", function(t)
  local Part = journal.class(Component, "start", "onCollisionEnter")
  actOnceIn(t, "fixedUpdate", function() Scene.spawn(GameObject { name = "a", BoxCollider2D {}, Part {} }) end)
  t:step()
  t:equal(journal.take(), "a.start a.onCollisionEnter")
  t:step()
  t:equal(journal.take(), "")
end)

test("onDestroy can spawn and destroy", function(t)
  local Part, Bomb = journal.class(Component, "awake", "onDestroy"), Component {}
  function Bomb:onDestroy()
    Scene.find("a"):destroy()
    Scene.spawn(GameObject { name = "b", Part {} })
  end
  t:load(Scene { GameObject { name = "a", Part {} }, GameObject { name = "bomb", Bomb {} } })
  Scene.find("bomb"):destroy()
  t:step()
  t:equal(journal.take(), "a.awake b.awake a.onDestroy")
end)

test("awake sees the whole scene, and what it destroys never wakes", function(t)
  local Part, First = journal.class(Component, "awake", "onDestroy"), Component {}
  function First:awake() Scene.find("a"):destroy() end
  t:load(Scene { GameObject { First {} }, GameObject { name = "a", Part {} } })
  t:step()
  t:equal(journal.take(), "")
end)

test("enabled and active stop updates, and start waits for the first", function(t)
  local Part = journal.class(Component, "awake", "start", "onEnable", "onDisable", "fixedUpdate")
  local top = Scene.spawn(GameObject { GameObject { name = "a", Part { enabled = false } } })
  local part = top:find("a"):getComponent(Part)
  t:step()
  t:equal(journal.take(), "a.awake")
  part.enabled = true
  part.enabled = true
  t:step()
  t:equal(journal.take(), "a.onEnable a.start a.fixedUpdate")
  top.active = false
  t:step()
  t:equal({ journal.take(), part.enabled }, { "a.onDisable", true })
  top.active = true
  t:step()
  t:equal(journal.take(), "a.onEnable a.fixedUpdate")
end)

test("an error ends one call, and the tick finishes", function(t)
  local Part, Faulty = journal.class(Component, "fixedUpdate", "lateUpdate"), Component {}
  function Faulty:fixedUpdate() error "boom" end
  t:load(Scene { GameObject { Faulty {} }, GameObject { name = "a", Part {} } })
  t:raises(function() t:step() end, "boom")
  t:equal(journal.take(), "a.fixedUpdate a.lateUpdate")
end)

test("a callback may start with a capital", function(t)
  Scene.spawn(GameObject { name = "a", journal.class(Component, "Awake", "FixedUpdate") {} })
  t:step()
  t:equal({ journal.take(), t:warnings() }, { "a.Awake a.FixedUpdate", "" })
end)

local nearMisses =
  { onColisionEnter = "onCollisionEnter", OnCollisionEnter2D = "onCollisionEnter", update = "fixedUpdate" }
for wrong, right in pairs(nearMisses) do
  test(wrong .. " is warned of with the right name", function(t)
    Scene.spawn(GameObject { journal.class(Component, wrong) {} })
    t:contains(t:warnings(), right)
  end)
end
