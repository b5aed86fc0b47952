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

test("each player's pad is its own, and 'pad' is any of them", function(t)
  local seen = watch(t, function() return { Input.held "pad1.a", Input.held "pad2.a", Input.held "pad.a" } end)
  t:hold "pad2.a"
  t:step()
  t:hold "pad1.a"
  t:release "pad2.a"
  t:step()
  t:release "pad1.a"
  t:step()
  t:press "pad.a"
  t:step()
  t:equal(seen, { { false, true, true }, { true, false, true }, { false, false, false }, { false, false, true } })
end)

test("any pad's axis is the one that is pushed furthest", function(t)
  t:moveAxis("pad1.leftx", 0.5)
  t:moveAxis("pad4.leftx", -0.75)
  t:moveAxis("pad3.righttrigger", 0.6)
  t:step()
  t:equal({ Input.value "pad1.leftx", Input.value "pad2.leftx", Input.value "pad.leftx" }, { 0.5, 0, -0.75 })
  t:that(Input.pressed "pad3.righttrigger" and Input.pressed "pad.righttrigger")
  t:raises(function() Input.held "pad2.leftx" end, "Input.value")
  t:raises(function() Input.held "pad5.a" end, "unknown key 'pad5.a'")
end)

test("unplugging a pad releases it, and leaves the others", function(t)
  local function connected() return { Input.connected "pad", Input.connected(1), Input.connected "pad2" } end
  t:equal(connected(), { false, false, false })
  t:plug(1)
  t:hold "pad2.x"
  t:moveAxis("pad2.lefty", 1)
  t:step()
  t:equal(connected(), { true, true, true })
  t:unplug "pad2"
  t:step()
  t:equal(connected(), { true, true, false })
  t:that(Input.released "pad2.x" and Input.released "pad.x" and Input.value "pad.lefty" == 0)
  t:unplug(1)
  t:step()
  t:equal(connected(), { false, false, false })
end)

test("a rumble's strength is clamped, and a mistake shakes nothing", function(t)
  Input.rumble(2, 1.5, 0.25)
  Input.rumble("pad", -1, 0)
  t:raises(function() Input.rumble(5, 1, 1) end, "Input.rumble's pad")
  t:raises(function() Input.rumble("pda1", 1, 1) end, "did you mean 'pad1'")
  t:raises(function() Input.rumble(1, 0 / 0, 1) end, "Input.rumble's strength")
  t:raises(function() Input.rumble(1, 1, -1) end, "Input.rumble's seconds")
  t:equal(t:rumbles(), { { pad = "pad2", strength = 1, seconds = 0.25 }, { pad = "pad", strength = 0, seconds = 0 } })
  t:equal(t:rumbles(), {})
end)

test("the wheel and text are seen by exactly one tick", function(t)
  local seen = watch(t, function() return { Input.wheel, Input.text } end)
  t:scroll(2)
  t:scroll(-3)
  t:type "Жук "
  t:type "a\tb\1\xff"
  t:raises(function() t:type(("x"):rep(250)) end, "at most 255 bytes")
  t:step(2)
  t:equal(seen, { { -1, "Жук a b" }, { 0, "" } })
end)

test("fingers are listed from landing to lifting, and the first is the mouse", function(t)
  local seen = watch(t, function()
    local line = Input.held "mouse1" and ("mouse %d"):format(Input.pointer.x) or "no mouse"
    for _, touch in ipairs(Input.touches) do
      local changes = (touch.pressed and "P" or "") .. (touch.released and "R" or "")
      line = ("%s, %d at %d%s"):format(line, touch.id, touch.pointer.x, changes)
    end
    return line
  end)
  t:touch(740, 260)
  t:step()
  t:near(Input.touches[1].position, { 11, 21 })
  t:touch({ 20, 0 }, 7)
  t:touch(30, 0)
  t:step()
  t:lift()
  t:step(2)
  t:equal(
    seen,
    { "mouse 740, 1 at 740P", "mouse 30, 1 at 30, 7 at 20P", "no mouse, 1 at 30R, 7 at 20", "no mouse, 7 at 20" }
  )
  t:raises(function() t:lift(3) end, "finger 3 is not down")
end)

test("the pointer and fingers reach the world through a turned camera", function(t)
  t:load(Scene { Camera { height = 7.2, rotation = math.pi / 2 } })
  t:step()
  t:touch(740, 360)
  t:step()
  t:near(Input.mouse, { 0, 1 })
  t:near(Input.touches[1].position, { 0, 1 })
end)
