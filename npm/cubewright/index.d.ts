import type { Answers, Lists, Requests } from "./requests.js";

export type * from "./requests.js";

/** News of a running job. Its `type` is the name of the HTTP API's event. */
export type Progress =
  | { type: "table"; name: string; done: number; total: number }
  | { type: "orbits" | "cubes"; done: number; total: number }
  | { type: "best" | "bound"; length: number }
  | { type: "notice"; message: string }
  /** The answer comes from small tables, and larger ones will be built in the background. */
  | { type: "deferred"; size: number | null };

/** What every call takes besides the keys of its request. */
export interface Control {
  /** Abandons the job. The call rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Ends the job with its best answer so far. Without one, the call rejects with the kind `interrupted`. */
  stop?: AbortSignal;
  onProgress?: (event: Progress) => void;
}

/** The keys of a route's request, and no others. */
type Options<Route extends keyof Requests, Given> = Given & Control & Record<Exclude<keyof Given, keyof Requests[Route] | keyof Control>, never>;

type Listed<Route extends keyof Requests, Given> = true extends Lists[Route]
  ? Answers[Route][]
  : [keyof Given & Lists[Route]] extends [never] ? Answers[Route] : Answers[Route][];

/** What a call gives: text for an SVG or CSV file, bytes for another file, and else an answer or a list of them. */
export type Reply<Route extends keyof Requests, Given> = Given extends { format: infer Format }
  ? Format extends "svg" | "csv" ? string : Format extends "png" | "gif" | "pdf" ? Uint8Array<ArrayBuffer> : Listed<Route, Given>
  : Route extends "render" ? string : Listed<Route, Given>;

/** Solves a scramble or a state. The options are those of the route `solve`. */
export function solve<const Given extends Requests["solve"] = {}>(
  cube: string, options?: Options<"solve", Given>,
): Promise<Reply<"solve", Given>>;

/** Does the job of a route of the HTTP API, such as `scramble` or `alg/invert`. */
export function call<Route extends keyof Requests, const Given extends Requests[Route] = {}>(
  route: Route, options?: Options<Route, Given>,
): Promise<Reply<Route, Given>>;

export interface Settings {
  /** The budget for tables and jobs together: bytes, or text such as `"512MiB"`. The default suits the device. */
  memory?: number | string;
  /** How many jobs may run at once. The default is 3. */
  workers?: number;
  /** With `false`, a solve waits for its large tables, and never answers from small ones. */
  background?: boolean;
  /** Where tables are kept: a folder in Node.js, a database's name in a browser, or `false` for nowhere. */
  cache?: string | boolean;
}

/** Changes the settings of later calls. It ends the workers that are free, which frees their memory. */
export function configure(settings: Settings): void;

/** A failure, with the library's kind and message. */
export class CubewrightError extends Error {
  private constructor();
  kind: "notation" | "state" | "impossible" | "limit" | "usage" | "not_found" | "interrupted" | "io" | "internal" | (string & {});
  /** Why a cube is impossible, and what would mend it. */
  diagnosis?: {
    size: number;
    symbols: string[];
    colours: number[];
    faults: { kind: string; message: string; stickers: number[] }[];
    repairs: { message: string; colours: number[] }[];
  };
}
