// Calls to a room. This browser is known there only by a random token, which all its tabs share.

import { shared } from "./archive.js";

const EVERY_MS = 1000;
const PATIENCE_MS = { ask: 60000, other: 8000 };
const HOME = new URL("../../..", import.meta.url);

const fresh = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(16).padStart(8, "0")).join("");

function token() {
  if (!shared.get("token")) shared.put("token", fresh);
  return shared.get("token") ?? fresh;
}

/** The reply with its `status`, which is 0 if the server could not be reached. */
export async function call(code, action, { body, seen = "" } = {}) {
  const address = new URL(`room/${code}/${action}?${new URLSearchParams({ seen, home: HOME })}`, HOME);
  const signal = AbortSignal.timeout(PATIENCE_MS[action] ?? PATIENCE_MS.other);
  try {
    const response = await fetch(address, { method: body ? "POST" : "GET", body: JSON.stringify(body), headers: { "X-Room-Token": token() }, signal });
    return { ...(await response.json()), status: response.status };
  } catch {
    return { error: "The server is not answering.", status: 0 };
  }
}

/** Runs `exchange` every second, and at once on request, but never twice at the same time. */
export function inTurn(exchange) {
  let [timer, isBusy, isWanted] = [null, false, false];
  return async function run() {
    isWanted = isBusy;
    if (isBusy) return;
    clearTimeout(timer);
    isBusy = true;
    const goesOn = await exchange();
    isBusy = false;
    if (goesOn || isWanted) timer = setTimeout(run, isWanted ? 0 : EVERY_MS);
  };
}
