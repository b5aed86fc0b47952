-- The objects of a map's object layers, as prefabs and scripts see them.
local modules = ...
local engine = modules.engine ---@type TilemapEngine

local spots = {}

local FLIP_Y, FLIP_X = 2, 4

---An object's table is made when it is first referred to, which may be before the object is read.
---@param reading MapReading
---@param id any
---@return TilemapSpot?
function spots.refer(reading, id)
  if reading.ids and not reading.ids[id] then
    modules.place.warn("a property refers to object %s, which the map does not have", id)
    return nil
  end
  reading.referenced[id], reading.spots[id] = true, reading.spots[id] or { id = id }
  return reading.spots[id]
end

---@param reading MapReading
---@param id any Old maps have none, or repeat one.
---@return TilemapSpot spot For the caller to fill in.
function spots.begin(reading, id)
  local known = reading.spots[id]
  local spot = known and not known.position and known or { id = id }
  if id and not known then reading.spots[id] = spot end
  return spot
end

---@param appearance TileAppearance
---@param size vec2?
---@return SpriteRenderer.Options? options For the first frame of an animation.
function spots.spriteOf(appearance, size)
  local still = appearance.frames and appearance.frames[1] or appearance
  if not still.image then return nil end
  local left, top, width, height = table.unpack(still.source)
  local flips, imageWidth, imageHeight = still.flips or 0, engine.checkImage(still.image)
  local sprite = { image = still.image, size = size and vec2(math.abs(size.x), math.abs(size.y)) }
  sprite.flipX, sprite.flipY = flips & FLIP_X ~= 0, flips & FLIP_Y ~= 0
  if width < imageWidth or height < imageHeight then
    sprite.crop = { min = vec2(left, top), max = vec2(left + width, top + height) }
  end
  return sprite
end

---Plays an animation if its frames are equally long, and follow each other in a grid that covers their image.
---@param sprite table
---@param frames TileAppearance[]
---@return boolean isPlayed
local function animate(sprite, frames)
  local _, _, width, height = table.unpack(frames[1].source)
  local imageWidth, imageHeight = engine.checkImage(sprite.image)
  local grid, seconds, first = vec2(imageWidth // width, imageHeight // height), frames[1].endTime or 0, nil
  for i, frame in ipairs(frames) do
    local left, top, ownWidth, ownHeight = table.unpack(frame.source or { 0, 0, 0, 0 })
    local number = top // height * grid.x + left // width + 1
    first = first or number
    local isAlike = frame.image == sprite.image and ownWidth == width and ownHeight == height
    local isInGrid = left % width == 0 and top % height == 0 and number <= grid.x * grid.y
    local isNext = number == first + i - 1 and seconds > 0 and math.abs(frame.endTime - i * seconds) < 1e-9
    if not (isAlike and isInGrid and isNext) then return false end
  end
  sprite.crop, sprite.grid = { min = vec2(0, 0), max = grid * vec2(width, height) }, grid
  sprite.frame, sprite.animation, sprite.fps = first, vec2(first, first + #frames - 1), 1 / seconds
  return true
end

---@param reading MapReading
---@param layer TileLayerPlan
---@param spot TilemapSpot
---@param item TileItem
---@return boolean isComplete It is false if the sprite cannot play the tile's animation.
local function addSprite(reading, layer, spot, item)
  local sprite, frames = spots.spriteOf(item.appearance, item.size), item.appearance.frames
  if not sprite then return true end
  spot.sprite, sprite.color = sprite, {}
  for channel = 1, 4 do
    sprite.color[channel] = (layer.color and layer.color[channel] or 1) * (item.color and item.color[channel] or 1)
  end
  sprite.pixelated, sprite.order, sprite.blend = reading.settings.pixelated, layer.order, layer.blend
  sprite.enabled = spot.visible
  return not (frames and frames[2]) or animate(sprite, frames)
end

---Lists the object, and has its prefab make it.
---@param reading MapReading
---@param layer TileLayerPlan
---@param spot TilemapSpot
---@param key string
---@param item TileItem? What the map would draw for it.
---@return boolean isTaken `prefabs` has an entry for it, so the map neither draws it nor makes it solid.
function spots.place(reading, layer, spot, key, item)
  local prefabs = reading.settings.prefabs or {}
  local prefab = prefabs[spot.class] or prefabs[spot.name]
  spot.layer, spot.visible = layer.name or "", layer.drawn and spot.visible ~= false
  local isComplete = not (item and item.appearance) or addSprite(reading, layer, spot, item)
  table.insert(reading.result.spots, spot)
  if prefab then
    local file, line = modules.place.current()
    table.insert(reading.result.placements, { key = key, prefab = prefab, spot = spot, file = file, line = line })
    layer.hasPlacements = true
    if not isComplete then
      local needs = "frames of equal length that follow each other in a sheet with no margin or spacing"
      modules.place.warn(
        "the sprite of '%s' shows only its first frame; to play, it needs %s",
        spot.class or spot.name,
        needs
      )
    end
  end
  return prefab ~= nil or prefabs[spot.class] == false
end

return spots
