// A camera's frames on their way to the scorer: JPEGs with their capture times, a few to a request.
// Requests, and no WebSocket: Safari does not extend an accepted certificate to one.

import { sleep } from "./dom.js";
import { eachFrame } from "./frames.js";
import { clamp } from "./geometry.js";
import { FPS } from "./usermedia.js";

const MAX_WAIT_MS = 700; // a frame that has waited longer is dropped
const MAX_BATCH_FRAMES = 30; // the server takes no more
const BATCH_MS = 60;
const BITS_PER_SECOND = { min: 11.5e6, max: 13.5e6 }; // well within ordinary Wi-Fi
const QUALITY = { min: 0.3, first: 0.5, max: 0.8, step: 0.04 };
const METERED_FRAMES = 10; // between steps of the quality
const HEADER_BYTES = 12; // a float64 of time and a uint32 of length

function packed(frames) {
  return new Blob(
    frames.flatMap(({ takenMs, jpeg }) => {
      const header = new DataView(new ArrayBuffer(HEADER_BYTES));
      header.setFloat64(0, takenMs);
      header.setUint32(8, jpeg.size);
      return [header, jpeg];
    }),
  );
}

// The best JPEG quality that the bit rate allows, and less while the network falls behind.
function qualityMeter() {
  let sizes = [];
  let isBehind = false;

  function step() {
    const meanBytes = sizes.reduce((sum, size) => sum + size) / sizes.length;
    const bitsPerSecond = 8 * meanBytes * FPS;
    if (isBehind || bitsPerSecond > BITS_PER_SECOND.max) return -QUALITY.step;
    return bitsPerSecond < BITS_PER_SECOND.min ? QUALITY.step : 0;
  }

  const meter = {
    quality: QUALITY.first,
    count(jpeg, hasDropped) {
      sizes.push(jpeg.size);
      if (hasDropped) isBehind = true;
      if (sizes.length < METERED_FRAMES) return;
      meter.quality = clamp(meter.quality + step(), QUALITY.min, QUALITY.max);
      sizes = [];
      isBehind = false;
    },
  };
  return meter;
}

// `send` takes a batch, and never fails. One is under way at a time, so they arrive in order.
export function startUplink(video, send) {
  const meter = qualityMeter();
  const uplink = { lastFrameMs: Date.now() };
  let waiting = [];
  let isWanted = true;

  const stopFrames = eachFrame(
    video,
    () => meter.quality,
    (takenMs, jpeg) => {
      uplink.lastFrameMs = Date.now();
      const fresh = waiting
        .filter((frame) => takenMs - frame.takenMs < MAX_WAIT_MS)
        .slice(-(MAX_BATCH_FRAMES - 1));
      meter.count(jpeg, fresh.length < waiting.length);
      waiting = [...fresh, { takenMs, jpeg }];
    },
  );

  async function sendAll() {
    while (isWanted) {
      const batch = waiting;
      waiting = [];
      await Promise.all([sleep(BATCH_MS), batch.length > 0 && send(packed(batch))]);
    }
  }

  uplink.stop = () => {
    isWanted = false;
    stopFrames();
  };
  sendAll();
  return uplink;
}
