/** The keyboard. */

/** @type {Record<string, string>} Each key presses a button, so that keys and buttons cannot drift apart. */
const BUTTONS = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  PageUp: "back",
  PageDown: "forward",
  Home: "first",
  End: "last",
  " ": "play",
  n: "next-mark",
  o: "over",
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
  0: "fit",
  f: "details-fold",
  Escape: "details-close",
  "?": "help-button",
};

/**
 * Whether the focused control has a use of its own for this key.
 * @param {Element} target
 * @param {string} key
 */
function isClaimed(target, key) {
  if (key.startsWith("Page")) return false; // a presentation remote works wherever the focus is
  if (target.matches("select")) return !["ArrowLeft", "ArrowRight", "Home", "End"].includes(key);
  if (target.matches("[type=checkbox]")) return key === " ";
  if (target.matches("textarea, input:not([type=range])")) return true;
  return key === " " && target.matches("button, summary");
}

export function listenForKeys() {
  // A button that was clicked lets go of the focus, so that Space plays and does not press it again.
  for (const panel of document.querySelectorAll(".player, .zoom")) {
    panel.addEventListener("click", (event) => {
      if (/** @type {MouseEvent} */ (event).detail)
        /** @type {Element} */ (event.target).closest("button")?.blur();
    });
  }
  document.addEventListener("keydown", (event) => {
    const id = BUTTONS[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!id || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog[open]")) return;
    if (event.target instanceof Element && isClaimed(event.target, event.key)) return;
    event.preventDefault();
    const button = document.getElementById(id);
    if (!button?.closest("[hidden]")) button?.click();
  });
}
