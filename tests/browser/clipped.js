/** The text on the page that a box, a menu or the window's side cuts off. What can be scrolled to is not cut off. */
() => {
  const SLACK = 2;
  const isShown = (element) => element.checkVisibility() && !element.closest(".unseen, .bare .top, svg, option");
  const found = [];

  function isCut(element, { left, right, top, bottom }) {
    let [across, down] = [true, true];
    for (let box = element; box !== document.body; box = box.parentElement) {
      const { overflowX, overflowY, position, display } = getComputedStyle(box);
      if (display === "contents") continue;
      const edge = box.getBoundingClientRect();
      if (across && overflowX === "hidden" && (left < edge.left - SLACK || right > edge.right + SLACK)) return true;
      if (down && overflowY === "hidden" && (top < edge.top - SLACK || bottom > edge.bottom + SLACK)) return true;
      across &&= overflowX !== "auto";
      down &&= overflowY !== "auto";
      if (position === "fixed") break;
    }
    return across && (left < -SLACK || right > innerWidth + SLACK);
  }

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    if (!data.trim() || !isShown(parentElement)) continue;
    const range = new Range();
    range.selectNode(texts.currentNode);
    if (isCut(parentElement, range.getBoundingClientRect())) found.push(data.trim());
  }

  for (const button of [...document.querySelectorAll("button")].filter(isShown))
    if (button.scrollWidth > button.clientWidth + SLACK) found.push(button.textContent);

  const pen = document.createElement("canvas").getContext("2d");
  for (const box of [...document.querySelectorAll("input[placeholder]")].filter(isShown)) {
    const { fontSize, fontFamily, paddingLeft } = getComputedStyle(box);
    pen.font = `${fontSize} ${fontFamily}`;
    const room = box.clientWidth - 2 * Number.parseFloat(paddingLeft);
    if (pen.measureText(box.placeholder).width > room + SLACK) found.push(box.placeholder);
  }

  // A menu left to itself is as wide as its longest choice.
  for (const menu of [...document.querySelectorAll("select")].filter(isShown)) {
    const free = menu.cloneNode(true);
    Object.assign(free.style, { position: "fixed", width: "auto" });
    menu.after(free);
    if (free.offsetWidth > menu.offsetWidth + SLACK)
      found.push([...menu.options].map(({ text }) => text).sort((a, b) => b.length - a.length)[0]);
    free.remove();
  }
  return found;
}
