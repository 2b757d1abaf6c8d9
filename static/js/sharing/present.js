/** Full screen, with only the tree, the caption and the player. */

import { byId } from "../dom.js";

export function present() {
  const presenting = new AbortController();
  const leave = () => {
    presenting.abort();
    document.body.classList.remove("bare");
    if (document.fullscreenElement) document.exitFullscreen();
  };
  document.body.classList.add("bare");
  (document.getElementById("drawing") ?? byId("forward")).focus();
  // Where full screen is not allowed, the bare layout still fills the window.
  document.documentElement.requestFullscreen?.().catch(() => undefined);
  const { signal } = presenting;
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || leave(), { signal });
  document.addEventListener(
    "keydown",
    (event) => {
      // A remote's "start" button sends F5, which would reload the page.
      if (event.key === "F5") event.preventDefault();
      if (event.key === "Escape") leave();
    },
    { signal },
  );
}
