"""Rebuilds the six networks from pictures that it generates. Not installed.

`generate.py` writes *scenes* to a folder: random pictures, each with the truth about it. A
`train_*.py` script then cuts *examples* from them, afresh at every step: a network's input planes,
turned, recoloured and a little misplaced, with the labels that it should answer.

    scenes       show                                     train          which writes
    rooms/       a whole picture, with people and plates  train_locator  calibration/locator.onnx
                                                          train_tracer   calibration/tracer.onnx
    patches/     a square of the rectified view           train_discs    vision/discs.onnx
                                                          train_rim      vision/rim.onnx
    closeups/    one ray-traced disc, hole or impostor    train_closeup  vision/closeup.onnx
    games/       a board in play, with people             train_observer vision/live/observe/…

Each kind of scene starts at its `scene.py`, and the loose modules here are what they share.
`examples/` has a module for each network, and a script holds that network's layers and loss.
`networks/` has the rest of the learning. Only it and the scripts import PyTorch, and only
`closeups/` imports Numba, so most of this can be tested without either.

A seed fixes a scene only as long as the random draws keep their order. That is why a value is at
times drawn first, and only then is it decided whether to use it.
"""
