// `?parity`: compares the visitor's GPU with the CPU, times both, and shows a report.

import { Survey } from "./embercast.js";
import { findGpu } from "./gpu.js";
import { pause, wordsOf } from "./page.js";

/** @typedef {Record<"bake" | "rays" | "pixels", {compared: number, different: number}>} Comparison */

/** @type {[keyof Comparison, string][]} */
const STAGES = [
  ["bake", "light cells"],
  ["rays", "rays"],
  ["pixels", "pixels"],
];

/**
 * @param {Float64Array} times The first only warms things up.
 * @returns {string}
 */
function median(times) {
  const sorted = times.slice(1).sort();
  return `${sorted[sorted.length >> 1]?.toFixed(2) ?? "?"} ms`;
}

/**
 * @param {import("./page.js").Page} page
 * @param {Survey} survey
 * @param {string[]} rooms
 * @param {string} size
 * @param {number} views
 * @returns {Promise<string[]>} The report's lines.
 */
async function compare(page, survey, rooms, size, views) {
  /** @type {Comparison[]} */
  const found = [];
  const differing = [];
  for (const room of rooms) {
    page.showProgress(`Comparing the room ${room}…`, found.length / rooms.length);
    await pause();
    /** @type {Comparison} */
    const inRoom = JSON.parse(await survey.compare(room, size, views));
    found.push(inRoom);
    if (STAGES.some(([stage]) => inRoom[stage].different > 0)) {
      differing.push(room);
    }
  }
  const tallies = STAGES.map(([stage, called]) => {
    const different = found.reduce((sum, it) => sum + it[stage].different, 0);
    const compared = found.reduce((sum, it) => sum + it[stage].compared, 0);
    return `${called.padStart(11)}: ${different} of ${compared} differ`;
  });
  const verdict = differing.length === 0 ? "Parity is exact." : `Parity FAILED in ${differing.join(", ")}.`;
  return [`Rooms: ${rooms.length}. Views of each: ${views}, at ${size}.`, ...tallies, verdict];
}

/**
 * @param {import("./page.js").Page} page
 * @param {URLSearchParams} asked
 */
export async function compareRenderers(page, asked) {
  const size = asked.get("size") ?? "1280x720";
  const views = Number(asked.get("views") ?? 4);
  if (!Number.isInteger(views) || views < 1) {
    throw new Error("“views” is a whole number, from 1.");
  }
  const quality = asked.get("quality") ?? "default";
  const survey = new Survey(quality);
  const rooms = asked.has("room") ? asked.getAll("room") : survey.rooms();
  const [timed = ""] = rooms;
  const gpu = await findGpu(true);
  const lines = [
    `${document.title}, on ${Survey.describe()}`,
    `Browser: ${navigator.userAgent}`,
    `GPU: ${gpu?.name ?? "none"}`,
    "",
  ];
  const times = [];
  if (gpu) {
    survey.useGpu(gpu.device);
    try {
      lines.push(...(await compare(page, survey, rooms, size, views)));
      page.showProgress("Timing the GPU…", 1);
      times.push(`GPU: ${median(await survey.timeGpu(timed, size))}`);
    } catch (error) {
      lines.push(`The comparison could not be finished: ${wordsOf(error)}`);
    }
  } else {
    lines.push("This browser gives the page no WebGPU, so nothing was compared.");
    if (!isSecureContext) {
      lines.push("Browsers give it only to pages from https:// or localhost.");
    }
  }
  page.showProgress("Timing the CPU…", 1);
  await pause();
  times.push(`CPU, on one core: ${median(survey.timeCpu(timed, size))}`);
  page.hideProgress();
  page.report([...lines, "", `The median frame of the room ${timed}, at ${size} and ${quality} quality:`, ...times]);
}
