// This device's camera: opening it, holding its focus and exposure, and keeping the screen awake.

export const FPS = 30; // what the referee needs
const WANTED = {
  facingMode: { ideal: "environment" },
  width: { ideal: 1280 },
  height: { ideal: 720 },
  frameRate: { ideal: FPS, max: FPS },
};
const IN_USE = "The camera is in use. End the call, or close the app or tab that has it.";
const REFUSALS = {
  NotAllowedError:
    "The browser was not allowed to use the camera. Tap the icon beside the page’s address, allow the camera, and try again.",
  NotFoundError: "This device has no camera that the browser can use. Try a phone.",
  NotReadableError: IN_USE,
  AbortError: IN_USE,
};

export async function openCamera() {
  try {
    return await navigator.mediaDevices.getUserMedia({ video: WANTED, audio: false });
  } catch (error) {
    throw new Error(
      REFUSALS[error.name] ||
        `The camera would not start (${error.name}). Reload the page, or try another browser.`,
    );
  }
}

export const closeCamera = (stream) =>
  stream && stream.getTracks().forEach((track) => track.stop());

// Each automatic mode, and the values that hold it where it is.
const AUTOMATIC = {
  focusMode: ["focusDistance"],
  exposureMode: ["exposureTime", "iso"],
  whiteBalanceMode: ["colorTemperature"],
};

// The constraint that holds a mode, or null if the browser offers no way to.
function holding(mode, offered, settings) {
  if (offered.includes("single-shot")) return { [mode]: "single-shot" };
  const known = AUTOMATIC[mode].filter((name) => settings[name] > 0);
  const [mainValue] = AUTOMATIC[mode];
  if (!offered.includes("manual") || !known.includes(mainValue)) return null;
  return { [mode]: "manual", ...Object.fromEntries(known.map((name) => [name, settings[name]])) };
}

// While they are held, a hand over the board changes none. What is not offered is left to the
// camera.
export function holdSettings(stream, isHeld) {
  const [track] = stream.getVideoTracks();
  const capabilities = track.getCapabilities ? track.getCapabilities() : {};
  const constraintFor = (mode) => {
    const offered = capabilities[mode] || [];
    if (isHeld) return holding(mode, offered, track.getSettings());
    return offered.includes("continuous") && { [mode]: "continuous" };
  };
  const advanced = Object.keys(AUTOMATIC).map(constraintFor).filter(Boolean);
  if (advanced.length) track.applyConstraints({ advanced }).catch(() => {});
}

let wakeLock = null;

// The browser lets go of the lock whenever the page is hidden. Says whether the screen will stay
// on.
export async function keepAwake(wanted) {
  const isLocked = () => Boolean(wakeLock && !wakeLock.released);
  if (wakeLock && !wanted) wakeLock.release();
  if (wanted && !isLocked() && "wakeLock" in navigator) {
    wakeLock = await navigator.wakeLock.request("screen").catch(() => null); // optional
  }
  return isLocked();
}
