/** The keyboard. Each key presses a button, so that keys and buttons cannot drift apart. */

/** @import { Player } from "../player.js" */

/**
 * @param {Player} player
 * @returns {Record<string, HTMLElement | undefined>}
 */
function buttonsByKey({ transport, stage }) {
  const { first, back, play, forward, last, nextMark, over } = transport.buttons;
  return {
    ArrowLeft: back,
    ArrowRight: forward,
    PageUp: back,
    PageDown: forward,
    Home: first,
    End: last,
    " ": play,
    n: nextMark,
    o: over,
    ...stage.keys,
  };
}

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

/**
 * A player hears the keys pressed while the focus is in it. One that owns the page also hears the rest.
 * @param {Player} player
 * @param {AbortSignal} signal ends the listening
 */
export function listenForKeys(player, signal) {
  const { element, help, options } = player;

  /** @param {KeyboardEvent} event */
  function press(event) {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const button = buttonsByKey(player)[key];
    if ((!button && key !== "?") || event.ctrlKey || event.metaKey || event.altKey) return;
    event.stopPropagation(); // the page around may have a player, or shortcuts, of its own
    if (event.defaultPrevented || help.element.open) return;
    if (event.target instanceof Element && isClaimed(event.target, event.key)) return;
    event.preventDefault();
    if (!button) help.open(player.stage.help);
    else if (!button.closest("[hidden]")) button.click();
  }

  /**
   * A button that was clicked gives up the focus, so that Space plays and does not press it again.
   * @param {MouseEvent} event
   */
  function releaseButton({ detail: clicks, target }) {
    const button =
      target instanceof Element && target.closest(":is(.player, .zoom, .details > .actions) button");
    if (!clicks || !(button instanceof HTMLElement)) return;
    if (options.ownsPage) button.blur();
    else element.focus({ preventScroll: true });
  }

  /** @type {GlobalEventHandlers} */
  const listener = options.ownsPage ? document : element;
  listener.addEventListener("keydown", press, { signal });
  element.addEventListener("click", releaseButton, { signal });
}
