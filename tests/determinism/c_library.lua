-- Prints what the C libraries of the systems would do differently.
local S = System { text = "" }
function S:fixedUpdate()
  local tiny, list, keys = 2 ^ -1070 * Time.tick, {}, {}
  for i = 1, 20 do
    keys[{}] = i
  end
  for _, i in pairs(keys) do
    list[#list + 1] = i
  end
  self.text = table.concat({
    ("%a %q %.17g %g %5.2f %e"):format(tiny, tiny, 0.1, 1e100, 2.675, 1e-7),
    tostring(1 / 0),
    tostring(0 / 0),
    tonumber "0x1.8p1",
    tonumber "2.2250738585072011e-308",
    string.packsize "l",
    math.sin(1e22),
    math.fmod(1e300, 7),
    os.date("!%c %D %e %F %T %G %V", 2 ^ 33 // 1),
    os.time { year = 1960, month = 1, day = 1 },
    collectgarbage "count",
    package.config,
    table.concat(list, ","),
  }, " ")
  print(self.text)
end
return Scene { S {} }
