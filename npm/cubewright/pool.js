/** Gives jobs to a few workers, within one budget of memory, and builds large tables while nothing is asked. */

import { CubewrightError } from "./error.js";

/**
 * @typedef {import("./instance.js").Report} Report
 * @typedef {{memory: number, workers: number, background: boolean, cache: string | boolean}} Settings
 * @typedef {{signal?: AbortSignal, stop?: AbortSignal, onProgress?: (event: any) => void}} Control
 *
 * @typedef {object} Thread A worker, in Node.js or a browser.
 * @property {unknown} [ready] awaited before it is sent anything
 * @property {(order: import("./instance.js").Order) => void} send
 * @property {() => unknown} stop asks the job that was sent to end with its best answer
 * @property {(isAwaited: boolean) => unknown} hold says whether the program must stay alive for it
 * @property {() => unknown} end
 *
 * @typedef {object} Host
 * @property {number} memory the budget that suits the device
 * @property {() => Promise<WebAssembly.Module>} compile
 * @property {(settings: Settings, hear: (report: Report) => void, fail: (cause: unknown) => void) => Thread} spawn
 * @property {(action: () => void, milliseconds: number) => any} later a timer that keeps no program alive
 *
 * @typedef {object} Job
 * @property {string} route
 * @property {Record<string, unknown>} keys
 * @property {string} body
 * @property {(event: any) => void} [hear]
 * @property {(report: Report) => void} resolve
 * @property {(error: unknown) => void} reject
 * @property {boolean} [isBackground]
 * @property {boolean} [isStopped]
 * @property {boolean} [isCrowded] whether other jobs held memory when it began
 * @property {boolean} [isAlone] whether it has failed for that, and waits until none runs
 * @property {number} [since] when it came to the head of the queue
 *
 * @typedef {{thread: Thread, settings: Settings, size: number, job?: Job, isUsed?: boolean, timer?: any}} Member
 */

/** In milliseconds: how long the workers must all be busy before another starts, with tables of its own. */
const PATIENCE = 100;
/** How long nothing must be asked before tables are built, and before the spare workers end. */
const [QUIET, IDLE] = [1000, 10_000];
/** How long a job that is stopped has to answer, before its worker is ended. */
const GRACE = 2000;
/** The library's words for what the budget might hold at another time. */
const NO_ROOM = "has no room";

const decoder = new TextDecoder();
const interrupted = () => new CubewrightError({ kind: "interrupted", message: "interrupted" });

/** JSON has no big integers, and would write an infinite number as `null`. The library reads numbers from text. */
const bodyOf = (/** @type {object} */ keys) =>
  JSON.stringify(keys, (_, value) => (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value)) ? String(value) : value));

export class Pool {
  /** @type {Member[]} The first that is free gets a job, so that tables stay in few of them. */
  #members = [];
  /** @type {Job[]} */
  #queue = [];
  /** @type {Job[]} The builds that wait for a quiet moment. */
  #builds = [];
  /** @type {Set<string>} Each build is tried once. */
  #wanted = new Set();
  /** @type {Promise<WebAssembly.Module> | undefined} */
  #module;
  /** @type {any[]} */
  #timers = [];
  #host;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    /** @type {Settings} */
    this.settings = { memory: host.memory, workers: 3, background: true, cache: true };
  }

  /** Jobs that are running end as they began. */
  configure(/** @type {Partial<Settings>} */ settings) {
    this.settings = { ...this.settings, ...settings };
    this.#builds = [];
    this.#wanted.clear();
    for (const member of this.#members.filter(({ job }) => !job || job.isBackground)) this.#drop(member);
    this.#schedule();
  }

  /** @type {(route: string, keys: Record<string, unknown>, control?: Control) => Promise<Report>} */
  async run(route, keys, { signal, stop, onProgress } = {}) {
    signal?.throwIfAborted();
    const listening = [() => {}];
    return new Promise((resolve, reject) => {
      let isAbandoned = false;
      const abandon = (/** @type {unknown} */ reason) => {
        isAbandoned = true;
        reject(reason);
        this.#stop(job);
      };
      const hear = (/** @type {unknown} */ event) => {
        try {
          if (!isAbandoned) onProgress?.(event);
        } catch (error) {
          abandon(error);
        }
      };
      /** @type {Job} */
      const job = { route, keys, body: bodyOf(keys), hear: onProgress && hear, resolve, reject };
      /** @type {(source: AbortSignal | undefined, action: () => void) => void} */
      const on = (source, action) => {
        source?.addEventListener("abort", action);
        listening.push(() => source?.removeEventListener("abort", action));
      };
      on(signal, () => abandon(signal?.reason));
      on(stop, () => this.#stop(job));
      if (stop?.aborted) throw interrupted();
      this.#queue.push(job);
      this.#schedule();
    }).finally(() => listening.forEach((leave) => leave()));
  }

  #unqueue(/** @type {Job} */ job) {
    const place = this.#queue.indexOf(job);
    if (place >= 0) this.#queue.splice(place, 1);
  }

  #stop(/** @type {Job} */ job) {
    const member = this.#members.find((own) => own.job === job);
    if (!member) {
      this.#unqueue(job);
      job.reject(interrupted());
      return this.#schedule();
    }
    job.isStopped = true;
    member.thread.stop();
    member.timer ??= this.#host.later(() => this.#fail(member, interrupted()), GRACE);
  }

  /** Starts the jobs that can start, and sets the timers for what should happen if nothing else does. */
  #schedule() {
    const workers = () => this.#members.filter(({ job }) => !job?.isBackground);
    const next = () => this.#queue.find((job) => !job.isAlone || !workers().some((own) => own.job));
    for (let job; (job = next()); ) {
      const member = this.#members.find((own) => !own.job);
      if (!member && workers().length) break;
      this.#start(job, member);
    }
    this.#timers.splice(0).forEach((timer) => clearTimeout(timer));
    /** @type {(milliseconds: number, action: () => void) => void} */
    const after = (milliseconds, action) => void this.#timers.push(this.#host.later(() => (action(), this.#schedule()), milliseconds));
    const waiting = next();
    if (waiting) {
      const waited = performance.now() - (waiting.since ??= performance.now());
      if (workers().length < this.settings.workers) after(Math.max(0, PATIENCE - waited), () => this.#start(waiting));
    } else if (!this.#members.some(({ job }) => job)) {
      if (this.#builds.length) after(QUIET, () => this.#builds.splice(0, 1).forEach((job) => this.#start(job)));
      if (this.#members.length > 1) after(IDLE, () => this.#members.slice(1).forEach((member) => this.#drop(member)));
    }
  }

  /** @type {(job: Job, free?: Member) => Promise<void>} */
  async #start(job, free) {
    /** @type {Member | undefined} */
    let member;
    this.#unqueue(job);
    try {
      const compiling = (this.#module ??= this.#host.compile());
      member = free ?? this.#spawn();
      member.job = job;
      member.thread.hold(!job.isBackground);
      const [module] = await Promise.all([compiling, member.thread.ready]);
      if (member.job !== job) return;
      const held = this.#members.reduce((sum, own) => sum + (own.job && own !== member ? own.size : 0), 0);
      job.isCrowded = held > 0;
      const { memory, background } = member.settings;
      const { route, body, hear } = job;
      member.thread.send({ module: member.isUsed ? undefined : module, route, body, memory, held, defers: background, isHeard: Boolean(hear) });
      member.isUsed = true;
      if (job.isStopped) member.thread.stop();
    } catch (cause) {
      // The next job tries again, as the network may be back.
      this.#module = undefined;
      if (member) this.#fail(member, cannotStart(cause));
      else job.reject(cannotStart(cause));
    }
  }

  #spawn() {
    const thread = this.#host.spawn(this.settings, (report) => this.#hear(member, report), (cause) => this.#fail(member, cannotStart(cause)));
    /** @type {Member} */
    const member = { thread, settings: this.settings, size: 0 };
    this.#members.push(member);
    return member;
  }

  /** @type {(member: Member, report: Report) => void} */
  #hear(member, report) {
    const { job } = member;
    if (!job) return;
    member.size = report.size;
    // A worker's memory never shrinks, so the budget is kept by ending those that are free.
    const isOver = () => this.#members.reduce((sum, { size }) => sum + size, 0) > this.settings.memory;
    for (const other of this.#members.toReversed()) if (!other.job && isOver()) this.#drop(other);
    const data = () => JSON.parse(decoder.decode(report.bytes));
    if (report.isLast) return this.#finish(member, job, report, report.type === "error" ? new CubewrightError(data()) : undefined);
    if (report.type === "deferred") this.want(job.keys, data().size);
    job.hear?.({ type: report.type, ...data() });
  }

  /** @type {(member: Member, job: Job, report: Report, error?: CubewrightError) => void} */
  #finish(member, job, report, error) {
    clearTimeout(member.timer);
    member.job = member.timer = undefined;
    member.thread.hold(false);
    if (report.isBroken || member.settings !== this.settings || member.size > member.settings.memory) this.#drop(member);
    // It has the new tables, even if they could not be stored.
    else if (job.isBackground) this.#members.sort((a, b) => Number(b === member) - Number(a === member));

    if (job.isCrowded && !job.isAlone && !job.isStopped && error?.message.includes(NO_ROOM)) {
      // A build goes on later, from the tables that it has stored.
      const builder = this.#members.find((own) => own.job?.isBackground);
      if (builder?.job) {
        this.#builds.unshift(builder.job);
        this.#drop(builder);
      }
      job.isAlone = true;
      this.#queue.unshift(job);
    } else if (error) job.reject(error);
    else job.resolve(report);
    this.#schedule();
  }

  /** Plans to build the tables for a solve with these keys, of a cube of this size or else of their puzzle. */
  want(/** @type {Record<string, unknown>} */ { puzzle, metric, time }, /** @type {number | null} */ size) {
    const keys = { ...(size ? { size } : { puzzle }), metric, time: time ? "1s" : undefined };
    const body = bodyOf(keys);
    if (this.#wanted.has(body)) return;
    this.#wanted.add(body);
    this.#builds.push({ route: "prepare", keys, body, isBackground: true, resolve() {}, reject() {} });
    this.#schedule();
  }

  /** @type {(member: Member, error: unknown) => void} */
  #fail(member, error) {
    member.job?.reject(error);
    this.#drop(member);
    this.#schedule();
  }

  #drop(/** @type {Member} */ member) {
    clearTimeout(member.timer);
    member.job = undefined;
    member.thread.end();
    this.#members = this.#members.filter((own) => own !== member);
  }
}

const cannotStart = (/** @type {unknown} */ cause) =>
  new CubewrightError({ kind: "io", message: `cannot start the solver: ${cause instanceof Error ? cause.message : cause}` });
