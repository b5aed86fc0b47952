local stage = require "fixtures.menus"

test("a click chooses a button once, by mouse or finger, while paused or slowed", function(t)
  local chosen, button = stage.buttons()
  stage.show(t, function()
    button "Play"
    button "Quit"
  end)
  Time.paused = true
  t:click "Quit"
  Time.paused, Time.scale = false, 0
  t:touch(stage.find(t, "Play").position)
  t:lift()
  t:step(3)
  t:equal(chosen, { "Quit", "Play" })
end)

test("a click needs its press and its release on the same button", function(t)
  local chosen, button = stage.buttons()
  stage.show(t, function()
    button "A"
    button "B"
  end)
  local a, b, outside = stage.find(t, "A").position, stage.find(t, "B").position, vec2(5, 5)
  for _, path in ipairs { { a, b }, { a, outside }, { outside, a }, { b, outside, b } } do
    for _, point in ipairs(path) do
      t:movePointer(point)
      t:hold "mouse1"
      t:step()
    end
    t:release "mouse1"
    t:step()
  end
  t:equal(chosen, { "B" })
end)

test("the press that opens a menu chooses nothing in it", function(t)
  for _, key in ipairs { "mouse1", "enter", "pad.a" } do
    local chosen, button = stage.buttons()
    local isOpen = false
    t:movePointer(640, 360)
    stage.show(t, function()
      if isOpen then button "Quit" end
    end, function() isOpen = isOpen or Input.pressed(key) end)
    t:hold(key)
    t:step(40)
    t:release(key)
    t:step(2)
    t:equal(chosen, {}, key)
    stage.tap(t, key)
    t:equal(chosen, { "Quit" }, key)
  end
end)

test("the pointer is the UI's over it and in its presses, but not in the game's drag", function(t)
  local seen
  stage.show(t, function()
    UI.panel(function() UI.label "Panel" end)
  end, function() seen = UI.hasPointer end)
  local function at(x, y, change)
    t:movePointer(x, y)
    if change then t[change](t, "mouse1") end
    t:step()
    return seen
  end
  t:equal(
    { at(5, 5), at(640, 360, "hold"), at(5, 5), at(5, 5, "release"), at(5, 5) },
    { false, true, true, true, false }
  )
  t:equal({ at(5, 5, "hold"), at(640, 360), at(640, 360, "release"), at(640, 360) }, { false, false, false, true })
  t:load(Scene {})
  t:step(2)
  t:equal({ UI.hasPointer, UI.hasKeys }, { false, false })
end)

test("controls that are disabled, covered or behind a modal panel ignore clicks", function(t)
  local chosen, button = stage.buttons()
  local asking = false
  stage.show(t, function()
    if asking then UI.panel({ modal = true, anchor = "top" }, function() button "Yes" end) end
    UI.column({ disabled = true }, function() button "Locked" end)
    button "Open"
    button("Covered", { position = { 200, 600 } })
    UI.panel({ position = { 200, 600 }, width = 300, height = 100 }, function() end)
  end)
  for _, label in ipairs { "Locked", "Covered", "Open" } do
    t:click(label)
  end
  asking = true
  t:click "Yes"
  t:click "Open"
  t:equal(chosen, { "Open", "Yes" })
  t:that(UI.hasPointer and stage.find(t, "Open").disabled and stage.focused(t) == "Yes")
end)

test("buttons with one label are told apart, and t:click lists what it finds", function(t)
  local bought
  stage.show(t, function()
    for item = 1, 3 do
      if UI.button "Buy" then bought = item end
    end
  end)
  t:click("Buy", 2)
  t:equal(bought, 2)
  t:raises(function() t:click "Sell" end, 'there is no control "Sell"; the screen has "Buy", "Buy", "Buy"')
  t:raises(function() t:slide("Buy", 1) end, 'there is no slider "Buy"; the screen has none')
end)

test("a slider follows a drag beyond its ends, in short decimals or in steps", function(t)
  local volume, players, changes = 0.5, 1, 0
  stage.show(t, function()
    local changed
    volume, changed = UI.slider("Volume", volume)
    changes = changes + (changed and 1 or 0)
    players = UI.slider("Players", players, 1, 4, { step = 1 })
  end)
  t:slide("Volume", 0.37)
  t:equal({ volume, changes }, { 0.37, 1 })
  t:hold "mouse1"
  t:step()
  t:movePointer(1280, 0)
  t:step()
  t:release "mouse1"
  t:step()
  t:equal(volume, 1)
  t:slide("Players", 2.8)
  t:equal({ players, math.type(players), volume }, { 3, "integer", 1 })
end)

test("a slider whose label shows its value stays in hand", function(t)
  local volume = 0
  stage.show(t, function() volume = UI.slider("Volume " .. volume, volume, 0, 10, { step = 1 }) end)
  t:movePointer(700, 360)
  t:hold "mouse1"
  t:step(3)
  t:between(volume, 1, 9)
  t:movePointer(1280, 360)
  t:step(3)
  t:equal(volume, 10)
end)

test("a toggle switches, with the theme's sound", function(t)
  local on
  UI.theme.clickSound = "fixtures/tone.wav"
  stage.show(t, function() on = UI.toggle("Hints", on) end)
  t:equal(on, false)
  t:click "Hints"
  t:equal({ on, t:sounds() }, { true, { "fixtures/tone.wav" } })
  stage.tap(t, "space")
  t:equal(on, false)
end)
