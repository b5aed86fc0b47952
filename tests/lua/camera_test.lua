local function followed(camera, ...)
  local ball = GameObject { name = "ball", Rigidbody2D { velocity = { 6, 0 }, gravityScale = 0 }, ... }
  camera.follow = ball
  return Scene { Camera(camera), ball }
end

local function viewOf(name) return Scene.find(name):getComponent(View) end

test("lateUpdate sees the camera where this tick puts it", function(t)
  local Watcher = Component {}
  function Watcher:lateUpdate() self.lag = self.gameObject.position.x - Camera.position.x end
  t:load(followed({}, Watcher {}))
  t:step(30)
  t:near(Camera.position, { 3, 0 })
  t:equal(Scene.find("ball"):getComponent(Watcher).lag, 0)
end)

test("the camera also follows a move made in lateUpdate, and is smoothed only once", function(t)
  local Jumper = Component {}
  function Jumper:lateUpdate() self.gameObject.position = { Time.tick > 1 and 10 or 0, 0 } end
  local ball = GameObject { Jumper {} }
  t:load(Scene { Camera { follow = ball, smoothing = 0.5 }, ball })
  t:step(31)
  t:near(Camera.position.x, 10 * (1 - math.exp(-1)))
end)

test("toScreen turns with the camera, and toWorld undoes it", function(t)
  t:load(Scene { Camera { position = { 5, 1 }, height = 10, rotation = math.pi / 2 } })
  t:near(Camera.toScreen(5, 1), { 640, 360 })
  t:near(Camera.toScreen(5, 2), { 712, 360 })
  for _ = 1, 100 do
    Camera.rotation, Camera.height = 20 * math.random(), 0.1 + 100 * math.random()
    local point = vec2(math.random(-99, 99), math.random(-99, 99))
    t:near(Camera.toWorld(Camera.toScreen(point)), point)
  end
end)

test("a shake changes nothing that a script can read", function(t)
  local function play(strength)
    t:load(followed { smoothing = 0.1 })
    math.randomseed(1)
    Camera.shake(strength, 1)
    t:movePointer(100, 100)
    t:step(20)
    return { Camera.position, Camera.toScreen(1, 1), Input.mouse, math.random() }
  end
  t:equal(play(3), play(0))
end)

test("bounds hold the corners of a turned view", function(t)
  t:load(followed { height = 9, rotation = 0.5, bounds = { min = { -20, -20 }, max = { 20, 20 } } })
  t:step(300)
  t:near(math.max(Camera.toWorld(1280, 0).x, Camera.toWorld(1280, 720).x), 20)
end)

test("a View follows its own object until it is given a position", function(t)
  t:load(followed({}, View { viewport = { 0.5, 0, 0.5, 0.5 }, height = 5 }))
  t:step(30)
  local view = viewOf "ball"
  t:near(view:toScreen(3, 1), { 960, 108 })
  view.position = { 0, 0 }
  t:step(30)
  t:near(view:toWorld(960, 180), { 0, 0 })
end)

test("the mouse is in the world of the topmost view under it", function(t)
  t:load(Scene {
    Camera { height = 10 },
    GameObject { position = { 100, 0 }, View { viewport = { 0.5, 0, 0.5, 1 } } },
    GameObject { name = "map", position = { 0, 200 }, View { viewport = { 0.75, 0, 0.25, 0.25 } } },
  })
  for _, case in ipairs { { 568, 360, { -1, 0 } }, { 960, 360, { 100, 0 } }, { 1120, 90, { 0, 200 } } } do
    t:step()
    t:movePointer(case[1], case[2])
    t:step()
    t:near(Input.mouse, case[3])
  end
end)

test("a seventeenth view is refused, and a destroyed one makes room", function(t)
  local last
  for _ = 1, 16 do
    last = Scene.spawn(GameObject { View {} })
  end
  t:raises(function() Scene.spawn(GameObject { View {} }) end, "at most 16 views")
  last:destroy()
  t:step()
  t:that(Scene.spawn(GameObject { View {} }):getComponent(View))
end)

test("the window's settings outlast a scene, and shape the screen", function(t)
  local Reader = System {}
  function Reader:drawUI(g) print(g.width, g.height) end
  t:load(Scene { Window { title = "Game", aspect = 1 } })
  t:load(Scene { Window { fullscreen = true }, Reader {} })
  t:equal({ Window.title, Window.fullscreen }, { "Game", true })
  t:step()
  Window.resolution = { 320, 160 }
  t:step()
  t:equal((t:output():gsub("%.0", "")), "720\t720\n1440\t720\n")
end)
