local Tag = Component { label = "" }

local function names(objects)
  local list = {}
  for i, object in ipairs(objects) do
    list[i] = object.name
  end
  return table.concat(list, " ")
end

local function named(name, ...) return GameObject { name = name, ... } end

test("lists are flattened, false and nil are skipped, and a description is reusable", function(t)
  local plan = GameObject { named "a", false, { nil, { named "b" }, named "c" }, nil, named "d" }
  t:equal(Scene.find "a", nil)
  local first, second = Scene.spawn(plan), Scene.spawn(plan)
  t:equal({ names(first.children), names(second.children) }, { "a b c d", "a b c d" })
  t:that(first:find "a" ~= second:find "a" and first.id < second.id)
end)

test("finding goes by creation order, and gives the same Lua value", function(t)
  t:load(Scene { named "a", named("a", GameObject { name = "b", tag = "x" }), GameObject { name = "c", tag = "x" } })
  local b = Scene.find "a/b"
  t:that(rawequal(b, Scene.find "b") and Scene.find "a" ~= b.parent)
  t:equal({ b:find("../../c").name, b:find("/c").name, b:find "c" }, { "c", "c" })
  t:equal(names(Scene.findAll "x"), "b c")
  b.tag, b.name = nil, "d"
  t:equal({ names(Scene.findAll "x"), Scene.find "d", Scene.find "b" }, { "c", b })
end)

test("components are found on an object, above it and below it", function(t)
  local top = Scene.spawn(named("top", Rigidbody2D {}, Tag {}, named("a", BoxCollider2D {}, CircleCollider2D {})))
  local child = top:find "a"
  local tag = child:addComponent(Tag { label = "added" })
  t:equal(#child:getComponents(Collider2D), 2)
  t:equal(child:getComponent(Rigidbody2D), nil)
  t:that(rawequal(child:getComponentInParent(Rigidbody2D), top:getComponent(Rigidbody2D)))
  t:that(child:getComponentInParent(Tag) == tag and top:getComponentsInChildren(Tag)[2] == tag)
  t:that(Scene.getComponents(Tag)[2] == tag and tag:getComponent(BoxCollider2D):getComponent(Tag) == tag)
  t:that(tag.gameObject == child and tag.enabled and tag.valid)
end)

test("a pose is relative to the parent, mirrored or not", function(t)
  local parent = Scene.spawn(GameObject { position = { 1, 2 }, rotation = math.pi / 2, scale = { -2, 2 } })
  local child = Scene.spawn(GameObject { position = { x = 1, y = 0 } }, parent)
  t:near(child.worldPosition, { 1, 0 })
  t:near(parent:toWorld(1, 0), { 1, 0 })
  t:near(parent:toLocal(vec2(1, 0)), { 1, 0 })
  child.worldPosition = { 1, 6 }
  t:near(child.position, { -2, 0 })
end)

test("reparenting keeps the world pose and size", function(t)
  local parent = Scene.spawn(GameObject { position = { 5, 0 }, rotation = 1, scale = 2 })
  local child = Scene.spawn(GameObject { position = { 1, 1 }, rotation = 0.25 })
  child.parent = parent
  t:near(child.worldPosition, { 1, 1 })
  t:near(child.worldRotation, 0.25)
  t:near(child.scale, { 0.5, 0.5 })
  t:raises(function() parent.parent = child end, "cycle")
  child.parent = nil
  t:near(child.position, { 1, 1 })
end)

test("a dynamic child stays when its parent is moved, and goes when it is teleported", function(t)
  local top = Scene.spawn(GameObject { position = { 100, 0 }, named("parent", named("body", Rigidbody2D {})) })
  local parent, body = top:find "parent", top:find "parent/body"
  parent.position = { 5, 0 }
  t:near(body.worldPosition, { 100, 0 })
  parent:teleport(105, 3)
  t:near(parent.position, { 5, 3 })
  t:near(body.worldPosition, { 100, 3 })
end)

test("send calls every script that has the method", function(t)
  local Health = Component { points = 10 }
  function Health:hurt(amount, times) self.points = self.points - amount * times end
  local object = Scene.spawn(GameObject { Health {}, Tag {}, Health { points = 20 } })
  object:send("hurt", 2, 3)
  object:send "unheard"
  t:equal({ object:getComponents(Health)[1].points, object:getComponents(Health)[2].points }, { 4, 14 })
end)

test("default tables are copied, and described ones are shared", function(t)
  local Bag, shared = Component { items = { { 1 } }, aim = vec2(0, 0), any = false }, {}
  local plan = Bag { any = shared, aim = { 1, 2 } }
  local bags = Scene.spawn(GameObject { plan, plan }):getComponents(Bag)
  bags[1].items[1][1] = 2
  t:equal(bags[2].items, { { 1 } })
  t:that(rawequal(bags[1].any, shared) and rawequal(bags[2].any, shared) and bags[1].aim == vec2(1, 2))
end)

test("references are resolved before awake, for each spawn", function(t)
  local Link = Component { target = false }
  function Link:awake() self.seen = self.target end
  local wheel, player = named "wheel", Scene.spawn(named "player")
  local links = {}
  for i, target in ipairs { wheel, Ref "../wheel", Ref "/player", player, { wheel } } do
    links[i] = Link { target = target }
  end
  local plan = GameObject { named("links", links), wheel }
  for _ = 1, 2 do
    local car = Scene.spawn(plan)
    local live, own = car:getComponentsInChildren(Link), car:find "wheel"
    for i, expected in ipairs { own, own, player, player, { own } } do
      t:equal(live[i].seen, expected)
    end
  end
end)

test("a reference placed twice or never is an error that spawns nothing", function(t)
  local Link, wheel = Component { target = false }, named "wheel"
  t:raises(function() Scene.spawn(named("car", Link { target = wheel }, wheel, wheel)) end, "twice")
  t:raises(function() Scene.spawn(named("car", Link { target = wheel })) end, "never")
  t:raises(function() Scene.spawn(named("car", Link { target = Ref "nowhere" })) end, "nowhere")
  t:equal({ Scene.find "car", #Scene.getComponents(Link) }, { nil, 0 })
  t:step()
end)

test("a prefab is called like its function", function(t)
  local Ball = Prefab(function(name, x) return GameObject { name = name, position = { x, 0 } } end)
  t:equal(Scene.spawn(Ball("a", 3)).position, { 3, 0 })
  t:raises(function()
    Prefab(function() end)()
  end, "Prefab")
end)

for _, active in ipairs { true, false } do
  test("destroy is at once, and reading works until the tick ends; active " .. tostring(active), function(t)
    local top = Scene.spawn(GameObject { active = active, position = { 1, 0 }, named("a", Rigidbody2D {}, Tag {}) })
    local child = top:find "a"
    local rb, tag, id = child:getComponent(Rigidbody2D), child:getComponent(Tag), child.id
    top:destroy()
    t:equal({ top.valid, child.valid, rb.valid, tag.valid, Scene.find "a" }, { false, false, false, false })
    t:equal({ child.worldPosition, rb.mass, rb:getPosition() }, { { 1, 0 }, 1, 1, 0 })
    t:raises(function() child.position = { 0, 0 } end, "destroyed")
    t:raises(function() rb:addForce(1, 0) end, "destroyed")
    t:raises(function() tag.enabled = false end, "destroyed")
    t:raises(function() Scene.spawn(GameObject {}, child) end, "destroyed")
    t:step()
    local heir = Scene.spawn(GameObject { named("heir", Rigidbody2D {}, Tag {}) })
    for _, dead in ipairs { top, child, rb, tag } do
      dead:destroy()
      t:equal(dead.valid, false)
    end
    t:equal({ child.name, child.id, heir:find("heir"):getComponent(Rigidbody2D).valid }, { "a", id, true })
    t:raises(function() return child.position end, "destroyed")
    t:raises(function() return rb:getVelocity() end, "destroyed")
  end)
end

test("Scene.load runs the file at the call, and changes scene when the tick ends", function(t)
  local old, Loader = Scene.spawn(named "old"), Component {}
  function Loader:fixedUpdate() Scene.load "fixtures/level.lua" end
  function Loader:lateUpdate() self.seen = { t:output(), old.valid } end
  local loader = old:addComponent(Loader {})
  t:step()
  t:equal(loader.seen, { "level file ran\n", true })
  t:that(not old.valid and Scene.find "level")
  t:raises(function() Scene.load "missing.lua" end, "missing.lua")
  t:step()
  t:equal({ Time.tick, Time.dt }, { 2, 0.1 })
  t:near(Time.now, 1 / 60)
end)

test("restart makes everything anew, and quit ends the run", function(t)
  local Rules = System { score = 0 }
  t:load(Scene { Rules {}, named "a" })
  local rules, a = Scene.getSystem(Rules), Scene.find "a"
  rules.score, Physics2D.gravity = 5, { 0, 1 }
  Scene.restart()
  t:step()
  t:equal({ rules.valid, a.valid, Scene.getSystem(Rules).score }, { false, false, 0 })
  t:near(Physics2D.gravity, { 0, -9.81 })
  Scene.quit(3)
  t:step()
  t:equal(t:exitCode(), 3)
end)

test("Camera.smoothing is a time constant", function(t)
  local player = named "player"
  t:load(Scene { Camera { follow = player, smoothing = 0.5 }, player })
  t:step()
  Scene.find("player").position = { 1, 0 }
  t:step(30)
  t:near(Camera.position.x, 1 - math.exp(-1))
end)

local spawnedWhileLoading, whyNot = pcall(Scene.spawn, GameObject {})

test("nothing can be spawned while a file is loading", function(t)
  t:equal(spawnedWhileLoading, false)
  t:contains(whyNot, "loading")
end)

test("modules and params outlast a scene", function(t)
  local module = require "fixtures.journal"
  t:load(Scene {}, { level = 2 })
  Scene.restart()
  t:step()
  t:that(rawequal(require "fixtures.journal", module))
  t:equal(Scene.params.level, 2)
end)
