// `cargo xtask web` writes this file.
/* tslint:disable */
/* eslint-disable */

/**
 * The visitor's GPU, through WebGPU.
 */
export class Device {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Opens the fastest that there is.
     */
    static open(): Promise<Device>;
}

/**
 * A game that is being played. At first the CPU draws it.
 */
export class Play {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * The buttons of a touch screen, as JSON: each one's `action`, its `label`, and the `control` that it presses.
     */
    buttons(): string;
    /**
     * Runs the ticks that are due by `now`, and draws for a page of so many pixels. It fails only if the GPU does.
     */
    frame(now: number, width: number, height: number): void;
    /**
     * A control is down, and was so already.
     */
    hold(name: string): void;
    /**
     * Turns the view as so many of a mouse's counts do.
     */
    look(right: number, down: number): void;
    /**
     * The next so many moments of sound, each as a left and a right sample.
     */
    mix(frames: number): Float32Array;
    /**
     * Starts at the title, or else plays the `recording` that is at this path.
     */
    constructor(sound_rate: number, language?: string | null, recording?: string | null);
    /**
     * Notes what a frame cost, for the render scale to follow. `waited` says that it held a wait for the display.
     */
    note(took: number, period: number, waited: boolean): void;
    /**
     * Opens the pause menu, unless a menu is open.
     */
    pause(): void;
    /**
     * The free cursor is here, from 0 to 1 across and down the page.
     */
    point(across: number, down: number): void;
    /**
     * A control went down, by its name in the settings. It gives whether the game has a use for it.
     */
    press(name: string): boolean;
    /**
     * A control came up.
     */
    release(name: string): void;
    /**
     * Plays on from the save at a path. A failure changes nothing.
     */
    resumeFrom(path: string): void;
    /**
     * The saves that can be read, as JSON: each one's `slot`, `path` and `place`, and its `time` since 1970.
     */
    saves(): string;
    /**
     * The page gained the player's attention, or lost it.
     */
    setFocused(focused: boolean): void;
    /**
     * Tells it whether it does.
     */
    setFullScreen(fills: boolean): void;
    /**
     * Says whether he plays by touch.
     */
    setTouch(touch: boolean): void;
    /**
     * The state of play as `embercast sim --json` gives it, with the open `menu` and its selected `row`, the `notice` that
     * shows, and the render `scale`.
     */
    state(): string;
    /**
     * Has the CPU draw from now on.
     */
    useCpu(): void;
    /**
     * Has a GPU draw from now on: frames on `shown`, and the pictures of saves on `unseen`.
     */
    useGpu(device: Device, shown: HTMLCanvasElement, unseen: HTMLCanvasElement): void;
    /**
     * Where a thumb holds the stick, no further than 1 from its middle.
     */
    walk(right: number, up: number): void;
    /**
     * Whether the game is to fill the screen.
     */
    wantsFullScreen(): boolean;
    /**
     * What he is doing, if he is not choosing in a screen: `reading` a dialogue, `watching` a cutscene, at the `map`,
     * or `playing`.
     */
    readonly doing: string;
    /**
     * Whether the player is on his way to another room.
     */
    readonly isLeaving: boolean;
    /**
     * Whether he steers the view, and is not choosing in a screen.
     */
    readonly wantsMouse: boolean;
    /**
     * Whether he has chosen to quit.
     */
    readonly wantsQuit: boolean;
}

/**
 * A recording that is being run.
 */
export class Replay {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Starts on the recording at a path.
     */
    constructor(path: string);
    /**
     * Runs at most so many ticks. It fails at a hash that is not the recording's.
     */
    run(ticks: number): void;
    /**
     * The hash of the state of play.
     */
    readonly hash: string;
    /**
     * The ticks that have been run.
     */
    readonly played: number;
    /**
     * The ticks in all.
     */
    readonly ticks: number;
}

/**
 * A game, opened to try the renderers on. Each `size` is written like `1920x1080`.
 */
export class Survey {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Compares a room's light and so many views of it. It gives JSON: for `bake`, `rays` and `pixels`, how many were
     * `compared` and how many were `different`.
     */
    compare(room: string, size: string, views: number): Promise<string>;
    /**
     * The engine's version, and the CPU's painter.
     */
    static describe(): string;
    /**
     * Opens the game, to be drawn at `low`, `default` or `high` quality.
     */
    constructor(quality: string);
    /**
     * The ids of the game's rooms, with the first that is played before the rest.
     */
    rooms(): string[];
    /**
     * The milliseconds that the CPU takes for each frame of a room's tour.
     */
    timeCpu(room: string, size: string): Float64Array;
    /**
     * The GPU's mean at each stop of that tour. A browser is slow to tell that work has ended, so that is waited for
     * once at a stop.
     */
    timeGpu(room: string, size: string): Promise<Float64Array>;
    /**
     * Gives it the GPU to try.
     */
    useGpu(device: Device): void;
}

/**
 * Gives the engine its files and its page. Call it once, before anything else.
 */
export function connect(files: import('./files.js').Files, page: import('./page.js').Page): void;

export default function start(code: { module_or_path: BufferSource }): Promise<unknown>;
