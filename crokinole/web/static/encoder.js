// A worker that makes JPEGs of a camera's frames. A message brings the `frames`, or a new
// `quality`.

import { drawFrame } from "./canvas.js";

let quality;

async function encodeAll(frames) {
  const reader = frames.getReader();
  const canvas = new OffscreenCanvas(1, 1); // optional
  for (;;) {
    const { value: frame, done } = await reader.read();
    if (done) return;
    const clockMs = frame.timestamp / 1000;
    drawFrame(canvas, frame, frame.displayWidth, frame.displayHeight);
    frame.close();
    postMessage({ clockMs, jpeg: await canvas.convertToBlob({ type: "image/jpeg", quality }) });
  }
}

addEventListener("message", ({ data }) => {
  quality = data.quality;
  if (data.frames) encodeAll(data.frames);
});
