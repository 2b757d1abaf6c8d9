/** The exported HTML file, which holds its trace and has no API to call. */

import { mount } from "../player.js";

const read = (/** @type {string} */ id) => JSON.parse(document.getElementById(id)?.textContent ?? "");
const [trace, second] = read("traces");
const { step, titles, rivalTitle } = read("view");
const rival = second && { title: rivalTitle, trace: second };
document.body.classList.add("exported");
mount(/** @type {HTMLElement} */ (document.querySelector("main")), {
  ownsPage: true,
  trace,
  step,
  titles,
  rival,
});
