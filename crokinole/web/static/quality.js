// The best JPEG quality that the bit rate allows, and less while the network falls behind.

import { clamp } from "./geometry.js";
import { FPS } from "./usermedia.js";

const BITS_PER_SECOND = { min: 11.5e6, max: 13.5e6 }; // well within ordinary Wi-Fi
const QUALITY = { min: 0.3, first: 0.5, max: 0.8, step: 0.04 };
const METERED_FRAMES = 10; // between steps of the quality

// `count` takes each frame's JPEG, and whether an older frame had to be dropped.
export function qualityMeter() {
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
