local Images = System {}

function Images:draw(g)
  for row, pixelated in ipairs { false, true } do
    local y = 5.6 - 2.5 * row
    for column, style in ipairs {
      {},
      { frame = 2 },
      { flipX = true },
      { flipY = true },
      { rotation = math.pi / 2, flipX = true },
      { rotation = 0.4, color = "#8ff" },
    } do
      style.grid, style.pixelated = { 2, 1 }, pixelated
      g:image("sheet.png", 2.6 * column - 9.1, y, 2, 2, style)
    end
  end
  -- Without mipmaps, the small ones would show patterns in place of an even grey.
  for column = 1, 4 do
    g:image("checks.png", 2.6 * column - 9.1, -2.6, 2.1 / column, 2.1 / column)
  end
end

return require "stage"(
  {},
  Images {},
  GameObject {
    position = { 5, -2.6 },
    rotation = -0.3,
    SpriteRenderer { image = "sheet.png", size = { 4, 2 }, pixelated = true },
  }
)
