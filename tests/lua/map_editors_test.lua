local function open(t, settings)
  settings.map = type(settings.map) == "string" and "fixtures/maps/" .. settings.map or settings.map
  t:load(Scene { GameObject { name = "level", Tilemap(settings) } })
  return Scene.find("level"):getComponent(Tilemap)
end

local function isSolid(x, y) return #Physics2D.overlapPoint { x, y } > 0 end

local function heightAt(x)
  local hit = Physics2D.raycast({ x, 9 }, { 0, -1 }, 20)
  return hit and hit.point.y
end

local function marker(position, spot) return GameObject { name = spot.name, position = position } end

test("properties have their types", function(t)
  local map = open(t, { map = "level.tmx" })
  t:equal(map:getProperties(), {
    title = "Two\nlines",
    tint = "#ff0000ff",
    dark = false,
    boss = { glow = "#11223380", lives = 7 },
    waves = { 10, "é & à" },
  })
  t:equal({ map:getBackground(), map:getProperties("walls").friction }, { "#10203080", 0.25 })
  t:equal({ map:getTileProperties(1, 2) }, { { hardness = 3 }, "rock" })
  local fromJson = open(t, { map = "infinite.tmj" }):getProperties()
  t:equal(fromJson, { boss = { glow = "#11223380", lives = 7 }, speed = 2, waves = { 10 } })
  t:equal(math.type(fromJson.speed), "float")
  t:equal(Scene.find("level"):getComponent(Tilemap):getProperties "ground", {})
end)

test("an export's colours have their alpha moved too, but not those of a table that Tiled did not write", function(t)
  local export =
    { width = 1, height = 1, tilewidth = 8, tileheight = 8, layers = {}, properties = { tint = "#ffff0000" } }
  t:equal(open(t, { map = export }):getProperties().tint, "#ffff0000")
  export.tiledversion = "1.8.2"
  t:equal(open(t, { map = export }):getProperties().tint, "#ff0000ff")
end)

test("a polyline in a tile is a line, and a layer with parallax is solid only when it is listed", function(t)
  open(t, { map = "level.tmx" })
  t:near(heightAt(0.25), 1.25, 1e-5)
  t:that(not isSolid(0.9, 1.1) and not isSolid(3.5, 0.5))
  open(t, { map = "level.tmx", solidLayers = { "far" } })
  t:that(isSolid(3.5, 0.5) and not isSolid(0.5, 0.5))
end)

test("shapes are solid where their layer is, and get one warning where it is not", function(t)
  open(t, { map = "level.tmx" })
  t:equal(heightAt(11), nil)
  t:equal(select(2, t:warnings():gsub("level.tmx:%d+: warning: layer 'walls' has shapes", "")), 1)
  open(t, { map = "level.tmx", solidLayers = { "walls" } })
  for x, height in pairs {
    [11] = 1,
    [14] = 2,
    [14.6] = 1.8,
    [16.5] = 0.5,
    [17.5] = 1,
    [19.75] = 0.75,
    [21.5] = 2,
    [23.5] = 0.5,
  } do
    t:near(heightAt(x), height, 1e-4, ("at %g"):format(x))
  end
  t:near(heightAt(26.5), 2, 0.02)
  t:that(not isSolid(17.5, 0.5) and not isSolid(22.5, 1.5) and not isSolid(25.05, 1.95))
  t:equal(Physics2D.overlapPoint({ 11, 0.5 })[1].friction, 0.25)
end)

test("an object takes from its template and its tile, and refers to others", function(t)
  local spot
  local map = open(t, {
    map = "level.tmx",
    prefabs = {
      crate = function(position, given)
        spot = given
        return GameObject { name = given.name, position = position, SpriteRenderer(given.sprite) }
      end,
    },
  })
  t:equal({ spot.position, spot.size, spot.shape, spot.layer }, { vec2(2, 1.5), vec2(2, 1), "tile", "things" })
  local given = spot.properties
  t:equal({ given.weight, given.hardness, given.sound, given.nothing }, { 5, 3, "fixtures/maps/parts/knock.wav" })
  t:equal({ given.path.id, given.path.position, given.path.points }, { 9, vec2(0, 2), { vec2(0, 0), vec2(1, -0.5) } })
  t:equal(map:getPlaced(given.path.properties.owner), Scene.find "level/box")
  t:equal(Scene.find("level/box"):getComponent(SpriteRenderer).size, vec2(2, 1))
  t:equal({ #map:getObjects(), map:getObjects("things")[3].text, map:getPlaced(9) }, { 10, "Go right" })
end)

test("a prefab's sprite has its layer's look and its tile's animation, and a lost reference is nil", function(t)
  Files.write(
    "fixtures/maps/coins.tmx",
    [[<map width="1" height="1" tilewidth="5" tileheight="5">
      <tileset firstgid="1" tilewidth="5" tileheight="5"><image source="sheet.png"/>
        <tile id="0"><animation><frame tileid="3" duration="250"/><frame tileid="4" duration="250"/></animation></tile>
      </tileset>
      <objectgroup opacity="0.5" tintcolor="#ff0000">
        <properties><property name="order" type="int" value="3"/></properties>
        <object id="1" type="coin" gid="1">
          <properties><property name="next" type="object" value="9"/></properties>
        </object>
        <object id="2" type="coin" gid="1" visible="0"/>
      </objectgroup>
    </map>]]
  )
  local function coin(_, spot) return GameObject { SpriteRenderer(spot.sprite) } end
  local map = open(t, { map = "coins.tmx", prefabs = { coin = coin } })
  local shown, hidden = table.unpack(Scene.getComponents(SpriteRenderer))
  t:equal({ shown.frame, shown.order, shown.color[2], shown.color[4], hidden.enabled }, { 4, 3, 0, 0.5, false })
  t:step(20)
  t:equal(shown.frame, 5)
  t:equal(map:getObjects()[1].properties, {})
  t:contains(t:warnings(), "coins.tmx:8: warning: a property refers to object 9")
  t:raises(function() map:getObjects "Coins" end, "no layer named 'Coins'")
end)

test("restart undoes what play has done", function(t)
  local map = open(t, { map = "level.tmx", solidLayers = { "hills" }, prefabs = { crate = marker } })
  map:setTile(4, 2, nil)
  Scene.find("level/box"):destroy()
  t:that(not isSolid(3.5, 0.5))
  map:restart()
  t:that(isSolid(3.5, 0.5) and Scene.find "level/box")
end)

test("an infinite map's cells lie around those of its nominal size", function(t)
  local map = open(t, { map = "infinite.tmj" })
  t:equal({ { map:getSize() }, { map:getCellRange() } }, { { 2, 1 }, { -1, 0, 5, 4 } })
  t:equal(map:getBounds(), { min = vec2(-2, -3), max = vec2(5, 2) })
  t:that(isSolid(-1.5, 1.5) and isSolid(-0.5, 0.5) and isSolid(4.5, -2.5) and not isSolid(-0.5, 1.5))
  t:equal({ map:cellAt(-1.5, 1.5) }, { -1, 0 })
  map:setTile(-1, 0, nil)
  map:setTile(0, 0, 1)
  t:that(not isSolid(-1.5, 1.5) and isSolid(-0.5, 1.5))
  t:raises(function() map:setTile(-2, 0, 1) end, "outside the map")
end)

test("on every kind of grid, a point is solid exactly when the cell at it has a tile", function(t)
  for round = 1, 40 do
    local data, columns, rows = {}, math.random(6), math.random(6)
    for i = 1, columns * rows do
      data[i] = math.random(0, 2) > 0 and 1 or 0
    end
    local map = open(t, {
      tileSize = 0.5 + math.random(),
      map = {
        orientation = ({ "orthogonal", "isometric", "staggered", "hexagonal" })[round % 4 + 1],
        staggeraxis = ({ "x", "y" })[math.random(2)],
        staggerindex = ({ "odd", "even" })[math.random(2)],
        hexsidelength = 2 * math.random(4),
        width = columns,
        height = rows,
        tilewidth = 2 * math.random(6, 16),
        tileheight = 2 * math.random(6, 16),
        tilesets = { { firstgid = 1, tilewidth = 8, tileheight = 8, tilecount = 1 } },
        layers = { { type = "tilelayer", data = data } },
      },
    })
    map:setTile(1, 1, math.random(0, 1))
    local bounds = map:getBounds()
    t:near(bounds.min, vec2(0, 0), 1.5)
    for _ = 1, 60 do
      local point = bounds.min
        - vec2(1, 1)
        + (bounds.max - bounds.min + vec2(2, 2)) * vec2(math.random(), math.random())
      local column, row = map:cellAt(point)
      t:equal(isSolid(point:unpack()), map:getTile(column, row) ~= nil, ("round %d"):format(round))
      t:equal({ map:cellAt(map:cellCenter(column, row)) }, { column, row })
    end
  end
end)

test("what Tiled allows but a collider does not gets a warning, and the map opens", function(t)
  local bowTie = { { x = 0, y = 0 }, { x = 8, y = 8 }, { x = 8, y = 0 }, { x = 0, y = 8 } }
  local objects = { { id = 1, x = 0, y = 0, polygon = bowTie, properties = { friction = "high" } } }
  local layers = { { type = "objectgroup", properties = { solid = true }, mode = "overlay", objects = objects } }
  open(t, { map = { width = 1, height = 1, tilewidth = 8, tileheight = 8, layers = layers } })
  t:near(heightAt(0.25), 0.75, 1e-5)
  local warnings = t:warnings()
  for _, part in ipairs { "object 1 crosses itself", "'friction'", "'overlay'" } do
    t:contains(warnings, part)
  end
end)

test("an LDtk level's IntGrid values are solid, or those that are named", function(t)
  local map = open(t, { map = "world.ldtk" })
  t:contains(t:warnings(), "the project has 2 levels")
  t:that(isSolid(0.5, 0.25) and isSolid(2.5, 1) and not isSolid(0.5, 0.75))
  t:equal({ map:getTile(map:cellAt(2.5, 0.6)), map:cellCenter(1, 1) }, { 2, vec2(0.5, 1) })
  t:equal(select(2, map:getTileProperties(3, 1)), "water")
  t:equal(map:getTileProperties(2, 1, "Ground tiles"), { data = "slippery", Ice = true })
  t:equal({ map:getProperties(), map:getBackground(), map:getBounds().max }, { { depth = 4 }, "#40465B", vec2(3, 1.5) })
  t:equal(map:getLevels()[2], { name = "Hall", position = vec2(3, -1), size = vec2(3, 1.5) })
  map = open(t, { map = "world.ldtk", level = "Cave", solidLayers = { "walls" } })
  t:that(isSolid(0.5, 0.25) and not isSolid(2.5, 1))
  map:setTile(3, 1, 1)
  t:that(isSolid(2.5, 1))
  t:raises(function() open(t, { map = "world.ldtk", level = "Attic" }) end, "no level Attic; it has Cave, Hall")
end)

test("LDtk's entities become prefabs with their fields, and setting the level replaces them", function(t)
  local map = open(t, { map = "world.ldtk", level = "Hall", prefabs = { Door = marker, Key = marker } })
  local door = map:getObjects()[1]
  t:equal({ Scene.find("level/Door").position, Scene.find("level/Key").position }, { vec2(0.5, 1), vec2(2.5, 1.25) })
  t:equal(map:getPlaced(door.properties.key), Scene.find "level/Key")
  t:equal(
    { door.properties.route, door.properties.tint, door.properties.label },
    { { vec2(2.5, 1), false }, "#FF8000" }
  )
  map.level = 1
  t:step()
  t:equal(#map.gameObject.children, 0)
end)
