local Picture = System {}

function Picture:draw(g) g:rect(0, 0, 100, 2, { color = "#fd5" }) end

function Picture:drawUI(g)
  g:circle(0, 0, 100, { color = "#f44" })
  g:circle(g.width, g.height, 100, { color = "#4f4" })
end

return Scene { Window { size = { 480, 270 }, aspect = 1 }, Camera { background = "#203040" }, Picture {} }
