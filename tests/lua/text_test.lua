-- Runs a case inside drawUI, with a function that returns the size of a text at size 100.
local function measuring(name, body)
  test(name, function(t)
    local Measurer = System {}
    function Measurer:drawUI(g)
      body(t, function(text, wrap) return vec2(g:measure(text, { size = 100, wrap = wrap })) end, g)
      print "measured"
    end
    t:load(Scene { Measurer {} })
    t:step()
    t:equal(t:output(), "measured\n")
  end)
end

measuring("a width is the sum of the font's advances, at every size", function(t, size, g)
  -- In DejaVu Sans, H advances by 1540 of an em's 2048 units.
  t:near(size "HHH", { 300 * 1540 / 2048, 125 }, 1e-3)
  t:near(g:measure("HHH", { size = 0.5 }) * 200, size("HHH").x, 1e-3)
  t:equal(size "", { 0, 125 })
end)

measuring("text is kerned, joined and composed", function(t, size)
  t:that(size("AV").x < size("A").x + size("V").x - 1)
  t:that(size("ببب").x < 3 * size("ب").x - 50)
  t:near(size "e\u{301}", size "é", 1e-3)
end)

measuring("each kind of line ending starts one line", function(t, size)
  t:equal(size "HH\nH", { size("HH").x, 250 })
  t:equal(size "HH\r\nH", size "HH\nH")
end)

measuring("lines break at spaces and hyphens, and inside a word only if it cannot fit", function(t, size)
  local word = size("HHHH").x
  t:equal(size("HHHH HHHH HH", word + 100), { word, 375 })
  t:equal(size("HH-HHHH", word + 10), { word, 250 })
  t:equal(size("HHHHHH", word), { word, 250 })
  t:equal(size("HH", 1).y, 250)
end)

measuring("random text fits the width that it is wrapped to, and its own width leaves it unbroken", function(t, size)
  local words = { "a", "office", "AVATAR", "well-kept", "שלום", "مرحبا", "123", "(x)", "été" }
  for _ = 1, 200 do
    local chosen = {}
    for i = 1, math.random(12) do
      chosen[i] = words[math.random(#words)]
    end
    local text, wrap = table.concat(chosen, " "), math.random(420, 1500)
    t:that(size(text, wrap).x <= wrap + 0.1, text)
    t:equal(size(text, size(text).x).y, 125, text)
  end
end)
