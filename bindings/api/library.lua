---@meta

---Random values that vary smoothly.
---@class Noise
Noise = {}

---Returns Perlin noise from -1 to 1, which depends only on the point and the run's seed. It is 0 at whole coordinates.
---@param x number
---@param y number? Leave it out for one-dimensional noise.
---@return number
---@overload fun(point: vec2): number
function Noise.perlin(x, y) end

---Reads and writes whole files. Paths are relative to the project, and cannot leave it.
---@class Files
Files = {}

---Returns the file's bytes, or nil and an error message.
---@param path string
---@return string? text
---@return string? problem
function Files.read(path) end

---Replaces the file atomically, and creates any missing folders. A failure raises an error that names its cause.
---@param path string
---@param text string
---@return true
function Files.write(path, text) end

---Adds text to the end of the file, and creates the file if it does not exist.
---@param path string
---@param text string
---@return true
function Files.append(path, text) end

---Replaces the file atomically with the value, as readable text. What cannot be saved raises an error that names its
---key, and nothing is written.
---@param path string
---@param value any Booleans, numbers, strings, vectors and tables of these.
---@return true
function Files.save(path, value) end

---Returns the value that `Files.save` wrote, or nil and an error message if there is no such file. A damaged file
---raises an error. It runs no code.
---@param path string
---@return any value
---@return string? problem
function Files.load(path) end
