/** Full screen, with only the tree, the caption and the player. */

import { byId, onClick } from "../dom.js";

export function listenForPresenting() {
  const { classList } = document.body;
  onClick("present", () => {
    classList.add("bare");
    (document.getElementById("drawing") ?? byId("forward")).focus();
    // Where full screen is not allowed, the bare layout still fills the window.
    document.documentElement.requestFullscreen?.().catch(() => undefined);
  });
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement) classList.remove("bare");
  });
  document.addEventListener("keydown", (event) => {
    if (!classList.contains("bare")) return;
    // A remote's "start" button sends F5, which would reload the page.
    if (event.key === "F5") event.preventDefault();
    if (event.key !== "Escape") return;
    classList.remove("bare");
    if (document.fullscreenElement) document.exitFullscreen();
  });
}
