// Draws a camera's frame no larger than the scorer needs. It follows the phone when that is turned.

const LONG_SIDE_PX = 1280;

export function drawFrame(canvas, frame, frameWidth, frameHeight) {
  const scale = Math.min(LONG_SIDE_PX / Math.max(frameWidth, frameHeight), 1);
  const width = Math.round(frameWidth * scale);
  const height = Math.round(frameHeight * scale);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
  context.globalCompositeOperation = "copy"; // quicker than blending
  context.drawImage(frame, 0, 0, width, height);
}
