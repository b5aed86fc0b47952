-- An island of over a thousand bodies is solved in pieces, which must not show in how it behaves.
local function fastest(kind)
  local most = 0
  for _, body in ipairs(Scene.getComponents(kind)) do
    most = math.max(most, body.velocity:length())
  end
  return most
end

-- A beam 60 m long carries the boxes. Its motor turns it at 0.1 radians a second, so its ends move at 3 m/s.
local function assertNothingIsFlung(t, kind)
  t:step(150)
  Scene.find("stop"):destroy()
  for _ = 1, 10 do
    t:step()
    t:between(fastest(kind), 0, 10)
  end
  t:between(fastest(kind), 1, 10)
end

test("a strong motor that is released flings nothing that it carries", function(t)
  local boxes = {}
  for i = 0, 1199 do
    boxes[i + 1] = GameObject { position = { i % 60 - 29.5, i // 60 + 1 }, Rigidbody2D {}, BoxCollider2D {} }
  end
  t:load(Scene {
    GameObject {
      Rigidbody2D { mass = 30 },
      BoxCollider2D { size = { 62, 1 } },
      HingeJoint2D { motorSpeed = 0.1, maxMotorTorque = 1e12 },
    },
    GameObject { name = "stop", position = { -30, -1 }, BoxCollider2D {} },
    boxes,
  })
  assertNothingIsFlung(t, Rigidbody2D)
end)

test("the same holds in 3D", function(t)
  local boxes = {}
  for i = 0, 599 do
    boxes[i + 1] = GameObject3D { position = { i % 60 - 29.5, i // 60 + 1, 0 }, Rigidbody3D {}, BoxCollider3D {} }
  end
  t:load(Scene {
    GameObject3D {
      Rigidbody3D { mass = 30 },
      BoxCollider3D { size = { 62, 1, 4 } },
      HingeJoint3D { axis = { 0, 0, 1 }, motorSpeed = 0.1, maxMotorTorque = 1e12 },
    },
    GameObject3D { name = "stop", position = { -30, -1, 0 }, BoxCollider3D {} },
    boxes,
  })
  assertNothingIsFlung(t, Rigidbody3D)
end)

test("a light plank under 2,400 boxes comes to rest on the ground", function(t)
  local boxes = {}
  for i = 0, 2399 do
    boxes[i + 1] = GameObject { position = { i % 120 - 59.5, i // 120 + 1 }, Rigidbody2D {}, BoxCollider2D {} }
  end
  t:load(Scene {
    Physics2DSystem { sleep = false },
    GameObject { Rigidbody2D { mass = 10 }, BoxCollider2D { size = { 122, 1 } } },
    GameObject { position = { 0, -1 }, BoxCollider2D { size = { 200, 1 } } },
    boxes,
  })
  t:step(180)
  t:between(fastest(Rigidbody2D), 0, 0.05)
end)
