local stage = require "fixtures.menus"

local function showGrid(t)
  local chosen, button = stage.buttons()
  stage.show(t, function()
    for _, row in ipairs { "abc", "def" } do
      UI.row(function()
        for label in row:gmatch "." do
          button(label, { disabled = label == "e" })
        end
      end)
    end
    button "back"
  end)
  return chosen
end

test("arrows go to the nearest control, pass disabled ones and wrap around", function(t)
  local chosen = showGrid(t)
  t:equal(stage.tap(t, "down", "right", "up", "left", "left", "left", "up", "down"), "d f c b a c back b")
  stage.tap(t, "enter", "pad2.dpright", "pad2.a")
  t:equal(chosen, { "b", "c" })
end)

test("Tab goes in order, and backwards with Shift", function(t)
  showGrid(t)
  t:equal(stage.tap(t, "tab", "tab", "tab", "tab", "tab", "tab"), "b c d f back a")
  t:hold "lshift"
  t:equal(stage.tap(t, "tab", "tab"), "back f")
end)

test("a stick moves the focus once, and then repeats in real time", function(t)
  stage.show(t, function()
    for number = 1, 9 do
      UI.button(number)
    end
  end)
  Time.scale = 0.1
  t:moveAxis("pad.lefty", -0.6)
  t:step(10)
  t:moveAxis("pad.lefty", -0.45)
  t:step()
  t:moveAxis("pad.lefty", -0.6)
  t:step(10)
  t:equal(stage.focused(t), "2")
  t:step(14)
  t:equal(stage.focused(t), "4")
  t:moveAxis("pad.lefty", 0)
  t:step(30)
  t:equal(stage.focused(t), "4")
end)

test("what is held when a menu appears does not move its focus", function(t)
  t:hold "down"
  t:moveAxis("pad.lefty", -1)
  t:step()
  showGrid(t)
  t:step(60)
  t:equal(stage.focused(t), "a")
end)

test("the focus starts where it is asked to, and comes back from a submenu", function(t)
  local inOptions = false
  stage.show(t, function()
    if inOptions then
      UI.toggle("Hints", true)
      inOptions = not UI.button("Back", { focus = true })
    else
      UI.button "Play"
      inOptions = UI.button "Options"
    end
  end)
  t:equal(stage.tap(t, "down", "enter", "x", "enter", "x"), "Options Options Back Back Options")
end)

test("the focus stays on a button whose label changes, and follows an id", function(t)
  local presses, items = 0, { "x", "y" }
  stage.show(t, function()
    for _, item in ipairs(items) do
      UI.button("Drop", { id = item })
    end
    if UI.button("Pressed " .. presses) then presses = presses + 1 end
  end)
  t:equal(stage.tap(t, "up", "enter", "x", "up"), "Pressed 0 Pressed 0 Pressed 1 Drop")
  table.insert(items, 1, "w")
  t:step()
  t:that(t:widgets()[3].focused)
end)

test("keys do not reach a corner, unless it asks for them", function(t)
  local chosen, button = stage.buttons()
  local focusable
  stage.show(t, function()
    UI.row({ anchor = "topRight", focusable = focusable }, function() button "Pause" end)
  end)
  t:click "Pause"
  stage.tap(t, "down", "space")
  t:equal({ #chosen, UI.hasKeys }, { 1, false })
  focusable = true
  stage.tap(t, "x", "space")
  t:equal({ #chosen, UI.hasKeys }, { 2, true })
end)

test("left and right move a slider, up to its ends", function(t)
  local volume = 0.9
  stage.show(t, function() volume = UI.slider("Volume", volume, 0, 1) end)
  stage.tap(t, "left", "pad.dpleft")
  t:equal(volume, 0.8)
  t:hold "right"
  t:step(120)
  t:equal(volume, 1)
end)

local function showForm(t, options)
  local form = { name = "", submitted = 0 }
  stage.show(t, function()
    local submitted
    form.name, submitted = UI.textField("Name", form.name, options)
    form.submitted = form.submitted + (submitted and 1 or 0)
    form.city = UI.textField("City", form.city)
  end)
  return form
end

test("a field edits whole characters at its caret", function(t)
  local form = showForm(t)
  t:type "Жук 🙂"
  stage.tap(t, "backspace", "left", "left", "backspace", "home", "delete", "right")
  t:type "é"
  stage.tap(t, "end")
  t:type "!"
  stage.tap(t, "space", "enter")
  t:equal(form, { name = "кé !", city = "", submitted = 1 })
  t:hold "backspace"
  t:step(60)
  t:equal(form.name, "")
end)

test("text goes to the field that had the focus before the tick's keys", function(t)
  local form = showForm(t, { maxLength = 3 })
  t:type "éééé"
  stage.tap(t, "tab")
  t:type "Oslo"
  stage.tap(t, "escape")
  t:type "lost"
  t:step(2)
  t:equal({ form.name, form.city, UI.isTyping }, { "ééé", "Oslo", false })
  t:equal(stage.tap(t, "down"), "Name")
  t:that(UI.isTyping)
end)

test("a click places the caret, and a click elsewhere leaves the field", function(t)
  local form = showForm(t)
  t:fill("City", "old")
  t:fill("City", ("é"):rep(200))
  t:fill("Name", "da")
  t:equal(form.city, ("é"):rep(200))
  local field = stage.find(t, "Name")
  t:movePointer(field.position.x - field.size.x * 0.07, field.position.y)
  stage.tap(t, "mouse1")
  t:type "A"
  t:movePointer(5, 5)
  t:equal(stage.tap(t, "mouse1", "x"), "none none")
  t:equal(form.name, "Ada")
end)

test("a field survives a text that the game shortens or that is not UTF-8", function(t)
  local form = showForm(t)
  t:fill("Name", "a long name")
  form.name = "\x80a\xff"
  stage.tap(t, "backspace")
  t:equal(form.name, "\x80a")
end)
