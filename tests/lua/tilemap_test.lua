local SHEET = "fixtures/tiles/sheet.png"

local function level(t, settings, ...)
  t:load(Scene { GameObject { name = "level", Tilemap(settings) }, ... })
  return Scene.find("level"):getComponent(Tilemap)
end

local function colliders() return Scene.find("level"):getComponents(Collider2D) end

local function isSolid(x, y) return #Physics2D.overlapPoint { x, y } > 0 end

local function heightAt(x) return Physics2D.raycast({ x, 10 }, { 0, -1 }, 20).point.y end

local function tiled(changes, layerChanges)
  local map = assert(loadfile "fixtures/tiles/map.lua")()
  for _, set in ipairs(map.tilesets) do
    set.image = SHEET
  end
  for table, values in pairs { [map] = changes, [map.layers[1]] = layerChanges } do
    for key, value in pairs(values) do
      table[key] = value
    end
  end
  return map
end

test("like tiles merge into boxes that are solid inside", function(t)
  local map = level(t, { tileSize = 0.5, rows = { "#..", "######", "######", "######" } })
  t:equal(#colliders(), 2)
  t:equal({ map:getSize() }, { 6, 4 })
  t:that(isSolid(1.5, 0.75) and isSolid(0.25, 1.75) and not isSolid(0.75, 1.75))
  t:equal(Physics2D.raycast({ 2, 5 }, { 0, -1 }, 9).other, map.gameObject)
end)

test("a box slides over the joins between different tiles", function(t)
  local box = GameObject {
    name = "box",
    position = { 1, 1.4 },
    Rigidbody2D { velocity = { 8, 0 } },
    BoxCollider2D { size = { 0.8, 0.8 }, friction = 0 },
  }
  level(t, { rows = { ("#i"):rep(12) }, legend = { ["#"] = {}, i = { friction = 0.1 } } }, box)
  t:step(120)
  t:near(Scene.find("box"):getComponent(Rigidbody2D).velocity, vec2(8, 0), 1e-3)
end)

test("slopes, one-way tiles and scenery", function(t)
  local legend = { ["/"] = { slope = { 0, 1 } }, d = { slope = { 1, 0.5 } }, ["="] = { oneWay = true } }
  legend["é"] = { solid = false, color = "#00ff00" }
  local ball =
    GameObject { name = "ball", position = { 4, -1 }, Rigidbody2D { velocity = { 0, 9 } }, CircleCollider2D {} }
  level(t, { rows = { "/dé==" }, legend = legend }, ball)
  t:near(heightAt(0.25), 0.25, 1e-5)
  t:near(heightAt(1.5), 0.75, 1e-5)
  t:that(not isSolid(2.5, 0.5))
  t:step(180)
  t:near(Scene.find("ball").position.y, 1.5, 0.01)
end)

test("any run of edits gives the colliders of the same rows written out", function(t)
  local function shapes()
    local list = {}
    for i, collider in ipairs(colliders()) do
      list[i] = tostring(collider.bounds.min) .. tostring(collider.bounds.max)
    end
    table.sort(list)
    return list
  end
  local map, rows = level(t, { rows = { "####", "####", "####", "####", "####" } }), {}
  for _ = 1, 300 do
    map:setTile(math.random(4), math.random(5), math.random() < 0.75 and "#" or nil)
  end
  for row = 1, 5 do
    rows[row] = ""
    for column = 1, 4 do
      rows[row] = rows[row] .. (map:getTile(column, row) or ".")
    end
  end
  local edited = shapes()
  level(t, { rows = rows })
  t:equal(edited, shapes())
end)

test("an edit is seen at once and leaves other colliders alone", function(t)
  local map = level(t, { rows = { "###", "...", "###" } })
  local floor = Physics2D.overlapPoint({ 0.5, 0.5 })[1]
  map:setTile(2, 1, nil)
  t:that(not isSolid(1.5, 2.5) and isSolid(2.5, 2.5) and floor.valid)
  t:equal(map:getTile(9, 9), nil)
end)

test("cells and points convert through the object's transform", function(t)
  local map = level(t, { tileSize = 2, rows = { "##", "##", "##" } })
  map.gameObject.position = { 10, 20 }
  t:equal(map:cellCenter(2, 1), vec2(13, 25))
  t:equal({ map:cellAt(13.9, 24.1) }, { 2, 1 })
  t:equal({ map:cellAt(vec2(9, 19)) }, { 0, 4 })
end)

test("a legend places prefabs and descriptions", function(t)
  local Coin = Prefab(function(position) return GameObject { tag = "coin", position = position + vec2(0, 0.25) } end)
  level(t, { rows = { "oPo" }, legend = { o = Coin, P = GameObject { name = "player" } } })
  t:equal(Scene.findAll("coin")[2].position, vec2(2.5, 0.75))
  t:equal(Scene.find("level/player").position, vec2(1.5, 0.5))
  t:equal(#colliders(), 0)
end)

test("it can be disabled, given other rows and destroyed", function(t)
  local map = level(t, { rows = { "#" } })
  map.enabled = false
  t:that(not isSolid(0.5, 0.5))
  map.enabled = true
  t:that(isSolid(0.5, 0.5))
  map.rows = { ".#" }
  t:step()
  t:that(isSolid(1.5, 0.5) and not isSolid(0.5, 0.5))
  map.gameObject:reset()
  t:step()
  t:that(isSolid(0.5, 0.5) and #colliders() == 1)
  Scene.find("level"):getComponent(Tilemap):destroy()
  t:step()
  t:equal(#colliders(), 0)
end)

test("a Tiled map's layers collide with their flips, offsets and properties", function(t)
  local map = level(t, { map = "fixtures/tiles/map.lua" })
  t:near(heightAt(0.25), 1.25, 1e-5)
  t:near(heightAt(3.25), 1.75, 1e-5)
  t:near(heightAt(1.75), 1, 1e-5)
  t:equal(Physics2D.overlapPoint({ 0.5, 0.5 })[1].size, vec2(4, 1))
  t:that(Physics2D.overlapPoint({ 1.4, 3.9 })[1].oneWay)
  t:equal(map:getTile(2, 1, "decor"), 1)
  map:setTile(3, 1, 1)
  t:near(heightAt(2.5), 2, 1e-5)
  level(t, { map = require "fixtures.tiles.map", solidLayers = { "upper", "decor" } })
  t:that(isSolid(1.5, 1.5) and isSolid(1.4, 3.9) and not isSolid(0.5, 0.5))
end)

test("a Tiled map's objects become prefabs by class or name", function(t)
  local spots = {}
  local function note(_, spot)
    spots[spot.id] = spot
    return GameObject {}
  end
  level(t, { map = "fixtures/tiles/map.lua", prefabs = { coin = note, start = note } })
  t:equal(spots[1].position, vec2(0.5, 3))
  t:equal({ spots[2].position, spots[2].properties.worth }, { vec2(1.5, 3.5), 1 })
  t:near(spots[3].position, vec2(1.5, 3), 1e-9)
  t:equal({ spots[3].size, spots[3].rotation, spots[3].properties.worth }, { vec2(2, 1), -math.pi / 2, 5 })
end)

test("mistakes are named at the line of the description", function(t)
  for message, settings in pairs {
    ["did you mean 'rows'"] = { row = {} },
    ["either rows or a map"] = {},
    ["'x' in row 2, column 2 is not in the legend"] = { rows = { "#", "#x" } },
    ["did you mean 'oneWay'"] = { rows = {}, legend = { x = { oneway = true } } },
    ["heights of its left and right"] = { rows = {}, legend = { x = { slope = { 0, 2 } } } },
    ["from 1 to 2"] = { rows = {}, image = SHEET, grid = { 2, 1 }, legend = { x = { frame = 3 } } },
    ["gone.png"] = { rows = {}, legend = { x = { image = "gone.png" } } },
    ["tileSize must be"] = { rows = {}, tileSize = 0 },
    ["'level.tmx': No such file"] = { map = "level.tmx" },
    ["a.tsx is a tileset"] = { map = "a.tsx" },
    ["level goes with an LDtk project"] = { map = "level.tmx", level = 1 },
    ["'a.tsx': No such file"] = { map = tiled { tilesets = { { name = "a", firstgid = 1, filename = "a.tsx" } } } },
    ["damaged or cut off"] = { map = tiled({}, { data = "eJw=", encoding = "base64", compression = "zlib" }) },
    ["tile 9 is in none"] = { map = tiled({}, { data = { 9, 0, 0, 0, 0, 0, 0, 0 } }) },
    ["no layer named 'walls'"] = { map = tiled {}, solidLayers = { "walls" } },
  } do
    local _, problem = pcall(function() local _ = Tilemap(settings) end)
    t:contains(problem, message)
    t:contains(problem, "tilemap_test.lua:")
  end
end)

test("a refused edit changes nothing", function(t)
  local map = level(t, { rows = { "#" } })
  for message, edit in pairs { ["not in the legend"] = { 1, 1, "x" }, outside = { 2, 1 }, whole = { 0.5, 1 } } do
    t:raises(function() map:setTile(table.unpack(edit)) end, message)
  end
  t:equal(map:getTile(1, 1), "#")
end)
