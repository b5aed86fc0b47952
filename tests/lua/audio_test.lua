local WAV, OGG = "fixtures/tone.wav", "fixtures/tone.ogg"

test("a test sees what was played, once and in order", function(t)
  Audio.play(WAV):stop()
  t:step()
  Audio.playMusic("./" .. OGG)
  Audio.play(OGG, { volume = 0.5, pitch = 2, loop = true })
  Audio.stopMusic()
  t:equal(t:sounds(), { WAV, OGG, OGG })
  t:equal(t:sounds(), {})
end)

test("a handle keeps its settings, and outlives its sound", function(t)
  local sound = Audio.play(WAV, { volume = 0.5 })
  t:equal({ sound.volume, sound.pitch }, { 0.5, 1 })
  sound:stop()
  t:load(Scene {})
  sound:stop()
  sound.pitch = 2
  t:equal({ sound.volume, sound.pitch }, { 0.5, 2 })
end)

test("a file that cannot be played is named", function(t)
  t:raises(function() Audio.play "gone.wav" end, "Audio.play: cannot load the sound 'gone.wav'")
  t:raises(function() Audio.playMusic "fixtures/props.lua" end, "'fixtures/props.lua': it is damaged, or neither WAV")
  t:raises(function() Audio.play "../outside.wav" end, "'../outside.wav'")
end)

test("mistakes name their cause, and play nothing", function(t)
  t:raises(function() Audio.play() end, "Audio.play: expected a string, got nil")
  t:raises(function() Audio.play(WAV, 0.5) end, "options such as")
  t:raises(function() Audio.play(WAV, { 0.5 }) end, "only named keys")
  t:raises(function() Audio.play(WAV, { volum = 1 }) end, "did you mean 'volume'")
  t:raises(function() Audio.play(WAV, { volume = "loud" }) end, "volume")
  t:raises(function() Audio.play(WAV, { loopStart = 1 }) end, "only music")
  t:raises(function() Audio.playMusic(OGG, { loopStart = -1 }) end, "loopStart: must be at least 0, got -1")
  t:raises(function() Audio.play(WAV, { loop = 1 }) end, "loop")
  t:raises(function() Audio.playMusic(OGG, { pitch = 2 }) end, "its own pitch")
  t:raises(function() Audio.volum = 0 end, "did you mean 'volume'")
  t:raises(function() Audio.musicVolume = true end, "Audio.musicVolume: expected a finite number")
  t:equal(t:sounds(), {})

  local sound = Audio.play(WAV)
  t:raises(function() sound.stop() end, "call it with ':'")
  t:raises(function() sound.pich = 2 end, "did you mean 'pitch'")
  t:raises(function() sound.volume = 0 / 0 end, "volume")
  t:equal(sound.volume, 1)
end)

test("volumes, pitch and pan are clamped", function(t)
  local sound = Audio.play(WAV, { volume = 1.02, pitch = 0, pan = -3 })
  t:equal({ sound.volume, sound.pitch, sound.pan }, { 1, 0.01, -1 })
  sound.volume, sound.pitch, sound.pan, Audio.volume, Audio.musicVolume = -0.1, 1e9, 2, -1, 2
  t:equal({ sound.volume, sound.pitch, sound.pan, Audio.volume, Audio.musicVolume }, { 0, 100, 1, 0, 1 })
end)

test("the volumes can be tweened, and last from scene to scene", function(t)
  local Fader = Component {}
  function Fader:start() self:tween(Audio, 0.1, { volume = 0.5, musicVolume = 0.25 }, { onDone = Audio.stopMusic }) end
  t:load(Scene { GameObject { Fader {} } })
  t:step(10)
  t:load(Scene {})
  t:equal({ type(Audio), Audio.volume, Audio.musicVolume, t:warnings() }, { "table", 0.5, 0.25, "" })
end)
