import { fill, html } from "../dom.js";
import { Stage } from "../player/stage.js";

/** A stage in two halves, with charts in the second. */
export class HalvedStage extends Stage {
  tally = html("p", { class: "hint" });
  charts = html("div", { class: "charts" });
  mainSide = html("div", { class: "main-side" }, this.tally);
  chartSide = html("div", { class: "chart-side" }, this.charts);

  /**
   * @param {import("../player.js").Player} player
   * @param {string} style
   * @param {string} name
   */
  constructor(player, style, name) {
    super(player);
    const attributes = { class: `stage halves ${style}`, "aria-label": name };
    fill(this.element, attributes, [this.mainSide, this.chartSide]);
  }
}
