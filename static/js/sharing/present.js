/** Full screen, with only the tree, the caption and the player. */

/** @param {import("./menus.js").AnyWorkbench} workbench */
export function present({ stage }) {
  const presenting = new AbortController();
  const leave = () => {
    presenting.abort();
    document.body.classList.remove("bare");
    if (document.fullscreenElement) document.exitFullscreen();
  };
  document.body.classList.add("bare");
  stage.focus();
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
