-- The valley at three times of the evening.

---@class Sky
---@field zenith Color
---@field middle Color
---@field horizon Color
---@field sun Color
---@field lake Color
---@field sunAt vec2
---@field sunRadius number
---@field cloud Color
---@field ridges Color[] From the furthest to the nearest.
---@field grass Color
---@field ambient Color
---@field starlight number From 0 to 1.
---@field isMoon? boolean Whether the sun is really the moon.
---@field aurora? boolean

---@type table<string, Sky>
return {
  sunset = {
    zenith = "#2f2a80",
    middle = "#b85a96",
    horizon = "#ffc27a",
    sun = "#ffe2a0",
    lake = "#c9708a",
    sunAt = vec2(-1.6, 4.1),
    sunRadius = 1.7,
    cloud = "#ffb3a8",
    ridges = { "#84458f", "#66367f", "#46276e", "#3a2263" },
    grass = "#7a4a9e",
    ambient = "#d9d0e2",
    starlight = 0.4,
  },
  twilight = {
    zenith = "#171a58",
    middle = "#6447b4",
    horizon = "#ff9db0",
    sun = "#f5dfdc",
    lake = "#9a66bd",
    sunAt = vec2(-4.5, 8.3),
    sunRadius = 0.95,
    cloud = "#b487dd",
    ridges = { "#6f4db0", "#523a96", "#3d2d7d", "#271d5a" },
    grass = "#5a48a8",
    ambient = "#cfc9e6",
    starlight = 0.8,
    isMoon = true,
  },
  night = {
    zenith = "#0a0f33",
    middle = "#173068",
    horizon = "#3f9db5",
    sun = "#e6fbff",
    lake = "#2f78a0",
    sunAt = vec2(-4.4, 5.2),
    sunRadius = 0.6,
    cloud = "#35609b",
    ridges = { "#2a548f", "#22407d", "#1c3169", "#141f4c" },
    grass = "#2f6493",
    ambient = "#bcc4e4",
    starlight = 1,
    isMoon = true,
    aurora = true,
  },
}
