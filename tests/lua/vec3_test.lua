local X, Y, Z = vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)

local function anyVector() return vec3(math.random(), math.random(), math.random()) * 4 - { 2, 2, 2 } end
local function anyRotation() return quat.angleAxis(math.random() * 20 - 10, anyVector()) end

test("a vec3 has the arithmetic of a vec2", function(t)
  local v = vec3(1, 2, 2)
  t:equal({ v:unpack() }, { v.x, v.y, v.z })
  t:equal(v + { 1, 1, 1 } - { x = 0, y = 1, z = 0 }, vec3(2, 2, 3))
  t:equal({ -v, 2 * v, v * v, v / 2, 2 / v }, { { -1, -2, -2 }, { 2, 4, 4 }, { 1, 4, 4 }, { 0.5, 1, 1 }, { 2, 1, 1 } })
  t:equal({ v:length(), v:dot(1, 1, 1), v:distance(Y * 2 + X) }, { 3, 5, 2 })
  t:equal({ X:cross(Y), Y:cross(Z), v:lerp(v * 3, 0.5) }, { Z, X, v * 2 })
  t:near({ v:normalized(), (v * 1e300):normalized(), (v * 1e-300):normalized() }, { v / 3, v / 3, v / 3 }, 1e-15)
  t:equal((v * 0):normalized(), { 0, 0, 0 })
  t:equal("at " .. v, "at vec3(1, 2, 2)")
  t:that(v ~= vec3(1, 2, 3) and vec3(1, 2, 0) ~= vec2(1, 2))
end)

test("rotations are right-handed, and Euler angles are roll, pitch and then yaw", function(t)
  local quarter = math.pi / 2
  t:near(quat.angleAxis(quarter, { 0, 0, 5 }) * X, Y, 1e-15)
  t:near(quat.euler(0, quarter, 0) * -Z, -X, 1e-15)
  t:near(quat.euler(quarter, 0, 0) * { 0, 0, -1 }, Y, 1e-15)
  local stepwise = quat.angleAxis(2, Y) * quat.angleAxis(1, X) * quat.angleAxis(3, Z)
  t:near(quat.euler(1, 2, 3), stepwise, 1e-15)
  t:near(stepwise:toEuler(), { 1, 2, 3 }, 1e-14)
  t:equal(quat { 1, 2, 3 }, quat.euler(1, 2, 3))
  t:that(quat(0, 0, 0, -7) == quat.identity)
  t:equal(tostring(quat.identity), "quat(0, 0, 0, 1)")
end)

test("random rotations compose, invert, interpolate and convert", function(t)
  for _ = 1, 500 do
    local a, b, v, share = anyRotation(), anyRotation(), anyVector(), math.random()
    t:near((a * b) * v, a * (b * v), 1e-13)
    t:near(a:inverse() * (a * v), v, 1e-13)
    t:near((a * v):length(), v:length(), 1e-13)
    local between, whole = a:slerp(b, share), a:angleTo(b)
    t:between(whole, 0, math.pi)
    t:near({ a:angleTo(between), between:angleTo(b) }, { share * whole, (1 - share) * whole }, 1e-13)
    t:equal({ a:slerp(b, 0), a:slerp(b, 1), quat(a:unpack()) }, { a, b, a })
    t:near(quat.euler(a:toEuler()), a, 1e-13)
    local upright = quat.euler(math.pi / 2 - 10 ^ -math.random(17), v.y, v.z)
    t:near(quat.euler(upright:toEuler()), upright, 1e-8)
  end
end)

test("lookAt faces any direction, and stays upright if it can", function(t)
  for _ = 1, 500 do
    local direction, up = anyVector(), anyVector()
    local rotation = quat.lookAt(direction, up)
    t:near(rotation * -Z, direction:normalized(), 1e-13)
    t:near((rotation * X):dot(up), 0, 1e-13)
    t:that((rotation * Y):dot(up) > 0)
  end
  t:equal(quat.lookAt(-Z), quat.identity)
  for _, axis in ipairs { X, -X, Y, -Y, Z, -Z } do
    t:near({ quat.lookAt(axis) * -Z, quat.lookAt(axis, axis) * -Z }, { axis, axis }, 1e-15)
  end
end)

test("a million products do not drift from length 1", function(t)
  local rotation, step = quat.identity, quat.angleAxis(0.001, { 1, 2, 3 })
  for _ = 1, 1000000 do
    rotation = rotation * step
  end
  t:near((rotation * X):length(), 1, 1e-14)
  t:near(rotation, quat.angleAxis(1000, { 1, 2, 3 }), 1e-9)
end)

test("mistakes are named", function(t)
  t:raises(function() return vec3(1, 2) end, "vec3: expected a")
  t:raises(function() return vec3(1, 2, 3, 4) end, "x, y and z alone")
  t:raises(function() return vec3(1, 0 / 0, 3) end, "NaN")
  t:raises(function() return X + vec2(1, 2) end, "got a vec2")
  t:raises(function() return vec2(X) end, "got a vec3")
  t:raises(function() return X * 1e308 * 10 end, "x is infinity")
  t:raises(function() return X / Y end, "division by zero")
  t:raises(function() return X.w end, "unknown field 'w'")
  t:raises(function() X.z = 5 end, "assign a whole new one: vec3(1, 0, 5)")
  t:raises(function() return X.length() end, "call it on a vec3 with ':'")
  t:raises(function() return X * quat.identity end, "put the rotation first")
  t:raises(function() return quat.identity * 2 end, "a quat or a vec3")
  t:raises(function() return quat(0, 0, 0, 0) end, "four zeros")
  t:raises(function() return quat(1, 2, 3) end, "use quat.euler")
  t:raises(function() return quat.angleAxis(1, { 0, 0, 0 }) end, "axis: it cannot be zero")
  t:raises(function() return quat.lookat end, "did you mean 'lookAt'")
end)

test("a script's fields take their types from their defaults, and can be tweened", function(t)
  local Turret = Component { place = vec3(0, 0, 0), aim = quat.identity }
  t:raises(function() return Turret { place = { 1, 2 } } end, "vec3(1, 2, 3)")
  local turret = Scene.spawn(GameObject { Turret { place = { 2, 0, 0 }, aim = { 0, 3, 0 } } }):getComponent(Turret)
  t:that(turret.place == X * 2 and turret.aim == quat.euler(0, 3, 0))
  t:step()
  turret:tween(turret, 1, { place = { 2, 4, 6 }, aim = { 0, -3, 0 } }, { ease = "linear" })
  t:step(30)
  t:near(turret.place, { 2, 2, 3 }, 1e-9)
  t:near(turret.aim, quat.euler(0, math.pi, 0), 1e-9)
  t:step(31)
  t:that(turret.place == vec3(2, 4, 6) and turret.aim == quat.euler(0, -3, 0))
  t:raises(function() turret:tween(turret, 1, { place = quat.identity }) end, "cannot go from a vec3 to a rotation")
end)

test("they come back from a save bit for bit", function(t)
  local saved = {}
  for i = 1, 200 do
    saved[i] = { place = anyVector(), aim = anyRotation() * anyRotation() }
  end
  Files.save("things.sav", saved)
  for i, loaded in ipairs(Files.load "things.sav") do
    t:that(loaded.place == saved[i].place and loaded.aim == saved[i].aim)
  end
end)
