// Keeps the style sheets to what Safari 16.4 has: all that every browser had in 2022, and these.
import css from "@eslint/css";

const IN_SAFARI_16_4 = {
  allowAtRules: ["container"],
  allowProperties: [
    "accent-color",
    "container",
    "container-type",
    "outline",
    "paint-order",
    "resize",
    "user-select",
    "zoom",
  ],
  allowSelectors: ["has"],
  allowUnits: ["cqh", "cqw"],
};

export default [
  {
    files: ["static/css/*.css"],
    language: "css/css",
    plugins: { css },
    rules: { "css/use-baseline": ["error", { available: 2022, ...IN_SAFARI_16_4 }] },
  },
];
