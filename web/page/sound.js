// Plays what the engine mixes, in short pieces that are queued end to end.
//
// A worklet would need a secure page, and memory that is shared with one needs special headers.

export const SOUND_RATE = 48_000;

/** In seconds: how much is kept queued. Each time that it runs out, more is. */
const LEAST_LEAD = 0.06;
const MOST_LEAD = 0.25;
const LEAD_GROWTH = 1.25;
/** The share of its excess that the lead keeps at each piece. */
const LEAD_DECAY = 0.999;
/** A piece that is to start sooner than this may already be late. */
const MARGIN = 0.01;
/** After a longer silence the game has stood still too. */
const LONGEST_SKIP = 0.25;

export class Sound {
  #game;
  /** @type {AudioContext | undefined} A browser allows sound only once the player has clicked or pressed a key. */
  #context;
  #lead = LEAST_LEAD;
  /** Where the queue ends, in samples of the context's clock. */
  #end = 0;
  #fedAt = performance.now();

  /**
   * @param {import("./embercast.js").Play} game
   * @param {AbortSignal} signal It falls silent at this.
   */
  constructor(game, signal) {
    this.#game = game;
    for (const gesture of ["mousedown", "pointerup", "keydown"]) {
      addEventListener(gesture, () => this.#wake(), { signal, capture: true });
    }
    // Frames come seldom while the player is elsewhere, and the music goes on.
    const timer = setInterval(() => this.feed(), (LEAST_LEAD * 1000) / 3);
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      void this.#context?.close();
    });
  }

  #wake() {
    this.#context ??= new AudioContext({ sampleRate: SOUND_RATE });
    void this.#context.resume();
  }

  /** Fills the queue up. A hidden page is silent. */
  feed() {
    const now = performance.now();
    const passed = (now - this.#fedAt) / 1000;
    this.#fedAt = now;
    if (document.hidden) {
      return;
    }
    if (this.#context?.state === "running") {
      this.#queue(this.#context);
    } else {
      // The sounds of a silent time must not all come at once when it ends.
      this.#game.mix(Math.round(Math.min(passed, LONGEST_SKIP) * SOUND_RATE));
    }
  }

  /** @param {AudioContext} context */
  #queue(context) {
    const soonest = Math.ceil((context.currentTime + MARGIN) * SOUND_RATE);
    if (this.#end < soonest) {
      this.#lead = Math.min(this.#lead * LEAD_GROWTH, MOST_LEAD);
      this.#end = soonest;
    }
    const length = Math.ceil((context.currentTime + this.#lead) * SOUND_RATE) - this.#end;
    if (length <= 0) {
      return;
    }
    const samples = this.#game.mix(length);
    const buffer = context.createBuffer(2, length, SOUND_RATE);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let index = 0; index < length; index++) {
        channel[index] = samples[2 * index + side] ?? 0;
      }
    }
    const piece = new AudioBufferSourceNode(context, { buffer });
    piece.connect(context.destination);
    piece.start(this.#end / SOUND_RATE);
    this.#end += length;
    this.#lead = LEAST_LEAD + (this.#lead - LEAST_LEAD) * LEAD_DECAY;
  }
}
