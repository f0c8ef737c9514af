// Finds the visitor's GPU.

import { Device } from "./embercast.js";

/**
 * @typedef {object} Gpu
 * @property {Device} device
 * @property {string} name
 */

/**
 * The GPU, unless the browser has no WebGPU or its adapter can't be opened.
 * @param {boolean} allowsSoftware The CPU renderer is several times faster than an adapter that runs on the CPU.
 * @returns {Promise<Gpu | undefined>}
 */
export async function findGpu(allowsSoftware) {
  try {
    const adapter = "gpu" in navigator && (await navigator.gpu.requestAdapter({ powerPreference: "high-performance" }));
    if (!adapter || (adapter.info.isFallbackAdapter && !allowsSoftware)) {
      return undefined;
    }
    const { vendor, architecture, description, isFallbackAdapter } = adapter.info;
    const words = [vendor, architecture, description, isFallbackAdapter ? "(a software adapter)" : ""];
    return { device: await Device.open(), name: words.filter((word) => word).join(" ") };
  } catch (error) {
    console.warn(error);
    return undefined;
  }
}
