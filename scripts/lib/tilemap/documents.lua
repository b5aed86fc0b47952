-- Opens the files that maps are made of. A document is a file's content as checked tables, which nothing may then
-- change.
local modules = ...
local engine = modules.engine ---@type TilemapEngine
local plan, place, schema = modules.plan, modules.place, modules.schema

local documents = {}

local XML_EXTENSIONS = { tmx = true, tsx = true, tx = true, xml = true }

---A map is read when it is described, and again when it is built. These spare the second time its parsing.
---@type table<string, { version: integer, expected: table, content: table }>
local opened = {}

function documents.forget() opened = {} end

---@param path string
---@return string extension In lower case, without its dot.
function documents.extensionOf(path) return (path:match "%.(%w+)$" or ""):lower() end

---@param path string
---@param expected table Its schema.
---@param xmlRoot? string Give it if the file may be XML.
---@return table
local function parse(path, expected, xmlRoot)
  local isXml = xmlRoot and XML_EXTENSIONS[documents.extensionOf(path)]
  local content, problem, line = (isXml and engine.readXml or engine.readJson)(path)
  place.enter(path, { line = line })
  if problem then plan.fail("%s", problem) end
  if isXml then content = modules.tmx(content, path, xmlRoot) end
  return schema.check(content, expected, "", path, isXml)
end

---A file that cannot be read is an error at the place that names it.
---@param path string
---@param expected table Its schema.
---@param xmlRoot? string Give it if the file may be XML.
---@return table
function documents.open(path, expected, xmlRoot)
  local version, known = engine.fileVersion(path), opened[path]
  if not (known and known.version == version and known.expected == expected) then
    known = { version = version, expected = expected, content = parse(path, expected, xmlRoot) }
    opened[path] = known
  end
  return known.content
end

return documents
