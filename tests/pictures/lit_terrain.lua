-- The ground is lit evenly, whatever pieces it is made of. It keeps light out of a cave, and a box shades it.
local Dig = Component {}
function Dig:start()
  self:getComponent(Terrain2D):carve({ 3, -2 }, 1.3)
  self:getComponent(Terrain2D):carve({ -3, 0 }, 1.5)
end

return require "stage"(
  { background = "#aab", ambient = "#223" },
  GameObject { Terrain2D { points = { { -7, -4 }, { 7, -4 }, { 7, 0 }, { -7, 0 } } }, Dig {} },
  GameObject { position = { 0, 1 }, BoxCollider2D { size = { 0.6, 0.6 } } },
  GameObject { position = { -1, 3 }, Light2D { radius = 12, intensity = 1.5 } }
)
