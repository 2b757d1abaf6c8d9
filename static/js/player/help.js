/** The dialog that explains the drawing and lists the keys. */

import { button, fill, html } from "../dom.js";

const TITLE = "Reading and driving the search";
/** @type {HelpText["keys"]} */
const STEPPING = [
  ["← → or Page Up, Page Down", "One step back or forward"],
  ["Space", "Play or pause"],
  ["Home, End", "The start, the result"],
];

export class Help {
  element = html("dialog", { "aria-label": TITLE });

  /** @param {HelpText["keys"]} pageKeys */
  constructor(pageKeys = []) {
    this.pageKeys = pageKeys;
  }

  /** @param {HelpText} text about the stage that is showing */
  open({ legend, keys }) {
    const close = button("×", () => this.element.close(), "close");
    const rows = [...STEPPING, ...keys, ...this.pageKeys, ["?", "This help"]];
    this.element.replaceChildren(
      fill(close, { "aria-label": "Close help" }),
      html("h2", {}, TITLE),
      legend ?? "",
      html("dl", {}, ...rows.flatMap(([key, action]) => [html("dt", {}, key), html("dd", {}, action)])),
    );
    this.element.showModal();
  }
}
