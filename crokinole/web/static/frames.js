// A camera's frames as JPEGs. A frame's size follows the phone when it is turned.

const LONG_SIDE_PX = 1280;
const FRAMES_BUFFERED = 12;
const PREVIEW_FPS = 10; // enough to aim by, and it spares the phone
const CLOCK_SLIP_MS = 2000;

// Chromium from 94 hands over every frame with its capture time, and the work is off the page's thread.
function fromTrack(track, qualityOf, take) {
  const [worker, filmed] = [new Worker("/static/encoder.js"), track.clone()];
  track.applyConstraints({ ...track.getConstraints(), frameRate: PREVIEW_FPS }).catch(() => {});
  const frames = new MediaStreamTrackProcessor({ track: filmed, maxBufferSize: FRAMES_BUFFERED }).readable; // optional
  worker.postMessage({ frames, longSidePx: LONG_SIDE_PX, quality: qualityOf() }, [frames]);
  worker.onmessage = ({ data }) => {
    worker.postMessage({ quality: qualityOf() });
    take(data.clockMs, data.jpeg);
  };
  return () => {
    worker.terminate();
    filmed.stop();
  };
}

// `toBlob` would be plainer, but Chromium puts it off until the page is idle.
function jpegOf(canvas, quality) {
  const text = atob(canvas.toDataURL("image/jpeg", quality).split(",")[1]);
  return new Blob([new Uint8Array(text.length).map((_, index) => text.charCodeAt(index))]);
}

// Other browsers show their frames only in a video element. The oldest do not say when, so it is sampled at the camera's rate.
function fromVideo(video, track, qualityOf, take) {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
  const next = () => (video.requestVideoFrameCallback ? video.requestVideoFrameCallback(shown) : requestAnimationFrame(sampled)); // optional
  let [isWanted, dueMs] = [true, 0];

  function encode(clockMs) {
    const scale = Math.min(LONG_SIDE_PX / Math.max(video.videoWidth, video.videoHeight), 1);
    const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.drawImage(video, 0, 0, width, height);
    take(clockMs, jpegOf(canvas, qualityOf()));
  }

  function shown(nowMs, frame) {
    if (!isWanted) return;
    next();
    encode(frame.captureTime || frame.presentationTime);
  }

  function sampled(nowMs) {
    if (!isWanted) return;
    next();
    if (nowMs < dueMs || video.paused || !video.videoWidth || track.muted || track.readyState !== "live") return;
    const stepMs = 1000 / (track.getSettings().frameRate || 30);
    dueMs = Math.max(dueMs + stepMs, nowMs + stepMs / 2);
    encode(nowMs);
  }

  next();
  return () => (isWanted = false);
}

// Gives `take` each frame's capture time and JPEG, until the function that is returned is called.
// Times are set to the wall clock, since the camera's own stops with a lock screen and restarts with a reload.
export function eachFrame(video, qualityOf, take) {
  const [track] = video.srcObject.getVideoTracks();
  let offsetMs = -Infinity;
  const timed = (clockMs, jpeg) => {
    if (Math.abs(Date.now() - clockMs - offsetMs) > CLOCK_SLIP_MS) offsetMs = Date.now() - clockMs;
    take(clockMs + offsetMs, jpeg);
  };
  return window.MediaStreamTrackProcessor ? fromTrack(track, qualityOf, timed) : fromVideo(video, track, qualityOf, timed);
}
