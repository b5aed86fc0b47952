-- Turns the engine's tokens into those of Lua's grammar, by joining the pieces of numerals and operators.
local modules = ...
local engine = modules.engine ---@type EditorEngine

local lexer = {}

---@class SyntaxToken
---@field text string Empty at the end of the file.
---@field start integer Its first byte.
---@field stop integer Its last byte.
---@field line integer

local JOINED = { ["~="] = true, ["<="] = true, [">="] = true, ["<<"] = true, [">>"] = true, ["//"] = true }
JOINED["::"] = true

---@param text string
---@return string
local function blank(text) return (" "):rep(#text) end

---The text as the tokenizer needs it, with every byte in its place: LF ends each line, and there is no byte-order mark,
---first line with `#`, or zero.
---@param bytes string
---@return string
function lexer.normalize(bytes)
  local code = bytes:gsub("[\r\n]+", function(run)
    local out, at = {}, 1
    while at <= #run do
      local isPair = at < #run and run:byte(at) ~= run:byte(at + 1)
      out[#out + 1] = isPair and "\n " or "\n"
      at = at + (isPair and 2 or 1)
    end
    return table.concat(out)
  end)
  local mark = code:match "^\239\187\191" or ""
  local header = mark .. (code:match("^#[^\n]*", #mark + 1) or "")
  return (blank(header) .. code:sub(#header + 1):gsub("%z", " "))
end

---@param code string
---@param start integer
---@return integer stop
local function numeralEnd(code, start)
  local stop = code:match("^[%w.]+()", start) - 1
  local exponent = code:find("^0[xX]", start) and "^[pP][+-]%d+()" or "^[eE][+-]%d+()"
  return (code:match(exponent, stop) or stop + 1) - 1
end

---@param code string From `lexer.normalize`.
---@return SyntaxToken[]
function lexer.read(code)
  local pieces, tokens, stop = engine.tokens(code), {}, 0
  for i = 1, #pieces, 3 do
    local start = pieces[i]
    if start > stop then
      stop = pieces[i + 1]
      if code:find("^%.?%d", start) then
        stop = numeralEnd(code, start)
      elseif code:find("^%.%.%.", start) then
        stop = start + 2
      elseif JOINED[code:sub(start, start + 1)] then
        stop = start + 1
      end
      tokens[#tokens + 1] = { text = code:sub(start, stop), start = start, stop = stop, line = pieces[i + 2] }
    end
  end
  tokens[#tokens + 1] = { text = "", start = #code + 1, stop = #code, line = pieces[#pieces] or 1 }
  return tokens
end

return lexer
