local Picture = System {}

function Picture:draw(g)
  g:circle(-3, 0, 2.5, { color = "#fd5" })
  g:image("sheet.png", 3.5, 0, 6.4, 3.2, { pixelated = true })
end

return Scene {
  Window { size = { 480, 270 }, resolution = { 80, 50 } },
  Camera { height = 10, background = "#203040" },
  Picture {},
}
