local function watch(t, read)
  local seen, Watcher = {}, System {}
  function Watcher.fixedUpdate() seen[#seen + 1] = read() end
  t:load(Scene { Camera { position = { 10, 20 }, height = 7.2 }, Watcher {} })
  return seen
end

local function space()
  return (Input.pressed "space" and "P" or "")
    .. (Input.held "space" and "H" or "")
    .. (Input.released "space" and "R" or "")
end

test("a tap is seen by exactly one tick", function(t)
  local seen = watch(t, space)
  t:press "space"
  t:step(2)
  t:equal(seen, { "PHR", "" })
end)

test("a held key is pressed once and released once", function(t)
  local seen = watch(t, space)
  t:hold "space"
  t:step(2)
  t:release "space"
  t:step(2)
  t:equal(seen, { "PH", "H", "R", "" })
end)

test("several names mean any of them, and an axis cancels out", function(t)
  local seen = watch(t, function() return { Input.held("mouse1", "d"), Input.axis("a", "d") } end)
  for _, key in ipairs { "a", "d" } do
    t:hold(key)
    t:step()
  end
  t:release "a"
  t:step()
  t:equal(seen, { { false, -1 }, { true, 0 }, { true, 1 } })
end)

test("the mouse and the pointer agree through the camera", function(t)
  local seen = watch(t, function() return { Input.mouse, Input.pointer } end)
  t:moveMouse(11, 21)
  t:step()
  t:movePointer(0, 0)
  t:step()
  t:equal(seen[1][1], { 11, 21 })
  t:near(seen[1][2], { 740, 260 })
  t:near(seen[2][1], { 3.6, 23.6 })
end)

test("mistakes name their cause", function(t)
  t:raises(function() Input.held("a", "spcae") end, "unknown key 'spcae' (did you mean 'space'?)")
  t:raises(function() Input.pressed "esc" end, "'escape'")
  t:raises(function() Input.held() end, "Input.held: expected a string, got nil")
  t:raises(function() Input.axis "a" end, "Input.axis")
  t:raises(function() return Input.mose end, "did you mean 'mouse'")
  t:raises(function() Input.mouse = vec2(0, 0) end, "read-only")
end)

test("a gamepad's buttons are like keys, and its axes stay where they are put", function(t)
  local seen = watch(t, function() return { Input.pressed "pad.a", Input.value "pad.lefty" } end)
  t:step()
  t:press "pad.a"
  t:moveAxis("pad.lefty", -0.25)
  t:step(2)
  t:moveAxis("pad.lefty", 1 / 3)
  t:step()
  t:equal(seen, { { false, 0 }, { true, -0.25 }, { false, -0.25 }, { false, 0.333 } })
end)

test("a trigger is an axis and a button, whichever way it is set", function(t)
  local seen = watch(t, function() return { Input.held "pad.lefttrigger", Input.value "pad.lefttrigger" } end)
  for _, pull in ipairs { 0.75, 0.25 } do
    t:moveAxis("pad.lefttrigger", pull)
    t:step()
  end
  t:hold "pad.lefttrigger"
  t:step()
  t:release "pad.lefttrigger"
  t:step()
  t:equal(seen, { { true, 0.75 }, { false, 0.25 }, { true, 1 }, { false, 0 } })
end)

test("mistakes with axes name their cause", function(t)
  t:raises(function() Input.value "pad.leftz" end, "unknown axis 'pad.leftz'")
  t:raises(function() Input.held "pad.leftx" end, "Input.value")
  t:raises(function() t:moveAxis("pad.leftx", 2) end, "t:moveAxis")
  t:raises(function() t:moveAxis("pad.lefttrigger", -1) end, "t:moveAxis")
end)
