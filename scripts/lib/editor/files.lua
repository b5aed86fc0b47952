-- The project's files, parsed, and the refusals that point into them.
local modules = ...
local engine = modules.engine ---@type EditorEngine
local lexer, parser = modules.lexer, modules.parser

local files = {}

---@class SourceFile: SyntaxTree
---@field path string
---@field bytes string As they are on the disk.

---Why an edit cannot be made, or cannot be made without a question.
---@class Obstacle
---@field reason string
---@field path string?
---@field line integer?

local opened = {} ---@type table<string, SourceFile>

---Ends the planning of the edit.
---@param reason string
---@param path string?
---@param line integer?
function files.refuse(reason, path, line) error { reason = reason, path = path, line = line } end

---@param path string
---@param line integer? What a refusal points to.
---@return SourceFile
function files.open(path, line)
  if opened[path] then return opened[path] end
  if not path:find "%.lua$" then files.refuse("The editor changes only files of Lua.", path, line) end
  local bytes, problem = engine.read(path)
  if not bytes then files.refuse(("%s %s."):format(path, problem)) end
  local file = parser.parse(lexer.normalize(bytes)) ---@type SourceFile
  file.path, file.bytes, opened[path] = path, bytes or "", file
  return file
end

---@param file SourceFile
---@param range { start: integer, stop: integer }
---@return string
function files.text(file, range) return file.bytes:sub(range.start, range.stop) end

---Puts text on one line and cuts it short, for a message.
---@param text string
---@return string
function files.shorten(text)
  text = text:gsub("%s+", " ")
  return #text > 40 and text:sub(1, 37):gsub("[\128-\255]+$", "") .. "..." or text
end

---@param file SourceFile
---@param range { start: integer, stop: integer }
---@return string
function files.excerpt(file, range) return files.shorten(files.text(file, range)) end

return files
