/** Calls the API on Plystep's server, and tries again while that is busy. */

import { Failure, Refusal } from "./api.js";

/** The server is busy, or a proxy in front of it got no reply. */
const WORTH_RETRYING = [502, 503, 504];
const RETRIES = 6;
const LONGEST_WAIT_SECONDS = 20;

/**
 * @param {string} base the address that endpoints' paths are added to
 * @param {(isWaiting: boolean) => void} [showWaiting] told whether any call is waiting to be tried again
 * @returns {Api}
 */
export function serverApi(base, showWaiting) {
  let callsWaiting = 0;

  /**
   * @param {() => Promise<Response>} send
   * @param {AbortSignal} signal
   */
  async function patiently(send, signal) {
    let reply = await send();
    if (!WORTH_RETRYING.includes(reply.status)) return reply;
    callsWaiting++;
    showWaiting?.(true);
    try {
      for (let retry = 0; retry < RETRIES && WORTH_RETRYING.includes(reply.status); retry++) {
        await backOff(reply, retry, signal);
        reply = await send();
      }
      return reply;
    } finally {
      callsWaiting--;
      showWaiting?.(callsWaiting > 0);
    }
  }

  return async (path, request, { signal, as }) => {
    const [headers, body] = [{ "Content-Type": "application/json" }, JSON.stringify(request)];
    let refusal;
    try {
      const reply = await patiently(
        () => fetch(base + path, { method: "POST", headers, body, signal }),
        signal,
      );
      if (reply.ok) return await reply[as]();
      refusal = new (reply.status >= 500 ? Failure : Refusal)(await faultIn(reply));
    } catch {
      refusal = new Failure({ msg: "The server did not answer. Is Plystep still running?", loc: [] });
    }
    throw refusal;
  };
}

/**
 * Wait as long as the reply asks, and twice as long at each retry, or until the call is cancelled.
 * @param {Response} reply
 * @param {number} retry
 * @param {AbortSignal} signal
 */
function backOff(reply, retry, signal) {
  const asked = Number(reply.headers.get("Retry-After") ?? Number.NaN);
  const seconds = Math.min((asked >= 0 ? asked : 1) * 2 ** retry, LONGEST_WAIT_SECONDS);
  return new Promise((resolve) => {
    // Partly at random, so that a class that was turned away together does not come back together.
    const timer = setTimeout(resolve, seconds * (1000 + 500 * Math.random()));
    signal.addEventListener("abort", () => resolve(clearTimeout(timer)));
  });
}

/**
 * @param {Response} reply
 * @returns {Promise<Fault>}
 */
async function faultIn(reply) {
  if (reply.headers.get("Content-Type") === "application/json") return (await reply.json()).detail[0];
  // A proxy refuses with an HTML page, so only its status can be reported.
  const why = reply.status === 413 ? "The request is too large for this server" : "The server is unavailable";
  return { msg: `${why} (HTTP ${reply.status}).`, loc: [] };
}
