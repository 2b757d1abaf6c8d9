/** Where a comparison's two runs go. It comes with the script, so that a page without one never loads it. */

const sheet = new CSSStyleSheet();
sheet.replaceSync(`
.rival {
  position: absolute;
  inset: 0 0 0 50%;
  border-left: 1px solid var(--faint);
}
.split > .drawing {
  right: 50%;
}
.split .tally {
  top: auto;
  bottom: 2px;
  font-size: 13px;
}
.split > .tally {
  right: calc(50% + 12px);
}
.split .rival .tally {
  top: 6px;
  bottom: auto;
}
.rival-words {
  width: 470px;
  max-width: 100%;
  font-size: 16px;
  white-space: pre-line;
}
/* A tree needs width more than height. */
@media (orientation: portrait) {
  body .rival {
    inset: 50% 0 0;
    border-top: 1px solid var(--faint);
    border-left: 0;
  }
  body .split > .drawing {
    inset: 0 0 50%;
  }
  body .split > .tally {
    right: 12px;
    bottom: calc(50% + 2px);
  }
}
@media (orientation: portrait) and (width < 800px) {
  body:not(.bare) .stage.split {
    position: relative;
    height: 500px;
  }
}
`);

/** @param {HTMLElement} element which is in the page, or in an embedded player's shadow root */
export function styleRivals(element) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}
