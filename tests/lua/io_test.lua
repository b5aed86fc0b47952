local function open(text)
  Files.write("made.txt", text)
  return assert(io.open("made.txt", "rb"))
end

test("read takes each of Lua's formats", function(t)
  local file = open "one\r\ntwo\n\n 12 -0x1p4 .5e1abc\0d"
  t:equal({ file:read(), file:read "L", file:read "*l" }, { "one\r", "two\n", "" })
  t:equal({ file:read("n", "n", "*n", 0, 2, "a") }, { 12, -16, 5, "", "ab", "c\0d" })
  t:equal({ file:read "a", file:read "l", file:read(0), (file:read "n") }, { "" })
  t:equal(table.pack(open("1 x 2"):read("n", "n", "n")), { 1, n = 2 })
  t:equal(open(("1"):rep(201)):read "n", nil)
  t:raises(function() file:read "x" end, "invalid format")
end)

test("lines go to the end of the file, with or without a last line ending", function(t)
  local lines = {}
  for line in open("a\n\nb"):lines() do
    lines[#lines + 1] = line
  end
  for first, rest in io.lines("made.txt", 1, "L") do
    lines[#lines + 1] = first .. "|" .. rest
  end
  t:equal(lines, { "a", "", "b", "a|\n", "\n|b" })
  t:raises(function() io.lines "absent.txt" end, "absent.txt: No such file")
end)

test("seek moves anywhere but before the start", function(t)
  local file = open "abcdef"
  t:equal({ file:seek "end", file:seek("cur", -2), file:read(1), file:seek() }, { 6, 4, "e", 5 })
  t:equal(file:seek("set", -1), nil)
  t:equal({ file:seek("set", math.maxinteger), file:read "a", (file:seek("cur", 1)) }, { math.maxinteger, "" })
  t:equal({ file:read "l", file:read "n", file:seek "set", file:read(99) }, { nil, nil, 0, "abcdef" })
end)

test("a closed file cannot be used", function(t)
  local file = open ""
  t:equal({ io.type(file), io.type(io.stdout), io.type {} }, { "file", "file" })
  do
    local _ <close> = file
  end
  t:equal(io.type(file), "closed file")
  for _, use in ipairs { file.read, file.lines, file.seek, file.close, io.close } do
    t:raises(function() use(file) end, "closed file")
    t:raises(function() use(vec2(1, 2)) end, "expected a file")
  end
end)

test("a file that is missing, or is opened for writing, gives nil and the cause", function(t)
  t:equal({ io.open "absent.txt" }, { nil, "absent.txt: No such file or directory" })
  open "kept"
  for _, mode in ipairs { "w", "a", "r+", "wb" } do
    t:contains(select(2, io.open("made.txt", mode)), "use Files.write")
  end
  t:equal(Files.read "made.txt", "kept")
end)

test("a file's top level gets the bytes as they are too", function(t)
  Files.write("made.txt", "\u{feff}#a\r\nb\r")
  Files.write("reader.lua", "return io.open('made.txt'):read 'a'")
  t:equal(require "reader", "\u{feff}#a\r\nb\r")
end)
