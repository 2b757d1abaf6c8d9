/** The API page: Swagger UI, with the labels and roles that its markup lacks. */

/** @type {Record<string, Record<string, string>>} */
const MENDS = {
  ".opblock-tag, .models h4": { "aria-level": "2" },
  ".opblock h4": { "aria-level": "3" },
  ".opblock h5": { "aria-level": "4" },
  ".examples-select-element": { "aria-label": "Example" },
  ".body-param__text": { "aria-label": "Request body" },
  ".parameters :is(input, select)": { "aria-label": "Parameter" },
  ".copy-to-clipboard button": { "aria-label": "Copy" },
  ".opblock-body pre": { tabindex: "0" },
  ".responses-table": { role: "table" },
  "thead td": { role: "columnheader" },
};

new MutationObserver(() => {
  for (const [selector, attributes] of Object.entries(MENDS))
    for (const element of document.querySelectorAll(selector))
      for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}).observe(document.body, { childList: true, subtree: true });

/** @type {any} */ (window).SwaggerUIBundle({
  url: "openapi.json",
  dom_id: "#swagger-ui",
  tryItOutEnabled: true,
  syntaxHighlight: false, // which also stalls on a long trace
  validatorUrl: null,
});
