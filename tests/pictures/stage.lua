-- Makes the scene of a reference picture: 480 by 270 pixels, which show 16 by 9 metres.
return function(camera, ...)
  camera.height, camera.background = camera.height or 9, camera.background or "#203040"
  return Scene { Window { size = { 480, 270 } }, Camera(camera), ... }
end
