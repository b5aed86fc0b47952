local stage = require "fixtures.menus"

local function edges(t, label)
  local widget = stage.find(t, label)
  return widget.position - widget.size / 2, widget.position + widget.size / 2
end

test("bare widgets are centred and equally wide from the first tick of every change", function(t)
  local labels = { "Play", "A button with a label that is really quite long" }
  stage.show(t, function()
    for _, label in ipairs(labels) do
      UI.button(label, { height = 50 })
    end
  end)
  local first = t:widgets()
  t:near(first[1].position, { 640, 328 })
  t:near(first[2].position, { 640, 392 })
  t:equal(first[1].size, first[2].size)
  t:step()
  t:equal(t:widgets(), first)
  labels[2] = nil
  t:step()
  t:near(t:widgets()[1].position, { 640, 360 })
end)

test("anchors and positions take a widget out of the column", function(t)
  stage.show(t, function()
    UI.label("score", { anchor = "topLeft" })
    UI.panel({ anchor = "bottomRight", padding = 10 }, function()
      UI.button "corner"
      UI.button("pinned", { position = { 100, 200 }, anchor = "bottomRight" })
    end)
    UI.button("point", { position = { 300, 400 } })
  end)
  t:near(edges(t, "score"), { 24, 24 })
  t:near(select(2, edges(t, "corner")), { 1246, 686 })
  t:near(select(2, edges(t, "pinned")), { 100, 200 })
  t:near(stage.find(t, "point").position, { 300, 400 })
end)

test("a row shares its spare width, and a space takes a share", function(t)
  stage.show(t, function()
    UI.column({ width = 600, spacing = 0, align = "left" }, function()
      UI.label "title"
      UI.row({ spacing = 20 }, function()
        UI.button("fixed", { width = 100 })
        UI.button "rest"
      end)
      UI.space(30)
      UI.row(function()
        UI.label "left"
        UI.space()
        UI.label "right"
      end)
    end)
  end)
  t:near(edges(t, "title").x, 340)
  t:near(stage.find(t, "rest").size.x, 480)
  t:near(edges(t, "left").x, 340)
  t:near(select(2, edges(t, "right")).x, 940)
  t:near(edges(t, "left").y - select(2, edges(t, "rest")).y, 30)
end)

test("a menu that is too tall is scaled to fit, and still works", function(t)
  local values = {}
  stage.show(t, function()
    for number = 1, 30 do
      values[number] = UI.slider(number, values[number] or 0)
    end
  end)
  t:near(edges(t, "1").y, 0)
  t:near(select(2, edges(t, "30")).y, 720)
  t:slide("30", 0.75)
  t:equal({ values[29], values[30] }, { 0, 0.75 })
end)

test("a draw function gets its cell's final size, and cannot add widgets", function(t)
  local sizes, problem = {}, nil
  local function note(_, width, height) sizes[#sizes + 1] = { width, height } end
  stage.show(t, function()
    UI.button("level", { height = 80, draw = note })
    UI.custom(500, 20, note)
    UI.custom(1, 1, function() problem = select(2, pcall(UI.label, "late")) end)
  end)
  t:equal(sizes, { { 500, 80 }, { 500, 20 } })
  t:contains(problem, "cannot add widgets")
end)

test("an error in a group spoils neither its tick nor later ones", function(t)
  local fails = false
  stage.show(t, function()
    pcall(UI.row, { anchor = "top" }, error)
    UI.button "after"
    UI.panel({ anchor = "left" }, function() assert(not fails, "broken menu") end)
  end)
  local before = t:widgets()
  t:near(before[1].position, { 640, 360 })
  fails = true
  t:raises(function() t:step() end, "broken menu")
  fails = false
  t:step()
  t:equal(t:widgets(), before)
end)

test("mistakes name their line, key and cause, and add nothing", function(t)
  local mistakes = {
    ["UI.button: unknown key 'widht' (did you mean 'width'?)"] = function() UI.button("a", { widht = 1 }) end,
    ["UI.button's label: expected a string, got nil"] = function() UI.button() end,
    ["unknown value 'topleft' (did you mean 'topLeft'?)"] = function() UI.label("a", { anchor = "topleft" }) end,
    ["UI.label: color"] = function() UI.label("a", { color = "reddish" }) end,
    ["UI.slider's value: expected a finite number"] = function() UI.slider "a" end,
    ["min is 2, which is more than max, 1"] = function() UI.slider("a", 0, 2, 1) end,
    ["step: expected more than 0, got 0"] = function() UI.slider("a", 0, 0, 1, { step = 0 }) end,
    ["UI.toggle's value"] = function() UI.toggle("a", 1) end,
    ["UI.panel: expected a function"] = function() UI.panel {} end,
    ["UI.theme: unknown key 'acent'"] = function() UI.theme.acent = "#ffffff" end,
    ["UI.theme: radius: expected a finite number"] = function() UI.theme.radius = "round" end,
    ["missing.ttf"] = function() UI.theme.font = "missing.ttf" end,
  }
  stage.show(t, function()
    for words, mistake in pairs(mistakes) do
      t:contains(t:raises(mistake, words), "ui_layout_test.lua:" .. debug.getinfo(mistake, "S").linedefined .. ":")
    end
  end)
  t:equal({ t:widgets(), UI.theme.radius }, { {}, 14 })
  t:raises(function() UI.button "a" end, "UI.button: widgets work only during drawUI")
end)

test("the theme sizes later widgets, whether it is edited or replaced", function(t)
  stage.show(t, function() UI.button "a" end)
  local function height()
    t:step()
    return t:widgets()[1].size.y
  end
  UI.theme.size = 40
  t:equal(height(), 90)
  UI.theme.size = nil
  t:equal(height(), 54)
  UI.theme = { size = 20 }
  t:equal(height(), 45)
  UI.theme.size = -5
  t:equal(height(), 2.25)
end)

test("a game's own use of the name UI wins", function(t)
  _G.UI = UI or {}
  UI.score, UI.theme = (UI.score or 0) + 1, "dark"
  function UI.button() return "mine" end
  t:equal({ UI.score, UI.theme, UI.button() }, { 1, "dark", "mine" })
end)

test("the library does not depend on a game's globals", function(t)
  local tableBefore, inputBefore = table, Input
  _G.table, _G.Input = nil, nil
  stage.show(t, function() UI.button("a", { width = 70 }) end)
  _G.table, _G.Input = tableBefore, inputBefore
  t:equal(t:widgets()[1].size.x, 70)
end)

test("a draw function runs before the scene that its button loads", function(t)
  local Level, drawn = Component {}, 0
  function Level:drawUI()
    local function draw() drawn = drawn + self.gameObject.position.x end
    if UI.button("Go", { draw = draw }) then Scene.load(Scene {}) end
  end
  t:load(Scene { GameObject { position = { 1, 0 }, Level {} } })
  t:click "Go"
  t:equal(drawn, 3)
end)
