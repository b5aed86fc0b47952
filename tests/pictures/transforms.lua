local Transforms = Component {}

function Transforms:draw(g)
  for turn = 1, 6 do
    g:push()
    g:rotate(turn)
    g:translate(2, 0)
    g:scale(1 + turn / 6, 0.6)
    g:circle(0, 0, 0.5, { color = { turn / 6, 1 - turn / 6, 1 } })
    g:text(turn, 0, 0, { size = 0.9, color = "#000" })
    g:pop()
  end
  g:rect(0, 0, 1.4, 1.4, { color = "#f00", order = 1 })
  g:rect(0.4, 0.4, 1.4, 1.4, { color = "#0f0" })
end

function Transforms:drawUI(g)
  g:push()
  g:clip(980, 200, 400, 200)
  g:circle(980, 200, 180, { color = "#fc4" })
  g:text("clipped text", 980, 200, { size = 90, color = "#204" })
  g:pop()
  g:translate(980, 540)
  g:rotate(0.5)
  g:clip(0, 0, 320, 200)
  g:rect(0, 0, 900, 900, { color = "#48f" })
  g:rotate(-0.5)
  g:clip(0, 0, 900, 100)
  g:rect(0, 0, 900, 900, { color = "#fff" })
end

return require "stage"({}, GameObject { position = { -4, 0 }, rotation = 0.2, Transforms {} })
