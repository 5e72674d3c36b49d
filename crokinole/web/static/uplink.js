// A camera's frames on their way to the scorer: JPEGs with their capture times, a few to a request.
// Requests, and no WebSocket: Safari does not extend an accepted certificate to one.

import { pause } from "./dom.js";
import { eachFrame } from "./frames.js";

const KEPT_MS = 700; // a frame that has waited longer is dropped
const MOST_A_BATCH = 30;
const BATCH_MS = 60;
const FPS = 30;
const BITS_A_SECOND = { least: 11.5e6, most: 13.5e6 }; // at that rate
const QUALITY = { least: 0.3, first: 0.5, most: 0.8, step: 0.04 };
const METERED_FRAMES = 10;

function packed(frames) {
  return new Blob(frames.flatMap(({ takenMs, jpeg }) => {
    const header = new DataView(new ArrayBuffer(12));
    header.setFloat64(0, takenMs);
    header.setUint32(8, jpeg.size);
    return [header, jpeg];
  }));
}

// The best JPEG quality that the bit rate allows, and less while the network falls behind.
function qualityMeter() {
  let [frames, bytes, isLate] = [0, 0, false];
  const meter = {
    quality: QUALITY.first,
    count(jpeg, hasDropped) {
      [frames, bytes, isLate] = [frames + 1, bytes + jpeg.size, isLate || hasDropped];
      if (frames < METERED_FRAMES) return;
      const rate = (8 * FPS * bytes) / frames;
      const step = isLate || rate > BITS_A_SECOND.most ? -QUALITY.step : rate < BITS_A_SECOND.least ? QUALITY.step : 0;
      meter.quality = Math.min(Math.max(meter.quality + step, QUALITY.least), QUALITY.most);
      [frames, bytes, isLate] = [0, 0, false];
    },
  };
  return meter;
}

// `send` takes a batch, and never fails. One is under way at a time, so they arrive in order.
export function startUplink(video, send) {
  const meter = qualityMeter();
  const uplink = { lastFrameMs: Date.now() };
  let [waiting, isWanted] = [[], true];

  const stopFrames = eachFrame(video, () => meter.quality, (takenMs, jpeg) => {
    uplink.lastFrameMs = Date.now();
    const fresh = waiting.filter((frame) => takenMs - frame.takenMs < KEPT_MS).slice(1 - MOST_A_BATCH);
    meter.count(jpeg, fresh.length < waiting.length);
    waiting = [...fresh, { takenMs, jpeg }];
  });

  async function sendAll() {
    while (isWanted) {
      await Promise.all([pause(BATCH_MS), waiting.length && send(packed(waiting.splice(0)))]);
    }
  }

  uplink.stop = () => {
    isWanted = false;
    stopFrames();
  };
  sendAll();
  return uplink;
}
