// This device's camera: opening it, holding its focus and exposure, and keeping the screen awake.

const WANTED = { facingMode: { ideal: "environment" }, width: { ideal: 1280 }, height: { ideal: 720 }, frameRate: { ideal: 30, max: 30 } };
const IN_USE = "The camera is in use. End the call, or close the app or tab that has it.";
const REFUSALS = {
  NotAllowedError: "The browser was not allowed to use the camera. Tap the icon beside the page’s address, allow the camera, and try again.",
  NotFoundError: "This device has no camera that the browser can use. Try a phone.",
  NotReadableError: IN_USE,
  AbortError: IN_USE,
};

export async function openLens() {
  try {
    return await navigator.mediaDevices.getUserMedia({ video: WANTED, audio: false });
  } catch (error) {
    throw new Error(REFUSALS[error.name] || `The camera would not start (${error.name}). Reload the page, or try another browser.`);
  }
}

export const closeLens = (stream) => stream && stream.getTracks().forEach((track) => track.stop());

// Each automatic mode, and the values that hold it where it is.
const AUTOMATIC = { focusMode: ["focusDistance"], exposureMode: ["exposureTime", "iso"], whiteBalanceMode: ["colorTemperature"] };

// A hand over the board then changes neither. What the browser does not offer is left to the camera.
export function holdSettings(stream, held) {
  const [track] = stream.getVideoTracks();
  const [offered, now] = [track.getCapabilities ? track.getCapabilities() : {}, track.getSettings()];
  const advanced = Object.entries(AUTOMATIC).map(([mode, values]) => {
    const offers = (choice) => (offered[mode] || []).includes(choice);
    const known = values.filter((name) => now[name] > 0).map((name) => [name, now[name]]);
    if (!held) return offers("continuous") && { [mode]: "continuous" };
    if (offers("single-shot")) return { [mode]: "single-shot" };
    return offers("manual") && now[values[0]] > 0 && { [mode]: "manual", ...Object.fromEntries(known) };
  }).filter(Boolean);
  if (advanced.length) track.applyConstraints({ advanced }).catch(() => {});
}

let wakeLock = null;

// The browser lets go of the lock whenever the page is hidden. Says whether the screen will stay on.
export async function keepAwake(wanted) {
  if (wakeLock && !wanted) wakeLock.release();
  if (wanted && "wakeLock" in navigator && (!wakeLock || wakeLock.released)) wakeLock = await navigator.wakeLock.request("screen").catch(() => null); // optional
  return Boolean(wakeLock && !wakeLock.released);
}
