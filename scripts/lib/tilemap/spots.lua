-- The objects of a map's object layers, as prefabs and scripts see them.
local modules = ...
local engine = modules.engine ---@type TilemapEngine

local spots = {}

local FLIP_Y, FLIP_X = 2, 4

---An object's table is made when it is first referred to, which may be before the object is read.
---@param reading MapReading
---@param id any
---@return TilemapSpot
function spots.refer(reading, id)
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
  spot.layer, spot.sprite = layer.name or "", item and item.appearance and spots.spriteOf(item.appearance, item.size)
  if spot.sprite then spot.sprite.pixelated = reading.settings.pixelated end
  table.insert(reading.result.spots, spot)
  if prefab then table.insert(reading.result.placements, { key = key, prefab = prefab, spot = spot }) end
  return prefab ~= nil or prefabs[spot.class] == false
end

return spots
