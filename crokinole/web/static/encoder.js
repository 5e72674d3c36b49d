// A worker that makes JPEGs of a camera's frames. A message brings the `frames`, or a new `quality`.

const settings = {};

async function encodeAll(frames) {
  const [reader, canvas] = [frames.getReader(), new OffscreenCanvas(1, 1)]; // optional
  const context = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    const { displayWidth, displayHeight, timestamp } = next.value;
    const scale = Math.min(settings.longSidePx / Math.max(displayWidth, displayHeight), 1);
    const [width, height] = [displayWidth, displayHeight].map((side) => Math.round(side * scale));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.globalCompositeOperation = "copy"; // quicker than blending
    context.drawImage(next.value, 0, 0, width, height);
    next.value.close();
    postMessage({ clockMs: timestamp / 1000, jpeg: await canvas.convertToBlob({ type: "image/jpeg", quality: settings.quality }) });
  }
}

addEventListener("message", ({ data }) => {
  Object.assign(settings, data);
  if (data.frames) encodeAll(data.frames);
});
