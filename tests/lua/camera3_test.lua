local function floor(side)
  local size = { side, 1, side }
  return GameObject3D { position = { 0, -0.5, 0 }, BoxCollider3D { size = size } }
end

local function drifter(...)
  return GameObject3D {
    name = "ball",
    Rigidbody3D { velocity = { 6, 0, 0 }, gravityScale = 0 },
    SphereCollider3D {},
    ...,
  }
end

local function distance() return (Camera3D.position - Camera3D.target):length() end

test("the edges of the screen are half the field of view from its centre", function(t)
  t:load(Scene { Camera3D { position = { 0, 0, 10 }, target = { 0, 0, 0 }, fieldOfView = math.pi / 2 } })
  t:near(Camera3D.toScreen(0, 0, 0), { 640, 360 })
  t:near(Camera3D.toScreen(0, 10, 0), { 640, 0 })
  t:near(Camera3D.toScreen(5, 0, 5), { 1000, 360 })
  t:near(Camera3D.forward, { 0, 0, -1 })
  t:near(Camera3D.right, { 1, 0, 0 })
  local point, depth = Camera3D.toScreen(0, 0, 12)
  t:equal(point, nil)
  t:near(depth, -2)
end)

test("a ray passes through the point that it was made from", function(t)
  t:load(Scene { Camera3D {} })
  local function anywhere() return vec3(math.random(-50, 50), math.random(-50, 50), math.random(-50, 50)) end
  for _ = 1, 100 do
    Camera3D.position, Camera3D.target, Camera3D.fieldOfView = anywhere(), anywhere(), 0.1 + 2 * math.random()
    local point = vec2(math.random(0, 1280), math.random(0, 720))
    local origin, direction = Camera3D.ray(point)
    t:near(direction:length(), 1)
    t:near(Camera3D.toScreen(origin + direction * 7), point)
  end
end)

test("the ray under the mouse hits what is there, even looking straight down", function(t)
  t:load(Scene { Camera3D { position = { 0, 20, 0 }, target = { 0, 0, 0 } }, floor(20) })
  t:movePointer((Camera3D.toScreen(3, 0, -2)))
  t:step()
  local origin, direction = Camera3D.ray()
  t:near(Physics3D.raycast(origin, direction, 100).point, { 3, 0, -2 })
end)

test("it follows an object", function(t)
  local ball = drifter()
  t:load(Scene { Camera3D { follow = ball, offset = { 0, 2, 5 } }, ball })
  t:step(30)
  t:near(Camera3D.target, { 3, 0, 0 })
  t:near(Camera3D.position, { 3, 2, 5 })
end)

test("it also follows a move made in lateUpdate, and is smoothed only once", function(t)
  local Jumper = Component {}
  function Jumper:lateUpdate() self.gameObject.position = { Time.tick > 1 and 10 or 0, 0, 0 } end
  local jumper = GameObject3D { Jumper {} }
  t:load(Scene { Camera3D { follow = jumper, smoothing = 0.5 }, jumper })
  t:step(31)
  t:near(Camera3D.target.x, 10 * (1 - math.exp(-1)))
end)

test("with no offset it looks where its object faces", function(t)
  local head = GameObject3D { position = { 1, 2, 3 }, rotation = { 0, math.pi / 2, 0 } }
  t:load(Scene { Camera3D { follow = head, offset = { 0, 0, 0 } }, head })
  t:step()
  t:near(Camera3D.position, { 1, 2, 3 })
  t:near(Camera3D.forward, { -1, 0, 0 })
end)

test("an automatic view holds every collider, at any size and place", function(t)
  for _ = 1, 30 do
    local scale, balls, centers = 10 ^ math.random(-1, 3), {}, {}
    for i = 1, 5 do
      centers[i] = (vec3(math.random(), math.random(), math.random()) + vec3(5, -3, 2)) * scale
      balls[i] = GameObject3D { position = centers[i], SphereCollider3D { radius = scale / 20 } }
    end
    t:load(Scene { balls })
    for _, center in ipairs(centers) do
      local point = Camera3D.toScreen(center)
      t:between(point.x, 0, 1280)
      t:between(point.y, 0, 720)
    end
  end
end)

test("a very wide floor does not push an automatic view away", function(t)
  t:load(Scene { floor(100), drifter() })
  local near = distance()
  t:load(Scene { drifter(), floor(5000) })
  t:near(distance(), near)
  t:between(near, 5, 50)
end)

test("the mouse orbits and zooms an automatic view, but not over the poles", function(t)
  t:load(Scene { floor(10) })
  t:movePointer(600, 300)
  t:step()
  local position, target, before = Camera3D.position, Camera3D.target, distance()
  t:movePointer(700, 300)
  t:step()
  t:equal(Camera3D.position, position, "with no button")
  t:hold "mouse1"
  t:step()
  t:movePointer(800, 300)
  t:step()
  t:near(Camera3D.position, target + quat.angleAxis(-0.6, { 0, 1, 0 }) * (position - target))
  t:movePointer(800, 5000)
  t:scroll(2)
  t:step()
  t:near(Camera3D.forward.y, -math.sin(1.55))
  t:near(Camera3D.target, target)
  t:near(distance(), before / 1.15 ^ 2)
end)

test("the mouse leaves a placed camera alone, until its position is nil again", function(t)
  t:load(Scene { floor(10) })
  local automatic = Camera3D.position
  Camera3D.position = { 1, 2, 3 }
  t:scroll(3)
  t:step()
  t:equal(Camera3D.position, vec3(1, 2, 3))
  Camera3D.position = nil
  t:near(Camera3D.position, automatic)
end)

test("mouseDelta is how far the mouse moved since the last tick", function(t)
  local Watcher = System {}
  function Watcher:fixedUpdate() print(Input.mouseDelta.x, Input.mouseDelta.y) end
  t:load(Scene { Watcher {} })
  t:movePointer(100, 50)
  t:movePointer(30, 70)
  t:step(2)
  t:equal(t:output(), "30.0\t70.0\n0.0\t0.0\n")
end)

test("mistakes are named", function(t)
  t:load(Scene { GameObject { name = "flat" } })
  t:raises(function() Camera3D { fieldOfView = 60 } end, "fieldOfView")
  t:raises(function() Camera3D.up = { 0, 0, 0 } end, "must not be zero")
  t:raises(function() Camera3D.follow = Scene.find "flat" end, "GameObject3D")
  t:raises(function() Camera3D.toScreen(1, 2) end, "Camera3D.toScreen")
  t:raises(function() Light3D { type = "lamp" } end, "lamp")
  t:raises(function() Light3D { direction = { 0, 0, 0 } } end, "must not be zero")
  t:raises(function() MeshRenderer { mesh = "gone.glb" } end, "cannot load the model")
  t:raises(function() GameObject { Light3D {} } end, "GameObject3D")
end)
