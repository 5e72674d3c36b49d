// A camera's frames as JPEGs.

import { drawFrame } from "./canvas.js";
import { FPS } from "./usermedia.js";

const FRAMES_BUFFERED = 12; // so that a short stall of the encoder loses none
const PREVIEW_FPS = 10; // enough to aim by, and it spares the phone
const CLOCK_SLIP_MS = 2000; // a camera's clock that slips more has stopped or restarted

// Chromium from 94 hands over every frame with its capture time, and the work is off the page's
// thread.
function fromTrack(track, qualityOf, take) {
  const worker = new Worker("/static/encoder.js", { type: "module" });
  const filmed = track.clone();
  track.applyConstraints({ ...track.getConstraints(), frameRate: PREVIEW_FPS }).catch(() => {});
  const settings = { track: filmed, maxBufferSize: FRAMES_BUFFERED };
  const frames = new MediaStreamTrackProcessor(settings).readable; // optional
  worker.postMessage({ frames, quality: qualityOf() }, [frames]);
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

// Other browsers show their frames only in a video element. The oldest do not say when, so it is
// sampled at the camera's rate.
function fromVideo(video, track, qualityOf, take) {
  const canvas = document.createElement("canvas");
  let isWanted = true;
  let dueMs = 0;

  function next() {
    if (!("requestVideoFrameCallback" in video)) return requestAnimationFrame(sampled);
    video.requestVideoFrameCallback(shown); // optional
  }

  function encode(clockMs) {
    drawFrame(canvas, video, video.videoWidth, video.videoHeight);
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
    const isPlaying =
      !video.paused && video.videoWidth && !track.muted && track.readyState === "live";
    if (nowMs < dueMs || !isPlaying) return;
    const stepMs = 1000 / (track.getSettings().frameRate || FPS);
    dueMs = Math.max(dueMs + stepMs, nowMs + stepMs / 2);
    encode(nowMs);
  }

  next();
  return () => {
    isWanted = false;
  };
}

// Gives `take` each frame's capture time and JPEG, until the function that is returned is called.
// Times are set to the wall clock, since the camera's own stops with a lock screen and restarts
// with a reload.
export function eachFrame(video, qualityOf, take) {
  const [track] = video.srcObject.getVideoTracks();
  let offsetMs = null;
  const timed = (clockMs, jpeg) => {
    const offsetNowMs = Date.now() - clockMs;
    if (offsetMs === null || Math.abs(offsetNowMs - offsetMs) > CLOCK_SLIP_MS)
      offsetMs = offsetNowMs;
    take(clockMs + offsetMs, jpeg);
  };
  return window.MediaStreamTrackProcessor
    ? fromTrack(track, qualityOf, timed)
    : fromVideo(video, track, qualityOf, timed);
}
