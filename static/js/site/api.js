/** Calls the API with no server: an example's reply is a file, and Python in a worker makes the rest. */

import { Failure, Refusal } from "../api.js";
import { Python } from "./python.js";

/** Python starts loading this long after the first lesson has come, so that drawing it goes first. */
const HEAD_START_MILLISECONDS = 300;

/**
 * @param {Site} site
 * @param {HTMLElement} notice where to show that Python is loading
 * @returns {Api}
 */
export function siteApi(site, notice) {
  const ready = new Map(site.ready.map(({ path, request, file }) => [keyOf(path, request), file]));
  const python = new Python(site, (what, share) => {
    const [bar, words] = notice.children;
    notice.hidden = what === undefined;
    words.textContent = `Loading ${what}…`;
    if (share === undefined) bar.removeAttribute("value");
    else bar.setAttribute("value", String(share));
  });

  return async (path, request, { signal, as }) => {
    const file = ready.get(keyOf(path, request));
    const made = file ? await fetch(file, { signal }).catch(() => undefined) : undefined;
    if (made?.ok) {
      setTimeout(() => python.preload(), HEAD_START_MILLISECONDS);
      return made[as]();
    }
    const { status, content } = await python.call(path, JSON.stringify(request), signal);
    if (status !== 200)
      throw new (status >= 500 ? Failure : Refusal)(JSON.parse(await content.text()).detail[0]);
    return new Response(content)[as]();
  };
}

/**
 * Equal for calls that differ only in the order of their fields, or in the part that they would start with.
 * An example's first part will do for any, since the player then asks for the one that it lacks.
 * @param {string} path
 * @param {ApiRequest} request
 */
function keyOf(path, request) {
  return JSON.stringify([path, { ...request, around: undefined }], (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
}
