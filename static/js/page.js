/** What a page has one of: its elements, its catalogue and its way of calling the API. The player uses none. */

import { serverApi } from "./server.js";

/**
 * @template {Element} [E=HTMLElement]
 * @param {string} id
 * @param {new () => E} [type]
 * @returns {E}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`The page has no #${id}`);
  return /** @type {E} */ (/** @type {unknown} */ (element));
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onClick(id, action) {
  byId(id).addEventListener("click", () => action());
}

const site = document.getElementById("site")?.textContent;
// Not awaited here: Safari may run a module twice if it has a top-level await and several importers.
const onSite =
  site && import("./site/api.js").then(({ siteApi }) => siteApi(JSON.parse(site), byId("runtime")));

/**
 * The one thing in which the static site's pages differ from the server's.
 * @type {Api}
 */
export const api = onSite
  ? async (...call) => (await onSite)(...call)
  : serverApi("api/v1/", (isWaiting) => byId("waiting").toggleAttribute("hidden", !isWaiting));

/** @type {Catalogue} */
export const catalogue = JSON.parse(byId("catalogue").textContent ?? "");

/**
 * The algorithm that a request names, or else the default. The API refuses any that is not found here.
 * @param {ApiRequest} request
 */
export function algorithmOf({ algorithm }) {
  return catalogue.algorithms.find(({ name }) => name === (algorithm ?? catalogue.default));
}

/**
 * The name of the first algorithm that has this option.
 * @param {string} option
 */
export function firstAlgorithmWith(option) {
  return catalogue.algorithms.find(({ options }) => options.includes(option))?.name;
}

/**
 * What the rest of an address asks of the player: a run to compare with, and a side for the boards to face.
 * @param {Extras} extras
 * @returns {Pick<Content, "rival" | "seat">}
 */
export function viewing({ against, opponent }) {
  return {
    rival: catalogue.rivals.find(({ key }) => key === against),
    seat: opponent ? (opponent === "max" ? "min" : "max") : undefined,
  };
}
