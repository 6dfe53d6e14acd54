// The server's HTTP routes. A refusal becomes an Error with the server's own sentence.
import type { Design } from "../protocol/designs";
import { plainly } from "../protocol/plainly";

/** The server's answer to a request that it would not carry out. */
export class Refusal extends Error {
  constructor(
    sentence: string,
    readonly status: number,
  ) {
    super(sentence);
  }
}

export interface Credentials {
  loginName: string;
  token: string;
}

interface Call {
  method?: "GET" | "POST" | "PUT" | "DELETE";
  /** An object is sent as JSON, and text or a file as it is. */
  body?: object | string;
  as?: Credentials;
  signal?: AbortSignal;
}

export async function call<Answer = undefined>(path: string, { method, body, as, signal }: Call = {}): Promise<Answer> {
  const response = await fetch(path, {
    signal,
    method: method ?? (body === undefined ? "GET" : "POST"),
    headers: { Accept: "application/json", ...(as && { "X-World-Player": as.loginName, "X-World-Token": as.token }) },
    body: typeof body === "object" && !(body instanceof Blob) ? JSON.stringify(body) : body,
  }).catch(() => {
    throw new Error("The server cannot be reached. Check your connection, and try again.");
  });
  if (response.ok) return response.status === 204 ? (undefined as Answer) : response.json();
  const refusal: { refused?: string } = await response.json().catch(() => ({}));
  throw new Refusal(refusal.refused ?? "The server could not do that. Try again shortly.", response.status);
}

export const sentenceOf = (thrown: unknown): string => plainly(thrown instanceof Error ? thrown.message : String(thrown));

/** Fetches as much of a design as is needed to draw it. */
export const fetchDesign = (id: string): Promise<Design> => call(`/designs/${id}/visual.json`);

export interface Review {
  /** The design as the socket spells it, with its defaults filled in. */
  design: Design;
  findings: { severity: string; message: string; parts?: string[] }[];
  floors?: { y: number; part: string; reach: "all" | "part" | "none" | "unknown"; why?: string }[];
}

/** Checks and reviews a design in either spelling, and saves nothing. */
export function reviewDesign(json: string, as?: Credentials): Promise<Review> {
  const spelling = /"(Name|Parts)"\s*:/.test(json) ? "socket" : "mcp";
  return call(`/designs/preview?views=none&spelling=${spelling}`, { body: json, as });
}
