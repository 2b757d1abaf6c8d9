/** Says what was left out of a pasted text, under its box. */

import { button, html } from "../dom.js";

/**
 * @param {HTMLTextAreaElement} box
 * @param {Ignored[]} parts
 */
export function showIgnored(box, parts) {
  const old = box.parentElement?.querySelector(".ignored");
  const isOpen = old?.hasAttribute("open");
  old?.remove();
  if (!parts.length) return;
  const rows = parts.map(({ text, why, line, column, length }) =>
    html(
      "li",
      {},
      button(`Line ${line}:`, () => selectText(box, line, column, length), "link"),
      ` “${text}” (${why})`,
    ),
  );
  const summary = html("summary", {}, `Ignored: ${parts.map(({ text }) => `“${text}”`).join(", ")}`);
  box.after(
    html(
      "details",
      { class: "ignored hint", open: isOpen ? "" : undefined },
      summary,
      html("ul", {}, ...rows),
    ),
  );
}

/**
 * @param {HTMLTextAreaElement} box
 * @param {number} line from 1
 * @param {number} column from 1
 * @param {number} length
 */
export function selectText(box, line, column, length) {
  const at = box.value.split("\n", line - 1).reduce((sum, text) => sum + text.length + 1, column - 1);
  box.focus();
  box.setSelectionRange(at, at + length);
}
