-- The left half is inverted first, so the inverted part moves with the shift. The screen's text is not affected.
local Picture = System {}

function Picture:draw(g) g:image("sheet.png", 0, 0, 12, 6, { pixelated = true }) end

function Picture:drawUI(g) g:text("screen", 200, 60, { size = 80, color = "#0f0" }) end

return require "stage"(
  { effects = { Shader "invert_left.glsl", Shader("shift.glsl", { by = { -60, 0 } }) } },
  Picture {}
)
