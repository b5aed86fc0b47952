local Text = System {}

local function boxed(g, text, x, y, style)
  local width, height = g:measure(text, style)
  local shift = style.align == "left" and width / 2 or style.align == "right" and -width / 2 or 0
  g:rect(x + shift, y, width, height, { color = "#ffffff20" })
  g:text(text, x, y, style)
end

function Text:drawUI(g)
  for column, align in ipairs { "left", "center", "right" } do
    boxed(
      g,
      "Words wrap at the width that is given.",
      620 * column - 600,
      100,
      { size = 44, wrap = 380, align = align }
    )
  end
  boxed(g, "AVATAR office é\u{301}", 330, 270, { size = 64 })
  boxed(g, "مرحبا بالعالم", 980, 270, { size = 64 })
  boxed(g, "go שלום 123 עולם on", 400, 390, { size = 64 })
  boxed(g, "mono 😀 אב", 1010, 390, { size = 64, font = { "DejaVuSansMono.ttf", "NotoColorEmoji.ttf" } })
  g:text("turned", 250, 590, { size = 90, rotation = 0.3, color = "#fd5", gradient = "#f44" })
  g:text("😀", 560, 590, { size = 24, font = "NotoColorEmoji.ttf" })
  g:text("😀", 720, 590, { size = 150, font = "NotoColorEmoji.ttf" })
end

function Text:draw(g) g:text("Big", 5.4, -2.8, { size = 2.6, color = "#8cf" }) end

return require "stage"({}, Text {})
