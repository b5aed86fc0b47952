-- Changes to a file's text. A table gains and loses entries in its own layout, and no other byte is touched.
local modules = ...
local files, parser = modules.files, modules.parser

local patches = {}

---One of three kinds: it replaces bytes, adds an entry to a table, or removes one.
---@class Patch
---@field file SourceFile
---@field start integer Of the replaced bytes, or of the table.
---@field stop integer
---@field line integer
---@field text string? What replaces the bytes, or the entry to add.
---@field table SyntaxNode?
---@field after integer? The position of the field that the entry follows, or 0.
---@field key string? Of the entry. Two patches cannot add one key with different values.
---@field ownLine boolean? The entry gets a line to itself, even in an empty table.
---@field removes SyntaxField?

---@alias Splice { start: integer, stop: integer, text: string, order: integer? }

---@param file SourceFile
---@param range { start: integer, stop: integer, line: integer }
---@param text string
---@return Patch
function patches.replace(file, range, text)
  -- `f "a"` and `f { 1 }` are calls only while their argument is a string or a table, and `--` begins a comment.
  local parent = range --[[@as SyntaxNode]].parent
  if parent and parent.kind == "call" and parent.stop == range.stop and not text:find '^["{]' then
    text = "(" .. text .. ")"
  end
  local before = file.bytes:sub(range.start - 1, range.start - 1)
  if (before .. text):find "^%-%-" or (before .. text):find "^[%w_][%w_]" then text = " " .. text end
  return { file = file, start = range.start, stop = range.stop, line = range.line, text = text }
end

---@param file SourceFile
---@param at integer The byte that the text goes before.
---@param line integer
---@param text string
---@return Patch
function patches.insert(file, at, line, text)
  return { file = file, start = at, stop = at - 1, line = line, text = text }
end

---@param file SourceFile
---@param node SyntaxNode A table.
---@param after integer
---@param text string
---@return Patch
function patches.add(file, node, after, text)
  local line = after > 0 and node.fields[after].value.line or node.line
  return { file = file, start = node.start, stop = node.stop, line = line, table = node, after = after, text = text }
end

---Adds `key = text` after the keys that the table begins with.
---@param file SourceFile
---@param node SyntaxNode
---@param key string
---@param text string
---@return Patch
function patches.addKey(file, node, key, text)
  local after = 0
  while node.fields[after + 1] and not node.fields[after + 1].positional do
    after = after + 1
  end
  local patch = patches.add(file, node, after, ("%s = %s"):format(modules.literals.formatKey(key), text))
  patch.key = key
  return patch
end

---Adds an entry at the end. Only a last entry can give several values, so one that plainly does stays last.
---@param file SourceFile
---@param node SyntaxNode
---@param text string
---@return Patch
function patches.append(file, node, text)
  local last = node.fields[#node.fields]
  local spreads = last
    and last.positional
    and (last.value.text == "..." or parser.globalCallee(last.value) == "table.unpack")
  return patches.add(file, node, #node.fields - (spreads and 1 or 0), text)
end

---@param file SourceFile
---@param field SyntaxField
---@return Patch
function patches.remove(file, field)
  local node = assert(field.value.parent)
  return { file = file, start = node.start, stop = node.stop, line = field.value.line, table = node, removes = field }
end

---@param file SourceFile
---@return string
function patches.lineEnding(file) return file.bytes:match "\r\n" or file.bytes:match "[\r\n]" or "\n" end

---@param bytes string
---@param at integer
---@return integer first The first byte of the line.
local function lineStart(bytes, at)
  while at > 1 and not bytes:find("^[\r\n]", at - 1) do
    at = at - 1
  end
  return at
end

---@param bytes string
---@param at integer
---@return string
function patches.indentAt(bytes, at) return bytes:match("^[ \t]*", lineStart(bytes, at)) end

---@param bytes string
---@param at integer
---@return boolean
local function beginsLine(bytes, at) return lineStart(bytes, at) + #patches.indentAt(bytes, at) == at end

---@param bytes string
---@param at integer
---@return integer? ending Where the line ends, if at most a short comment follows the byte.
local function endOfLineAfter(bytes, at)
  if bytes:find("^[ \t]*%-%-%[=*%[", at + 1) then return nil end
  return bytes:match("^[ \t]*()[\r\n]", at + 1) or bytes:match("^[ \t]*%-%-[^\r\n]*()", at + 1)
end

---@param bytes string
---@param node SyntaxNode
---@return string
local function indentWithin(bytes, node)
  for _, field in ipairs(node.fields) do
    if beginsLine(bytes, field.start) then return patches.indentAt(bytes, field.start) end
  end
  return patches.indentAt(bytes, node.start) .. (bytes:match "[\r\n](\t)" or bytes:match "[\r\n]( +)%S" or "  ")
end

---Text that moves is given with its first line's indentation taken off every line.
---@param text string
---@param from string
---@param to string
---@return string
function patches.reindent(text, from, to)
  if text:find "%[=*%[" or text:find "\\[\r\n]" then return text end -- It could be within a string.
  return (text:gsub("([\r\n])" .. from .. "([^\r\n])", "%1" .. to .. "%2"))
end

---@param splices Splice[]
---@param at integer The byte that the text goes before.
---@param text string
local function insert(splices, at, text) splices[#splices + 1] = { start = at, stop = at - 1, text = text } end

---@param splices Splice[]
---@param added Patch[] All for one place in one table.
local function addEntries(splices, added)
  local file, node, after = added[1].file, assert(added[1].table), assert(added[1].after)
  local bytes, previous, newline = file.bytes, node.fields[after], patches.lineEnding(file)
  local indent, texts = indentWithin(bytes, node), {}
  for i, patch in ipairs(added) do
    texts[i] = patches.reindent(assert(patch.text), "", indent)
  end
  local mark = previous and previous.separator and bytes:sub(previous.separator, previous.separator) or ","
  local lines = newline .. indent .. table.concat(texts, mark .. newline .. indent)
  local inline = table.concat(texts, mark .. " ")
  local ending = endOfLineAfter(bytes, previous and (previous.separator or previous.stop) or node.start)
  local isEmpty = bytes:find("^{[ \t]*}", node.start)
  if isEmpty then
    local closing = newline .. patches.indentAt(bytes, node.start)
    local text = added[1].ownLine and lines .. mark .. closing or " " .. inline .. " "
    splices[#splices + 1] = { start = node.start + 1, stop = node.stop - 1, text = text }
  elseif ending and (not previous or previous.separator) then
    insert(splices, ending, lines .. mark)
  elseif ending and beginsLine(bytes, previous.start) then
    insert(splices, previous.stop + 1, mark)
    insert(splices, ending, lines)
  elseif previous then
    insert(splices, previous.stop + 1, mark .. " " .. inline)
  else
    insert(splices, node.fields[1] and node.fields[1].start or node.stop, inline .. mark .. " ")
  end
end

---@param bytes string
---@param first SyntaxField
---@param last SyntaxField The end of a run of fields that have no comment between them.
---@param previous SyntaxField?
---@return Splice
local function removal(bytes, first, last, previous)
  local start, stop = first.start, last.separator or last.stop
  local comments = bytes:sub(last.stop + 1, stop - 1):match "%S.*" or ""
  local afterLine = bytes:match("^[ \t]*\r\n()", stop + 1) or bytes:match("^[ \t]*[\r\n]()", stop + 1)
  if beginsLine(bytes, start) and afterLine and comments == "" then
    start, stop = lineStart(bytes, start), afterLine - 1
  elseif previous and not last.separator and bytes:sub(previous.stop + 1, start - 1):find "^[ \t]*[,;][ \t]*$" then
    start = previous.stop + 1
  elseif afterLine and comments == "" then
    start = start - #bytes:sub(lineStart(bytes, start), start - 1):match "[ \t]*$"
  else
    stop = bytes:match("^[ \t]*()", stop + 1) - 1
  end
  return { start = start, stop = stop, text = comments }
end

---@param splices Splice[]
---@param file SourceFile
---@param node SyntaxNode
---@param removed table<SyntaxField, boolean>
local function removeEntries(splices, file, node, removed)
  local bytes, fields, first, reached = file.bytes, node.fields, nil, 0
  for i, field in ipairs(fields) do
    first = removed[field] and (first or i) or nil
    local following = fields[i + 1]
    if first and not (removed[following] and bytes:sub(field.stop + 1, following.start - 1):find "^[%s,;]*$") then
      local previous = not removed[fields[first - 1]] and fields[first - 1] or nil
      local splice = removal(bytes, fields[first], field, previous)
      local rest = bytes:sub(node.start, splice.start - 1) .. splice.text .. bytes:sub(splice.stop + 1, node.stop)
      if rest:find "^{[ \t]*}$" then splice = { start = node.start + 1, stop = node.stop - 1, text = "" } end
      splice.start = math.max(splice.start, reached + 1) -- Two removals may both take the spaces between them.
      splices[#splices + 1], first, reached = splice, nil, splice.stop
    end
  end
end

---Drops repeated patches. Returns nil if two ask for different things in one place.
---@param list Patch[]
---@return Patch[]?
local function distinct(list)
  local kept, seen = {}, {}
  for i, patch in ipairs(list) do
    local part = patch.key or patch.removes and patch.removes.start or patch.table and -i or ""
    local place = ("%s:%d:%d:%s"):format(patch.file.path, patch.start, patch.stop, part)
    if seen[place] and seen[place].text ~= patch.text then return nil end
    if not seen[place] then kept[#kept + 1] = patch end
    seen[place] = patch
  end
  return kept
end

---@param list Patch[] Of one file.
---@return Splice[]
local function toSplices(list)
  local splices, groups, order = {}, {}, {}
  for _, patch in ipairs(list) do
    local key = patch.table and ("%d %s"):format(patch.start, patch.after)
    if not key then
      splices[#splices + 1] = { start = patch.start, stop = patch.stop, text = patch.text }
    elseif groups[key] then
      table.insert(groups[key], patch)
    else
      groups[key] = { patch }
      order[#order + 1] = groups[key]
    end
  end
  for _, group in ipairs(order) do
    local removed = {}
    for _, patch in ipairs(group) do
      removed[patch.removes or false] = patch.removes and true
    end
    if next(removed) then
      removeEntries(splices, group[1].file, group[1].table, removed)
    else
      addEntries(splices, group)
    end
  end
  return splices
end

---@param file SourceFile
---@param list Patch[] Of that file, and all within the range.
---@param range { start: integer, stop: integer }
---@return string? text What the range becomes; nil if the patches conflict.
function patches.applyWithin(file, list, range)
  local kept = distinct(list)
  if not kept then return nil end
  local splices = toSplices(kept)
  for i, splice in ipairs(splices) do
    splice.order = i
  end
  table.sort(splices, function(a, b)
    if a.start ~= b.start then return a.start < b.start end
    if a.stop ~= b.stop then return a.stop < b.stop end
    return a.order < b.order
  end)
  local pieces, at = {}, range.start
  for _, splice in ipairs(splices) do
    if splice.start < at then return nil end
    pieces[#pieces + 1] = file.bytes:sub(at, splice.start - 1) .. splice.text
    at = splice.stop + 1
  end
  return table.concat(pieces) .. files.text(file, { start = at, stop = range.stop })
end

---@class FileChange
---@field path string
---@field before string
---@field after string

---@param list Patch[]
---@return FileChange[]? changes Nil if the patches conflict.
function patches.apply(list)
  local byFile, changes = {}, {}
  for _, patch in ipairs(list) do
    if not byFile[patch.file] then changes[#changes + 1] = { path = patch.file.path, before = patch.file.bytes } end
    byFile[patch.file] = byFile[patch.file] or {}
    table.insert(byFile[patch.file], patch)
  end
  for _, change in ipairs(changes) do
    local file = files.open(change.path)
    change.after = patches.applyWithin(file, byFile[file], { start = 1, stop = #file.bytes })
    if not change.after then return nil end
  end
  return changes
end

return patches
