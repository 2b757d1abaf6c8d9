/** The two ways in which a player sits in a page. */

import { html } from "../dom.js";

/**
 * @typedef {object} Housing
 * @property {HTMLElement} element holds the player's parts
 * @property {Promise<unknown>} ready settles once its styles apply, so that the stage can be measured
 * @property {() => void} remove
 */

/**
 * In one of Plystep's own pages, which has the style sheets and lays the parts out among its own.
 * @param {HTMLElement} element
 * @returns {Housing}
 */
export function inPage(element) {
  return { element, ready: Promise.resolve(), remove: () => undefined };
}

/**
 * In anyone else's page. A shadow root keeps that page's styles out, and ours in.
 * @param {HTMLElement} container
 * @param {string} [css] the text of player.css and its imports, where they cannot be fetched
 * @returns {Housing}
 */
export function isolated(container, css) {
  // A host of our own, since a shadow root can never be taken off an element.
  const host = html("div");
  const shadow = host.attachShadow({ mode: "open" });
  // A click anywhere in it takes the focus, and so the keys.
  const element = html("div", { class: "plystep", tabindex: -1 });
  const frame = html("div", { class: "bare isolated", hidden: "" }, element);
  const styled = css === undefined ? linkStyles(shadow) : new CSSStyleSheet().replace(css).then(adopt);
  shadow.append(frame);
  container.append(host);
  return { element, ready: styled.then(() => frame.removeAttribute("hidden")), remove: () => host.remove() };

  /** @param {CSSStyleSheet} sheet */
  function adopt(sheet) {
    shadow.adoptedStyleSheets = [sheet];
  }
}

/** @param {ShadowRoot} shadow */
function linkStyles(shadow) {
  const link = html("link", {
    rel: "stylesheet",
    href: new URL("../../css/player.css", import.meta.url).href,
  });
  shadow.append(link);
  return new Promise((resolve) => {
    link.onload = link.onerror = resolve;
  });
}
