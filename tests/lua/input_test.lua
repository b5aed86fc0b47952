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
