// Sends a video from the library, piece by piece, and shows how far it is scored.

import { POLL_TIMEOUT_MS, request, state } from "./api.js";
import { button, fillIfChanged, h, pause, toast } from "./dom.js";
import { filming } from "./filming.js";
import { keepAwake } from "./usermedia.js";

const PIECE_TIMEOUT_MS = 60000;
const RETRY_MS = 2000;
const UNDER_WAY = ["sending", "waiting", "scoring"];

let known = { videos: [] };

// After a lost answer the same piece goes again, and the scorer says where it has got to.
async function send(file, game) {
  let video = await request("/videos", { game, name: file.name.slice(0, 300), size_bytes: file.size });
  while (video.stage === "sending") {
    const { id, received_bytes: offset, piece_bytes: size } = video;
    const piece = await file.slice(offset, offset + size).arrayBuffer().catch(async () => {
      await request(`/videos/cancel?video=${id}`, {});
      throw new Error("The video can no longer be read. Choose it again.");
    });
    keepAwake(true);
    const sent = request(`/videos/piece?video=${id}&offset=${offset}`, new Blob([piece]), PIECE_TIMEOUT_MS);
    const before = video;
    video = await sent.catch((error) => (error.status && error.status !== 429 ? Promise.reject(error) : pause(RETRY_MS).then(() => before)));
  }
}

export function videoChooser() {
  const input = h("input", { type: "file", accept: "video/*", hidden: true, onchange: () => {
    const [file] = input.files;
    if (file) send(file, state.game.id).catch((error) => toast(error.message)).finally(() => filming.job || keepAwake(false));
    input.value = "";
  } });
  const choose = () => {
    if (!state.game || !state.game.round_in_play) throw new Error("Start a game first, for the video’s rounds to go to.");
    input.click();
  };
  return h("div.stack", {}, input, button("Score a video from the library", choose));
}

function videoCard({ id, name, stage, message }) {
  const isUnderWay = UNDER_WAY.includes(stage);
  return h(stage === "failed" ? "section.card.doubt" : "section.card", { "aria-label": "Video" },
    h("div.spread", {}, h("b.name", {}, name), isUnderWay && button("Cancel", () => request(`/videos/cancel?video=${id}`, {}), "quiet")),
    isUnderWay && h("progress", { id: `video-${id}`, max: 1, value: 0, "aria-label": "Progress" }),
    h("p", { role: "status" }, message));
}

// The game's videos that are under way, and the last one's outcome.
export async function showVideos(root) {
  const { game } = state;
  known = game ? await request(`/videos?game=${game.id}`, null, POLL_TIMEOUT_MS).catch(() => known) : { videos: [] };
  const shown = known.videos.filter((video, index, all) => UNDER_WAY.includes(video.stage) || index === all.length - 1);
  fillIfChanged(root, shown.map(({ id, stage, message }) => [id, stage, message]), () => shown.map(videoCard));
  for (const { id, share } of shown) {
    const bar = root.querySelector(`#video-${id}`);
    if (bar) bar.value = share;
  }
}
