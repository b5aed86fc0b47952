-- A value as text for the trace. It runs no metamethod of the fuzzer's, so that tracing changes no later call.
local function describe(value, depth)
  depth = depth or 0
  if type(value) == "string" then return ("%q"):format(value:sub(1, 40)) end
  if type(value) ~= "table" then return tostring(value) end
  if depth == 3 or getmetatable(value) then
    return type(getmetatable(value)) == "string" and getmetatable(value) or "{..}"
  end
  local parts = {}
  for key, item in next, value do
    parts[#parts + 1] = describe(key, depth + 1) .. "=" .. describe(item, depth + 1)
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

return describe
