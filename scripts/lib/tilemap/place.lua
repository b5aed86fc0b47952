-- The place in a map's files that is being read, which errors and warnings name.
local modules = ...
local engine = modules.engine ---@type TilemapEngine
local plan = modules.plan

local place = {}

local file ---@type string?
local line = 0
local warned = {} ---@type table<string, boolean>

---@param path string? Nil for a table that no file returned.
---@param node any It has a line if it came from XML.
function place.enter(path, node)
  file, line = path, type(node) == "table" and math.type(node.line) == "integer" and node.line & 0x7fffffff or 0
end

---@return string? file
---@return integer line 0 if it is not known.
function place.current() return file, line end

---Gives each warning once, at the first place that calls for it.
---@param format string
---@param ... any
function place.warn(format, ...)
  local message = format:format(...)
  if not warned[message] then engine.advise(message, file, line) end
  warned[message] = true
end

---Calls a reader, and puts the place before the message of any error.
---@param path string?
---@param read function
---@param ... any
---@return any
function place.read(path, read, ...)
  place.enter(path)
  warned = {}
  local isRead, result = pcall(read, ...)
  local prefix = not file and "" or line > 0 and ("%s:%d: "):format(file, line) or file .. ": "
  place.enter(nil)
  if isRead then return result end
  return plan.fail("%s%s", prefix, (tostring(result):gsub("^[^\n]-:%d+: ", ""):gsub("^Tilemap: ", "")))
end

---@param from string? The file that names the path.
---@param path string
---@return string path Relative to the project.
function place.resolve(from, path)
  local names = {}
  path = path:gsub("\\", "/")
  for part in (((from or ""):match ".*/" or "") .. path):gmatch "[^/]+" do
    if part == ".." and #names > 0 and names[#names] ~= ".." then
      names[#names] = nil
    elseif part ~= "." then
      names[#names + 1] = part
    end
  end
  return (path:find "^/" or path:find "^%a:/") and path or table.concat(names, "/")
end

return place
