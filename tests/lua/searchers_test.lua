---A searcher for files in which each line is a Lua expression, that returns what the given function makes of it.
local function searchLists(finish)
  return function(name)
    local path, problem = package.searchpath(name, "./?.list")
    if not path then return problem end
    local items = {}
    for line in io.lines(path) do
      items[#items + 1] = line
    end
    return finish(assert(load("return { " .. table.concat(items, ",\n") .. " }", "@" .. path)), path)
  end
end

test("searchers are asked in order, and the loader gets the name and the searcher's data", function(t)
  local asked = {}
  for position = 1, 2 do
    table.insert(package.searchers, position, function(name) asked[#asked + 1] = position .. name end)
  end
  table.insert(package.searchers, function(name)
    return function(...) return { ... } end, { name }
  end)
  t:equal(require "a.b", { "a.b", { "a.b" } })
  t:equal(require "a.b", package.loaded["a.b"])
  t:equal(asked, { "1a.b", "2a.b" })
  t:equal(select("#", require "c"), 1)
end)

test("the built-in searchers can be called, and stand where Lua's do", function(t)
  t:equal(#package.searchers, 4)
  package.preload.made = function(...) return { ... } end
  t:equal({ package.searchers[1] "made" }, { package.preload.made, ":preload:" })
  t:equal(require "made", { "made", ":preload:" })
  Files.write("plain.lua", "return { ... }")
  local loader, path = package.searchers[2] "plain"
  t:equal({ loader "x", path }, { { "x" }, "plain.lua" })
  t:equal(require "plain", { "plain", "plain.lua" })
  t:contains(package.searchers[2] "absent", "absent/init.lua")
  Files.write("native.so", "")
  package.cpath = "?.so"
  t:raises(function() require "native" end, "not found")
end)

test("the list of searchers can be replaced", function(t)
  Files.write("plain.lua", "return 1")
  package.searchers = { function() return "\n\tnot here" end, function() return "nor\n\there" end }
  t:raises(function() require "plain" end, "module 'plain' not found\n  not here\n  nor\n  here")
  package.searchers = 5
  t:raises(function() require "plain" end, "package.searchers: expected a table")
end)

test("a loader's result is kept as in Lua", function(t)
  package.preload.silent = function() end
  package.preload.direct = function(name) package.loaded[name] = "set" end
  package.preload.failing = function() error "broken" end
  package.preload.callable = setmetatable({}, { __call = function() return 3 end })
  t:equal({ require "silent", require "direct", require "callable" }, { true, "set", 3 })
  t:raises(function() require "failing" end, "broken")
  t:equal(package.loaded.failing, nil)
end)

test("an error in a searcher comes out of require, and so does one that never stops searching", function(t)
  package.searchers[5] = function() error { code = 7 } end
  t:equal(select(2, pcall(require, "a")), { code = 7 })
  package.searchers[5] = function(name) return require(name .. "x") end
  t:raises(function() require "a" end, "overflow")
end)

test("a compiled module's errors name its own file", function(t)
  Files.write("deep/a.list", "1\nfunction() error 'oops' end")
  table.insert(package.searchers, searchLists(function(chunk, path) return chunk, path end))
  t:equal(select(2, pcall(require("deep.a")[2])), "deep/a.list:2: oops")
  t:that(rawequal(require "deep/a", require "deep.a"))
  Files.write("loop.list", "require 'loop'")
  t:raises(function() require "loop" end, "a cycle")
end)

test("one file can hold many modules", function(t)
  Files.write("bundle.txt", "")
  table.insert(package.searchers, function()
    return function(name) return name == "a" and "a" .. require "b" or name end, "bundle.txt"
  end)
  t:equal({ require "a", require "b", require "c" }, { "ab", "b", "c" })
end)

test("package.searchpath gives the first file that can be read", function(t)
  Files.write("a/b.x", "")
  Files.write("a-b.x", "")
  Files.write("a.b.x", "")
  t:equal(package.searchpath("a.b", "?.y;;./?.x"), "./a/b.x")
  t:equal(package.searchpath("a_b", "?.x", "_", "-"), "a-b.x")
  t:equal(package.searchpath("a.b", "?.x", ""), "a.b.x")
  t:equal({ package.searchpath("a", "?;?/?.y") }, { nil, "no file 'a'\n\tno file 'a/a.y'" })
end)
