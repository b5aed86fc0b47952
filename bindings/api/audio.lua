---@meta

---Plays sound files, which are named by their path within the project. A headless run is silent.
---@class Audio
---@field volume number The loudness of everything, in every scene. Default: `1`. Range: 0 to 1, clamped.
---@field musicVolume number The loudness of music, in every scene. Default: `1`. Range: 0 to 1, clamped.
Audio = {}

---A handle to a sound or a piece of music that is playing. Once the playback has ended, using the handle does nothing.
---@class Sound
---@field volume number The loudness. Range: 0 to 1, clamped.
---@field pitch number The playback speed: 2 is an octave up. Music has none to set. Range: 0.01 to 100, clamped.
---@field pan number The balance, from the left to the right. Range: -1 to 1, clamped.
local Sound = {}

---Options for `Sound:stop` and `Audio.stopMusic`. A number can stand for `{ fade = number }`.
---@class StopOptions
---@field fade? number The length of the fade out. Unit: s. Default: `0`. Range: 0 to 1200, clamped.

---Stops the playback, immediately or with a fade.
---@param options StopOptions|number?
function Sound:stop(options) end

---Options for `Audio.play`.
---@class SoundOptions
---@field volume? number The loudness. Default: `1`. Range: 0 to 1, clamped.
---@field pitch? number The playback speed: 2 is an octave up. Default: `1`. Range: 0.01 to 100, clamped.
---@field pan? number The balance, from the left to the right. Default: `0`. Range: -1 to 1, clamped.
---@field fade? number The time that it takes to fade in. Unit: s. Default: `0`. Range: 0 to 1200, clamped.
---@field loop? boolean Whether the sound repeats. Default: `false`.

---Options for `Audio.playMusic`.
---@class MusicOptions
---@field volume? number The loudness. Default: `1`. Range: 0 to 1, clamped.
---@field pan? number The balance, from the left to the right. Default: `0`. Range: -1 to 1, clamped.
---The time that it takes to fade in, while the earlier piece fades out.
---Unit: s. Default: `0`. Range: 0 to 1200, clamped.
---@field fade? number
---@field loop? boolean Whether the music repeats. Default: `true`.
---@field loopStart? number The time in the piece from which it repeats. Unit: s. Default: `0`. Range: 0 to 1200.

---Starts a sound. A looping sound plays until you stop it or the scene ends.
---@param path string
---@param options SoundOptions?
---@return Sound
function Audio.play(path, options) end

---Replaces the music, which keeps playing when the scene changes. If this piece is already playing, it is not
---restarted.
---@param path string
---@param options MusicOptions?
---@return Sound
function Audio.playMusic(path, options) end

---Stops the music, if any is playing, immediately or with a fade.
---@param options StopOptions|number?
function Audio.stopMusic(options) end
