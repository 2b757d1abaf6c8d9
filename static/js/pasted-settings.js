/** Settings in pasted text, such as a Berkeley file's, against those in the controls: the later has its way. */

import { CONVENTION } from "./views/form.js";

export class PastedSettings {
  /** @type {ApiRequest} the fields that the text implies, by the latest reply */
  implied = {};
  /** @type {ApiRequest | undefined} those that have had their say; all of them, in a request just opened */
  #heard;
  /** @type {Set<string>} the fields that were chosen after the text last changed */
  #chosen = new Set();

  /** A whole request was opened, whose fields stand. */
  opened() {
    [this.implied, this.#heard] = [{}, undefined];
  }

  /** Another text took the place of the last, even if its settings are the same. */
  textReplaced() {
    this.#heard = {};
  }

  /** @param {ApiRequest} fields */
  changed(fields) {
    if ("tree" in fields) this.#chosen.clear();
    else for (const field of Object.keys(fields)) this.#chosen.add(field);
  }

  /**
   * @param {ApiRequest} implied
   * @param {ApiRequest} request
   * @returns {string[]} the request's fields that give way to the text
   */
  overruled(implied, request) {
    const heard = this.#heard ?? implied;
    this.implied = this.#heard = implied;
    const fields = Object.keys(implied).filter(
      (field) =>
        implied[field] !== heard[field] &&
        !this.#chosen.has(field) &&
        (request[field] ?? implied[field]) !== implied[field],
    );
    return fields.some((field) => CONVENTION.includes(field)) ? [...fields, "preset"] : fields;
  }
}
