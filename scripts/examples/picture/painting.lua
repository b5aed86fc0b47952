-- The picture: a sunset over mountains and a lake.
local HORIZON = 0.34

---@param from number[]
---@param to number[]
---@param share number
---@return number[]
local function mix(from, to, share)
  local color = {}
  for i = 1, 3 do
    color[i] = from[i] + (to[i] - from[i]) * math.min(math.max(share, 0), 1)
  end
  return color
end

---@param x number
---@param y number
---@return number[]
local function land(x, y)
  local near = math.max(0.3 - math.abs(x + 0.62) * 0.7, 0.22 - math.abs(x - 0.7) * 0.6)
  local far = math.max(0.24 - math.abs(x + 0.3) * 0.7, 0.17 - math.abs(x - 0.38) * 0.6)
  if y < near then return { 0.16, 0.12, 0.33 } end
  if y < far then return { 0.42, 0.2, 0.48 } end
  if vec2(x, y):distance(vec2(0.04, 0.22)) < 0.19 then return { 1, 0.95, 0.6 } end
  return mix(mix({ 1, 0.65, 0.2 }, { 0.95, 0.3, 0.45 }, y / 0.35), { 0.35, 0.25, 0.7 }, (y - 0.35) / 0.3)
end

---@param x number From the middle, in heights of the picture.
---@param y number From 0 at the bottom to 1 at the top.
---@return number[] color
return function(x, y)
  if y >= HORIZON then return land(x, y - HORIZON) end
  local reflection = land(x + 0.025 * math.sin(y * 70), (HORIZON - y) * 1.4)
  -- Bright things keep their colour on the water, so the sun stays golden.
  return mix(reflection, { 0.12, 0.3, 0.68 }, 0.55 - 0.5 * reflection[2])
end
