/** The exported HTML file, which holds its trace and has no API to call. */

import { mount } from "../player.js";

const trace = JSON.parse(document.getElementById("trace")?.textContent ?? "");
mount(/** @type {HTMLElement} */ (document.querySelector("main")), { ownsPage: true, trace });
