// Plays samples through the browser. Each block is timed to follow the last with no gap.

/** As in src/speaker.rs. */
const RATE = 48_000;
/** The samples that are queued after a tick. They must last until the next, even a late one. */
const AHEAD = 0.06 * RATE;
const LEAST_AHEAD = 0.01 * RATE;

interface Source {
  isSounding(): boolean;
  samples(count: number): Float32Array;
}

export class Sound {
  #context?: AudioContext;
  #isResting = false;
  /** The sample at which the last block ends. */
  #end = 0;

  /** A browser allows sound only from a key or a touch, so each of those calls this. */
  unlock(): void {
    this.#context ??= new AudioContext({ sampleRate: RATE });
    if (!this.#isResting) void this.#context.resume();
  }

  /** Call this once a tick. */
  play(source: Source): void {
    const context = this.#context;
    if (!context || !source.isSounding()) {
      this.rest();
      return;
    }
    if (this.#isResting) void context.resume();
    this.#isResting = false;
    if (context.state !== "running") return;

    const now = Math.ceil(context.currentTime * RATE);
    if (this.#end < now) this.#end = now + LEAST_AHEAD;
    const count = now + AHEAD - this.#end;
    if (count <= 0) return;
    const buffer = context.createBuffer(1, count, RATE);
    buffer.getChannelData(0).set(source.samples(count));
    const block = new AudioBufferSourceNode(context, { buffer });
    block.connect(context.destination);
    block.start(this.#end / RATE);
    this.#end += count;
  }

  /** Lets the sound hardware sleep. */
  rest(): void {
    if (this.#context?.state === "running" && !this.#isResting) {
      this.#isResting = true;
      void this.#context.suspend();
    }
  }
}
