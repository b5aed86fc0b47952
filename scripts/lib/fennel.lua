-- Sets up a project's copy of the Fennel compiler, so that a .fnl file reloads and fails as a .lua file does.

---`loaded` is package.loaded. `callAsCompiler` calls a function, and counts its time as that of compiling.
---@type table<string, any>, fun(f: function, ...: any): ...
local loaded, callAsCompiler = ...

local compiler, specials = loaded["fennel.compiler"], loaded["fennel.specials"]
if type(compiler) ~= "table" or type(specials) ~= "table" then return end

local compile, searchModule, macros = compiler["compile-string"], specials["search-module"], specials["macro-loaded"]
if not (compile and searchModule and macros and compiler.scopes) then return end

-- With `correlate`, Lua's line numbers are those of the .fnl file. The pinpoint is made of a terminal's escape
-- sequences, which the error panel cannot show.
local DEFAULTS = { correlate = true, ["error-pinpoint"] = false }

---@param source string
---@param options table?
---@param ... any
---@return any ...
compiler["compile-string"] = function(source, options, ...)
  if not (options and options.filename) then return callAsCompiler(compile, source, options, ...) end
  local chosen = {}
  for _, layer in ipairs { DEFAULTS, options } do
    for key, value in pairs(layer) do
      chosen[key] = value
    end
  end
  return callAsCompiler(compile, source, chosen, ...)
end

-- Fennel rewrites (object:method) as (: object "method"), and only the colon keeps the place that `correlate` needs.
local forms = compiler.scopes.global.specials
local callMethod = forms[":"]

---@param form table
---@param ... any
---@return any ...
forms[":"] = function(form, ...)
  form.filename, form.line = form.filename or form[1].filename, form.line or form[1].line
  return callMethod(form, ...)
end

-- Fennel loads a module of macros once, and keeps it in `macros`. Those that come from files are kept here instead, so
-- that each use reads the files again. That finds a save, and makes the file that uses them depend on them.
---@type table<string, any>
local cached = {}
---By path.
---@type table<string, string?>
local texts = {}

---@param path string
---@return string?
local function read(path)
  local file <close> = io.open(path, "rb")
  return file and file:read "a"
end

---@param name string
---@return string?
local function pathOf(name)
  return searchModule(name, loaded["fennel.utils"]["fennel-module"]["macro-path"]) or searchModule(name, package.path)
end

---@param _ table
---@param name string
---@return any
local function getMacros(_, name)
  for path, text in pairs(texts) do
    -- One module of macros may require another, so all are forgotten together.
    if read(path) ~= text then
      cached, texts = {}, {}
      break
    end
  end
  return cached[name]
end

---@param _ table
---@param name string
---@param module any
local function setMacros(_, name, module)
  local path = pathOf(name)
  if path then
    cached[name], texts[path] = module, read(path)
  else
    rawset(macros, name, module)
  end
end

setmetatable(macros, { __index = getMacros, __newindex = setMacros })
