// A camera's frames on their way to the scorer: JPEGs with their capture times, a few to a request.
// Requests, and no WebSocket: Safari does not extend an accepted certificate to one.

import { sleep } from "./dom.js";
import { eachFrame } from "./frames.js";
import { qualityMeter } from "./quality.js";

const MAX_WAIT_MS = 700; // a frame that has waited longer is dropped
const MAX_BATCH_FRAMES = 30; // the server takes no more
const BATCH_MS = 60;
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
